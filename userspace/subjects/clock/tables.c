// SPDX-License-Identifier: GPL-2.0-only
/* Clocks in the tables and in top. */
#include <inttypes.h>
#include <stdio.h>

#include "subjects/clock/clk.h"
#include "subjects/cpu/cpu.h"
#include "subjects/engine.h"

#define VALUE_COLUMN 19
#define CHANGES_COLUMN 56

/* A bar for a share of the clock's time, unless that time is zero. */
static void add_time_bar(struct screen *screen, const char *name, struct result share)
{
	const struct number ns = figure_total(share.figure, share.subject);

	if (ns.value)
		tables_add_bar(screen, INK_YELLOW, name, share.value, format_ns(ns).text);
}

static void add_rate(struct screen *screen, const struct subject *subject, const struct rate *rate)
{
	const double active = figure_get(subject, &clock_figures.active_at_rate, rate).value;
	struct formatted detail = format_ns(rate->residency_ns);

	if (!isnan(active))
		snprintf(detail.text, sizeof(detail.text), "%.0f%% active", 100 * active);
	if (rate->residency_ns.value)
		tables_add_bar(
			screen, INK_CYAN, format_rate(rate->rate, clock_unit(subject->object)).text,
			figure_get(subject, &clock_figures.at_rate, rate).value, detail.text);
}

static void add_limits(struct screen *screen, const struct clock *clock)
{
	const enum unit unit = clock_unit(clock);

	if (clock->capped_ns.value || clock->floored_ns.value)
		screen_add(screen, INK_PLAIN, "%17s  %s to %s; the top rate is %s\n", "allowed now",
			   format_value(as_double(clock->floor), unit).text,
			   format_value(as_double(clock->limit), unit).text,
			   format_value(as_double(clock->top_rate), unit).text);
}

static void add_delivered(struct screen *screen, const struct subject *subject)
{
	const struct result delivered = figure_get(subject, &clock_figures.delivered, NULL);

	if (!isnan(delivered.value))
		screen_add(
			screen, INK_PLAIN, "%17s  %s%s, %s of the %s requested\n", "delivered",
			delivered.estimated ? "~" : "",
			format_value(delivered.value, delivered.unit).text,
			format_figure(subject, &clock_figures.delivered_per_requested, NULL).text,
			format_figure(subject, &clock_figures.requested, NULL).text);
}

static void add_owner_now(struct screen *screen, const char *owner)
{
	if (owner_now(owner))
		screen_add(screen, INK_PLAIN, "; now %s", owner);
	screen_add(screen, INK_PLAIN, "\n");
}

/* Who held the limit and the floor, at which rates, and who chose the rate. */
static void add_owners(struct screen *screen, const struct subject *subject)
{
	const struct clock *clock = subject->object;
	const uint64_t times = clock->times_capped.value;
	const size_t indent = screen->indent;

	screen->indent = VALUE_COLUMN;
	if (tables_add_shares(screen, subject, &clock_figures.capped_by_owner, "        capped by ",
			      0)) {
		if (times)
			screen_add(screen, INK_PLAIN, "; %" PRIu64 " time%s", times,
				   times == 1 ? "" : "s");
		add_owner_now(screen, clock->limit_owner);
	}
	if (tables_add_shares(screen, subject, &clock_figures.capped_at_rate, "        capped at ",
			      0))
		screen_add(screen, INK_PLAIN, "\n");
	if (tables_add_shares(screen, subject, &clock_figures.floored_by_owner,
			      "       floored by ", 0))
		add_owner_now(screen, clock->floor_owner);
	if (tables_add_shares(screen, subject, &clock_figures.governed_by_governor,
			      "      governed by ", 0))
		screen_add(screen, INK_PLAIN, "\n");
	screen->indent = indent;
}

/* Why the clock ran at those rates. */
static void add_conditions(struct screen *screen, const struct subject *subject)
{
	const struct clock *clock = subject->object;

	if (clock->observed_ns.value)
		tables_add_bar(screen, INK_GREEN, "active",
			       figure_get(subject, &clock_figures.active, NULL).value,
			       format_ns(clock->active_ns).text);
	if (clock->load_observed_ns.value)
		tables_add_bar(screen, INK_GREEN, "governor's load",
			       figure_value(subject, &clock_figures.load), "");
	for_each_figure(figure, subject->type)
		if (figure->flags & FIGURE_CONDITION)
			add_time_bar(screen, figure->name, figure_get(subject, figure, NULL));
	add_owners(screen, subject);
	add_limits(screen, clock);
	add_delivered(screen, subject);
}

static void add_name_and_mean(struct screen *screen, const struct subject *subject)
{
	const struct clock *clock = subject->object;
	const struct result mean = figure_get(subject, &clock_figures.mean, NULL);

	screen_add(screen, INK_BOLD, "%s", subject->name);
	if (clock->cpus)
		screen_add(screen, INK_PLAIN, " (CPU %s)", clock->cpus);
	if (clock->label)
		screen_add(screen, INK_PLAIN, " (%s)", clock->label);
	if (!clock_in_hz(clock))
		screen_add(screen, INK_PLAIN, " (no unit)");
	screen_tab(screen, TABLE_VALUE_COLUMN);
	/* The rate now is left out, because reading it wakes the CPU that it describes. */
	screen_add(screen, INK_PLAIN, "mean %s%s", mean.estimated ? "~" : "",
		   format_value(mean.value, mean.unit).text);
}

static void add_heading(struct screen *screen, const struct subject *subject)
{
	const struct number changes = ((const struct clock *)subject->object)->transitions;

	add_name_and_mean(screen, subject);
	if (changes.known) {
		screen_tab(screen, CHANGES_COLUMN);
		screen_add(screen, INK_PLAIN, "%10" PRIu64 " change%s", changes.value,
			   changes.value == 1 ? "" : "s");
	}
	screen_add(screen, INK_PLAIN, "\n");
}

static void add_clock(struct screen *screen, const struct subject *subject,
		      const struct selection *selection)
{
	const struct clock *clock = subject->object;

	add_heading(screen, subject);
	if (clock_rates_selected(selection, clock)) {
		if (clock->bin_width.known)
			screen_add(screen, INK_PLAIN,
				   "%17s  each stands for the rates in a bin of %s\n", "rates",
				   format_value(as_double(clock->bin_width), UNIT_HERTZ).text);
		foreach(const struct rate *, rate, &clock->rates)
			add_rate(screen, subject, rate);
		add_time_bar(screen, "other rates",
			     figure_get(subject, &clock_figures.at_other_rates, NULL));
		add_time_bar(screen, "unknown",
			     figure_get(subject, &clock_figures.at_unknown_rate, NULL));
	}
	add_conditions(screen, subject);
}

static void add_governed(struct view *view)
{
	bool any = false;

	for_each_subject(subject, &view->subjects, &clock_subjects) {
		if (!clock_is_governed(subject->object))
			continue;
		if (!any)
			screen_add(view->screen, INK_PLAIN, "\n");
		any = true;
		add_clock(view->screen, subject, view->selection);
	}
}

/* A table of rates is left out where it would have one row, or repeat another's. */
static void add_ungoverned(struct view *view, const struct subject *subject)
{
	const struct clock *clock = subject->object;
	const struct clock *leader = clock_leader_in(view->model, clock);
	const bool was_only_gated =
		clock->observed_ns.value && !clock->transitions.value &&
		(!clock->unknown_ns.value || clock->unknown_ns.value == clock->total_ns.value);
	struct screen *screen = view->screen;

	if (view->selection->rates.include.count || !(leader || was_only_gated)) {
		add_clock(screen, subject, view->selection);
		return;
	}
	add_name_and_mean(screen, subject);
	screen_tab(screen, CHANGES_COLUMN - 6);
	if (leader)
		screen_add(screen, INK_PLAIN, "follows %s/%s\n", leader->source, leader->name);
	else
		screen_add(screen, INK_PLAIN, "active %s\n",
			   format_figure(subject, &clock_figures.active, NULL).text);
}

static void add_other_clocks(struct view *view)
{
	bool any = false;

	for_each_subject(subject, &view->subjects, &clock_subjects) {
		if (clock_is_governed(subject->object) ||
		    (subject->is_steady && !clock_rates_selected(view->selection, subject->object)))
			continue;
		if (!any)
			screen_add(view->screen, INK_PLAIN, "\n");
		any = true;
		add_ungoverned(view, subject);
	}
	clks_write_steady(view->screen, view->model);
	if (objects_of(clock, view->model)->count)
		return;
	screen_add(view->screen, INK_PLAIN, "\n");
	screen_add(view->screen, INK_PLAIN,
		   "No clock has been seen yet; 'socstat doctor' says why.\n");
}

/* The owner that holds the cap now, or else the one that held it longest. */
static const char *cap_owner(const struct clock *clock)
{
	const struct owner *longest = NULL;

	if (owner_now(clock->limit_owner))
		return clock->limit_owner;
	foreach(const struct owner *, owner, &clock->owners)
		if (owner->capped_by_ns.value > (longest ? longest->capped_by_ns.value : 0))
			longest = owner;
	return longest ? longest->name : "unknown";
}

static void add_rate_and_cap(struct screen *screen, const struct subject *subject)
{
	const struct clock *clock = subject->object;
	const bool is_capped = clock->limit.known && clock->limit.value < clock->top_rate.value;
	const struct formatted capped = format_figure(subject, &clock_figures.capped, NULL);

	screen_add(screen, INK_PLAIN, " %10s",
		   format_figure(subject, &clock_figures.mean, NULL).text);
	if (is_capped || clock->capped_ns.value)
		screen_add(screen, INK_YELLOW, " %6s %10s  %s", capped.text,
			   is_capped ? format_value(as_double(clock->limit), UNIT_HERTZ).text :
				       "lifted",
			   cap_owner(clock));
	else
		screen_add(screen, INK_PLAIN, " %6s", capped.text);
}

void clock_end_top_row(struct view *view, const struct clock *clock)
{
	for_each_subject(subject, &view->subjects, &clock_subjects)
		if (subject->object == clock)
			add_rate_and_cap(view->screen, subject);
	screen_add(view->screen, INK_PLAIN, "\n");
}

/* The clock of a GPU or an engine is in that one's row. */
static void add_top_rows(struct view *view)
{
	struct screen *screen = view->screen;
	char name[64];

	screen_add(screen, INK_PLAIN, "\n");
	screen_add(screen, INK_BOLD, "%*s %10s %6s %10s  owner\n", top_load_width(screen), "load",
		   "mean rate", "capped", "limit now");
	foreach(const struct clock *, clock, objects_of(clock, view->model)) {
		if (!clock_is_governed(clock) || clock_gpu(view->model, clock) ||
		    find_object(engine, view->model, .name = clock->name))
			continue;
		snprintf(name, sizeof(name), "%s%s", clock->cpus ? "CPU " : "",
			 clock->cpus ? clock->cpus : clock->name);
		top_add_load(screen, name,
			     clock->cpus ? policy_load(view->model, clock).mean :
					   ratio(as_double(clock->load_busy_ns),
						 as_double(clock->load_observed_ns)));
		clock_end_top_row(view, clock);
	}
}

const struct drawing clock_drawing = {
	.table = add_governed,
	.last_table = add_other_clocks,
	.top = add_top_rows,
};
