/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef SOCSTAT_CGROUP_ACCUMULATOR_H
#define SOCSTAT_CGROUP_ACCUMULATOR_H

#include "core/accumulator.h"

/* It uses the clocks, so it must start after them. */
extern const struct socstat_accumulator socstat_cgroup_accumulator;

#endif
