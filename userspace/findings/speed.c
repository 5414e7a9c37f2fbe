// SPDX-License-Identifier: GPL-2.0-only
/* Findings about hardware that did less than its clock's rate promised. */
#include "figures/gpu.h"
#include "findings/rows.h"

#define THROTTLED_SHARE 0.01
/* The kernel hears how much is lost, but socstat keeps only for how long. */
#define THROTTLED_WEIGHT 0.3
#define SLOW_RATIO 0.9
#define SLOW_ACTIVE_SHARE 0.05
#define STALLED_SHARE 0.25
/* A GPU that hardly works may stall without harm, and its load is not always known. */
#define STALLED_CYCLES_PER_SECOND 50e6

static void find_throttling(struct search *search)
{
	const double share = figure_value(search->subject, "throttled");

	if (!(share >= THROTTLED_SHARE))
		return;
	search_name_clock(search);
	text_printf(&search->text, " throttled by the hardware for %s of the time.",
		    format_share(share).text);
	search_found(search, THROTTLED_WEIGHT * share * or_else(search_busy(search), 1),
		     "No setting of Linux lifts this. Look at the cooling and the power supply.");
}

static void find_slowness(struct search *search)
{
	const struct subject *subject = search->subject;
	const double part = figure_value(subject, "delivered / requested");
	const double active = figure_value(subject, "active");

	if (!(part < SLOW_RATIO && active >= SLOW_ACTIVE_SHARE))
		return;
	search_name_clock(search);
	text_printf(
		&search->text,
		" slower than requested: %s while busy, which is %s of the %s that cpufreq set.",
		format_value(figure_value(subject, "delivered"), UNIT_HERTZ).text,
		format_share(part).text,
		format_value(figure_value(subject, "requested"), UNIT_HERTZ).text);
	search_found(
		search, (1 - part) * active,
		"Firmware or hardware sets the real rate. Look at the power supply, the cooling and the firmware's limits.");
}

static double gpu_per_second(const struct subject *gpu, const char *counter)
{
	return figure_get(gpu, "COUNTER", &(struct gpu_counter){ .name = counter }).value;
}

static void find_memory_stalls(struct search *search)
{
	const struct subject *gpu = search->subject;
	const double reads = figure_value(gpu, "read stalls");
	const double writes = figure_value(gpu, "write stalls");
	const bool writing = writes > or_else(reads, 0);
	const double stalls = writing ? writes : reads;
	const double bytes =
		gpu_per_second(gpu, writing ? "external_write_bytes" : "external_read_bytes");

	if (!(stalls >= STALLED_SHARE &&
	      gpu_per_second(gpu, "active_cycles") >= STALLED_CYCLES_PER_SECOND))
		return;
	text_printf(&search->text,
		    "%s was short of memory bandwidth: its %s stalled in %s of its active cycles",
		    gpu->name, writing ? "writes" : "reads", format_share(stalls).text);
	if (!isnan(bytes))
		text_printf(&search->text, ", at %s",
			    format_value(bytes, UNIT_BYTES_PER_SECOND).text);
	text_add(&search->text, ".");
	search_found(
		search, stalls * or_else(gpu_work(gpu), 0.5),
		"Look at the rate of the memory bus, and at the size of textures and frame buffers.");
}

const struct finding_row speed_findings[] = {
	{ "throttled", &clock_subjects, find_throttling },
	{ "slower_than_requested", &clock_subjects, find_slowness },
	{ "memory_bound", &gpu_subjects, find_memory_stalls },
	{ 0 },
};
