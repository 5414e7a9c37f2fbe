// SPDX-License-Identifier: GPL-2.0-only
#include "output/tables.h"

#include <inttypes.h>
#include <stdio.h>

#include "figures/figures.h"

#define BAR "########################################"
#define BAR_WIDTH ((int)sizeof(BAR) - 1)

static struct spelling spell_ns(struct number ns)
{
	return spell(figure_of(ns) / 1e9, UNIT_SECONDS);
}

static void add_title(struct screen *screen, const struct model *model,
		      const char *span)
{
	const struct number asleep = model->values[MODEL_SUSPENDED_NS];
	char board[256];

	if (model->board)
		screen_add(screen, INK_BOLD, "%s: ",
			   model_unescape(board, sizeof(board), model->board));
	screen_add(screen, INK_PLAIN, "%s %s",
		   spell_ns(model_elapsed_ns(model)).text, span);
	if (asleep.value)
		screen_add(screen, INK_PLAIN, ", %s of it suspended",
			   spell_ns(asleep).text);
	screen_add(screen, INK_PLAIN, "\n");
}

static void add_bar(struct screen *screen, enum ink ink, const char *name,
		    double share, const char *detail)
{
	int length = share > 0 ? BAR_WIDTH : 0;

	if (share > 0 && share < 1)
		length = (int)(share * BAR_WIDTH + 0.5);
	screen_add(screen, INK_PLAIN, "%17s |", name);
	screen_add(screen, ink, "%-*.*s", BAR_WIDTH, length, BAR);
	screen_add(screen, INK_PLAIN, "| %6s%*s\n",
		   spell(share, UNIT_SHARE).text, *detail ? 13 : 0, detail);
}

static void add_time_bar(struct screen *screen, enum ink ink,
			 const struct clock *clock, const char *name,
			 struct number ns)
{
	if (ns.value)
		add_bar(screen, ink, name, clock_share(clock, ns),
			spell_ns(ns).text);
}

static void add_rate(struct screen *screen, const struct clock *clock,
		     const struct rate *rate)
{
	const struct number ns = rate->values[RATE_NS];
	const double active =
		clock_observed_share(clock, rate->values[RATE_ACTIVE_NS]);
	struct spelling detail = spell_ns(ns);

	if (!isnan(active))
		snprintf(detail.text, sizeof(detail.text), "%.0f%% active",
			 100 * active);
	if (ns.value)
		add_bar(screen, INK_CYAN, spell_rate(clock, rate->rate).text,
			clock_share(clock, ns), detail.text);
}

static void add_limits(struct screen *screen, const struct clock *clock)
{
	const struct number *values = clock->values;
	const enum unit unit = clock_unit(clock);

	if (values[CLOCK_CAPPED_NS].value || values[CLOCK_FLOORED_NS].value)
		screen_add(screen, INK_PLAIN,
			   "%17s  %s to %s; the top rate is %s\n",
			   "allowed now",
			   spell(figure_of(values[CLOCK_FLOOR]), unit).text,
			   spell(figure_of(values[CLOCK_LIMIT]), unit).text,
			   spell(figure_of(values[CLOCK_TOP_RATE]), unit).text);
}

static void add_delivered(struct screen *screen, const struct model *model,
			  const struct clock *clock)
{
	const struct cpu_figure delivered = clock_delivered(model, clock);
	const double requested = clock_mean(clock, RATE_BUSY_NS);

	if (!isnan(delivered.value))
		screen_add(screen, INK_PLAIN,
			   "%17s  %s%s, %s of the %s requested\n", "delivered",
			   delivered.estimated ? "~" : "",
			   spell(delivered.value, UNIT_HERTZ).text,
			   spell(figure_ratio(delivered.value, requested),
				 UNIT_SHARE)
				   .text,
			   spell(requested, UNIT_HERTZ).text);
}

/* Why the clock ran at those rates. */
static void add_reasons(struct screen *screen, const struct model *model,
			const struct clock *clock)
{
	const struct number *values = clock->values;

	if (values[CLOCK_OBSERVED_NS].value)
		add_bar(screen, INK_GREEN, "active",
			clock_observed_share(clock, values[CLOCK_ACTIVE_NS]),
			spell_ns(values[CLOCK_ACTIVE_NS]).text);
	for (size_t i = 0; i < CLOCK_CONDITIONS; i++)
		add_time_bar(screen, INK_YELLOW, clock,
			     clock_conditions[i].name,
			     values[clock_conditions[i].ns]);
	add_limits(screen, clock);
	add_delivered(screen, model, clock);
}

static void add_heading(struct screen *screen, const struct clock *clock)
{
	const struct number *values = clock->values;
	const struct number changes = values[CLOCK_TRANSITIONS];

	screen_add(screen, INK_BOLD, "%s/%s", clock->source, clock->name);
	if (clock->cpus)
		screen_add(screen, INK_PLAIN, " (CPU %s)", clock->cpus);
	if (clock->label)
		screen_add(screen, INK_PLAIN, " (%s)", clock->label);
	if (!clock->in_hz)
		screen_add(screen, INK_PLAIN, " (no unit)");
	screen_tab(screen, 30);
	screen_add(
		screen, INK_PLAIN, "mean %-10s  now %-10s",
		spell(clock_mean(clock, RATE_NS), clock_unit(clock)).text,
		spell(figure_of(values[CLOCK_RATE]), clock_unit(clock)).text);
	if (changes.known)
		screen_add(screen, INK_PLAIN, " %10" PRIu64 " change%s",
			   changes.value, changes.value == 1 ? "" : "s");
	screen_add(screen, INK_PLAIN, "\n");
}

static void add_clock(struct screen *screen, const struct model *model,
		      const struct clock *clock,
		      const struct selection *selection)
{
	add_heading(screen, clock);
	if (selection_has_rates(selection, clock)) {
		foreach(const struct rate *, rate, &clock->rates)
			add_rate(screen, clock, rate);
		add_time_bar(screen, INK_YELLOW, clock, "other rates",
			     clock->values[CLOCK_OTHER_NS]);
		add_time_bar(screen, INK_YELLOW, clock, "unknown",
			     clock->values[CLOCK_UNKNOWN_NS]);
	}
	add_reasons(screen, model, clock);
}

static bool is_governed(const struct clock *clock)
{
	return !strcmp(clock->source, "cpufreq") ||
	       !strcmp(clock->source, "devfreq");
}

/* Bare clocks can be hundreds, so they scroll away first. */
static void add_clocks(struct screen *screen, const struct model *model,
		       const struct selection *selection)
{
	screen_add(screen, INK_PLAIN, "\n");
	if (!model->clocks.count)
		screen_add(
			screen, INK_PLAIN,
			"No clock has been seen yet; 'socstat doctor' says why.\n");
	foreach(const struct clock *, clock, &model->clocks)
		if (!is_governed(clock))
			add_clock(screen, model, clock, selection);
	foreach(const struct clock *, clock, &model->clocks)
		if (is_governed(clock))
			add_clock(screen, model, clock, selection);
}

static void add_traffic(struct screen *screen, const char *name,
			double bytes_per_second, double stalls)
{
	screen_add(screen, INK_PLAIN,
		   "%17s  %-10s  stalled %s of active cycles\n", name,
		   spell(bytes_per_second, UNIT_BYTES_PER_SECOND).text,
		   spell(stalls, UNIT_SHARE).text);
}

static void add_gpu(struct screen *screen, const struct model *model,
		    const struct gpu *gpu)
{
	const struct gpu_figures figures = gpu_figures(model, gpu);
	const struct number *values = gpu->values;

	screen_add(screen, INK_PLAIN, "\n");
	screen_add(screen, INK_BOLD, "gpu/%s", gpu->name);
	if (gpu->product)
		screen_add(screen, INK_PLAIN, " (%s)", gpu->product);
	screen_tab(screen, 30);
	if (!values[GPU_SAMPLED_NS].value) {
		screen_add(
			screen, INK_YELLOW, "%s\n",
			model->withheld ?
				"counters withheld" :
				"no counter dumps; --gpu.sample asks for them");
		return;
	}
	screen_add(screen, INK_PLAIN, "sampled %s of the time\n",
		   spell(figures.sampled, UNIT_SHARE).text);
	add_bar(screen, INK_GREEN, "load", figures.load, "");
	add_traffic(screen, "memory reads", figures.read_bytes_per_second,
		    figures.read_stalls);
	add_traffic(screen, "memory writes", figures.write_bytes_per_second,
		    figures.write_stalls);
	if (values[GPU_ERRORS].value || values[GPU_SATURATED].value)
		screen_add(screen, INK_YELLOW,
			   "  Failed dumps: %" PRIu64
			   ". Values stuck at their maximum: %" PRIu64 ".\n",
			   values[GPU_ERRORS].value,
			   values[GPU_SATURATED].value);
}

/* Says whether it was an estimate. */
static bool add_cpu_figure(struct screen *screen, int width,
			   struct cpu_figure figure, enum unit unit)
{
	const struct spelling value = spell(figure.value, unit);
	const bool marked = figure.estimated && !isnan(figure.value);

	screen_add(screen, INK_PLAIN, " %*s%s", width - (int)strlen(value.text),
		   marked ? "~" : "", value.text);
	return marked;
}

static void add_cpus(struct screen *screen, const struct model *model)
{
	bool any = false, estimated = false;

	foreach(const struct cpu *, cpu, &model->cpus)
		any |= cpu->counters.count > 0;
	if (!any)
		return;

	screen_add(screen, INK_PLAIN, "\n");
	screen_add(screen, INK_BOLD, "%-18s %10s %13s %7s %13s %14s\n",
		   "core type", "cycles", "instructions", "IPC", "cache misses",
		   "branch misses");
	foreach(const struct cpu *, cpu, &model->cpus) {
		static const int widths[CPU_RATIOS] = { 7, 13, 14 };

		if (!cpu_leads_type(model, cpu))
			continue;
		screen_add(screen, INK_PLAIN, "%s", cpu_type(cpu));
		screen_tab(screen, 18);
		estimated |= add_cpu_figure(
			screen, 10, cpu_per_second(model, cpu, "cycles"),
			UNIT_PER_SECOND);
		estimated |= add_cpu_figure(
			screen, 13, cpu_per_second(model, cpu, "instructions"),
			UNIT_PER_SECOND);
		for (int i = 0; i < CPU_RATIOS; i++)
			estimated |= add_cpu_figure(screen, widths[i],
						    cpu_ratio(model, cpu, i),
						    cpu_ratio_kinds[i].unit);
		screen_add(screen, INK_PLAIN, "\n");
	}
	if (estimated)
		screen_add(
			screen, INK_PLAIN,
			"  ~ is an estimate: the counter ran for part of the time.\n");
}

static void add_warnings(struct screen *screen, const struct model *model)
{
	foreach(const struct status *, status, &model->statuses)
		if (!strcmp(status->state, "failed"))
			screen_add(screen, INK_RED, "%s failed: %s\n",
				   status->source, status->why);
	foreach(const struct counter *, dropped, &model->dropped)
		if (dropped->values[COUNTER_COUNT].value)
			screen_add(screen, INK_YELLOW,
				   "%s dropped %" PRIu64
				   " events; 'socstat doctor' has the fix.\n",
				   dropped->name,
				   dropped->values[COUNTER_COUNT].value);
	if (model->withheld)
		screen_add(
			screen, INK_YELLOW,
			"GPU and CPU counters are for root, and the module's gid group.\n");
}

void tables_write(struct screen *screen, const struct model *model,
		  const struct selection *selection, const char *span)
{
	add_title(screen, model, span);
	add_clocks(screen, model, selection);
	foreach(const struct gpu *, gpu, &model->gpus)
		add_gpu(screen, model, gpu);
	add_cpus(screen, model);
	add_warnings(screen, model);
}
