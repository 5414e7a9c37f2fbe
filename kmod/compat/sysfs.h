/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef SOCSTAT_COMPAT_SYSFS_H
#define SOCSTAT_COMPAT_SYSFS_H

#include <linux/sysfs.h>
#include <linux/version.h>

/* What a binary file's read method is passed. It became const in Linux 6.16. */
#if LINUX_VERSION_CODE >= KERNEL_VERSION(6, 16, 0)
#define SOCSTAT_BIN_ATTRIBUTE const struct bin_attribute
#else
#define SOCSTAT_BIN_ATTRIBUTE struct bin_attribute
#endif

#endif
