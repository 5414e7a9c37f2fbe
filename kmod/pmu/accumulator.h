/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef SOCSTAT_PMU_ACCUMULATOR_H
#define SOCSTAT_PMU_ACCUMULATOR_H

#include "core/accumulator.h"

extern const struct socstat_accumulator socstat_pmu_accumulator;

#endif
