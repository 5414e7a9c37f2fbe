// SPDX-License-Identifier: GPL-2.0-only
#include "cmd/verdict.h"

#include "subjects/clock/clock.h"
#include "subjects/meter/meter.h"

#define ABOUT_THE_SAME 0.03
/* A lighter change is no cause of anything. */
#define CAUSE_WEIGHT_MIN 0.1

struct energy_sum {
	double joules;
	size_t parts;
	bool relative;
};

static struct energy_sum sum_energy(const struct model *model, const struct subject_type *type,
				    const struct figure *figure)
{
	struct subjects subjects = { 0 };
	struct energy_sum sum = { 0 };

	subjects_list(&subjects, model);
	for_each_subject(subject, &subjects, type) {
		const struct result result = figure_get(subject, figure, NULL);

		if (isnan(result.value))
			continue;
		sum.joules += result_if_whole(result);
		sum.relative |= result.relative;
		sum.parts++;
	}
	subjects_free(&subjects);
	return sum;
}

/* One meter may include another, so several are never added. */
static void add_energy(struct verdict *verdict, const struct model models[2],
		       const struct runs runs[2])
{
	const bool is_measured = objects_of(meter, &models[0])->count == 1 &&
				 objects_of(meter, &models[1])->count == 1;
	struct energy_sum sums[2];
	double part;

	for (int i = 0; i < 2; i++) {
		sums[i] = is_measured ?
				  sum_energy(&models[i], &meter_subjects, &meter_figures.energy) :
				  sum_energy(&models[i], &clock_subjects, &clock_figures.energy);
		sums[i].joules /= (double)runs[i].count;
	}
	part = ratio(sums[1].joules, sums[0].joules) - 1;
	if (isnan(part) || sums[0].parts != sums[1].parts || sums[0].relative != sums[1].relative)
		return;
	if (fabs(part) < ABOUT_THE_SAME)
		text_add(&verdict->text, ", and used about as much energy");
	else
		text_printf(&verdict->text, ", and used %.0f%% %s energy", 100 * fabs(part),
			    part > 0 ? "more" : "less");
	text_printf(&verdict->text, ": %s against %s, %s",
		    format_value(sums[1].joules, UNIT_JOULES).text,
		    format_value(sums[0].joules, UNIT_JOULES).text,
		    is_measured	     ? "by the meter" :
		    sums[0].relative ? "by the kernel's relative model" :
				       "by the model");
	verdict->joules[0] = sums[0].joules;
	verdict->joules[1] = sums[1].joules;
}

/* Who capped a clock says more than that it was capped, and that more than its rate or energy. */
static int depth_of_cause(const struct pair *pair)
{
	const struct figure *figure = pair->figure;

	if (pair->weight < CAUSE_WEIGHT_MIN || pair->unit == UNIT_JOULES ||
	    pair->unit == UNIT_WATTS)
		return 0;
	if (figure->items && figure->items->usual_names)
		return 3;
	return figure->flags & (FIGURE_CONDITION | FIGURE_POWER) ? 2 : 1;
}

struct verdict verdict_of(const struct comparison *comparison, const struct model models[2],
			  const struct runs runs[2])
{
	const double times = ratio(as_double(model_elapsed_ns(&models[1])) / (double)runs[1].count,
				   as_double(model_elapsed_ns(&models[0])) / (double)runs[0].count);
	struct verdict verdict = { .joules = { NAN, NAN } };
	const struct pair *cause = NULL;

	if (!(fabs(times - 1) >= ABOUT_THE_SAME))
		text_add(&verdict.text,
			 isnan(times) ? "A took no time" : "B took about as long as A");
	else
		text_printf(&verdict.text, "B took %.*f times as long as A", times < 1.95 ? 2 : 1,
			    times);
	add_energy(&verdict, models, runs);
	text_add(&verdict.text, ".");
	foreach(const struct pair *, pair, &comparison->pairs)
		if (depth_of_cause(pair) > (cause ? depth_of_cause(cause) : 0))
			cause = pair;
	if (cause && (depth_of_cause(cause) > 1 || fabs(times - 1) >= ABOUT_THE_SAME ||
		      fabs(verdict.joules[1] / verdict.joules[0] - 1) >= ABOUT_THE_SAME))
		text_printf(
			&verdict.text, " The likeliest cause: %s %s went from %s to %s.",
			cause->subject, cause->name,
			isnan(cause->values[0]) ? "nothing" :
						  format_value(cause->values[0], cause->unit).text,
			isnan(cause->values[1]) ? "nothing" :
						  format_value(cause->values[1], cause->unit).text);
	return verdict;
}
