/* SPDX-License-Identifier: GPL-2.0-only */
/* The snapshot's records of cgroups. */
#ifndef SOCSTAT_CGROUP_KINDS_H
#define SOCSTAT_CGROUP_KINDS_H

#include "core/writer.h"

/* The caller serializes this with the functions of account.h. */
int socstat_cgroups_write(struct socstat_writer *writer, u64 observed_ns);

#endif
