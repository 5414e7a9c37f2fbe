// SPDX-License-Identifier: GPL-2.0-only
#include "cmd/window.h"

#include <ctype.h>

#include "cmd/commands.h"
#include "model/interval.h"
#include "sampler/sampler.h"
#include "socstat/cpu_events.h"
#include "subjects/cpu/cpu.h"

/* A tick more, in case the module measures it in ticks. */
#define REFRESH_NS ((SOCSTAT_PMU_REFRESH_MS + 10) * UINT64_C(1000000))

void window_parse(struct window *window, int argc, char **argv, int first)
{
	if (first == argc)
		return;
	if (!strcmp(argv[first - 1], "--"))
		window->command = argv + first;
	else if (isalpha((unsigned char)argv[first][0]) || first + 1 < argc)
		die_of_usage(
			"unexpected '%s'; give options first, and then an INTERVAL or -- COMMAND",
			argv[isalpha((unsigned char)argv[first][0]) ? first : first + 1]);
	else
		window->interval_ns = flags_duration_ns("INTERVAL", argv[first]);
}

/* Whether the CPU counters stop short of the end of @interval. */
static bool cpus_lag(const struct model *interval)
{
	const double window_ns = (double)cpu_window_ns(interval, NULL);
	bool counting = false;

	foreach(const struct cpu *, cpu, objects_of(cpu, interval))
		counting |= cpu->counters.count > 0;
	/* Perf's clock drifts from the others, and is read a moment apart. */
	return counting && (window_ns == 0 || window_ns * 1.001 + 1e6 < awake_ns(interval));
}

/*
 * After a short command, or just after a scrape, the module gives CPU counters
 * that it read earlier. Only they are read again, so that the rest stays exact.
 */
static void catch_up(struct window *window, const struct model *before, struct model *after)
{
	struct model later = { 0 };
	struct error error;

	sleep_ns(REFRESH_NS);
	if (input_read(&window->input, &later, &error) && !strcmp(later.session, after->session)) {
		foreach(struct cpu *, cpu, objects_of(cpu, after)) {
			const struct cpu *fresh = object_find(&cpu_kind, &later, cpu);

			if (fresh)
				cpu->counters = fresh->counters;
		}
		model_free(&window->model);
		interval_between(&window->model, before, after);
	}
	model_free(&later);
}

static struct gpu_sampler *start(struct window *window, struct model *before)
{
	struct gpu_sampler *sampler;
	struct error error;

	window->input.watching = true;
	window->input.runs_command = window->command;
	window->input.skips_sensors = true;
	input_open(&window->input, before);
	sampler = sampling_start(window->sampling, &window->input);
	if (sampler) {
		/* Starting took time, which is not the window's. */
		sleep_ns(REFRESH_NS);
		gpu_sampler_flush(sampler);
		model_free(before);
		if (!input_read(&window->input, before, &error))
			die("%s", error.text);
	}
	return sampler;
}

/* A server may make the last reading wait, since it refreshes its counters once a second. */
static void note_overrun(const struct window *window, uint64_t ran_ns)
{
	const uint64_t covered_ns = model_elapsed_ns(&window->model).value;

	if (window->command && window->input.backend == &remote_backend && !window->restart &&
	    covered_ns > ran_ns + ran_ns / 20 + REFRESH_NS)
		note("the server's readings are %s apart, though the command took %s; make it run longer",
		     format_ns(known(covered_ns)).text, format_ns(known(ran_ns)).text);
}

static bool watch(struct window *window, struct error *error)
{
	struct model before = { 0 }, after = { 0 };
	struct sensor_watch sensors;
	struct gpu_sampler *sampler;
	bool done, untroubled;
	uint64_t ran_ns;

	if (window->command && !window->is_prepared)
		child_prepare(&window->child);
	window->is_prepared = true;
	sampler = start(window, &before);
	sensor_watch_start(&sensors, &window->input, &before);
	ran_ns = monotonic_ns();
	if (window->command)
		window->status = child_run(&window->child, window->command);
	else
		sleep_ns(window->interval_ns);
	ran_ns = monotonic_ns() - ran_ns;

	gpu_sampler_flush(sampler);
	done = sensor_watch_finish(&sensors, &after, error);
	if (done) {
		window->restart = interval_between(&window->model, &before, &after);
		note_overrun(window, ran_ns);
		if (cpus_lag(&window->model))
			catch_up(window, &before, &after);
		peaks_move(&sensors.peaks, &window->model);
		model_settle(&window->model);
	}
	peaks_free(&sensors.peaks);
	untroubled = gpu_sampler_stop(sampler);
	window->sampled = done && sampling_check(window->sampling, untroubled, &window->model);
	model_free(&before);
	model_free(&after);
	return done;
}

bool window_measure(struct window *window, struct error *error)
{
	bool done = true;

	if (window->command || window->interval_ns) {
		done = watch(window, error);
		window->span = window->command ? "while the command ran" : "just now";
		if (window->restart)
			window->span = "since counting began again, during the run";
	} else {
		if (window->sampling != SAMPLING_OFF)
			note("--gpu.sample needs time to count in; give an INTERVAL");
		input_open(&window->input, &window->model);
		window->span = input_span(&window->input);
		window->sampled = true;
	}
	input_close(&window->input);
	return done;
}

bool window_repeat(struct window *window, size_t count, struct runs *runs, struct error *error)
{
	bool restart = false;

	do {
		if (!window_measure(window, error))
			return false;
		runs_add(runs, &window->model);
		restart |= window->restart;
		window->input.quiet = true;
	} while (runs->count < count && !window->status && window->sampled);
	window->restart = restart;
	if (runs->count > 1)
		window->span = "in all the runs together";
	if (runs->count < count)
		note("run %zu of %zu failed, so no more were made", runs->count, count);
	return true;
}
