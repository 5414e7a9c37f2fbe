// SPDX-License-Identifier: GPL-2.0-only
/* The header of the scheduler's tracepoints is private, so the compiler can't check their types. */
#include <linux/device.h>
#include <linux/rculist.h>
#include <trace/events/dma_fence.h>

#include "compat/gki.h"
#include "compat/gpu_scheduler.h"
#include "core/tracepoint.h"
#include "engine/jobs.h"

static DEFINE_RAW_SPINLOCK(list_lock); /* for writers; the probes use RCU */
static LIST_HEAD(all_followed);
static const struct socstat_jobs_events *events;
/* Those of every job's "finished" fence. Only ever compared. */
static const void *finished_ops;
static bool hears_signals;

#define for_each_followed(followed) list_for_each_entry_rcu(followed, &all_followed, node)

static __always_inline bool has_jobs_of(struct socstat_followed *followed,
					const struct drm_gpu_scheduler *sched)
{
	return socstat_sched_may_be_of(sched, READ_ONCE(followed->dev));
}

static __always_inline struct socstat_followed *follow_new(const struct drm_gpu_scheduler *sched)
{
	const struct device *dev = socstat_sched_device(sched);

	return dev ? events->new_device(dev) : NULL;
}

static void on_submit(void *data, struct drm_sched_job *job, struct drm_sched_entity *entity)
{
	const struct drm_gpu_scheduler *sched = job->sched;
	struct socstat_followed *followed;
	bool is_followed = false;

	rcu_read_lock();
	for_each_followed(followed) {
		if (!has_jobs_of(followed, sched))
			continue;
		if (followed->name &&
		    strcmp(followed->name, dev_name(socstat_sched_device(sched)))) {
			WRITE_ONCE(followed->dev, NULL);
			continue;
		}
		socstat_job_submitted(followed->queues, &job->s_fence->finished, sched);
		is_followed = true;
	}
	followed = is_followed ? NULL : follow_new(sched);
	if (followed)
		socstat_job_submitted(followed->queues, &job->s_fence->finished, sched);
	rcu_read_unlock();
}

static void on_run(void *data, struct drm_sched_job *job, struct drm_sched_entity *entity)
{
	struct dma_fence *fence = &job->s_fence->finished;
	struct socstat_followed *followed;

	if (unlikely(READ_ONCE(finished_ops) != socstat_fence_ops(fence)))
		WRITE_ONCE(finished_ops, socstat_fence_ops(fence));
	rcu_read_lock();
	for_each_followed(followed)
		if (has_jobs_of(followed, job->sched))
			socstat_job_started(followed->queues, fence, job->sched);
	rcu_read_unlock();
}

static void on_done(void *data, struct drm_sched_fence *fence)
{
	struct socstat_followed *followed;

	rcu_read_lock();
	for_each_followed(followed)
		if (has_jobs_of(followed, fence->sched))
			socstat_job_done(followed->queues, &fence->finished);
	rcu_read_unlock();
}

/* For every fence of the system. Its scheduler may have been freed, and can't say whose it is. */
static void on_signal(void *data, struct dma_fence *fence)
{
	struct socstat_followed *followed;

	if (socstat_fence_ops(fence) != READ_ONCE(finished_ops))
		return;
	rcu_read_lock();
	for_each_followed(followed)
		if (socstat_job_signalled(followed->queues, fence))
			break;
	rcu_read_unlock();
}

/* The events were renamed in 6.17. Each end is attached before its start. */
static struct socstat_module_tracepoint hooks[] = {
	{ .name = "drm_sched_process_job", .probe = on_done },
	{ .name = "drm_sched_job_done", .probe = on_done },
	{ .name = "drm_run_job", .probe = on_run },
	{ .name = "drm_sched_job_run", .probe = on_run },
	{ .name = "drm_sched_job", .probe = on_submit },
	{ .name = "drm_sched_job_queue", .probe = on_submit },
};

bool socstat_jobs_are_heard(void)
{
	unsigned int i;

	for (i = 0; i < ARRAY_SIZE(hooks); i += 2)
		if (!socstat_tracepoint_is_attached(&hooks[i]) &&
		    !socstat_tracepoint_is_attached(&hooks[i + 1]))
			return false;
	return READ_ONCE(events);
}

void socstat_jobs_follow(struct socstat_followed *followed)
{
	unsigned long flags;

	raw_spin_lock_irqsave(&list_lock, flags);
	list_add_tail_rcu(&followed->node, &all_followed);
	raw_spin_unlock_irqrestore(&list_lock, flags);
}

void socstat_jobs_leave(struct socstat_followed *followed)
{
	raw_spin_lock_irq(&list_lock);
	list_del_rcu(&followed->node);
	raw_spin_unlock_irq(&list_lock);
	socstat_synchronize_rcu_expedited();
}

void socstat_jobs_check(void)
{
	struct socstat_followed *followed;

	rcu_read_lock();
	for_each_followed(followed)
		socstat_queues_check(followed->queues);
	rcu_read_unlock();
}

static void detach(size_t hook_count)
{
	while (hook_count--)
		socstat_tracepoint_leave(&hooks[hook_count]);
	if (hears_signals)
		socstat_tracepoint_detach(dma_fence_signaled, on_signal);
	else
		tracepoint_synchronize_unregister();
	WRITE_ONCE(events, NULL);
}

int socstat_jobs_start(const struct socstat_jobs_events *callbacks)
{
	size_t count = 0;
	int err = 0;

	WRITE_ONCE(events, callbacks);
	hears_signals = !socstat_tracepoint_attach(dma_fence_signaled, on_signal);
	/* A kernel has only one of each pair of names. */
	while (count < ARRAY_SIZE(hooks) && !err) {
		if (hooks[count].probe == on_submit)
			hooks[count].before_attach = callbacks->scheduler_comes;
		err = socstat_tracepoint_follow(&hooks[count++]);
		if (err == -ENOENT)
			err = 0;
	}
	if (err)
		detach(count);
	return err;
}

void socstat_jobs_stop(void)
{
	detach(ARRAY_SIZE(hooks));
}
