/* SPDX-License-Identifier: GPL-2.0-only */
/* Whether a kernel's BPF ring buffer is unsafe to use from a tracepoint. */
#ifndef SOCSTAT_BPF_RING_LOCK_H
#define SOCSTAT_BPF_RING_LOCK_H

#include <stdbool.h>

#define RING_LOCK_SLEEPS \
	"this PREEMPT_RT kernel's BPF ring buffer takes a sleeping lock, which could hang the scheduler"
#define RING_LOCK_FIX \
	"use the module, or a kernel with the fix for CVE-2024-50138, such as Linux 6.12"

struct btf;

bool ring_lock_sleeps(const struct btf *btf);

/* False if the file can't be read, and in a build without the back end. */
bool ring_lock_sleeps_by_file(const char *btf_path);

#endif
