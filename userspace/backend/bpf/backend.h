/* SPDX-License-Identifier: GPL-2.0-only */
/* Residency without the module. It counts from when it is opened. */
#ifndef SOCSTAT_BACKEND_BPF_BACKEND_H
#define SOCSTAT_BACKEND_BPF_BACKEND_H

#include "backend/backend.h"

/* Where it is not built in, its open() says so. */
extern const struct backend bpf_backend;
extern const bool bpf_is_built_in;

/* What the BPF back end needs, and the advice to give when it is missing. */

#define KERNEL_BTF "/sys/kernel/btf/vmlinux"
#define BPF_MISSING_FIX "install clang, bpftool and libbpf 1.0 or later, and build it again"
#define BPF_BTF_FIX "build the kernel with CONFIG_DEBUG_INFO_BTF=y"
#define BPF_PERMISSION_FIX "run as root, or with CAP_BPF and CAP_PERFMON"

/* The capabilities that attaching takes, and nothing afterwards does. */

bool privileges_allow_tracing(void);

/*
 * Call it before any thread starts. With @runs_command, root's command is still
 * root, and root's report can still be saved in a user's folder.
 */
bool privileges_drop(bool runs_command, struct error *error);

/* Whether a kernel's BPF ring buffer is unsafe to use from a tracepoint. */

#define RING_LOCK_SLEEPS \
	"this PREEMPT_RT kernel's BPF ring buffer takes a sleeping lock, which could hang the scheduler"
#define RING_LOCK_FIX \
	"use the module, or a kernel with the fix for CVE-2024-50138, such as Linux 6.12"

struct btf;

bool ring_lock_sleeps(const struct btf *btf);

/* False if the file can't be read, and in a build without the back end. */
bool ring_lock_sleeps_by_file(const char *btf_path);

#endif
