/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef SOCSTAT_COMPAT_DEVFREQ_H
#define SOCSTAT_COMPAT_DEVFREQ_H

#include <linux/devfreq.h>
#include <linux/version.h>

/* What has freq_table and max_state: they moved out of the profile in 5.19. */
#if LINUX_VERSION_CODE >= KERNEL_VERSION(5, 19, 0)
#define socstat_devfreq_table(devfreq) (devfreq)
#else
#define socstat_devfreq_table(devfreq) ((devfreq)->profile)
#endif

/* The parameters of a class_interface's methods, and arguments for them. One went in 6.4. */
#if LINUX_VERSION_CODE >= KERNEL_VERSION(6, 4, 0)
#define SOCSTAT_CLASS_DEV struct device *dev
#define SOCSTAT_CLASS_DEV_ARGS(dev) dev
#else
#define SOCSTAT_CLASS_DEV struct device *dev, struct class_interface *unused
#define SOCSTAT_CLASS_DEV_ARGS(dev) dev, NULL
#endif

#endif
