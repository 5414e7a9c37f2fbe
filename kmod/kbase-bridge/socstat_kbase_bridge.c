// SPDX-License-Identifier: GPL-2.0-only
/*
 * This file is compiled into kbase, r25 to r54, because kbase does not export its
 * counter virtualizer. It offers one client of the virtualizer on a platform
 * device, and counts nothing until socstat binds to that device.
 */
#include <mali_kbase.h>

/* These moved in r40. */
#if __has_include("hwcnt/mali_kbase_hwcnt_types.h")
#include <hwcnt/mali_kbase_hwcnt_gpu.h>
#include <hwcnt/mali_kbase_hwcnt_types.h>
#include <hwcnt/mali_kbase_hwcnt_virtualizer.h>
#else
#include <mali_kbase_hwcnt_gpu.h>
#include <mali_kbase_hwcnt_types.h>
#include <mali_kbase_hwcnt_virtualizer.h>
#endif

#include <linux/ktime.h>
#include <linux/platform_device.h>
#include <linux/slab.h>
#include <linux/workqueue.h>

#include "socstat_kbase_bridge.h"

/*
 * Before r47, kbase's accessors also take a group of blocks, of which there is
 * only one. Up to r32 they are macros, so each call must spell out all arguments.
 */
#ifdef KBASE_HWCNT_STATE_ON
#define ASK(what, owner, ...) kbase_hwcnt_##what(owner, ##__VA_ARGS__)
#else
#define ASK(what, owner, ...) kbase_hwcnt_##what(owner, 0, ##__VA_ARGS__)
#endif

/*
 * The ABI's major number is 1 for CSF and 11 for the job manager. MALI_USE_CSF
 * can't tell them apart: releases that support only CSF don't define it.
 */
#define IS_CSF (BASE_UK_VERSION_MAJOR < 10)

/* The watchdog came with r36. */
#define HAS_WATCHDOG (BASE_UK_VERSION_MINOR >= (IS_CSF ? 10 : 34))

/* From r50, kbase turns that off while it has a counter client. */
#ifdef KBASE_GPU_SUPPORTS_FW_SLEEP_ON_IDLE
#define HAS_SLEEP_ON_IDLE IS_CSF
#else
#define HAS_SLEEP_ON_IDLE 0
#endif

/*
 * With this option, debugfs can switch the counter set without the metadata
 * showing it. It had another name before r28, and Rockchip adds a prefix.
 */
#define HAS_DEBUGFS_SET_SWITCH \
	(IS_ENABLED(CONFIG_MALI_PRFCNT_SET_SELECT_VIA_DEBUG_FS) || \
	 IS_ENABLED(CONFIG_MALI_PRFCNT_SET_SECONDARY_VIA_DEBUG_FS) || \
	 IS_ENABLED(CONFIG_MALI_VALHALL_PRFCNT_SET_SELECT_VIA_DEBUG_FS))

/*
 * kbase counts its busy time only for devfreq or its own DVFS. Rockchip renames the options.
 * If they belong to another copy of kbase in the same kernel, define this as 0.
 */
#ifndef SOCSTAT_KBASE_HAS_METRICS
#define SOCSTAT_KBASE_HAS_METRICS \
	(IS_ENABLED(CONFIG_MALI_DEVFREQ) || IS_ENABLED(CONFIG_MALI_MIDGARD_DVFS) || \
	 IS_ENABLED(CONFIG_MALI_BIFROST_DEVFREQ) || IS_ENABLED(CONFIG_MALI_VALHALL_DEVFREQ))
#endif

#if SOCSTAT_KBASE_HAS_METRICS
#include <backend/gpu/mali_kbase_pm_internal.h>
#endif

#define METRICS_UNIT_NS 256

/* For the firmware to answer settle_firmware(), and kbase to finish starting. */
#define SETTLE_MS 100

struct bridge {
	struct kbase_device *kbdev;
	struct delayed_work offer;
	struct platform_device *device; /* NULL until it is offered */
	struct kbase_hwcnt_enable_map enable_map;
	struct kbase_hwcnt_dump_buffer buffer;
	struct socstat_kbase_block *blocks;
	struct kbase_hwcnt_virtualizer_client *client;
	u64 cleared_ns; /* when the client's counts were last cleared */
#if SOCSTAT_KBASE_HAS_METRICS
	struct kbasep_pm_metrics last_metrics;
	u64 busy_ns;
#endif
};

#if SOCSTAT_KBASE_HAS_METRICS
/*
 * On CSF, kbase samples the GPU's activity every 10 ms, and cuts what each query finds to the
 * time since the last query by anyone. So each call may take up to 10 ms from the governor.
 */
static u64 bridge_busy_ns(void *context)
{
	struct bridge *bridge = context;
	struct kbasep_pm_metrics growth;

	kbase_pm_get_dvfs_metrics(bridge->kbdev, &bridge->last_metrics, &growth);
	bridge->busy_ns += (u64)growth.time_busy * METRICS_UNIT_NS;
	return bridge->busy_ns;
}
#endif

static int bridge_open(void *context)
{
	struct bridge *bridge = context;

	bridge->cleared_ns = ktime_get_ns();
	return kbase_hwcnt_virtualizer_client_create(bridge->kbdev->hwcnt_gpu_virt,
						     &bridge->enable_map, &bridge->client);
}

/*
 * kbase's own timestamps are not used. From r51 they may come from two clocks,
 * the GPU's and the CPU's, so a dump can seem to end before it began.
 */
static int bridge_dump(void *context, u64 *covered_ns)
{
	struct bridge *bridge = context;
	u64 start_ns, end_ns, now;
	int err;

	err = kbase_hwcnt_virtualizer_client_dump(bridge->client, &start_ns, &end_ns,
						  &bridge->buffer);
	if (err)
		return err;
	now = ktime_get_ns();
	*covered_ns = now - bridge->cleared_ns;
	bridge->cleared_ns = now;
	return 0;
}

static void bridge_close(void *context)
{
	struct bridge *bridge = context;

	kbase_hwcnt_virtualizer_client_destroy(bridge->client);
}

/* Negative for the firmware's blocks, and for those of another counter set. */
static int block_type(const struct kbase_hwcnt_metadata *metadata, size_t kind)
{
	/*
	 * The front end's constant was renamed in r28, which has the same ABI
	 * version as r27. So find it by its place: in a dump it is always just
	 * before the tiler.
	 */
	if (kind + 1 < ASK(metadata_block_count, metadata) &&
	    ASK(metadata_block_type, metadata, kind + 1) ==
		    KBASE_HWCNT_GPU_V5_BLOCK_TYPE_PERF_TILER)
		return SOCSTAT_KBASE_FRONT_END;

	switch (ASK(metadata_block_type, metadata, kind)) {
	case KBASE_HWCNT_GPU_V5_BLOCK_TYPE_PERF_TILER:
		return SOCSTAT_KBASE_TILER;
	case KBASE_HWCNT_GPU_V5_BLOCK_TYPE_PERF_MEMSYS:
		return SOCSTAT_KBASE_MEMORY;
	case KBASE_HWCNT_GPU_V5_BLOCK_TYPE_PERF_SC:
		return SOCSTAT_KBASE_SHADER;
	default:
		return -1;
	}
}

/* Returns how many there are. With @blocks NULL, it only counts. */
static u32 list_blocks(struct kbase_hwcnt_dump_buffer *buffer, struct socstat_kbase_block *blocks)
{
	const struct kbase_hwcnt_metadata *metadata = buffer->metadata;
	size_t kind, i;
	u32 count = 0;

	for (kind = 0; kind < ASK(metadata_block_count, metadata); kind++) {
		size_t instances = ASK(metadata_block_instance_count, metadata, kind);
		int type = block_type(metadata, kind);

		if (type < 0)
			continue;
		for (i = 0; blocks && i < instances; i++)
			blocks[count + i] = (struct socstat_kbase_block){
				.type = type,
				.instance = i,
				.count = ASK(metadata_block_values_count, metadata, kind),
				.values = ASK(dump_buffer_block_instance, buffer, kind, i),
			};
		count += instances;
	}
	return count;
}

/* kbase's enable_all() would also turn on the clocks' cycle counts, which are not needed. */
static void enable_all_blocks(struct kbase_hwcnt_enable_map *map)
{
	const struct kbase_hwcnt_metadata *metadata = map->metadata;
	size_t kind, i;

	for (kind = 0; kind < ASK(metadata_block_count, metadata); kind++)
		for (i = 0; i < ASK(metadata_block_instance_count, metadata, kind); i++)
			ASK(enable_map_block_enable_all, map, kind, i);
}

/* In any other counter set, the shader blocks have a type that block_type() skips. */
static bool is_primary_set(const struct socstat_kbase_ops *ops)
{
	u32 i;

	if (HAS_DEBUGFS_SET_SWITCH)
		return false;
	for (i = 0; i < ops->block_count; i++)
		if (ops->blocks[i].type == SOCSTAT_KBASE_SHADER)
			return true;
	return false;
}

/* What this allocates is freed with the bridge, even if it fails. */
static int offer(struct bridge *bridge)
{
	struct kbase_device *kbdev = bridge->kbdev;
	const struct kbase_hwcnt_metadata *metadata;
	struct platform_device *device;
	struct socstat_kbase_ops ops = {
		.version = SOCSTAT_KBASE_VERSION,
		.device = dev_name(kbdev->dev),
		.properties = kbdev->gpu_props.prop_buffer,
		.properties_bytes = kbdev->gpu_props.prop_buffer_size,
		.context = bridge,
		.open = bridge_open,
		.dump = bridge_dump,
		.close = bridge_close,
#if SOCSTAT_KBASE_HAS_METRICS
		.flags = SOCSTAT_KBASE_BUSY,
		.busy_ns = bridge_busy_ns,
#endif
	};
	int err;

	metadata = kbase_hwcnt_virtualizer_metadata(kbdev->hwcnt_gpu_virt);
	err = kbase_hwcnt_enable_map_alloc(metadata, &bridge->enable_map);
	if (!err)
		err = kbase_hwcnt_dump_buffer_alloc(metadata, &bridge->buffer);
	if (err)
		return err;
	enable_all_blocks(&bridge->enable_map);

	bridge->blocks = kcalloc(list_blocks(&bridge->buffer, NULL), sizeof(*bridge->blocks),
				 GFP_KERNEL);
	if (!bridge->blocks)
		return -ENOMEM;
	ops.blocks = bridge->blocks;
	ops.block_count = list_blocks(&bridge->buffer, bridge->blocks);

	if (!is_primary_set(&ops))
		ops.flags |= SOCSTAT_KBASE_OTHER_SET;
	if (HAS_WATCHDOG)
		ops.flags |= SOCSTAT_KBASE_WATCHDOG;
	if (!HAS_SLEEP_ON_IDLE)
		ops.flags |= SOCSTAT_KBASE_KEEPS_SLEEP;
	if (sizeof(*bridge->buffer.dump_buf) == sizeof(u64))
		ops.flags |= SOCSTAT_KBASE_WIDE;

	/* It has no parent, because binding a device resumes its parent. */
	device = platform_device_register_data(NULL, SOCSTAT_KBASE_DEVICE, PLATFORM_DEVID_AUTO,
					       &ops, sizeof(ops));
	if (IS_ERR(device))
		return PTR_ERR(device);
	bridge->device = device;
	return 0;
}

static void offer_work(struct work_struct *work)
{
	struct bridge *bridge = container_of(work, struct bridge, offer.work);
	int err = offer(bridge);

	if (err)
		dev_warn(bridge->kbdev->dev, "socstat bridge: can't offer the counters: %d\n", err);
}

/*
 * kbase treats the first interrupt after a firmware load as "firmware reloaded",
 * and reads nothing else from it. If that interrupt were the reply to enabling
 * the counters, kbase would wait for ever. So cause a harmless one first, with a
 * ping. Firmware that is not on has been told to halt, and that reply serves too.
 */
static void settle_firmware(struct kbase_device *kbdev)
{
#if IS_CSF
	unsigned long flags;

	spin_lock_irqsave(&kbdev->hwaccess_lock, flags);
	if (kbdev->pm.backend.mcu_state == KBASE_MCU_ON)
		kbase_csf_firmware_ping(kbdev);
	spin_unlock_irqrestore(&kbdev->hwaccess_lock, flags);
#endif
}

static void release_bridge(struct device *dev, void *resource)
{
	struct bridge *bridge = resource;

	cancel_delayed_work_sync(&bridge->offer);
	/* This unbinds socstat, which closes the client before it lets go. */
	platform_device_unregister(bridge->device);
	kfree(bridge->blocks);
	kbase_hwcnt_dump_buffer_free(&bridge->buffer);
	kbase_hwcnt_enable_map_free(&bridge->enable_map);
}

/* The bridge is a devres of the GPU's device, so struct kbase_device needs no new field. */
int socstat_kbase_bridge_start(struct kbase_device *kbdev)
{
	struct bridge *bridge;

	if (!kbdev->hwcnt_gpu_virt) {
		dev_warn(kbdev->dev, "socstat bridge: started before the counters exist\n");
		return 0;
	}
	if (devres_find(kbdev->dev, release_bridge, NULL, NULL))
		return 0;
	bridge = devres_alloc(release_bridge, sizeof(*bridge), GFP_KERNEL);
	if (!bridge)
		return 0;

	bridge->kbdev = kbdev;
	INIT_DELAYED_WORK(&bridge->offer, offer_work);
	devres_add(kbdev->dev, bridge);
	settle_firmware(kbdev);
	queue_delayed_work(system_freezable_wq, &bridge->offer, msecs_to_jiffies(SETTLE_MS));
	return 0;
}

void socstat_kbase_bridge_stop(struct kbase_device *kbdev)
{
	devres_release(kbdev->dev, release_bridge, NULL, NULL);
}
