// SPDX-License-Identifier: GPL-2.0-only
/* What a Raspberry Pi's firmware does to the CPUs without telling Linux. */
#include "subjects/clock/findings.h"
#include "subjects/thermal.h"

#define HELD_SHARE 0.01
/* Where the measured rate doesn't tell how much was lost. */
#define LIKELY_LOSS 0.3
/* Low voltage corrupts storage too, so it counts even on an idle board. */
#define VOLTAGE_WORK_MIN 0.5
/* The last sample of a window is up to a second old. */
#define SAMPLE_AGE_NS 2e9

struct condition {
	SOCSTAT_CONDITION_FIELDS(FIELD_MEMBER)
};

struct measured {
	SOCSTAT_MEASURED_FIELDS(FIELD_MEMBER)
};

#define CONDITION_ROW(...) FIELD_ROW(struct condition, __VA_ARGS__)
#define MEASURED_ROW(...) FIELD_ROW(struct measured, __VA_ARGS__)

static const struct field condition_fields[] = { SOCSTAT_CONDITION_FIELDS(CONDITION_ROW) };
static const struct field measured_fields[] = { SOCSTAT_MEASURED_FIELDS(MEASURED_ROW) };

const struct kind condition_kind = {
	KIND_FIELDS(struct condition, condition_fields),
	.parent = &model_kind,
	.limit = 64,
};

const struct kind measured_kind = {
	KIND_FIELDS(struct measured, measured_fields),
	.parent = &model_kind,
	.limit = 64,
};

static double active(struct result *result)
{
	const struct condition *condition = result->subject->object;

	return ratio(as_double(condition->held_ns),
		     as_double(result->subject->model->firmware_observed_ns));
}

static double mean_rate(const struct measured *clock)
{
	return clock ? per_second(clock->cycles, clock->observed_ns) : NAN;
}

static double measured_rate(struct result *result)
{
	return mean_rate(result->subject->object);
}

/* clang-format off */
static const struct {
	struct figure active;
} condition_figures = {
	.active = {
		"active", active,
		PROMQL(RATE("firmware_condition_seconds") " / ignoring (condition) group_left ()\n"
		       "  (" RATE("firmware_observed_seconds") " > 0)"),
		.unit = UNIT_SHARE, .flags = FIGURE_MAIN | FIGURE_CONDITION | FIGURE_TIME_ON },
};

static const struct {
	struct figure rate;
} measured_figures = {
	.rate = {
		"measured", measured_rate,
		PROMQL(RATIO(RATE("firmware_clock_cycles"), RATE("firmware_clock_observed_seconds"))),
		.unit = UNIT_HERTZ, .flags = FIGURE_MAIN },
};
/* clang-format on */

static struct coverage sampled_coverage(const struct model *model, struct number ns)
{
	return coverage_of(model, ns.value ? as_double(ns) + SAMPLE_AGE_NS : 0,
			   "the firmware was not sampled");
}

static struct coverage condition_coverage(const struct result *result)
{
	return sampled_coverage(result->subject->model,
				result->subject->model->firmware_observed_ns);
}

static struct coverage measured_coverage(const struct result *result)
{
	return sampled_coverage(result->subject->model,
				((const struct measured *)result->subject->object)->observed_ns);
}

static void add_condition(struct screen *screen, const struct subject *subject)
{
	const double share = figure_value(subject, &condition_figures.active);

	if (!(share > 0))
		return;
	tables_add_name(screen, subject);
	screen_add(screen, INK_YELLOW, "for %s of the time, by samples\n",
		   format_share(share).text);
}

extern const struct subject_type condition_subjects, measured_subjects;

static void add_top_line(struct view *view)
{
	for_each_subject(subject, &view->subjects, &measured_subjects)
		top_add_reading(view->screen, "firmware measures",
				format_figure(subject, &measured_figures.rate, NULL).text);
	for_each_subject(subject, &view->subjects, &condition_subjects)
		if (figure_value(subject, &condition_figures.active) > 0)
			top_add_reading(
				view->screen, ((const struct condition *)subject->object)->name,
				format_figure(subject, &condition_figures.active, NULL).text);
	if (view->screen->column)
		screen_add(view->screen, INK_PLAIN, "\n");
}

static const struct drawing condition_drawing = { .line = add_condition, .top = add_top_line };
static const struct drawing measured_drawing = { .line = tables_add_figures };

const struct subject_type condition_subjects = {
	.name = "condition",
	TYPE_FIGURES(condition_figures),
	.kind = &condition_kind,
	.group = "firmware",
	.coverage = condition_coverage,
	.drawing = &condition_drawing,
};

const struct subject_type measured_subjects = {
	.name = "measured",
	TYPE_FIGURES(measured_figures),
	.kind = &measured_kind,
	.group = "firmware-clock",
	.coverage = measured_coverage,
	.drawing = &measured_drawing,
};

static double held_ns(const struct model *model, const char *name)
{
	const struct condition *condition = find_object(condition, model, .name = name);

	return condition ? (double)condition->held_ns.value : 0;
}

/* Low voltage caps and throttles too, so only the rest of those times is for heat. */
static double heat_ns(const struct model *model, const char *name)
{
	return held_ns(model, name) -
	       (strcmp(name, "soft_temperature_limit") ? held_ns(model, "under_voltage") : 0);
}

/* One spell of heat sets several bits. It goes by the longest, and of equals by the gravest. */
static const char *condition_of_heat(const struct model *model)
{
	static const char *const names[] = { "throttled", "frequency_capped",
					     "soft_temperature_limit" };
	const char *longest = names[0];

	for (size_t i = 1; i < COUNT_OF(names); i++)
		if (heat_ns(model, names[i]) > heat_ns(model, longest))
			longest = names[i];
	return longest;
}

static const struct subject *only_policy(const struct search *search)
{
	const struct subject *policy = NULL;

	for_each_subject(subject, &search->findings->subjects, &clock_subjects) {
		if (!((const struct clock *)subject->object)->cpus)
			continue;
		if (policy)
			return NULL;
		policy = subject;
	}
	return policy;
}

static void explain_symptoms(struct search *search, bool is_heat)
{
	const struct model *model = search->subject->model;

	foreach(const struct clock *, clock, objects_of(clock, model))
		if (clock->cpus)
			search_explains(search, clock->source, clock->name);
	if (is_heat)
		foreach(const struct zone *, zone, objects_of(zone, model))
			search_explains(search, "thermal", zone->name);
}

/* Returns the part of the speed that was lost. The measured mean is of the spell only if that was long. */
static double add_rate(struct search *search, const struct clock *policy, double share)
{
	const double rate = mean_rate(find_object(measured, search->subject->model, .name = "arm"));
	const double set = policy ? clock_mean(policy, RATE_TIME_ALL) : NAN;

	if (!(share >= 0.9) || isnan(rate))
		return LIKELY_LOSS;
	text_printf(&search->text, " It measured %s", format_value(rate, UNIT_HERTZ).text);
	if (rate < 0.98 * set)
		text_printf(&search->text, ", where cpufreq had set %s",
			    format_value(set, UNIT_HERTZ).text);
	text_add(&search->text, ".");
	return fmax(1 - rate / set, LIKELY_LOSS);
}

static void find_condition(struct search *search)
{
	static const struct subject system = { .name = "system" };
	const struct subject *subject = search->subject, *policy = only_policy(search);
	const struct model *model = subject->model;
	const char *name = search->row->condition;
	const bool is_heat = strcmp(name, "under_voltage") != 0;
	const double ns = is_heat ? heat_ns(model, name) : held_ns(model, name);
	const double share = ratio(ns, as_double(model->firmware_observed_ns));
	double loss, work = 1;

	if (strcmp(((const struct condition *)subject->object)->name, name) != 0 ||
	    !(search->step ? ns > 0 : share >= HELD_SHARE) ||
	    (is_heat && strcmp(name, condition_of_heat(model)) != 0))
		return;
	text_add(&search->text,
		 is_heat ? "The firmware slowed the CPUs because of heat" :
			   "The supply's voltage was too low, so the firmware slowed the CPUs");
	if (!strcmp(name, "soft_temperature_limit"))
		text_add(&search->text, ", at its soft limit");
	if (!search->step)
		text_printf(&search->text, ", for %s of the time", format_share(share).text);
	text_add(&search->text, ".");
	loss = add_rate(search, policy ? policy->object : NULL, share);
	if (search->step || share >= EXPLAINING_SHARE)
		explain_symptoms(search, is_heat);
	if (policy) {
		search->subject = policy;
		work = or_else(clock_work(search), 1);
	} else {
		search->subject = &system;
	}
	search->owner = "firmware";
	search->spell.ns = ns;
	search_found(
		search, share * loss * (is_heat ? work : fmax(work, VOLTAGE_WORK_MIN)), "%s",
		is_heat ?
			"Look at the cooling. cpufreq is not told, and shows the rate that it asked for." :
			"Use a stronger power supply or a shorter cable, and look at what the USB ports feed.");
}

/* clang-format off */
#define ROW(name) \
	{ &condition_subjects, "throttled", find_condition, .flags = FINDING_ACUTE, .condition = (name) }

const struct finding_row firmware_findings[] = {
	ROW("under_voltage"), ROW("throttled"), ROW("frequency_capped"), ROW("soft_temperature_limit"),
	{ &condition_subjects, .unseen = "What the firmware does",
	  .source = "firmware", .command = SWITCH_ON("firmware") },
	{ 0 },
};
/* clang-format on */
