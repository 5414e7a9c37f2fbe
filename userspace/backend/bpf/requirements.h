/* SPDX-License-Identifier: GPL-2.0-only */
/* What the BPF back end needs, and the advice to give when it is missing. */
#ifndef SOCSTAT_BPF_REQUIREMENTS_H
#define SOCSTAT_BPF_REQUIREMENTS_H

#define KERNEL_BTF "/sys/kernel/btf/vmlinux"
#define BPF_MISSING_FIX "install clang, bpftool and libbpf 1.0 or later, and build it again"
#define BPF_BTF_FIX "build the kernel with CONFIG_DEBUG_INFO_BTF=y"
#define BPF_PERMISSION_FIX "run as root, or with CAP_BPF and CAP_PERFMON"

#endif
