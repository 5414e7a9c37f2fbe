/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * The real bridge, compiled into the inside of one release of kbase, with its two
 * calls placed. Loading the module is kbase's probe, and unloading it the unbind.
 */
#ifndef BOARD_KBASE_WITH_BRIDGE_H
#define BOARD_KBASE_WITH_BRIDGE_H

#include <linux/module.h>

#include "kbase-bridge/socstat_kbase_bridge.c"

static struct kbase_hwcnt_virtualizer virtualizer;
static struct kbase_device kbase;

static void list_kind(unsigned int type, u64 kbase_type)
{
	struct kbase_hwcnt_metadata *metadata = &virtualizer.metadata;
	size_t instances = fls64(board_kbase_gpu.listed[type]);

	if (!instances)
		return;
	/*
	 * Another set's type follows the primary's number, but the tiler has none.
	 * Before r28 only the memory and shader blocks had another set.
	 */
	if (board_kbase_gpu.set && (RELEASE >= 28 || type >= MEMORY))
		kbase_type = type == TILER ? U64_MAX : kbase_type + board_kbase_gpu.set;
	metadata->kind[metadata->kinds++] = (typeof(*metadata->kind)){
		type, kbase_type, metadata->blocks, instances
	};
	metadata->blocks += instances;
}

#if BOARD_KBASE_CSF
static void kbase_csf_firmware_ping(struct kbase_device *kbdev)
{
	lockdep_assert_held(&kbdev->hwaccess_lock);
	virtualizer.deaf = false;
}
#endif

static void start(void)
{
#if BOARD_KBASE_CSF
	spin_lock_init(&kbase.hwaccess_lock);
	kbase.pm.backend.mcu_state = KBASE_MCU_ON;
	virtualizer.deaf = true;
#endif
	kbase.hwcnt_gpu_virt = &virtualizer;
	/* A vendor may well put the call where every open makes it. */
	WARN_ON(socstat_kbase_bridge_start(&kbase));
	WARN_ON(socstat_kbase_bridge_start(&kbase));
}

static int __init with_bridge_init(void)
{
	if (board_kbase_gpu.release != RELEASE || board_kbase_gpu.csf != BOARD_KBASE_CSF)
		return -ENODEV;

	kbase.dev = board_kbase_gpu.dev;
	kbase.gpu_props.prop_buffer = board_kbase_gpu.properties;
	kbase.gpu_props.prop_buffer_size = board_kbase_gpu.properties_bytes;
	list_kind(FIRMWARE, 13);
	list_kind(GROUP, 17);
#if RELEASE < 28
	list_kind(FRONT_END, KBASE_HWCNT_GPU_V5_BLOCK_TYPE_PERF_JM);
#else
	list_kind(FRONT_END, KBASE_HWCNT_GPU_V5_BLOCK_TYPE_PERF_FE);
#endif
	list_kind(TILER, KBASE_HWCNT_GPU_V5_BLOCK_TYPE_PERF_TILER);
	list_kind(MEMORY, KBASE_HWCNT_GPU_V5_BLOCK_TYPE_PERF_MEMSYS);
	list_kind(SHADER, KBASE_HWCNT_GPU_V5_BLOCK_TYPE_PERF_SC);

	if (BOARD_KBASE_CSF && !board_kbase_gpu.opened_ns)
		board_kbase_gpu.first_open = start;
	else
		start();
	return 0;
}

static void __exit with_bridge_exit(void)
{
	board_kbase_gpu.first_open = NULL;
	socstat_kbase_bridge_stop(&kbase);
	WARN_ON(virtualizer.clients);
}

module_init(with_bridge_init);
module_exit(with_bridge_exit);
MODULE_DESCRIPTION("The bridge, inside a stand-in for kbase");
MODULE_LICENSE("GPL");

#endif
