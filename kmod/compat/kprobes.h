/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef SOCSTAT_COMPAT_KPROBES_H
#define SOCSTAT_COMPAT_KPROBES_H

#include <linux/kprobes.h>
#include <linux/ptrace.h>

/* 32-bit Arm has kprobes without this; its first four arguments are r0 to r3. */
#if defined(CONFIG_ARM) && !defined(CONFIG_HAVE_FUNCTION_ARG_ACCESS_API)
#define regs_get_kernel_argument(regs, n) ((regs)->uregs[n])
#endif

#endif
