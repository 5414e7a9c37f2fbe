// SPDX-License-Identifier: GPL-2.0-only
/* GPUs in the tables and in top. */
#include <inttypes.h>

#include "subjects/gpu/gpu.h"

static void add_traffic(struct screen *screen, const struct subject *subject, const char *title,
			const char *bytes, const struct figure *stalls)
{
	const struct gpu_counter counter = { .name = bytes };

	screen_add(screen, INK_PLAIN, "%17s  %-10s  stalled %s of active cycles\n", title,
		   format_figure(subject, &gpu_figures.counter, &counter).text,
		   format_figure(subject, stalls, NULL).text);
}

static void add_busy(struct screen *screen, const struct subject *subject)
{
	const struct gpu *gpu = subject->object;

	if (gpu->busy_observed_ns.value)
		tables_add_bar(screen, INK_GREEN, gpu_is_queued(gpu) ? "busy, at most" : "busy",
			       figure_value(subject, &gpu_figures.busy),
			       format_ns(gpu->busy_ns).text);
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
	screen_tab(screen, TABLE_VALUE_COLUMN);
	if (!gpu->sampled_ns.value) {
		screen_add(screen, INK_YELLOW, "%s\n", why_no_dumps(subject));
		add_busy(screen, subject);
		return;
	}
	screen_add(screen, INK_PLAIN, "sampled %s of the time\n",
		   format_figure(subject, &gpu_figures.sampled, NULL).text);
	add_busy(screen, subject);
	tables_add_bar(screen, INK_GREEN, "load",
		       figure_get(subject, &gpu_figures.load, NULL).value, "");
	add_traffic(screen, subject, "memory reads", "external_read_bytes",
		    &gpu_figures.read_stalls);
	add_traffic(screen, subject, "memory writes", "external_write_bytes",
		    &gpu_figures.write_stalls);
	if (gpu->errors.value || gpu->saturated.value)
		screen_add(screen, INK_YELLOW,
			   "  Failed dumps: %" PRIu64 ". Values stuck at their maximum: %" PRIu64
			   ".\n",
			   gpu->errors.value, gpu->saturated.value);
}

static void add_gpus(struct view *view)
{
	for_each_subject(subject, &view->subjects, &gpu_subjects)
		add_gpu(view->screen, subject);
}

static void warn(struct screen *screen, const struct subject *subject)
{
	const struct gpu *gpu = subject->object;

	if (gpu->errors.value || gpu->saturated.value)
		screen_add(screen, INK_PLAIN,
			   "%s had %" PRIu64 " failed dumps, and %" PRIu64
			   " values stuck at their maximum.\n",
			   gpu->name, gpu->errors.value, gpu->saturated.value);
}

static void add_top_rows(struct view *view)
{
	for_each_subject(subject, &view->subjects, &gpu_subjects) {
		const struct clock *clock = gpu_clock(view->model, subject->object);
		const double busy = figure_value(subject, &gpu_figures.busy);

		/* A dump may be a little older than the rate, which shows in a short interval. */
		top_add_load(view->screen, subject->name,
			     clock && clock->transitions.value && !isnan(busy) ? busy :
										 gpu_work(subject));
		clock_end_top_row(view, clock);
	}
}

const struct drawing gpu_drawing = { .table = add_gpus, .warn = warn, .top = add_top_rows };
