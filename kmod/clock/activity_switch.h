/* SPDX-License-Identifier: GPL-2.0-only */
/* The activity parameter. */
#ifndef SOCSTAT_CLOCK_ACTIVITY_SWITCH_H
#define SOCSTAT_CLOCK_ACTIVITY_SWITCH_H

#include "core/source.h"
#include "core/switch.h"

extern struct socstat_switch socstat_activity_switch;

/* For the start method of a source of activity: 0, or -ECANCELED if that is turned off. */
int socstat_require_activity(struct socstat_source *source);

#endif
