// SPDX-License-Identifier: GPL-2.0-only
/* Findings about who was running. */
#include "figures/cgroup.h"
#include "figures/clock.h"
#include "figures/gpu.h"
#include "findings/rows.h"

#define AT_TOP_SHARE 0.25
#define RUNNING_SHARE 0.2
/* Running fast is no fault in itself, so it ranks with the findings about energy. */
#define AT_TOP_WEIGHT 0.06
#define GPU_BOUND_SHARE 0.9
#define GPU_BOUND_WEIGHT 0.08

/* A bin is listed by its centre. */
static bool is_top(const struct clock *policy, uint64_t rate)
{
	return rate + policy->bin_width.value / 2 >= policy->top_rate.value;
}

static double time_at_top(const struct clock *policy, const struct cgroup *cgroup)
{
	double ns = 0;

	foreach(const struct cgroup_rate *, rate, &cgroup->rates)
		if (!strcmp(rate->clock, policy->name) && is_top(policy, rate->rate))
			ns += as_double(rate->residency_ns);
	return ns;
}

static void find_top_user(struct search *search)
{
	const struct model *model = search->subject->model;
	const struct clock *policy = search->subject->object;
	double at_top = 0, all_ns = 0, most_ns = 0;
	const struct cgroup *user = NULL;

	if (!policy->cpus || !policy->top_rate.known)
		return;
	foreach(const struct rate *, rate, &policy->rates)
		at_top += is_top(policy, rate->rate) ? clock_share(policy, rate->residency_ns) : 0;
	if (!(at_top >= AT_TOP_SHARE))
		return;
	foreach(const struct cgroup *, cgroup, &model->cgroups) {
		const double ns = time_at_top(policy, cgroup);

		all_ns += ns;
		if (ns > most_ns) {
			most_ns = ns;
			user = cgroup;
		}
	}
	/* If little ran, the governor or a floor kept it there, and no user did. */
	if (!user || !(ratio(all_ns, as_double(model->cgroups_observed_ns)) >= RUNNING_SHARE))
		return;
	search_name_clock(search);
	text_printf(
		&search->text,
		" at the top rate, %s, for %s of the time. %s ran the most at that rate: %s, which is %s of the work there.",
		format_value(as_double(policy->top_rate), UNIT_HERTZ).text,
		format_share(at_top).text, user->path,
		format_value(most_ns / 1e9, UNIT_SECONDS).text,
		format_share(most_ns / all_ns).text);
	search_found(search, AT_TOP_WEIGHT * at_top,
		     "If it needn't be so fast, look at that cgroup's cpu.uclamp.max and cpu.max.");
}

static void find_gpu_bound(struct search *search)
{
	const struct gpu *gpu = search->subject->object;
	const double work = gpu_work(search->subject);
	const struct gpu_client *user = NULL;

	if (!(work >= GPU_BOUND_SHARE))
		return;
	text_printf(&search->text, "%s had work for %s%s of the time.", search->subject->name,
		    gpu_is_queued(gpu) ? "up to " : "", format_share(work).text);
	foreach(const struct gpu_client *, client, &gpu->clients)
		if (client->busy_ns.value > (user ? user->busy_ns.value : 0))
			user = client;
	if (user)
		text_printf(&search->text,
			    " %s, in %s, had the most: %s of the time, waiting included.",
			    user->process, user->cgroup,
			    format_share(gpu_busy_share(gpu, user->busy_ns)).text);
	search_found(
		search, GPU_BOUND_WEIGHT * work,
		"The GPU may be what limits that work. Look at its rate, and at the program's resolution and frame rate.");
}

const struct finding_row user_findings[] = {
	{ "kept_at_top", &clock_subjects, find_top_user },
	{ "gpu_bound", &gpu_subjects, find_gpu_bound },
	{ 0 },
};
