// SPDX-License-Identifier: GPL-2.0-only
/* Binds to the bridge that a vendor has compiled into kbase, and takes its dumps. */
#include <linux/module.h>
#include <linux/mutex.h>
#include <linux/platform_device.h>
#include <linux/slab.h>
#include <linux/wait.h>
#include <linux/workqueue.h>

#include "kbase-bridge/socstat_kbase_bridge.h"
#include "socstat/kbase_properties.h"
#include "mali/gpu.h"

/* A 32-bit count of cycles is full after 4 s at 1 GHz, and some rise faster. */
#define DUMP_PERIOD (HZ / 2)
/* A read asks for no dump if the last one is this recent, so reading many files is cheap. */
#define FRESH_NS (10 * NSEC_PER_MSEC)
/* A GPU that hangs must not hang whoever reads the totals. */
#define STUCK_MS 250
#define FEED_INSTEAD "`socstat serve --gpu.sample` samples a stock kbase"

static_assert((int)SOCSTAT_KBASE_FRONT_END == SOCSTAT_MALI_FRONT_END &&
	      (int)SOCSTAT_KBASE_TILER == SOCSTAT_MALI_TILER &&
	      (int)SOCSTAT_KBASE_MEMORY == SOCSTAT_MALI_MEMORY &&
	      (int)SOCSTAT_KBASE_SHADER == SOCSTAT_MALI_SHADER);

static bool kbase_bridge = true;
module_param(kbase_bridge, bool, 0444);
MODULE_PARM_DESC(kbase_bridge, "Count a GPU through the bridge in its kbase driver (default: on)");

struct bridged_gpu {
	struct list_head node;
	const struct socstat_kbase_ops *ops;
	struct socstat_mali_gpu *gpu; /* NULL if it is refused */
	char refusal[192];
	struct delayed_work work;

	/* Only the work uses these, and bind and unbind while the work can't run. */
	bool open;
	bool lost_counts;
	u64 cleared_ns; /* when kbase last cleared our client's counts */
	u64 busy_ns, busy_read_ns; /* kbase's total, and when it was read; 0 at first */
	struct socstat_mali_sample sample;
	struct socstat_mali_block blocks[SOCSTAT_MALI_MAX_BLOCKS];

	/* The work writes these, and they are read without a lock. */
	const char *problem;
	atomic64_t asked_ns; /* when the last finished dump began */
	atomic64_t began_ns; /* later than that while one is under way */
};

/*
 * Guards the list. A sysfs read takes it, and an attach may wait for such reads,
 * so it is never held during an attach. The work never takes it.
 */
static DEFINE_MUTEX(bridged_lock);
static LIST_HEAD(bridged_gpus);
static DECLARE_WAIT_QUEUE_HEAD(dump_finished);
static bool out_of_memory;

static bool is_stuck(struct bridged_gpu *bridged)
{
	u64 began = atomic64_read(&bridged->began_ns);

	return began > atomic64_read(&bridged->asked_ns) &&
	       ktime_get_ns() - began > (u64)STUCK_MS * NSEC_PER_MSEC;
}

/* All GPUs share one status line, which shows a failed GPU rather than a working one. */
static void kbase_update_status(void)
{
	struct bridged_gpu *bridged;

	if (READ_ONCE(out_of_memory)) {
		socstat_set_status(&socstat_kbase_source, SOCSTAT_FAILED, "out of memory");
		return;
	}

	mutex_lock(&bridged_lock);
	if (list_empty(&bridged_gpus))
		socstat_set_status(&socstat_kbase_source, SOCSTAT_ABSENT,
				   "no kbase offers the bridge (a CSF GPU's does once /dev/maliN has been opened); "
				   FEED_INSTEAD);
	list_for_each_entry(bridged, &bridged_gpus, node) {
		const char *problem = READ_ONCE(bridged->problem);

		if (!bridged->gpu) {
			socstat_set_status(&socstat_kbase_source, SOCSTAT_FAILED, "%s",
					   bridged->refusal);
			break;
		}
		if (is_stuck(bridged))
			problem = "kbase has not finished a dump";
		socstat_set_status(&socstat_kbase_source,
				   problem ? SOCSTAT_FAILED : SOCSTAT_WORKING, "%s: %s",
				   socstat_mali_name(bridged->gpu),
				   problem ?: "counting through the bridge");
		if (problem)
			break;
	}
	mutex_unlock(&bridged_lock);
}

static void take_busy_time(struct bridged_gpu *bridged)
{
	const struct socstat_kbase_ops *ops = bridged->ops;
	u64 total, now;

	if (!(ops->flags & SOCSTAT_KBASE_BUSY))
		return;
	total = ops->busy_ns(ops->context);
	now = ktime_get_ns();
	if (bridged->busy_read_ns)
		socstat_mali_busy_add(&bridged->gpu->busy, "kbase", now - bridged->busy_read_ns,
				      total - bridged->busy_ns);
	bridged->busy_ns = total;
	bridged->busy_read_ns = now;
}

/*
 * Returns what is wrong, or NULL.
 *
 * Dumps are timed here, and the time that the bridge reports is ignored. Older
 * copies of the bridge subtract kbase's timestamps. From r51 those may come from
 * two clocks, the GPU's and the CPU's, so a dump can seem to end before it began.
 */
static const char *take_dump(struct bridged_gpu *bridged)
{
	const struct socstat_kbase_ops *ops = bridged->ops;
	u64 now, ignored_ns;
	int err;

	take_busy_time(bridged);
	if (!bridged->open) {
		bridged->open = !ops->open(ops->context);
		bridged->cleared_ns = ktime_get_ns();
		if (bridged->open)
			return NULL;
		socstat_mali_count_errors(bridged->gpu, SOCSTAT_VIA_KBASE, 1);
		return "kbase can't start its counters";
	}

	/* Keep the client: kbase recovers at its next power cycle, and WARNs if one leaves now. */
	if (ops->dump(ops->context, &ignored_ns)) {
		bridged->lost_counts = true;
		socstat_mali_count_errors(bridged->gpu, SOCSTAT_VIA_KBASE, 1);
		return "kbase can't dump its counters";
	}
	now = ktime_get_ns();
	bridged->sample.covered_ns = now - bridged->cleared_ns;
	bridged->cleared_ns = now;

	/* The first dump after a failure has only some of the counts since the last good one. */
	if (bridged->lost_counts) {
		bridged->lost_counts = false;
		return NULL;
	}

	err = socstat_mali_add(bridged->gpu, SOCSTAT_VIA_KBASE, &bridged->sample);
	return err ? socstat_mali_explain(err) : NULL;
}

/* The workqueue is freezable, so no dump runs while the GPU suspends. */
static void dump_work(struct work_struct *work)
{
	struct bridged_gpu *bridged = container_of(work, struct bridged_gpu, work.work);
	u64 now = ktime_get_ns();

	atomic64_set(&bridged->began_ns, now);
	WRITE_ONCE(bridged->problem, take_dump(bridged));
	atomic64_set_release(&bridged->asked_ns, now);
	wake_up_all(&dump_finished);
	queue_delayed_work(system_freezable_wq, &bridged->work, DUMP_PERIOD);
}

static bool is_fresh(struct bridged_gpu *bridged, s64 now)
{
	return now - atomic64_read_acquire(&bridged->asked_ns) < (s64)FRESH_NS;
}

void socstat_kbase_update_totals(void)
{
	struct bridged_gpu *bridged;
	s64 now = ktime_get_ns();

	mutex_lock(&bridged_lock);
	list_for_each_entry(bridged, &bridged_gpus, node) {
		if (!bridged->gpu || is_fresh(bridged, now) || is_stuck(bridged))
			continue;
		mod_delayed_work(system_freezable_wq, &bridged->work, 0);
		wait_event_timeout(dump_finished, is_fresh(bridged, now),
				   msecs_to_jiffies(STUCK_MS));
	}
	mutex_unlock(&bridged_lock);
}

static unsigned int count_listed(const struct socstat_kbase_ops *ops, u32 type)
{
	unsigned int i, count = 0;

	for (i = 0; i < ops->block_count; i++)
		count += ops->blocks[i].type == type;
	return count;
}

/* Leave out the blocks that the GPU lacks. If any is missing, each sample is refused later. */
static void choose_blocks(struct bridged_gpu *bridged, const struct socstat_mali_identity *identity)
{
	const struct socstat_kbase_ops *ops = bridged->ops;
	unsigned int i, count = 0;

	for (i = 0; i < ops->block_count && count < ARRAY_SIZE(bridged->blocks); i++) {
		const struct socstat_kbase_block *block = &ops->blocks[i];

		if (socstat_kbase_has_block(identity, block->type, block->instance,
					    count_listed(ops, block->type)))
			bridged->blocks[count++] = (struct socstat_mali_block){
				.type = block->type,
				.count = block->count,
				.values = block->values,
			};
	}
	bridged->sample.blocks = bridged->blocks;
	bridged->sample.block_count = count;
	bridged->sample.wide = ops->flags & SOCSTAT_KBASE_WIDE;
}

/* Sets either the GPU or the refusal. */
static void attach(struct bridged_gpu *bridged)
{
	const struct socstat_kbase_ops *ops = bridged->ops;
	const size_t size = sizeof(bridged->refusal);
	struct socstat_mali_identity identity;
	struct socstat_mali_gpu *gpu;

	if (ops->version != SOCSTAT_KBASE_VERSION) {
		snprintf(bridged->refusal, size,
			 "the bridge in kbase is version %u, and this module needs version %u",
			 ops->version, SOCSTAT_KBASE_VERSION);
		return;
	}
	if (ops->flags & SOCSTAT_KBASE_OTHER_SET) {
		snprintf(bridged->refusal, size,
			 "%s: kbase is built for another counter set than the primary, which is not decoded",
			 ops->device);
		return;
	}
	if (!ops->properties ||
	    !socstat_kbase_identify(ops->properties, ops->properties_bytes, &identity)) {
		snprintf(bridged->refusal, size, "%s: kbase's properties describe no GPU",
			 ops->device);
		return;
	}

	gpu = socstat_mali_attach(ops->device, &identity, SOCSTAT_VIA_KBASE);
	if (IS_ERR(gpu)) {
		snprintf(bridged->refusal, size, "%s, product %#x: %s", ops->device,
			 identity.product_id, socstat_mali_explain(PTR_ERR(gpu)));
		return;
	}
	bridged->gpu = gpu;
	choose_blocks(bridged, &identity);
}

static void start_dumping(struct bridged_gpu *bridged)
{
	/* With kbase's watchdog a late dump loses no counts, so it need not wake an idle CPU. */
	if (bridged->ops->flags & SOCSTAT_KBASE_WATCHDOG)
		INIT_DEFERRABLE_WORK(&bridged->work, dump_work);
	else
		INIT_DELAYED_WORK(&bridged->work, dump_work);
	bridged->problem = take_dump(bridged);
	queue_delayed_work(system_freezable_wq, &bridged->work, DUMP_PERIOD);
}

static void stop_dumping(struct bridged_gpu *bridged)
{
	cancel_delayed_work_sync(&bridged->work);
	if (bridged->open) {
		take_dump(bridged);
		bridged->ops->close(bridged->ops->context);
	}
	socstat_mali_detach(bridged->gpu, SOCSTAT_VIA_KBASE);
}

/*
 * Runs when either kbase or this module leaves, and that side waits for it. So
 * neither module needs a reference to the other.
 */
static void unbind(void *data)
{
	struct bridged_gpu *bridged = data;

	mutex_lock(&bridged_lock);
	list_del(&bridged->node);
	mutex_unlock(&bridged_lock);
	if (bridged->gpu)
		stop_dumping(bridged);
}

/* A refused GPU stays bound, so that the status shows the reason until it is removed. */
static int bind(struct device *dev)
{
	struct bridged_gpu *bridged = devm_kzalloc(dev, sizeof(*bridged), GFP_KERNEL);

	if (!bridged)
		return -ENOMEM;
	bridged->ops = dev_get_platdata(dev);
	attach(bridged);
	if (bridged->gpu)
		start_dumping(bridged);

	mutex_lock(&bridged_lock);
	list_add_tail(&bridged->node, &bridged_gpus);
	mutex_unlock(&bridged_lock);
	return devm_add_action_or_reset(dev, unbind, bridged);
}

static int bridge_probe(struct platform_device *device)
{
	int err;

	if (!dev_get_platdata(&device->dev))
		return -ENODEV;
	err = bind(&device->dev);
	WRITE_ONCE(out_of_memory, err == -ENOMEM);
	return err;
}

static struct platform_driver bridge_driver = {
	.probe = bridge_probe,
	.driver = {
		.name = SOCSTAT_KBASE_DEVICE,
		.suppress_bind_attrs = true,
	},
};

static int kbase_start(void)
{
	if (kbase_bridge)
		return platform_driver_register(&bridge_driver);
	socstat_set_status(&socstat_kbase_source, SOCSTAT_OFF, "kbase_bridge=0; " FEED_INSTEAD);
	return -ECANCELED;
}

static void kbase_stop(void)
{
	platform_driver_unregister(&bridge_driver);
}

static void kbase_prepare(bool counters)
{
	if (counters)
		socstat_kbase_update_totals();
}

struct socstat_source socstat_kbase_source = {
	.name = "kbase",
	.start = kbase_start,
	.stop = kbase_stop,
	.prepare = kbase_prepare,
	.update_status = kbase_update_status,
};

MODULE_ALIAS("platform:" SOCSTAT_KBASE_DEVICE);
