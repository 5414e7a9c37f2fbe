// SPDX-License-Identifier: GPL-2.0-only
/* Binds to the bridge that a vendor has compiled into kbase, and takes its totals. */
#include <linux/module.h>
#include <linux/mutex.h>
#include <linux/platform_device.h>
#include <linux/slab.h>
#include <linux/wait.h>
#include <linux/workqueue.h>

#include "core/switch.h"
#include "kbase-bridge/socstat_kbase_bridge.h"
#include "socstat/kbase_properties.h"
#include "mali/gpu.h"

/* A 32-bit count of cycles is full after 4 s at 1 GHz, and some rise faster. */
#define DUMP_PERIOD (HZ / 2)
/* A read asks for no dump if the last one is this recent, so reading many files is cheap. */
#define FRESH_NS (10 * NSEC_PER_MSEC)
/* A GPU that hangs must not hang whoever reads the totals. */
#define STUCK_MS 250
/* Each query of the busy time may take some from kbase's governor, so they are few. */
#define BUSY_FRESH_NS (500 * NSEC_PER_MSEC)
#define BUSY_PERIOD (60 * HZ)
#define FIRST_CSF_PRODUCT 0xa000
#define COUNTERS_WAIT "counters would cost power, so they wait for kbase_counters=1 or `socstat serve --gpu.sample`"
#define FEED_INSTEAD "`socstat serve --gpu.sample` samples a stock kbase"

static_assert((int)SOCSTAT_KBASE_FRONT_END == SOCSTAT_MALI_FRONT_END &&
	      (int)SOCSTAT_KBASE_TILER == SOCSTAT_MALI_TILER &&
	      (int)SOCSTAT_KBASE_MEMORY == SOCSTAT_MALI_MEMORY &&
	      (int)SOCSTAT_KBASE_SHADER == SOCSTAT_MALI_SHADER);

static bool kbase_bridge = true;
module_param(kbase_bridge, bool, 0444);
MODULE_PARM_DESC(kbase_bridge, "Count a GPU through the bridge in its kbase driver (default: on)");

static int apply_counters(void);

static struct socstat_switch counters_switch = { .apply = apply_counters };
module_param_cb(kbase_counters, &socstat_switch_ops, &counters_switch, 0644);
__MODULE_PARM_TYPE(kbase_counters, "bool");
MODULE_PARM_DESC(kbase_counters, "Take counters through the bridge even where that costs power (default: off)");

struct bridged_gpu {
	struct list_head node;
	const struct socstat_kbase_ops *ops;
	struct socstat_mali_identity identity;
	struct socstat_mali_gpu *gpu; /* NULL if it is refused */
	struct delayed_work work, busy_work;

	/* bridged_lock guards these. @dumping also changes only under binding_lock. */
	char refusal[192];
	bool dumping;
	u64 busy_ns, busy_read_ns; /* kbase's total, and when it was read; 0 at first */

	/* Only the work uses these, and its start and its stop while it can't run. */
	bool open;
	bool lost_counts;
	u64 cleared_ns; /* when kbase last cleared our client's counts */
	struct socstat_mali_sample sample;
	struct socstat_mali_block blocks[SOCSTAT_MALI_MAX_BLOCKS];

	/* The work writes these, and they are read without a lock. */
	const char *problem;
	atomic64_t asked_ns; /* when the last finished dump began */
	atomic64_t began_ns; /* later than that while one is under way */
};

/*
 * Guards the list. A sysfs read takes it, and an attach may wait for such reads,
 * so it is never held during an attach. The work that dumps never takes it.
 */
static DEFINE_MUTEX(bridged_lock);
/* Taken outside it, to start or stop dumps. The list changes only under both. */
static DEFINE_MUTEX(binding_lock);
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
		bool has_busy = bridged->ops->flags & SOCSTAT_KBASE_BUSY;

		if (*bridged->refusal) {
			socstat_set_status(&socstat_kbase_source, SOCSTAT_FAILED, "%s",
					   bridged->refusal);
			break;
		}
		if (!bridged->dumping) {
			socstat_set_status(&socstat_kbase_source,
					   has_busy ? SOCSTAT_WORKING : SOCSTAT_OFF,
					   "%s: %s" COUNTERS_WAIT, socstat_mali_name(bridged->gpu),
					   has_busy ? "busy time only; " : "");
			continue;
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

	lockdep_assert_held(&bridged_lock);

	if (!bridged->gpu || !(ops->flags & SOCSTAT_KBASE_BUSY))
		return;
	total = ops->busy_ns(ops->context);
	now = ktime_get_ns();
	if (bridged->busy_read_ns)
		socstat_busy_add(&bridged->gpu->busy, "kbase", now - bridged->busy_read_ns,
				 total - bridged->busy_ns);
	bridged->busy_ns = total;
	bridged->busy_read_ns = now;
}

void socstat_kbase_update_busy(void)
{
	struct bridged_gpu *bridged;

	mutex_lock(&bridged_lock);
	list_for_each_entry(bridged, &bridged_gpus, node)
		if (ktime_get_ns() - bridged->busy_read_ns >= BUSY_FRESH_NS)
			take_busy_time(bridged);
	mutex_unlock(&bridged_lock);
}

/* With nobody reading, kbase's total would wrap. No GPU is busy for long while all CPUs idle. */
static void busy_work(struct work_struct *work)
{
	socstat_kbase_update_busy();
	queue_delayed_work(system_freezable_wq, to_delayed_work(work), BUSY_PERIOD);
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
		if (!bridged->dumping || is_fresh(bridged, now) || is_stuck(bridged))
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

static void refuse(struct bridged_gpu *bridged, int err)
{
	snprintf(bridged->refusal, sizeof(bridged->refusal), "%s, product %#x: %s",
		 bridged->ops->device, bridged->identity.product_id, socstat_mali_explain(err));
}

/* Sets either the GPU or the refusal. */
static void identify(struct bridged_gpu *bridged)
{
	const struct socstat_kbase_ops *ops = bridged->ops;
	const size_t size = sizeof(bridged->refusal);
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
	    !socstat_kbase_identify(ops->properties, ops->properties_bytes, &bridged->identity)) {
		snprintf(bridged->refusal, size, "%s: kbase's properties describe no GPU",
			 ops->device);
		return;
	}

	gpu = socstat_mali_get(ops->device, &bridged->identity);
	if (IS_ERR(gpu)) {
		refuse(bridged, PTR_ERR(gpu));
		return;
	}
	bridged->gpu = gpu;
	choose_blocks(bridged, &bridged->identity);
}

/*
 * Without kbase's watchdog, dumps must wake idle CPUs. And from r50 a client turns off the
 * firmware's sleep-on-idle. An older copy of the bridge doesn't say which release it is in.
 */
static bool counters_cost_power(const struct bridged_gpu *bridged)
{
	u32 flags = bridged->ops->flags;

	return !(flags & SOCSTAT_KBASE_WATCHDOG) ||
	       (bridged->identity.product_id >= FIRST_CSF_PRODUCT &&
		!(flags & SOCSTAT_KBASE_KEEPS_SLEEP));
}

static void start_dumping(struct bridged_gpu *bridged)
{
	int err = PTR_ERR_OR_ZERO(socstat_mali_attach(bridged->ops->device, &bridged->identity,
						      SOCSTAT_VIA_KBASE));

	if (!err) {
		/* With kbase's watchdog a late dump loses no counts, and need not wake a CPU. */
		if (bridged->ops->flags & SOCSTAT_KBASE_WATCHDOG)
			INIT_DEFERRABLE_WORK(&bridged->work, dump_work);
		else
			INIT_DELAYED_WORK(&bridged->work, dump_work);
		WRITE_ONCE(bridged->problem, take_dump(bridged));
		queue_delayed_work(system_freezable_wq, &bridged->work, DUMP_PERIOD);
	}
	mutex_lock(&bridged_lock);
	bridged->dumping = !err;
	*bridged->refusal = '\0';
	if (err)
		refuse(bridged, err);
	mutex_unlock(&bridged_lock);
}

static void stop_dumping(struct bridged_gpu *bridged)
{
	/* Then no reader queues the work. */
	mutex_lock(&bridged_lock);
	bridged->dumping = false;
	mutex_unlock(&bridged_lock);

	cancel_delayed_work_sync(&bridged->work);
	if (bridged->open) {
		take_dump(bridged);
		bridged->ops->close(bridged->ops->context);
	}
	bridged->open = false;
	bridged->lost_counts = false;
	socstat_mali_detach(bridged->gpu, SOCSTAT_VIA_KBASE);
}

static void start_or_stop_dumping(struct bridged_gpu *bridged)
{
	bool wanted = bridged->gpu &&
		      (READ_ONCE(counters_switch.on) || !counters_cost_power(bridged));

	lockdep_assert_held(&binding_lock);

	if (wanted && !bridged->dumping)
		start_dumping(bridged);
	else if (!wanted && bridged->dumping)
		stop_dumping(bridged);
}

static int apply_counters(void)
{
	struct bridged_gpu *bridged;

	mutex_lock(&binding_lock);
	list_for_each_entry(bridged, &bridged_gpus, node)
		start_or_stop_dumping(bridged);
	mutex_unlock(&binding_lock);
	return 0;
}

/*
 * Runs when either kbase or this module leaves, and that side waits for it. So
 * neither module needs a reference to the other.
 */
static void unbind(void *data)
{
	struct bridged_gpu *bridged = data;

	cancel_delayed_work_sync(&bridged->busy_work);
	mutex_lock(&binding_lock);
	mutex_lock(&bridged_lock);
	take_busy_time(bridged);
	list_del(&bridged->node);
	mutex_unlock(&bridged_lock);
	if (bridged->dumping)
		stop_dumping(bridged);
	mutex_unlock(&binding_lock);
}

/* A refused GPU stays bound, so that the status shows the reason until it is removed. */
static int bind(struct device *dev)
{
	struct bridged_gpu *bridged = devm_kzalloc(dev, sizeof(*bridged), GFP_KERNEL);

	if (!bridged)
		return -ENOMEM;
	bridged->ops = dev_get_platdata(dev);
	identify(bridged);

	mutex_lock(&binding_lock);
	start_or_stop_dumping(bridged);
	mutex_lock(&bridged_lock);
	take_busy_time(bridged);
	list_add_tail(&bridged->node, &bridged_gpus);
	mutex_unlock(&bridged_lock);
	mutex_unlock(&binding_lock);

	INIT_DEFERRABLE_WORK(&bridged->busy_work, busy_work);
	queue_delayed_work(system_freezable_wq, &bridged->busy_work, BUSY_PERIOD);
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
