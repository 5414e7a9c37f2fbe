/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef SOCSTAT_COMPAT_MODULE_H
#define SOCSTAT_COMPAT_MODULE_H

#include <linux/module.h>
#include <linux/version.h>

/* MODULE_IMPORT_NS() takes a string from 6.13, and a bare word before. */
#if LINUX_VERSION_CODE >= KERNEL_VERSION(6, 13, 0)
#define SOCSTAT_IMPORT_NS(name) MODULE_IMPORT_NS(#name)
#else
#define SOCSTAT_IMPORT_NS(name) MODULE_IMPORT_NS(name)
#endif

#endif
