// SPDX-License-Identifier: GPL-2.0-only
#include "output/tables.h"

#include <inttypes.h>
#include <stdio.h>

#include "base/wall_clock.h"
#include "figures/clock.h"
#include "model/cpu.h"
#include "model/gap.h"
#include "model/gpu.h"
#include "output/causes.h"
#include "output/energy.h"
#include "output/users.h"
#include "output/warnings.h"

#define BAR "########################################"
#define BAR_WIDTH ((int)sizeof(BAR) - 1)
#define CORE_TYPE_WIDTH 18
#define EVENT_WIDTH 10
#define RATIO_WIDTH 7
#define USERS_SHOWN 10
#define GAPS_SHOWN 10

static struct formatted format_ns(struct number ns)
{
	return format_value(as_double(ns) / 1e9, UNIT_SECONDS);
}

static void add_gaps(struct screen *screen, const struct set *gaps)
{
	for (size_t i = 0; i < gaps->count && i < GAPS_SHOWN; i++) {
		const struct gap *gap = gaps->items[i];

		screen_add(screen, INK_YELLOW, "A gap from %s to %s is %s.\n",
			   wall_clock_text(gap->start_ns).text,
			   wall_clock_text(gap->end_ns.value).text,
			   gap->counted.value ? "in the totals" : "left out");
	}
	if (gaps->count > GAPS_SHOWN)
		screen_add(screen, INK_YELLOW, "--format json lists %zu more gaps.\n",
			   gaps->count - GAPS_SHOWN);
}

void tables_write_title(struct screen *screen, const struct model *model, const char *span)
{
	const struct number asleep = model->suspended_ns;
	char board[256];

	if (model->board)
		screen_add(screen, INK_BOLD,
			   "%s: ", model_unescape(board, sizeof(board), model->board));
	screen_add(screen, INK_PLAIN, "%s ", format_ns(model_elapsed_ns(model)).text);
	if (model->window_start_ns.known)
		screen_add(screen, INK_PLAIN, "from %s to %s",
			   wall_clock_text(model->window_start_ns.value).text,
			   wall_clock_text(model->wall_clock_ns.value).text);
	else
		screen_add(screen, INK_PLAIN, "%s", span);
	if (asleep.value)
		screen_add(screen, INK_PLAIN, ", %s of it suspended", format_ns(asleep).text);
	screen_add(screen, INK_PLAIN, "\n");
	add_gaps(screen, &model->gaps);
}

static void add_bar(struct screen *screen, enum ink ink, const char *name, double share,
		    const char *detail)
{
	int length = share > 0 ? BAR_WIDTH : 0;

	if (share > 0 && share < 1)
		length = (int)(share * BAR_WIDTH + 0.5);
	screen_add(screen, INK_PLAIN, "%17s |", name);
	screen_add(screen, ink, "%-*.*s", BAR_WIDTH, length, BAR);
	screen_add(screen, INK_PLAIN, "| %6s%*s\n", format_value(share, UNIT_SHARE).text,
		   *detail ? 13 : 0, detail);
}

/* A bar for a share of the clock's time, unless that time is zero. */
static void add_time_bar(struct screen *screen, const char *name, struct result share)
{
	const struct number ns = figure_total(share.figure, share.subject);

	if (ns.value)
		add_bar(screen, INK_YELLOW, name, share.value, format_ns(ns).text);
}

static void add_rate(struct screen *screen, const struct subject *subject, const struct rate *rate)
{
	const double active = figure_get(subject, "active at RATE", rate).value;
	struct formatted detail = format_ns(rate->residency_ns);

	if (!isnan(active))
		snprintf(detail.text, sizeof(detail.text), "%.0f%% active", 100 * active);
	if (rate->residency_ns.value)
		add_bar(screen, INK_CYAN, format_rate(subject->object, rate->rate).text,
			figure_get(subject, "at RATE", rate).value, detail.text);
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
	const struct result delivered = figure_get(subject, "delivered", NULL);

	if (!isnan(delivered.value))
		screen_add(screen, INK_PLAIN, "%17s  %s%s, %s of the %s requested\n", "delivered",
			   delivered.estimated ? "~" : "",
			   format_value(delivered.value, delivered.unit).text,
			   format_figure(subject, "delivered / requested", NULL).text,
			   format_figure(subject, "requested", NULL).text);
}

/* Why the clock ran at those rates. */
static void add_conditions(struct screen *screen, const struct subject *subject)
{
	const struct clock *clock = subject->object;

	if (clock->observed_ns.value)
		add_bar(screen, INK_GREEN, "active", figure_get(subject, "active", NULL).value,
			format_ns(clock->active_ns).text);
	for_each_figure(figure, subject->type)
		if (figure->flags & FIGURE_CONDITION)
			add_time_bar(screen, figure->name, figure_compute(figure, subject, NULL));
	causes_write_owners(screen, subject);
	add_limits(screen, clock);
	add_delivered(screen, subject);
}

static void add_heading(struct screen *screen, const struct subject *subject)
{
	const struct clock *clock = subject->object;
	const struct number changes = clock->transitions;
	const struct result mean = figure_get(subject, "mean", NULL);

	screen_add(screen, INK_BOLD, "%s", subject->name);
	if (clock->cpus)
		screen_add(screen, INK_PLAIN, " (CPU %s)", clock->cpus);
	if (clock->label)
		screen_add(screen, INK_PLAIN, " (%s)", clock->label);
	if (!clock_in_hz(clock))
		screen_add(screen, INK_PLAIN, " (no unit)");
	screen_tab(screen, 30);
	/* The rate now is left out, because reading it wakes the CPU that it describes. */
	screen_add(screen, INK_PLAIN, "mean %s%s", mean.estimated ? "~" : "",
		   format_value(mean.value, mean.unit).text);
	if (changes.known) {
		screen_tab(screen, 56);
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
		add_time_bar(screen, "other rates", figure_get(subject, "at other rates", NULL));
		add_time_bar(screen, "unknown", figure_get(subject, "at an unknown rate", NULL));
	}
	add_conditions(screen, subject);
}

/* Bare clocks can be hundreds, so they scroll away first. */
static void add_clocks(struct screen *screen, const struct model *model, const struct set *subjects,
		       const struct selection *selection)
{
	screen_add(screen, INK_PLAIN, "\n");
	if (!model->clocks.count)
		screen_add(screen, INK_PLAIN,
			   "No clock has been seen yet; 'socstat doctor' says why.\n");
	for (int governed = 0; governed < 2; governed++)
		foreach(const struct subject *, subject, subjects)
			if (subject->type == &clock_subjects &&
			    clock_is_governed(subject->object) == governed)
				add_clock(screen, subject, selection);
}

static void add_traffic(struct screen *screen, const struct subject *subject, const char *title,
			const char *bytes, const char *stalls)
{
	const struct gpu_counter counter = { .name = bytes };

	screen_add(screen, INK_PLAIN, "%17s  %-10s  stalled %s of active cycles\n", title,
		   format_figure(subject, "COUNTER", &counter).text,
		   format_figure(subject, stalls, NULL).text);
}

static void add_busy(struct screen *screen, const struct subject *subject)
{
	const struct gpu *gpu = subject->object;

	if (gpu->busy_observed_ns.value)
		add_bar(screen, INK_GREEN, gpu_is_queued(gpu) ? "busy, at most" : "busy",
			figure_value(subject, "busy"), format_ns(gpu->busy_ns).text);
}

static const char *why_no_dumps(const struct subject *subject)
{
	const struct gpu *gpu = subject->object;

	if (model_withholds_counters(subject->model))
		return "counters withheld";
	return gpu_is_queued(gpu) ? "its driver offers no counters" :
				    "no counter dumps; --gpu.sample asks for them";
}

static void add_gpu(struct screen *screen, const struct subject *subject)
{
	const struct gpu *gpu = subject->object;

	screen_add(screen, INK_PLAIN, "\n");
	screen_add(screen, INK_BOLD, "%s", subject->name);
	if (gpu->model)
		screen_add(screen, INK_PLAIN, " (%s)", gpu->model);
	screen_tab(screen, 30);
	if (!gpu->sampled_ns.value) {
		screen_add(screen, INK_YELLOW, "%s\n", why_no_dumps(subject));
		add_busy(screen, subject);
		return;
	}
	screen_add(screen, INK_PLAIN, "sampled %s of the time\n",
		   format_figure(subject, "sampled", NULL).text);
	add_busy(screen, subject);
	add_bar(screen, INK_GREEN, "load", figure_get(subject, "load", NULL).value, "");
	add_traffic(screen, subject, "memory reads", "external_read_bytes", "read stalls");
	add_traffic(screen, subject, "memory writes", "external_write_bytes", "write stalls");
	if (gpu->errors.value || gpu->saturated.value)
		screen_add(screen, INK_YELLOW,
			   "  Failed dumps: %" PRIu64 ". Values stuck at their maximum: %" PRIu64
			   ".\n",
			   gpu->errors.value, gpu->saturated.value);
}

/* The table of core types: two events, and then every ratio. */
static const char *const cpu_events[] = { "cycles", "instructions" };

static int column_width(const char *heading, int least)
{
	const int width = (int)strlen(heading) + 1;

	return width > least ? width : least;
}

/* Says whether it was an estimate. */
static bool add_cell(struct screen *screen, int width, struct result result)
{
	const struct formatted value = format_value(result.value, result.unit);

	screen_add(screen, INK_PLAIN, " %*s%s", width - (int)strlen(value.text),
		   result.estimated ? "~" : "", value.text);
	return result.estimated;
}

/* Says whether it has an estimate. */
static bool add_core_type(struct screen *screen, const struct subject *subject)
{
	bool estimated = false;

	screen_add(screen, INK_PLAIN, "%s", subject->name + strlen("cpu/"));
	screen_tab(screen, CORE_TYPE_WIDTH);
	for (size_t i = 0; i < COUNT_OF(cpu_events); i++) {
		const struct cpu_counter event = { .event = cpu_events[i] };

		estimated |= add_cell(screen, column_width(event.event, EVENT_WIDTH),
				      figure_get(subject, "EVENT", &event));
	}
	for_each_figure(figure, subject->type)
		if (!figure->items)
			estimated |= add_cell(screen, column_width(figure->name, RATIO_WIDTH),
					      figure_compute(figure, subject, NULL));
	screen_add(screen, INK_PLAIN, "\n");
	return estimated;
}

static void add_core_type_headings(struct screen *screen)
{
	struct text line = { 0 };

	text_printf(&line, "%-*s", CORE_TYPE_WIDTH, "core type");
	for (size_t i = 0; i < COUNT_OF(cpu_events); i++)
		text_printf(&line, " %*s", column_width(cpu_events[i], EVENT_WIDTH), cpu_events[i]);
	for_each_figure(figure, &core_type_subjects)
		if (!figure->items)
			text_printf(&line, " %*s", column_width(figure->name, RATIO_WIDTH),
				    figure->name);
	screen_add(screen, INK_BOLD, "%s\n", text_string(&line));
	text_free(&line);
}

static void add_cpus(struct screen *screen, const struct model *model, const struct set *subjects)
{
	bool any = false, estimated = false;

	foreach(const struct cpu *, cpu, &model->cpus)
		any |= cpu->counters.count > 0;
	if (!any)
		return;

	screen_add(screen, INK_PLAIN, "\n");
	add_core_type_headings(screen);
	foreach(const struct subject *, subject, subjects)
		if (subject->type == &core_type_subjects)
			estimated |= add_core_type(screen, subject);
	if (estimated)
		screen_add(screen, INK_PLAIN,
			   "  ~ is an estimate: the counter ran for part of the time.\n");
}

void tables_write(struct screen *screen, const struct model *model,
		  const struct selection *selection, const char *span)
{
	struct subjects subjects = { 0 };

	subjects_list(&subjects, model);
	tables_write_title(screen, model, span);
	add_clocks(screen, model, &subjects.list, selection);
	foreach(const struct subject *, subject, &subjects.list)
		if (subject->type == &gpu_subjects)
			add_gpu(screen, subject);
	add_cpus(screen, model, &subjects.list);
	users_write_cgroups(screen, &subjects, USERS_SHOWN);
	users_write_programs(screen, &subjects, USERS_SHOWN);
	energy_write(screen, &subjects, USERS_SHOWN);
	causes_write_context(screen, &subjects.list);
	warnings_write(screen, model);
	subjects_free(&subjects);
}
