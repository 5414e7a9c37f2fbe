// SPDX-License-Identifier: GPL-2.0-only
/* Finds panfrost's GPUs, asks the driver what they are, and hooks them. */
#include <linux/device.h>
#include <linux/moduleparam.h>
#include <linux/mutex.h>
#include <linux/slab.h>

#include <drm/drm_device.h>
#include <drm/drm_drv.h>
#include <drm/drm_ioctl.h>
#include <drm/panfrost_drm.h>

#include "mali/identify.h"
#include "mali/panfrost_hook.h"
#include "mali/table.h"
#include "mali/watch.h"

#define CAN_HOOK (IS_ENABLED(CONFIG_KRETPROBES) && IS_ENABLED(CONFIG_DRM))
#define FEED_INSTEAD "`socstat serve --gpu.sample` feeds the dumps instead"

static bool panfrost_hook = true;
module_param(panfrost_hook, bool, 0444);
MODULE_PARM_DESC(panfrost_hook, "Count panfrost's counter dumps through kprobes (default: on)");

struct bound_gpu {
	struct list_head node;
	const struct device *dev; /* only ever compared */
	char failure[192]; /* empty if it is hooked */
	struct socstat_hook hook;
};

/* Guards these two, and serializes adding and removing hooks. Taken inside a device's lock. */
static DEFINE_MUTEX(bound_lock);
static LIST_HEAD(bound_gpus);
static bool out_of_memory;

static enum socstat_state report(struct bound_gpu *bound)
{
	const char *name, *problem;
	bool owned;

	if (bound->failure[0]) {
		socstat_set_status(&socstat_panfrost_source, SOCSTAT_FAILED, "%s", bound->failure);
		return SOCSTAT_FAILED;
	}

	name = socstat_mali_name(bound->hook.gpu);
	problem = socstat_hook_state(&bound->hook, &owned);
	if (problem) {
		socstat_set_status(&socstat_panfrost_source, SOCSTAT_FAILED, "%s: %s", name,
				   problem);
		return SOCSTAT_FAILED;
	}
	if (owned) {
		socstat_set_status(&socstat_panfrost_source, SOCSTAT_WORKING,
				   "%s: counting the dumps of the process that has the counters",
				   name);
		return SOCSTAT_WORKING;
	}
	socstat_set_status(&socstat_panfrost_source, SOCSTAT_OFF,
			   "%s: no process has the counters now; `socstat serve --gpu.sample` takes them",
			   name);
	return SOCSTAT_OFF;
}

/* All GPUs share one status line, which shows a failed GPU rather than a working one. */
static void panfrost_update_status(void)
{
	struct bound_gpu *bound, *shown = NULL;
	enum socstat_state highest = SOCSTAT_ABSENT;

	mutex_lock(&bound_lock);
	list_for_each_entry(bound, &bound_gpus, node) {
		enum socstat_state state = report(bound);

		if (state > highest) {
			highest = state;
			shown = bound;
		}
	}
	if (out_of_memory)
		socstat_set_status(&socstat_panfrost_source, SOCSTAT_FAILED, "out of memory");
	else if (shown)
		report(shown);
	else
		socstat_set_status(&socstat_panfrost_source, SOCSTAT_ABSENT,
				   "panfrost drives no GPU");
	mutex_unlock(&bound_lock);
}

static void hook_gpu(struct bound_gpu *bound, struct device *dev)
{
	struct socstat_hook *hook = &bound->hook;
	struct socstat_mali_identity identity;
	struct drm_device *drm = socstat_panfrost_drm(dev);
	int err;

	if (!drm) {
		snprintf(bound->failure, sizeof(bound->failure),
			 "%s has no render node with counter ioctls", dev_name(dev));
		return;
	}

	identity = socstat_panfrost_identify(drm);
	hook->gpu = socstat_mali_attach(dev_name(dev), &identity, SOCSTAT_VIA_PANFROST);
	if (IS_ERR(hook->gpu)) {
		snprintf(bound->failure, sizeof(bound->failure), "%s, product %#x: %s",
			 dev_name(dev), identity.product_id,
			 socstat_mali_explain(PTR_ERR(hook->gpu)));
		return;
	}

	hook->drm = drm;
	hook->has_one_set = socstat_mali_is(socstat_mali_find_product(identity.product_id),
					    LAYOUTS_MIDGARD);
	hook->reports_state =
		_IOC_SIZE(drm->driver->ioctls[DRM_PANFROST_PERFCNT_DUMP].cmd) > sizeof(u64);
	err = socstat_hook_add(hook);
	if (err) {
		socstat_mali_detach(hook->gpu, SOCSTAT_VIA_PANFROST);
		snprintf(bound->failure, sizeof(bound->failure),
			 "can't probe panfrost's ioctls (error %d); " FEED_INSTEAD, err);
	}
}

static void forget_gpu(struct bound_gpu *bound)
{
	if (!bound->failure[0]) {
		socstat_hook_remove(&bound->hook);
		socstat_mali_detach(bound->hook.gpu, SOCSTAT_VIA_PANFROST);
	}
	list_del(&bound->node);
	kfree(bound);
}

static struct bound_gpu *find_gpu(const struct device *dev)
{
	struct bound_gpu *bound;

	list_for_each_entry(bound, &bound_gpus, node)
		if (bound->dev == dev)
			return bound;
	return NULL;
}

static void gpu_bound(struct device *dev)
{
	struct bound_gpu *bound;

	mutex_lock(&bound_lock);
	if (!find_gpu(dev)) {
		bound = kzalloc(sizeof(*bound), GFP_KERNEL);
		out_of_memory = !bound;
		if (bound) {
			bound->dev = dev;
			hook_gpu(bound, dev);
			list_add_tail(&bound->node, &bound_gpus);
		}
	}
	mutex_unlock(&bound_lock);
}

/* A driver unbinds before it unloads, so the probes never outlast its code. */
static void gpu_unbinding(struct device *dev)
{
	struct bound_gpu *bound;

	mutex_lock(&bound_lock);
	bound = find_gpu(dev);
	if (bound)
		forget_gpu(bound);
	mutex_unlock(&bound_lock);
}

static struct socstat_driver_watch watch = {
	.driver = "panfrost",
	.bound = gpu_bound,
	.unbinding = gpu_unbinding,
};

static int panfrost_start(void)
{
	if (CAN_HOOK && panfrost_hook)
		return socstat_watch_start(&watch);

	if (!IS_ENABLED(CONFIG_DRM))
		socstat_set_status(&socstat_panfrost_source, SOCSTAT_ABSENT,
				   "the kernel lacks CONFIG_DRM");
	else if (!CAN_HOOK)
		socstat_set_status(&socstat_panfrost_source, SOCSTAT_ABSENT,
				   "the kernel lacks CONFIG_KRETPROBES; " FEED_INSTEAD);
	else
		socstat_set_status(&socstat_panfrost_source, SOCSTAT_OFF,
				   "panfrost_hook=0; " FEED_INSTEAD);
	return -ECANCELED;
}

static void panfrost_stop(void)
{
	struct bound_gpu *bound, *next;

	/* If panfrost unloads after this, kprobes disarms our probes itself. */
	socstat_watch_stop(&watch);
	mutex_lock(&bound_lock);
	list_for_each_entry_safe(bound, next, &bound_gpus, node)
		forget_gpu(bound);
	mutex_unlock(&bound_lock);
}

static void panfrost_prepare(bool counters)
{
	if (counters)
		socstat_dump_queues_drain();
}

struct socstat_source socstat_panfrost_source = {
	.name = "panfrost",
	.start = panfrost_start,
	.stop = panfrost_stop,
	.prepare = panfrost_prepare,
	.update_status = panfrost_update_status,
};
