/* SPDX-License-Identifier: GPL-2.0-only */
/* A devfreq device's load, from what its driver tells its governor. */
#ifndef SOCSTAT_CLOCK_DEVFREQ_LOAD_H
#define SOCSTAT_CLOCK_DEVFREQ_LOAD_H

#include <linux/devfreq.h>

#include "clock/clock.h"

/* Without the tracepoint, no load is known. */
void socstat_devfreq_load_start(void);
void socstat_devfreq_load_stop(void);

/* The governor has chosen a rate. Hold the device's lock. */
void socstat_devfreq_load_note(struct socstat_clock *clock, struct devfreq *devfreq);

/* The time since the last poll is not to be counted, as under a new governor. */
void socstat_devfreq_load_restart(struct socstat_clock *clock);

#endif
