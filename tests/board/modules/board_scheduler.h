/* SPDX-License-Identifier: GPL-2.0-only */
/* Rings on the real GPU scheduler, from Linux 6.8 on, whose jobs take the time given. */
#ifndef BOARD_SCHEDULER_H
#define BOARD_SCHEDULER_H

#include <linux/delay.h>
#include <linux/slab.h>
#include <linux/version.h>

#if IS_ENABLED(CONFIG_DRM_SCHED) && LINUX_VERSION_CODE >= KERNEL_VERSION(6, 8, 0)
#define BOARD_HAS_SCHEDULER

#include <drm/gpu_scheduler.h>

struct ring {
	const char *command, *name;
	struct drm_gpu_scheduler sched;
	struct drm_sched_entity entities[2]; /* for two users */
	bool exists;
};

struct job {
	struct dma_fence done; /* first, since its release frees the job */
	struct drm_sched_job base;
	struct work_struct end;
	unsigned int ms;
};

static DEFINE_SPINLOCK(fence_lock);

static const char *fence_name(struct dma_fence *fence)
{
	return KBUILD_MODNAME;
}

static const struct dma_fence_ops fence_ops = {
	.get_driver_name = fence_name,
	.get_timeline_name = fence_name,
};

static void end_job(struct work_struct *work)
{
	struct job *job = container_of(work, struct job, end);

	usleep_range_state(job->ms * 1000UL, job->ms * 1000UL + 1, TASK_IDLE);
	dma_fence_signal(&job->done);
	dma_fence_put(&job->done);
}

static struct workqueue_struct *hardware;

static struct dma_fence *run_job(struct drm_sched_job *base)
{
	struct job *job = container_of(base, struct job, base);

	if (!job->ms)
		return NULL;
	dma_fence_get(&job->done);
	queue_work(hardware, &job->end);
	return dma_fence_get(&job->done);
}

static void free_job(struct drm_sched_job *base)
{
	drm_sched_job_cleanup(base);
	dma_fence_put(&container_of(base, struct job, base)->done);
}

/* v3d lets a job go on while it makes progress. No test has another job that runs this long. */
static enum drm_gpu_sched_stat timed_out(struct drm_sched_job *base)
{
	if (WARN_ON(!strstarts(base->sched->name, "v3d")))
		return DRM_GPU_SCHED_STAT_ENODEV;
#if LINUX_VERSION_CODE >= KERNEL_VERSION(6, 17, 0)
	return DRM_GPU_SCHED_STAT_NO_HANG;
#else
	spin_lock(&base->sched->job_list_lock);
	list_add(&base->list, &base->sched->pending_list);
	spin_unlock(&base->sched->job_list_lock);
	return DRM_GPU_SCHED_STAT_NOMINAL;
#endif
}

static const struct drm_sched_backend_ops sched_ops = {
	.run_job = run_job,
	.timedout_job = timed_out,
	.free_job = free_job,
};

static struct dma_fence *submit(struct ring *ring, unsigned int user, unsigned int ms)
{
	struct job *job = kzalloc(sizeof(*job), GFP_KERNEL);
	struct dma_fence *finished;

	if (!job || drm_sched_job_init(&job->base, &ring->entities[user], 1, NULL, 1)) {
		kfree(job);
		return NULL;
	}
	job->ms = ms;
	dma_fence_init(&job->done, &fence_ops, &fence_lock, dma_fence_context_alloc(1), 1);
	INIT_WORK(&job->end, end_job);
	drm_sched_job_arm(&job->base);
	finished = dma_fence_get(&job->base.s_fence->finished);
	drm_sched_entity_push_job(&job->base);
	return finished;
}

/* The scheduler leaves its pending jobs to the driver, and sends no event for them. */
static void destroy_ring(struct ring *ring)
{
	struct drm_sched_job *base, *next;
	LIST_HEAD(dropped);

	if (!ring->exists)
		return;
	ring->exists = false;
	drm_sched_entity_destroy(&ring->entities[0]);
	drm_sched_entity_destroy(&ring->entities[1]);
	drm_sched_wqueue_stop(&ring->sched);
	list_splice_init(&ring->sched.pending_list, &dropped);
	list_for_each_entry(base, &dropped, list) {
		struct job *job = container_of(base, struct job, base);

		/* One that ended at once was never given a callback. */
		if (job->ms)
			dma_fence_remove_callback(&job->done, &base->cb);
	}
	drm_sched_fini(&ring->sched);
	list_for_each_entry_safe(base, next, &dropped, list) {
		dma_fence_signal(&base->s_fence->finished);
		free_job(base);
	}
}

static int create_ring(struct ring *ring, struct device *dev, u32 limit, long timeout)
{
	struct drm_gpu_scheduler *sched = &ring->sched;
	const struct drm_sched_init_args args = {
		.ops = &sched_ops,
		.num_rqs = DRM_SCHED_PRIORITY_COUNT,
		.credit_limit = limit,
		.timeout = timeout,
		.name = ring->name,
		.dev = dev,
	};
	int i, err;

	memset(sched, 0, sizeof(*sched));
	err = drm_sched_init(sched, &args);
	for (i = 0; i < ARRAY_SIZE(ring->entities) && !err; i++)
		err = drm_sched_entity_init(&ring->entities[i], DRM_SCHED_PRIORITY_NORMAL, &sched,
					    1, NULL);
	ring->exists = !err;
	return err;
}

static void destroy_hardware(void)
{
	destroy_workqueue(hardware);
	/* A fence is freed after a grace period, and its operations are in this module. */
	rcu_barrier();
}

#endif
#endif
