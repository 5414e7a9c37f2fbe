// SPDX-License-Identifier: GPL-2.0-only
/*
 * Compiled into kbase, r32 to r51, whose counter virtualizer is not exported.
 * Offers one client of it on a platform device, and counts nothing until socstat
 * binds to that.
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

#include <linux/platform_device.h>
#include <linux/slab.h>
#include <linux/workqueue.h>

#include "socstat_kbase_bridge.h"

/*
 * Before r47, kbase finds a kind of block by its group too; there is only one.
 * In r32 the accessors are macros, so each must be handed all of its arguments.
 */
#ifdef KBASE_HWCNT_STATE_ON
#define ASK(what, owner, ...) kbase_hwcnt_##what(owner, ##__VA_ARGS__)
#else
#define ASK(what, owner, ...) kbase_hwcnt_##what(owner, 0, ##__VA_ARGS__)
#endif

/* The watchdog came with r36. */
#define HAS_WATCHDOG (BASE_UK_VERSION_MINOR >= (MALI_USE_CSF ? 10 : 34))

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
};

static int bridge_open(void *context)
{
	struct bridge *bridge = context;

	return kbase_hwcnt_virtualizer_client_create(bridge->kbdev->hwcnt_gpu_virt,
						     &bridge->enable_map, &bridge->client);
}

static int bridge_dump(void *context, u64 *covered_ns)
{
	struct bridge *bridge = context;
	u64 start_ns, end_ns;
	int err;

	err = kbase_hwcnt_virtualizer_client_dump(bridge->client, &start_ns, &end_ns,
						  &bridge->buffer);
	if (!err)
		*covered_ns = end_ns - start_ns;
	return err;
}

static void bridge_close(void *context)
{
	struct bridge *bridge = context;

	kbase_hwcnt_virtualizer_client_destroy(bridge->client);
}

/* Negative for the firmware's blocks, and for those of another counter set. */
static int block_type(u64 kbase_type)
{
	switch (kbase_type) {
	case KBASE_HWCNT_GPU_V5_BLOCK_TYPE_PERF_FE:
		return SOCSTAT_KBASE_FRONT_END;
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
		int type = block_type(ASK(metadata_block_type, metadata, kind));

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

/* Every other set has shader blocks of its own type. */
static bool is_primary_set(const struct socstat_kbase_ops *ops)
{
	u32 i;

	if (IS_ENABLED(CONFIG_MALI_PRFCNT_SET_SELECT_VIA_DEBUG_FS))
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
	};
	int err;

	metadata = kbase_hwcnt_virtualizer_metadata(kbdev->hwcnt_gpu_virt);
	err = kbase_hwcnt_enable_map_alloc(metadata, &bridge->enable_map);
	if (!err)
		err = kbase_hwcnt_dump_buffer_alloc(metadata, &bridge->buffer);
	if (err)
		return err;
	kbase_hwcnt_enable_map_enable_all(&bridge->enable_map);
	/* socstat has no use for the clocks' cycle counts. */
	bridge->enable_map.clk_enable_map = 0;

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
 * kbase takes the first interrupt after a firmware load for the news of a reload,
 * and reads nothing else from it. If that were the answer to enabling the
 * counters, kbase would wait for ever, so ask for a harmless one first. Firmware
 * that is no longer on has been told to halt, and its answer does as well.
 */
static void settle_firmware(struct kbase_device *kbdev)
{
#if MALI_USE_CSF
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

/* The bridge hangs on the GPU's device, so struct kbase_device needs no new field. */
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
