// SPDX-License-Identifier: GPL-2.0-only
#include "subjects/cpu_wake.h"

#include "figures/promql.h"
#include "findings/findings.h"
#include "subjects/cgroup.h"
#include "subjects/cpu/cpu.h"
#include "subjects/system.h"

#define ROWS_MAX 1024
/* In each second. A display, a touch screen and audio interrupt more often than that by design. */
#define FREQUENT 40
#define FREQUENT_INTERRUPTS 200
/* It costs energy, by an amount that only the board's maker knows. It ranks below lost speed. */
#define WAKEUPS_WEIGHT 0.06
#define HALF_COST_RATE 100
#define CONSEQUENCE_SIGNIFICANCE 0.3
#define MOSTLY_HELD 0.5

struct cpu_wake {
	SOCSTAT_CPU_WAKE_FIELDS(FIELD_MEMBER)
};

#define WAKE_ROW(...) FIELD_ROW(struct cpu_wake, __VA_ARGS__)
#define LATENCY_ROW(...) FIELD_ROW(struct cpu_latency, __VA_ARGS__)

static const struct field wake_fields[] = { SOCSTAT_CPU_WAKE_FIELDS(WAKE_ROW) };
static const struct field latency_fields[] = { SOCSTAT_CPU_LATENCY_FIELDS(LATENCY_ROW) };

const struct kind cpu_wake_kind = {
	KIND_FIELDS(struct cpu_wake, wake_fields),
	.parent = &model_kind,
	.limit = ROWS_MAX,
	.transient = true,
};

const struct kind cpu_latency_kind = {
	KIND_FIELDS(struct cpu_latency, latency_fields),
	.parent = &model_kind,
	.limit = ROWS_MAX,
	.transient = true,
};

static double per_observed_time(struct result *result)
{
	const double value = ratio(as_double(figure_total(result->figure, result->subject)),
				   as_double(result->subject->model->wakeups_observed_ns));

	return result->unit == UNIT_SHARE ? at_most_one(value) : value * 1e9;
}

/* clang-format off */
#define PER_OBSERVED(name, label) \
	RATE(name) " / ignoring (" label ") group_left ()\n  (" RATE("wakeups_observed_seconds") " > 0)"

static const struct {
	struct figure wakeups;
} wake_figures = {
	.wakeups = {
		"wake-ups", per_observed_time, PROMQL(PER_OBSERVED("cpu_wakeups", "cause")),
		.offset = offsetof(struct cpu_wake, wakeups), .unit = UNIT_PER_SECOND,
		.flags = FIGURE_POWER | FIGURE_OF_WORK, .noise = HALF_COST_RATE },
};

static const struct {
	struct figure held;
} latency_figures = {
	.held = {
		"held", per_observed_time,
		PROMQL("clamp_max(" PER_OBSERVED("cpu_latency_held_seconds", "owner") ", 1)"),
		.offset = offsetof(struct cpu_latency, held_ns), .unit = UNIT_SHARE,
		.flags = FIGURE_POWER | FIGURE_TIME_ON },
};
/* clang-format on */

static bool is_sort(const struct cpu_wake *wake, const char *sort)
{
	return wake->sort && !strcmp(wake->sort, sort);
}

/* These follow from other work, so there is nothing to mend in them. */
static bool is_consequence(const struct cpu_wake *wake)
{
	static const char *const starts[] = { "IPI", "arch_timer", "arch_mem_timer",
					      "twd", "mct_",	   "rcu_" };

	for (size_t i = 0; i < COUNT_OF(starts); i++)
		if (!strncmp(wake->cause, starts[i], strlen(starts[i])))
			return true;
	return is_sort(wake, "tick") || is_sort(wake, "unknown") || is_sort(wake, "other");
}

static double significance(const struct subject *subject)
{
	return is_consequence(subject->object) ? CONSEQUENCE_SIGNIFICANCE : 1;
}

static bool counts_wakeups(const struct model *model)
{
	return model->wakeups_observed_ns.value;
}

static struct coverage observed_coverage(const struct model *model)
{
	return coverage_of(model, as_double(model->wakeups_observed_ns),
			   "wake-ups were not counted; that needs wakeups=1, and root");
}

static struct coverage result_is_observed(const struct result *result)
{
	return observed_coverage(result->subject->model);
}

static struct coverage wake_listing_coverage(const struct model *model, const char *glob)
{
	return glob_can_match(glob, "cpu-wake/", true) ? observed_coverage(model) : COVERS_ALL;
}

static struct coverage latency_listing_coverage(const struct model *model, const char *glob)
{
	return glob_can_match(glob, "cpu-latency/", false) ? observed_coverage(model) : COVERS_ALL;
}

static void add_wake_row(struct screen *screen, const struct subject *subject)
{
	const struct cpu_wake *wake = subject->object;

	screen_add(screen, INK_PLAIN, "%8s  %s",
		   format_figure(subject, &wake_figures.wakeups, NULL).text, wake->cause);
	if (wake->sort && strcmp(wake->sort, wake->cause) != 0)
		screen_add(screen, INK_PLAIN, " (%s)", wake->sort);
	screen_add(screen, INK_PLAIN, "\n");
}

static void add_latency_row(struct screen *screen, const struct subject *subject)
{
	const struct cpu_latency *latency = subject->object;

	screen_add(screen, INK_PLAIN, "%8s  %s",
		   format_figure(subject, &latency_figures.held, NULL).text, latency->owner);
	if (latency->limit_us.known)
		screen_add(screen, INK_PLAIN, ", at %.0f us", as_double(latency->limit_us));
	screen_add(screen, INK_PLAIN, "\n");
}

static const struct drawing wake_drawing = {
	.top_figure = &wake_figures.wakeups,
	.top_heading = "wake-ups  what woke a CPU",
	.top_row = add_wake_row,
};

static const struct drawing latency_drawing = {
	.top_figure = &latency_figures.held,
	.top_heading = "    held  who limited the CPUs' latency",
	.top_row = add_latency_row,
};

const struct subject_type cpu_wake_subjects = {
	.name = "cpu_wake",
	TYPE_FIGURES(wake_figures),
	.kind = &cpu_wake_kind,
	.group = "cpu-wake",
	.watches = counts_wakeups,
	.coverage = result_is_observed,
	.listing_coverage = wake_listing_coverage,
	.significance = significance,
	.drawing = &wake_drawing,
};

const struct subject_type cpu_latency_subjects = {
	.name = "cpu_latency",
	TYPE_FIGURES(latency_figures),
	.kind = &cpu_latency_kind,
	.group = "cpu-latency",
	.watches = counts_wakeups,
	.coverage = result_is_observed,
	.listing_coverage = latency_listing_coverage,
	.drawing = &latency_drawing,
};

const struct cpu_latency *cpu_latency_below(const struct model *model, struct number latency_us)
{
	const struct cpu_latency *longest = NULL;
	double all_ns = 0;

	foreach(const struct cpu_latency *, latency, objects_of(cpu_latency, model)) {
		if (!(as_double(latency->limit_us) < as_double(latency_us)))
			continue;
		all_ns += (double)latency->held_ns.value;
		if (!longest || latency->held_ns.value > longest->held_ns.value)
			longest = latency;
	}
	return all_ns >= MOSTLY_HELD * as_double(model->wakeups_observed_ns) ? longest : NULL;
}

double cpu_wakeups_per_second(const struct model *model)
{
	uint64_t all = 0;

	foreach(const struct cpu_wake *, wake, objects_of(cpu_wake, model))
		all += wake->wakeups.value;
	return per_second(known(all), model->wakeups_observed_ns);
}

/* Starts the sentence, and returns the advice. */
static const char *add_cause(struct text *text, const struct cpu_wake *wake)
{
	char name[256];

	model_unescape(name, sizeof(name), wake->cause);
	if (is_sort(wake, "interrupt")) {
		text_printf(text, "The interrupt %s", name);
		return "Find its device in /proc/interrupts, and look for a line that is stuck or noisy, or for a rate that is set too high.";
	}
	if (is_sort(wake, "cgroup")) {
		text_printf(text, "Timers of tasks in %s",
			    strcmp(name, "/") ?
				    cgroup_title(&(struct cgroup){ .path = wake->cause }).text :
				    "the root cgroup");
		return "Look for a task that polls: its count of voluntary switches in /proc/PID/status grows that fast.";
	}
	text_printf(text, "The kernel's %s %s", is_sort(wake, "work") ? "work item" : wake->sort,
		    name);
	return "Find that name in the kernel's source, and look for a longer period, a deferrable timer or an interrupt in its place.";
}

static void find_frequent_wakeups(struct search *search)
{
	const struct subject *subject = search->subject;
	const struct cpu_wake *wake = subject->object;
	const double rate = figure_value(subject, &wake_figures.wakeups);
	const char *advice;

	if (!(rate >= (is_sort(wake, "interrupt") ? FREQUENT_INTERRUPTS : FREQUENT)) ||
	    !wake->sort || is_consequence(wake) ||
	    as_double(subject->model->wakeups_observed_ns) < LONG_ENOUGH_NS ||
	    !system_is_mostly_idle(search))
		return;
	advice = add_cause(&search->text, wake);
	text_printf(&search->text,
		    " woke a CPU %.0f times a second on a mostly idle board: %s of all wake-ups.",
		    rate, format_share(rate / cpu_wakeups_per_second(subject->model)).text);
	search->owner = wake->cause;
	search_value(search, rate);
	for_each_subject(cores, &search->findings->subjects, &core_type_subjects)
		search_explains(search, "cpu", ((const struct core_type *)cores->object)->name);
	search_found(search, WAKEUPS_WEIGHT * rate / (rate + HALF_COST_RATE), "%s", advice);
}

/* clang-format off */
const struct finding_row cpu_wake_findings[] = {
	{ &cpu_wake_subjects, "frequent_wakeups", find_frequent_wakeups, .unit = UNIT_PER_SECOND,
	  .least_seconds = WASTE_SECONDS },
	{ &cpu_wake_subjects, .unseen = "What woke the CPUs",
	  .source = "cpu-wakeups", .command = SWITCH_ON("wakeups") },
	{ 0 },
};
/* clang-format on */
