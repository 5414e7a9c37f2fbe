/* SPDX-License-Identifier: GPL-2.0-only */
/* Which providers may be asked about their clks. Reading a block that is off can hang the bus. */
#ifndef SOCSTAT_CLOCK_INVENTORY_POWER_H
#define SOCSTAT_CLOCK_INVENTORY_POWER_H

struct socstat_survey;

/* Set is_powered and is_upstream_powered of each site, and keep them true. This wakes nothing. */
void socstat_survey_hold_power(struct socstat_survey *survey);
void socstat_survey_release_power(struct socstat_survey *survey);

#endif
