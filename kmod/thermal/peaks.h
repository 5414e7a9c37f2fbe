/* SPDX-License-Identifier: GPL-2.0-only */
/* Each thermal zone's peaks, from the readings that the thermal core makes for itself. */
#ifndef SOCSTAT_THERMAL_PEAKS_H
#define SOCSTAT_THERMAL_PEAKS_H

#include "core/source.h"

/* In any context but NMI. @type tells the zone from an earlier one with its @id. */
void socstat_thermal_update(int id, const char *type, int millidegrees);

extern struct socstat_source socstat_thermal_source;

#endif
