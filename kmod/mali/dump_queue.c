// SPDX-License-Identifier: GPL-2.0-only
#include <linux/mutex.h>
#include <linux/slab.h>

#include "core/probe_work.h"
#include "mali/dump_queue.h"

/* A power of two, since the counts below wrap. The worker is woken when half are in use. */
#define QUEUE_DUMPS 8

struct queued_dump {
	void *buffer;
	u64 start_ns, end_ns;
};

/**
 * struct socstat_dump_queue - a ring with one producer and one consumer
 * @node: in the list of queues
 * @gpu: where the dumps go
 * @via: the source that has @gpu
 * @errors: those that are not yet in the totals
 * @pushed: how many dumps the probes have added
 * @drained: how many of those are in the totals
 * @last_result: of the last of those
 * @dumps: the ring
 */
struct socstat_dump_queue {
	struct list_head node;
	struct socstat_mali_gpu *gpu;
	enum socstat_mali_via via;
	atomic_t errors;
	unsigned int pushed;
	unsigned int drained;
	int last_result;
	struct queued_dump dumps[QUEUE_DUMPS];
};

/* Guards the list, and makes its holder the consumer. Taken before a GPU's lock. */
static DEFINE_MUTEX(queues_lock);
static LIST_HEAD(queues);

/* A reader waits for this too. If it drained a queue itself, it could be preempted for long. */
static struct socstat_probe_work drain_work;
static atomic_t has_news; /* a queue changed after the work last began */

static void drain(struct socstat_dump_queue *queue)
{
	/* Pairs with the release in socstat_dump_queue_push(). */
	unsigned int pushed = smp_load_acquire(&queue->pushed);
	size_t bytes = socstat_mali_dump_bytes(queue->gpu);

	lockdep_assert_held(&queues_lock);

	while (queue->drained != pushed) {
		struct queued_dump *dump = &queue->dumps[queue->drained % QUEUE_DUMPS];
		int result = socstat_mali_add_dump(queue->gpu, queue->via, dump->buffer, bytes,
						   dump->end_ns - dump->start_ns, dump->end_ns);

		WRITE_ONCE(queue->last_result, result);
		/* Only now may a probe write to that buffer again. */
		smp_store_release(&queue->drained, queue->drained + 1);
	}
	socstat_mali_count_errors(queue->gpu, queue->via, atomic_xchg(&queue->errors, 0));
}

static void drain_all(struct work_struct *work)
{
	struct socstat_dump_queue *queue;

	atomic_xchg(&has_news, 0);
	mutex_lock(&queues_lock);
	list_for_each_entry(queue, &queues, node)
		drain(queue);
	mutex_unlock(&queues_lock);
}

void socstat_dump_queues_drain(void)
{
	if (atomic_read_acquire(&has_news))
		socstat_probe_work_schedule(&drain_work);
	flush_work(&drain_work.work);
}

void socstat_dump_queues_init(void)
{
	socstat_probe_work_init(&drain_work, drain_all, true);
}

void socstat_dump_queues_exit(void)
{
	socstat_probe_work_cancel(&drain_work);
}

int socstat_dump_queue_last_result(struct socstat_dump_queue *queue)
{
	return READ_ONCE(queue->last_result);
}

static unsigned int length_of(struct socstat_dump_queue *queue)
{
	/* Pairs with the release in drain(). */
	return queue->pushed - smp_load_acquire(&queue->drained);
}

void *socstat_dump_queue_next_buffer(struct socstat_dump_queue *queue)
{
	if (length_of(queue) == QUEUE_DUMPS)
		return NULL;
	return queue->dumps[queue->pushed % QUEUE_DUMPS].buffer;
}

void socstat_dump_queue_push(struct socstat_dump_queue *queue, u64 start_ns, u64 end_ns)
{
	struct queued_dump *dump = &queue->dumps[queue->pushed % QUEUE_DUMPS];

	dump->start_ns = start_ns;
	dump->end_ns = end_ns;
	/* The dump is complete before drain() can see it. */
	smp_store_release(&queue->pushed, queue->pushed + 1);
	atomic_set_release(&has_news, 1);
	if (length_of(queue) >= QUEUE_DUMPS / 2)
		socstat_probe_work_queue(&drain_work);
}

void socstat_dump_queue_count_error(struct socstat_dump_queue *queue)
{
	atomic_inc(&queue->errors);
	atomic_set_release(&has_news, 1);
}

static void free_queue(struct socstat_dump_queue *queue)
{
	unsigned int i;

	for (i = 0; i < QUEUE_DUMPS; i++)
		kfree(queue->dumps[i].buffer);
	kfree(queue);
}

struct socstat_dump_queue *socstat_dump_queue_create(struct socstat_mali_gpu *gpu,
						     enum socstat_mali_via via)
{
	struct socstat_dump_queue *queue = kzalloc(sizeof(*queue), GFP_KERNEL);
	unsigned int i;

	if (!queue)
		return NULL;
	/* Not vmalloc(): for such memory, the check of a copy from user space takes a lock. */
	for (i = 0; i < QUEUE_DUMPS; i++) {
		queue->dumps[i].buffer = kmalloc(socstat_mali_dump_bytes(gpu), GFP_KERNEL);
		if (!queue->dumps[i].buffer) {
			free_queue(queue);
			return NULL;
		}
	}
	queue->gpu = gpu;
	queue->via = via;

	mutex_lock(&queues_lock);
	list_add(&queue->node, &queues);
	mutex_unlock(&queues_lock);
	return queue;
}

void socstat_dump_queue_destroy(struct socstat_dump_queue *queue)
{
	mutex_lock(&queues_lock);
	drain(queue);
	list_del(&queue->node);
	mutex_unlock(&queues_lock);
	free_queue(queue);
}
