/* SPDX-License-Identifier: GPL-2.0-only */
/* The fields of a peak of a thermal zone. fields.h explains a row. */
#ifndef SOCSTAT_THERMAL_FIELDS_H
#define SOCSTAT_THERMAL_FIELDS_H

#include "socstat/fields.h"

/*
 * A temperature that the zone has not reached since, and its boot time. Each rank is later and
 * lower than the one before. So the first that is later than a moment is the peak since then.
 */
#define SOCSTAT_THERMAL_PEAK_FIELDS(X) \
	X(folder, NAME, "thermal_peak", 0, NULL, NULL) \
	X(rank, ID, "thermal_peak", 0, NULL, NULL) \
	X(at_ns, GAUGE, "thermal_peak", SOCSTAT_FIELD_REQUIRED, NULL, NULL) \
	X(millidegrees, GAUGE, "thermal_peak", SOCSTAT_FIELD_REQUIRED, NULL, NULL)

/* No board works above this. A sensor that is off may answer 255 C. */
#define SOCSTAT_HOTTEST_MILLIDEGREES 200000

#endif
