// SPDX-License-Identifier: GPL-2.0-only
/*
 * Follows the jobs of panfrost and panthor through the GPU scheduler's tracepoints.
 * Their header is private, so the compiler can't check the probes' types.
 */
#include <linux/rculist.h>
#include <linux/slab.h>

#include "compat/gki.h"
#include "compat/gpu_scheduler.h"
#include "core/tracepoint.h"
#include "mali/gpu.h"
#include "mali/identify.h"
#include "mali/queues.h"
#include "mali/watch.h"

struct followed_gpu {
	struct list_head node;
	const struct device *dev; /* only ever compared */
	const char *ring; /* see socstat_mali_queues_create() */
	const char *name;
	struct socstat_mali_queues *queues;
};

/* Guards the rest, though probes read the list under RCU. Taken inside a device's lock. */
static DEFINE_MUTEX(followed_lock);
static LIST_HEAD(followed_gpus);
static const char *problem;

/* Other drivers use the scheduler too, so each probe looks for its GPU. */
static void on_submit(void *data, struct drm_sched_job *job, struct drm_sched_entity *entity)
{
	struct followed_gpu *gpu;

	rcu_read_lock();
	list_for_each_entry_rcu(gpu, &followed_gpus, node)
		if (socstat_sched_may_be_of(job->sched, gpu->dev))
			socstat_mali_job_submitted(gpu->queues, &job->s_fence->finished,
						   job->sched);
	rcu_read_unlock();
}

static void on_run(void *data, struct drm_sched_job *job, struct drm_sched_entity *entity)
{
	struct followed_gpu *gpu;

	rcu_read_lock();
	list_for_each_entry_rcu(gpu, &followed_gpus, node)
		if (socstat_sched_may_be_of(job->sched, gpu->dev))
			socstat_mali_job_started(gpu->queues, &job->s_fence->finished, job->sched);
	rcu_read_unlock();
}

static void on_done(void *data, struct drm_sched_fence *fence)
{
	struct followed_gpu *gpu;

	rcu_read_lock();
	list_for_each_entry_rcu(gpu, &followed_gpus, node)
		if (socstat_sched_may_be_of(fence->sched, gpu->dev))
			socstat_mali_job_done(gpu->queues, &fence->finished);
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

static bool hears_jobs(void)
{
	unsigned int i;

	for (i = 0; i < ARRAY_SIZE(hooks); i += 2)
		if (!socstat_tracepoint_is_attached(&hooks[i]) &&
		    !socstat_tracepoint_is_attached(&hooks[i + 1]))
			return false;
	return true;
}

static struct followed_gpu *find_followed(const struct device *dev)
{
	struct followed_gpu *gpu;

	list_for_each_entry(gpu, &followed_gpus, node)
		if (gpu->dev == dev)
			return gpu;
	return NULL;
}

static void forget(struct followed_gpu *gpu)
{
	list_del_rcu(&gpu->node);
	socstat_synchronize_rcu_expedited();
	socstat_mali_queues_destroy(gpu->queues);
	kfree(gpu);
}

/* Returns what is wrong, or NULL. */
static const char *add(struct device *dev, struct socstat_mali_gpu *mali, const char *ring,
		       const char *definition)
{
	struct followed_gpu *gpu;

	if (IS_ERR(mali))
		return socstat_mali_explain(PTR_ERR(mali));
	if (!hears_jobs())
		return NULL;
	list_for_each_entry(gpu, &followed_gpus, node) {
		if (SOCSTAT_SCHED_HAS_DEVICE || strcmp(gpu->ring, ring))
			continue;
		forget(gpu);
		return "this kernel can't tell the jobs of two GPUs apart";
	}
	gpu = kzalloc(sizeof(*gpu), GFP_KERNEL);
	if (gpu)
		gpu->queues = socstat_mali_queues_create(&mali->busy, ring, definition);
	if (!gpu || !gpu->queues) {
		kfree(gpu);
		return "out of memory";
	}
	gpu->dev = dev;
	gpu->ring = ring;
	gpu->name = mali->name;
	list_add_tail_rcu(&gpu->node, &followed_gpus);
	return NULL;
}

static void follow(struct device *dev, struct socstat_mali_gpu *mali, const char *ring,
		   const char *definition)
{
	mutex_lock(&followed_lock);
	if (!find_followed(dev))
		problem = add(dev, mali, ring, definition);
	mutex_unlock(&followed_lock);
}

static void panfrost_bound(struct device *dev)
{
	struct drm_device *drm = socstat_panfrost_drm(dev);
	struct socstat_mali_identity identity;

	if (!drm)
		return;
	identity = socstat_panfrost_identify(drm);
	follow(dev, socstat_mali_get(dev_name(dev), &identity),
	       SOCSTAT_SCHED_HAS_DEVICE ? "" : "pan_js", "jobs");
}

/* Its other ring, panthor-vm-bind, is work on page tables that the CPU does. */
static void panthor_bound(struct device *dev)
{
	follow(dev, socstat_mali_get_without_counters(dev_name(dev), socstat_panthor_model(dev)),
	       "panthor-queue", "queued");
}

static void unbinding(struct device *dev)
{
	struct followed_gpu *gpu;

	mutex_lock(&followed_lock);
	gpu = find_followed(dev);
	if (gpu)
		forget(gpu);
	problem = NULL;
	mutex_unlock(&followed_lock);
}

static struct socstat_driver_watch watches[] = {
	{ .driver = "panfrost", .bound = panfrost_bound, .unbinding = unbinding },
	{ .driver = "panthor", .bound = panthor_bound, .unbinding = unbinding },
};

void socstat_mali_jobs_check(void)
{
	struct followed_gpu *gpu;

	mutex_lock(&followed_lock);
	list_for_each_entry(gpu, &followed_gpus, node)
		socstat_mali_queues_check(gpu->queues);
	mutex_unlock(&followed_lock);
}

static void jobs_update_status(void)
{
	struct socstat_source *source = &socstat_jobs_source;

	mutex_lock(&followed_lock);
	if (problem)
		socstat_set_status(source, SOCSTAT_FAILED, "%s", problem);
	else if (!list_empty(&followed_gpus))
		socstat_set_status(source, SOCSTAT_WORKING, "%s: the GPU scheduler's tracepoints%s",
				   list_first_entry(&followed_gpus, struct followed_gpu,
						    node)->name,
				   !socstat_mali_clients_dropped() ? "" :
				   "; overflow: some programs found no room, and were counted as other");
	else
		socstat_set_status(source, SOCSTAT_ABSENT, "%s",
				   hears_jobs() ? "neither panfrost nor panthor drives a GPU" :
						  "the GPU scheduler's tracepoints are not there");
	mutex_unlock(&followed_lock);
}

static void undo_start(size_t hook_count, size_t watch_count)
{
	struct followed_gpu *gpu, *next;

	while (watch_count--)
		socstat_watch_stop(&watches[watch_count]);
	mutex_lock(&followed_lock);
	list_for_each_entry_safe(gpu, next, &followed_gpus, node)
		forget(gpu);
	mutex_unlock(&followed_lock);
	while (hook_count--)
		socstat_tracepoint_leave(&hooks[hook_count]);
	tracepoint_synchronize_unregister();
}

static int jobs_start(void)
{
	size_t hook_count = 0, watch_count = 0;
	int err = 0;

	/* A kernel has only one of each pair of names. */
	while (hook_count < ARRAY_SIZE(hooks) && !err) {
		err = socstat_tracepoint_follow(&hooks[hook_count++]);
		if (err == -ENOENT)
			err = 0;
	}
	while (watch_count < ARRAY_SIZE(watches) && !err) {
		err = socstat_watch_start(&watches[watch_count]);
		watch_count += !err;
	}
	if (err)
		undo_start(hook_count, watch_count);
	return err;
}

static void jobs_stop(void)
{
	undo_start(ARRAY_SIZE(hooks), ARRAY_SIZE(watches));
}

struct socstat_source socstat_jobs_source = {
	.name = "gpu-jobs",
	.start = jobs_start,
	.stop = jobs_stop,
	.update_status = jobs_update_status,
	.dropped = socstat_mali_clients_dropped,
};
