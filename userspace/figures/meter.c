// SPDX-License-Identifier: GPL-2.0-only
/* The figures of a power meter. */
#include "model/meter.h"

#include "figures/figures.h"
#include "figures/promql.h"

/* A meter is read a moment after the module. */
#define NEARLY_ALL 0.95

static double measured_joules(const struct meter *meter)
{
	return meter->since_ns.value && meter->observed_ns.value ?
		       as_double(meter->energy_uj) / 1e6 :
		       NAN;
}

static double energy(struct result *result)
{
	const struct meter *meter = result->subject->object;

	result->estimated =
		as_double(meter->observed_ns) < NEARLY_ALL * awake_ns(result->subject->model);
	return measured_joules(meter);
}

static double power(struct result *result)
{
	const struct meter *meter = result->subject->object;

	return ratio(measured_joules(meter) * 1e9, as_double(meter->observed_ns));
}

/* clang-format off */
static const struct figure figures[] = {
	{ "energy", energy, PROMQL(INCREASE("meter_energy_joules")), .unit = UNIT_JOULES },
	{ "power", power,
	  PROMQL(RATIO(RATE("meter_energy_joules"), RATE("meter_observed_seconds"))),
	  .unit = UNIT_WATTS },
	{ 0 },
};
/* clang-format on */

static void list_meters(struct subjects *subjects, const struct model *model)
{
	subjects_add_each(subjects, &meter_subjects, model, &meter_kind, "meter");
}

const struct subject_type meter_subjects = {
	.name = "meter",
	.figures = figures,
	.list = list_meters,
};
