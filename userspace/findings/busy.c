// SPDX-License-Identifier: GPL-2.0-only
/* Whether a clock had work, from the best sign that the board gives. */
#include "figures/gpu.h"
#include "figures/load.h"
#include "findings/rows.h"

static double gpu_load(const struct search *search)
{
	const struct subject *clock = search->subject;

	foreach(const struct subject *, gpu, &search->findings->subjects.list)
		if (gpu->type == &gpu_subjects &&
		    gpu_clock(gpu->model, gpu->object) == clock->object)
			return gpu_work(gpu);
	return NAN;
}

double search_busy(const struct search *search)
{
	const struct clock *clock = search->subject->object;
	const double active = figure_value(search->subject, "active");

	if (!isnan(active))
		return active;
	return clock->cpus ? policy_load(search->subject->model, clock).busiest : gpu_load(search);
}
