/* SPDX-License-Identifier: GPL-2.0-only */
/* The tables of who used the CPUs and the GPUs. */
#ifndef SOCSTAT_OUTPUT_USERS_H
#define SOCSTAT_OUTPUT_USERS_H

#include "base/screen.h"
#include "figures/figures.h"

/* Writes a blank line and the @most busiest cgroups, unless none has run. */
void users_write_cgroups(struct screen *screen, struct subjects *subjects, size_t most);

/* Likewise for the programs on the GPUs. */
void users_write_programs(struct screen *screen, struct subjects *subjects, size_t most);

#endif
