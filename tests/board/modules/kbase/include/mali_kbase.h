/* SPDX-License-Identifier: GPL-2.0-only */
/* Stands in for kbase's main header: only what the bridge uses. */
#ifndef BOARD_MALI_KBASE_H
#define BOARD_MALI_KBASE_H

#include <linux/device.h>
#include <linux/spinlock.h>

/* For the stand-in's own use. kbase has no such name. */
#if RELEASE >= 54
#define BOARD_KBASE_CSF 1
#else
#define BOARD_KBASE_CSF MALI_USE_CSF
#endif

/* The job manager's build has this too. */
#if RELEASE >= 50
#define KBASE_GPU_SUPPORTS_FW_SLEEP_ON_IDLE 1
#endif

struct kbase_device {
	struct device *dev;
	struct kbase_hwcnt_virtualizer *hwcnt_gpu_virt;
	struct { void *prop_buffer; u32 prop_buffer_size; } gpu_props;
#if BOARD_KBASE_CSF
	spinlock_t hwaccess_lock; /* keeps the firmware in its state */
	struct { struct { enum { KBASE_MCU_OFF, KBASE_MCU_ON } mcu_state; } backend; } pm;
#endif
};

#if BOARD_KBASE_CSF
static void kbase_csf_firmware_ping(struct kbase_device *kbdev);
#endif

#endif
