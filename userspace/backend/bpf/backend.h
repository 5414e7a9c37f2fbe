/* SPDX-License-Identifier: GPL-2.0-only */
/* Residency without the module. It counts from when it is opened. */
#ifndef SOCSTAT_BPF_BACKEND_H
#define SOCSTAT_BPF_BACKEND_H

#include "backend/backend.h"
#include "backend/bpf/requirements.h"

/* Where it is not built in, its open() says so. */
extern const struct backend bpf_backend;
extern const bool bpf_is_built_in;

#endif
