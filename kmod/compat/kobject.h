/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef SOCSTAT_COMPAT_KOBJECT_H
#define SOCSTAT_COMPAT_KOBJECT_H

#include <linux/kobject.h>
#include <linux/version.h>

/* get_ownership() takes a const kobject from 6.2, and CFI checks the type. */
#if LINUX_VERSION_CODE >= KERNEL_VERSION(6, 2, 0)
#define socstat_owned_kobject const struct kobject
#else
#define socstat_owned_kobject struct kobject
#endif

/* kobject_init() takes a const kobj_type from 5.18. */
#if LINUX_VERSION_CODE >= KERNEL_VERSION(5, 18, 0)
#define socstat_kobj_type const struct kobj_type
#else
#define socstat_kobj_type typeof(*((struct kobject *)NULL)->ktype)
#endif

#endif
