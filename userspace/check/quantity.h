/* SPDX-License-Identifier: GPL-2.0-only */
/* A number with a unit, as people type it: 5%, 900MHz or 1.2 GHz. */
#ifndef SOCSTAT_CHECK_QUANTITY_H
#define SOCSTAT_CHECK_QUANTITY_H

#include "figures/format.h"

/* Below this, a bare rate is surely meant in some other unit. */
#define BARE_HERTZ_MIN 10000

/* Gives the value in the figure's own @unit. A bare number is in that unit already. */
bool quantity_parse(const char *text, enum unit unit, double *value, struct error *error);

#endif
