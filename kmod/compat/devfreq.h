/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef SOCSTAT_COMPAT_DEVFREQ_H
#define SOCSTAT_COMPAT_DEVFREQ_H

#include <linux/devfreq.h>
#include <linux/pm_runtime.h>
#include <linux/version.h>

/* What has freq_table and max_state: they moved out of the profile in 5.19. */
#if LINUX_VERSION_CODE >= KERNEL_VERSION(5, 19, 0)
#define socstat_devfreq_table(devfreq) (devfreq)
#else
#define socstat_devfreq_table(devfreq) ((devfreq)->profile)
#endif

/* pm_runtime.h has no stub for it. */
static inline u64 socstat_runtime_suspended_time(struct device *dev)
{
#ifdef CONFIG_PM
	return pm_runtime_suspended_time(dev);
#else
	return 0;
#endif
}

/* The parameters of a class_interface's methods, which lost one in 6.4. */
#if LINUX_VERSION_CODE >= KERNEL_VERSION(6, 4, 0)
#define SOCSTAT_CLASS_DEV struct device *dev
#else
#define SOCSTAT_CLASS_DEV struct device *dev, struct class_interface *unused
#endif

#endif
