// SPDX-License-Identifier: GPL-2.0-only
#include <linux/hashtable.h>
#include <linux/mm.h>
#include <linux/slab.h>

#include "compat/gpu_scheduler.h"
#include "engine/queues.h"

#define QUEUES 256
#define CHECK_PERIOD_NS NSEC_PER_SEC
/* For a scheduler whose timeout is no bound. */
#define PATIENCE_NS (60ULL * NSEC_PER_SEC)

/* The CPU does these rings' work. */
static const char *const rings_of_the_cpu[] = { "v3d_cpu", "msm-vm-bind" };

/**
 * struct queue - one of the scheduler's entities
 * @index: in the hash table, once it has a @context
 * @node: in the list of running queues or of idle ones
 * @context: of its jobs' fences
 * @first_seqno: of the first job since it was idle. An earlier job's start was not seen.
 * @last_seqno: of the last job that has started
 * @in_flight: how many jobs have started and are not done
 * @unsignalled: how many are done, and have yet to signal their fence
 * @submitter: the row of its last submission
 * @client: the row that is being charged, while @in_flight
 * @patience_ns: how long it may go without an event
 * @event_ns: the time of its last event
 */
struct queue {
	struct hlist_node index;
	struct list_head node;
	u64 context, first_seqno, last_seqno;
	unsigned int in_flight, unsignalled;
	struct socstat_client *submitter, *client;
	u64 patience_ns, event_ns;
};

/* The lock of @busy guards the rest. No event tells of an entity's end, so queues are reused. */
struct socstat_queues {
	struct socstat_busy *busy;
	const char *ring;
	DECLARE_HASHTABLE(index, 8);
	struct list_head running;
	struct list_head idle; /* the least recently used first */
	u64 next_check_ns;
	struct queue pool[QUEUES];
};

static struct queue *find(struct socstat_queues *queues, u64 context)
{
	struct queue *queue;

	hash_for_each_possible(queues->index, queue, index, context)
		if (queue->context == context)
			return queue;
	return NULL;
}

static bool is_counted(const struct socstat_queues *queues, const char *ring)
{
	if (queues->ring)
		return strstarts(ring, queues->ring);
	return match_string(rings_of_the_cpu, ARRAY_SIZE(rings_of_the_cpu), ring) < 0;
}

/* NULL for another ring; or if every queue is running, when the GPU is busy anyway. */
static struct queue *find_or_reuse(struct socstat_queues *queues, u64 context,
				   const struct drm_gpu_scheduler *sched)
{
	struct queue *queue = find(queues, context);

	if (queue || list_empty(&queues->idle) || !is_counted(queues, sched->name ?: ""))
		return queue;
	queue = list_first_entry(&queues->idle, struct queue, node);
	hash_del(&queue->index);
	queue->context = context;
	queue->submitter = NULL;
	queue->unsignalled = 0;
	hash_add(queues->index, &queue->index, context);
	return queue;
}

static void abandon(struct socstat_queues *queues, struct queue *queue, u64 now)
{
	queue->in_flight = 0;
	list_move_tail(&queue->node, &queues->idle);
	socstat_busy_abandon(queues->busy, queue->client, now);
}

/* A driver may destroy its scheduler, and leak the jobs with no event at all. */
static void end_dead_queues(struct socstat_queues *queues, u64 now)
{
	struct queue *queue, *next;

	queues->next_check_ns = now + CHECK_PERIOD_NS;
	list_for_each_entry_safe(queue, next, &queues->running, node)
		if (now > queue->event_ns && now - queue->event_ns > queue->patience_ns)
			abandon(queues, queue, now);
}

static u64 time_of_event(struct socstat_queues *queues)
{
	u64 now = socstat_awake_ns();

	if (unlikely(now >= queues->next_check_ns))
		end_dead_queues(queues, now);
	return now;
}

void socstat_job_submitted(struct socstat_queues *queues, const struct dma_fence *fence,
			   const struct drm_gpu_scheduler *sched)
{
	struct socstat_busy *busy = queues->busy;
	struct queue *queue;
	unsigned long flags;

	raw_spin_lock_irqsave(&busy->lock, flags);
	queue = find_or_reuse(queues, fence->context, sched);
	if (queue) {
		queue->submitter = socstat_current_client(busy->clients, queue->submitter);
		if (!queue->in_flight)
			list_move_tail(&queue->node, &queues->idle);
	}
	raw_spin_unlock_irqrestore(&busy->lock, flags);
}

/*
 * A Mali's job may wait behind one that runs into the timeout, and then do so itself. Other
 * drivers, such as v3d and etnaviv, extend the timeout of a job that makes progress.
 */
static u64 patience_of(const struct socstat_queues *queues, const struct drm_gpu_scheduler *sched)
{
	if (!queues->ring || sched->timeout <= 0 || sched->timeout > 3600 * HZ)
		return PATIENCE_NS;
	return 2ULL * sched->timeout * TICK_NSEC + NSEC_PER_SEC;
}

void socstat_job_started(struct socstat_queues *queues, const struct dma_fence *fence,
			 const struct drm_gpu_scheduler *sched)
{
	struct socstat_busy *busy = queues->busy;
	struct queue *queue;
	unsigned long flags;
	u64 now;

	raw_spin_lock_irqsave(&busy->lock, flags);
	now = time_of_event(queues);
	queue = find_or_reuse(queues, fence->context, sched);
	if (queue) {
		queue->event_ns = now;
		queue->last_seqno = fence->seqno;
	}
	if (queue && !queue->in_flight++) {
		queue->first_seqno = fence->seqno;
		queue->client = queue->submitter ?: socstat_unknown_client(busy->clients);
		if (!queues->ring && socstat_sched_limit(sched) > 1)
			busy->definition = "queued";
		queue->patience_ns = patience_of(queues, sched);
		list_move_tail(&queue->node, &queues->running);
		socstat_busy_change(busy, queue->client, 1, now);
	}
	raw_spin_unlock_irqrestore(&busy->lock, flags);
}

/* The scheduler counts its jobs in 32 bits. */
static bool was_seen_starting(const struct queue *queue, const struct dma_fence *fence)
{
	return queue && queue->in_flight && (s32)(fence->seqno - queue->first_seqno) >= 0;
}

void socstat_job_done(struct socstat_queues *queues, const struct dma_fence *fence)
{
	struct socstat_busy *busy = queues->busy;
	struct queue *queue;
	unsigned long flags;
	u64 now;

	raw_spin_lock_irqsave(&busy->lock, flags);
	queue = find(queues, fence->context);
	if (queue)
		queue->unsignalled++;
	if (was_seen_starting(queue, fence)) {
		/* However late it is, this one is alive. */
		queue->event_ns = U64_MAX;
		now = time_of_event(queues);
		queue->event_ns = now;
		if (queue->in_flight && !--queue->in_flight) {
			list_move_tail(&queue->node, &queues->idle);
			socstat_busy_change(busy, queue->client, -1, now);
		}
	}
	raw_spin_unlock_irqrestore(&busy->lock, flags);
}

bool socstat_job_signalled(struct socstat_queues *queues, const struct dma_fence *fence)
{
	struct queue *queue;
	unsigned long flags;

	raw_spin_lock_irqsave(&queues->busy->lock, flags);
	queue = find(queues, fence->context);
	if (queue && queue->unsignalled)
		queue->unsignalled--;
	else if (was_seen_starting(queue, fence) && (s32)(queue->last_seqno - fence->seqno) >= 0)
		abandon(queues, queue, socstat_awake_ns());
	raw_spin_unlock_irqrestore(&queues->busy->lock, flags);
	return queue;
}

void socstat_queues_check(struct socstat_queues *queues)
{
	raw_spin_lock_irq(&queues->busy->lock);
	end_dead_queues(queues, socstat_awake_ns());
	raw_spin_unlock_irq(&queues->busy->lock);
}

struct socstat_queues *socstat_queues_create(struct socstat_busy *busy,
					     const char *ring, const char *definition)
{
	struct socstat_queues *queues = kvzalloc(sizeof(*queues), GFP_KERNEL);
	unsigned int i;

	if (!queues || socstat_busy_start(busy, definition)) {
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

void socstat_queues_destroy(struct socstat_queues *queues)
{
	struct socstat_busy *busy = queues->busy;
	struct queue *queue;
	u64 now;

	raw_spin_lock_irq(&busy->lock);
	now = socstat_awake_ns();
	end_dead_queues(queues, now);
	list_for_each_entry(queue, &queues->running, node)
		socstat_busy_change(busy, queue->client, -1, now);
	socstat_busy_stop(busy);
	raw_spin_unlock_irq(&busy->lock);
	kvfree(queues);
}
