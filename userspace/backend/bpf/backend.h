/* SPDX-License-Identifier: GPL-2.0-only */
/* Residency without the module. It counts from when it is opened. */
#ifndef SOCSTAT_BPF_BACKEND_H
#define SOCSTAT_BPF_BACKEND_H

#include "backend/input.h"

#define KERNEL_BTF "/sys/kernel/btf/vmlinux"
#define BPF_MISSING_FIX \
	"install clang, bpftool and libbpf 1.0 or later, and build it again"
#define BPF_BTF_FIX "build the kernel with CONFIG_DEBUG_INFO_BTF=y"
#define BPF_PERMISSION_FIX "run as root, or with CAP_BPF and CAP_PERFMON"

/* Where it is not built in, its open() says so. */
extern const struct backend bpf_backend;
extern const bool bpf_is_built_in;

#endif
