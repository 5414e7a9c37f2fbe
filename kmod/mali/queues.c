// SPDX-License-Identifier: GPL-2.0-only
#include <linux/hashtable.h>
#include <linux/mm.h>
#include <linux/slab.h>
#include <linux/uaccess.h>

#include <drm/gpu_scheduler.h>

#include "mali/queues.h"

#define QUEUES 256
#define CHECK_PERIOD_NS NSEC_PER_SEC

/**
 * struct queue - one of the scheduler's entities
 * @index: in the hash table, once it has a @context
 * @node: in the list of running queues or of idle ones
 * @context: of its jobs' fences
 * @first_seqno: of the first job since it was idle. An earlier job's start was not seen.
 * @in_flight: how many jobs have started and are not done
 * @submitter: the row of its last submission
 * @client: the row that is being charged, while @in_flight
 * @sched: may have been freed, so it is only ever read without faulting
 * @ops: of @sched
 * @patience_ns: how long it may go without an event
 * @event_ns: the time of its last event
 */
struct queue {
	struct hlist_node index;
	struct list_head node;
	u64 context, first_seqno;
	unsigned int in_flight;
	struct socstat_mali_client *submitter, *client;
	const struct drm_gpu_scheduler *sched;
	const struct drm_sched_backend_ops *ops;
	u64 patience_ns, event_ns;
};

/* The lock of @busy guards the rest. No event tells of an entity's end, so queues are reused. */
struct socstat_mali_queues {
	struct socstat_mali_busy *busy;
	const char *ring;
	DECLARE_HASHTABLE(index, 8);
	struct list_head running;
	struct list_head idle; /* the least recently used first */
	u64 next_check_ns;
	struct queue pool[QUEUES];
};

static struct queue *find(struct socstat_mali_queues *queues, u64 context)
{
	struct queue *queue;

	hash_for_each_possible(queues->index, queue, index, context)
		if (queue->context == context)
			return queue;
	return NULL;
}

/* NULL for another ring; or if every queue is running, when the GPU is busy anyway. */
static struct queue *find_or_reuse(struct socstat_mali_queues *queues, u64 context,
				   const struct drm_gpu_scheduler *sched)
{
	struct queue *queue = find(queues, context);

	if (queue || list_empty(&queues->idle) || !strstarts(sched->name ?: "", queues->ring))
		return queue;
	queue = list_first_entry(&queues->idle, struct queue, node);
	hash_del(&queue->index);
	queue->context = context;
	queue->submitter = NULL;
	hash_add(queues->index, &queue->index, context);
	return queue;
}

/* drm_sched_fini() clears "ready", and drops its jobs with no event. */
static bool has_died(const struct queue *queue, u64 now)
{
	const struct drm_sched_backend_ops *ops;
	u8 ready;

	if (now > queue->event_ns && now - queue->event_ns > queue->patience_ns)
		return true;
	return copy_from_kernel_nofault(&ready, &queue->sched->ready, sizeof(ready)) || !ready ||
	       copy_from_kernel_nofault(&ops, &queue->sched->ops, sizeof(ops)) || ops != queue->ops;
}

static void end_dead_queues(struct socstat_mali_queues *queues, u64 now)
{
	struct queue *queue, *next;

	queues->next_check_ns = now + CHECK_PERIOD_NS;
	list_for_each_entry_safe(queue, next, &queues->running, node) {
		if (!has_died(queue, now))
			continue;
		queue->in_flight = 0;
		list_move_tail(&queue->node, &queues->idle);
		socstat_mali_busy_abandon(queues->busy, queue->client, now);
	}
}

static u64 time_of_event(struct socstat_mali_queues *queues)
{
	u64 now = socstat_awake_ns();

	if (unlikely(now >= queues->next_check_ns))
		end_dead_queues(queues, now);
	return now;
}

void socstat_mali_job_submitted(struct socstat_mali_queues *queues, const struct dma_fence *fence,
				const struct drm_gpu_scheduler *sched)
{
	struct socstat_mali_busy *busy = queues->busy;
	struct queue *queue;
	unsigned long flags;

	raw_spin_lock_irqsave(&busy->lock, flags);
	queue = find_or_reuse(queues, fence->context, sched);
	if (queue) {
		queue->submitter = socstat_mali_current_client(busy->clients, queue->submitter);
		if (!queue->in_flight)
			list_move_tail(&queue->node, &queues->idle);
	}
	raw_spin_unlock_irqrestore(&busy->lock, flags);
}

/* A job may wait behind one that runs into the scheduler's timeout, and then do so itself. */
static u64 patience_of(const struct drm_gpu_scheduler *sched)
{
	if (sched->timeout <= 0 || sched->timeout > 3600 * HZ)
		return U64_MAX;
	return 2ULL * sched->timeout * TICK_NSEC + NSEC_PER_SEC;
}

void socstat_mali_job_started(struct socstat_mali_queues *queues, const struct dma_fence *fence,
			      const struct drm_gpu_scheduler *sched)
{
	struct socstat_mali_busy *busy = queues->busy;
	struct queue *queue;
	unsigned long flags;
	u64 now;

	raw_spin_lock_irqsave(&busy->lock, flags);
	now = time_of_event(queues);
	queue = find_or_reuse(queues, fence->context, sched);
	if (queue)
		queue->event_ns = now;
	if (queue && !queue->in_flight++) {
		queue->first_seqno = fence->seqno;
		queue->client = queue->submitter ?: socstat_mali_unknown_client(busy->clients);
		queue->sched = sched;
		queue->ops = sched->ops;
		queue->patience_ns = patience_of(sched);
		list_move_tail(&queue->node, &queues->running);
		socstat_mali_busy_change(busy, queue->client, 1, now);
	}
	raw_spin_unlock_irqrestore(&busy->lock, flags);
}

/* The scheduler counts its jobs in 32 bits. */
static bool was_seen_starting(const struct queue *queue, const struct dma_fence *fence)
{
	return queue && queue->in_flight && (s32)(fence->seqno - queue->first_seqno) >= 0;
}

void socstat_mali_job_done(struct socstat_mali_queues *queues, const struct dma_fence *fence)
{
	struct socstat_mali_busy *busy = queues->busy;
	struct queue *queue;
	unsigned long flags;
	u64 now;

	raw_spin_lock_irqsave(&busy->lock, flags);
	queue = find(queues, fence->context);
	if (was_seen_starting(queue, fence)) {
		/* However late it is, this one is alive. */
		queue->event_ns = U64_MAX;
		now = time_of_event(queues);
		queue->event_ns = now;
		if (queue->in_flight && !--queue->in_flight) {
			list_move_tail(&queue->node, &queues->idle);
			socstat_mali_busy_change(busy, queue->client, -1, now);
		}
	}
	raw_spin_unlock_irqrestore(&busy->lock, flags);
}

void socstat_mali_queues_check(struct socstat_mali_queues *queues)
{
	raw_spin_lock_irq(&queues->busy->lock);
	end_dead_queues(queues, socstat_awake_ns());
	raw_spin_unlock_irq(&queues->busy->lock);
}

struct socstat_mali_queues *socstat_mali_queues_create(struct socstat_mali_busy *busy,
						       const char *ring, const char *definition)
{
	struct socstat_mali_queues *queues = kvzalloc(sizeof(*queues), GFP_KERNEL);
	unsigned int i;

	if (!queues || socstat_mali_busy_start(busy, definition)) {
		kvfree(queues);
		return NULL;
	}
	queues->busy = busy;
	queues->ring = ring;
	INIT_LIST_HEAD(&queues->running);
	INIT_LIST_HEAD(&queues->idle);
	for (i = 0; i < QUEUES; i++)
		list_add_tail(&queues->pool[i].node, &queues->idle);
	return queues;
}

void socstat_mali_queues_destroy(struct socstat_mali_queues *queues)
{
	struct socstat_mali_busy *busy = queues->busy;
	struct queue *queue;
	u64 now;

	raw_spin_lock_irq(&busy->lock);
	now = socstat_awake_ns();
	end_dead_queues(queues, now);
	list_for_each_entry(queue, &queues->running, node)
		socstat_mali_busy_change(busy, queue->client, -1, now);
	socstat_mali_busy_stop(busy);
	raw_spin_unlock_irq(&busy->lock);
	kvfree(queues);
}
