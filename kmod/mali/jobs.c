// SPDX-License-Identifier: GPL-2.0-only
/* Has the jobs of panfrost and panthor counted for their GPUs. */
#include <linux/device.h>
#include <linux/slab.h>

#include "compat/gpu_scheduler.h"
#include "engine/jobs.h"
#include "mali/gpu.h"
#include "mali/identify.h"
#include "mali/watch.h"

struct followed_gpu {
	struct list_head node;
	struct socstat_followed jobs;
	const char *ring; /* see socstat_queues_create() */
	const char *name;
};

/* Guards the rest. Taken inside a device's lock. */
static DEFINE_MUTEX(followed_lock);
static LIST_HEAD(followed_gpus);
static const char *problem;

static struct followed_gpu *find_followed(const struct device *dev)
{
	struct followed_gpu *gpu;

	list_for_each_entry(gpu, &followed_gpus, node)
		if (gpu->jobs.dev == dev)
			return gpu;
	return NULL;
}

static void forget(struct followed_gpu *gpu)
{
	list_del(&gpu->node);
	socstat_jobs_leave(&gpu->jobs);
	socstat_queues_destroy(gpu->jobs.queues);
	kfree(gpu);
}

/* Returns what is wrong, or NULL. */
static const char *add(struct device *dev, struct socstat_mali_gpu *mali, const char *ring,
		       const char *definition)
{
	struct followed_gpu *gpu;

	if (IS_ERR(mali))
		return socstat_mali_explain(PTR_ERR(mali));
	if (!socstat_jobs_are_heard())
		return NULL;
	list_for_each_entry(gpu, &followed_gpus, node) {
		if (SOCSTAT_SCHED_HAS_DEVICE || strcmp(gpu->ring, ring))
			continue;
		forget(gpu);
		return "this kernel can't tell the jobs of two GPUs apart";
	}
	gpu = kzalloc(sizeof(*gpu), GFP_KERNEL);
	if (gpu)
		gpu->jobs.queues = socstat_queues_create(&mali->busy, ring, definition);
	if (!gpu || !gpu->jobs.queues) {
		kfree(gpu);
		return "out of memory";
	}
	gpu->jobs.dev = dev;
	gpu->ring = ring;
	gpu->name = mali->name;
	list_add_tail(&gpu->node, &followed_gpus);
	socstat_jobs_follow(&gpu->jobs);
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
				   !socstat_clients_dropped() ? "" :
				   "; overflow: some programs found no room, and were counted as other");
	else
		socstat_set_status(source, SOCSTAT_ABSENT, "%s",
				   socstat_jobs_are_heard() ?
					   "neither panfrost nor panthor drives a GPU" :
					   "the GPU scheduler's tracepoints are not there");
	mutex_unlock(&followed_lock);
}

static void undo_start(size_t watch_count)
{
	struct followed_gpu *gpu, *next;

	while (watch_count--)
		socstat_watch_stop(&watches[watch_count]);
	mutex_lock(&followed_lock);
	list_for_each_entry_safe(gpu, next, &followed_gpus, node)
		forget(gpu);
	mutex_unlock(&followed_lock);
}

static int jobs_start(void)
{
	size_t count;
	int err;

	for (count = 0; count < ARRAY_SIZE(watches); count++) {
		err = socstat_watch_start(&watches[count]);
		if (err) {
			undo_start(count);
			return err;
		}
	}
	return 0;
}

static void jobs_stop(void)
{
	undo_start(ARRAY_SIZE(watches));
}

struct socstat_source socstat_jobs_source = {
	.name = "gpu-jobs",
	.start = jobs_start,
	.stop = jobs_stop,
	.update_status = jobs_update_status,
	.dropped = socstat_clients_dropped,
};
