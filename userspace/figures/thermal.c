// SPDX-License-Identifier: GPL-2.0-only
/* The figures of a thermal zone. */
#include "model/thermal.h"

#include "figures/figures.h"
#include "figures/promql.h"

/* At the end of the window; the kernel keeps no total of it. */
static double temperature(struct result *result)
{
	const struct zone *zone = result->subject->object;

	return as_celsius(zone->temperature);
}

/* clang-format off */
static const struct figure figures[] = {
	{ "temperature", temperature, PROMQL("socstat_thermal_temperature_celsius"),
	  .unit = UNIT_CELSIUS },
	{ 0 },
};
/* clang-format on */

static void list_zones(struct subjects *subjects, const struct model *model)
{
	subjects_add_each(subjects, &zone_subjects, model, &zone_kind, "thermal");
}

const struct subject_type zone_subjects = {
	.name = "zone",
	.figures = figures,
	.list = list_zones,
};
