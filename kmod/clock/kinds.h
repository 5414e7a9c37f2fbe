/* SPDX-License-Identifier: GPL-2.0-only */
/* The kinds of a clock and of its rates, and their records in the snapshot. */
#ifndef SOCSTAT_CLOCK_KINDS_H
#define SOCSTAT_CLOCK_KINDS_H

#include "core/writer.h"

/* An object's data is a struct socstat_clock. */
extern const struct socstat_kind socstat_clock_kind;

int socstat_clock_snapshot(struct socstat_writer *writer);

#endif
