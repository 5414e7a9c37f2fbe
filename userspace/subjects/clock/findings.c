// SPDX-License-Identifier: GPL-2.0-only
/* The findings about a clock. */
#include "findings/findings.h"
#include "subjects/cgroup.h"
#include "subjects/cpu/cpu.h"
#include "subjects/gpu/gpu.h"
#include "subjects/thermal.h"

#define CAPPED_SHARE 0.01
#define AT_FLOOR_SHARE 0.05
#define MOSTLY_IDLE 0.1
/* A raised floor wastes only a part of the power that it adds. */
#define FLOOR_WEIGHT 0.04
#define THROTTLED_SHARE 0.01
/* The kernel hears how much is lost, but socstat keeps only for how long. */
#define THROTTLED_WEIGHT 0.3
#define SLOW_RATIO 0.9
#define SLOW_ACTIVE_SHARE 0.05
#define AT_TOP_SHARE 0.25
#define RUNNING_SHARE 0.2
/* Running fast is no fault in itself, so it ranks with the findings about energy. */
#define AT_TOP_WEIGHT 0.06

/* As in "CPUs 4-7 were", or "devfreq/gpu was". */
static void name_clock(struct search *search)
{
	const struct clock *clock = search->subject->object;

	if (!clock->cpus)
		text_printf(&search->text, "%s was", search->subject->name);
	else if (strpbrk(clock->cpus, ",-"))
		text_printf(&search->text, "CPUs %s were", clock->cpus);
	else
		text_printf(&search->text, "CPU %s was", clock->cpus);
}

static double gpu_load(const struct search *search)
{
	const struct subject *clock = search->subject;

	for_each_subject(gpu, &search->findings->subjects, &gpu_subjects)
		if (gpu_clock(gpu->model, gpu->object) == clock->object)
			return gpu_work(gpu);
	return NAN;
}

/* The share of the time for which the clock had work, by the best sign that there is. */
static double busy_share(const struct search *search)
{
	const struct clock *clock = search->subject->object;
	const double active = figure_value(search->subject, &clock_figures.active);

	if (!isnan(active))
		return active;
	return clock->cpus ? policy_load(search->subject->model, clock).busiest : gpu_load(search);
}

static void add_heat(struct search *search)
{
	const struct heat heat = heat_behind_cap(search->subject->model, search->subject->object);

	if (!heat.zone)
		return;
	text_printf(&search->text,
		    heat.trip.known ? " %s %s at %s" : " The hottest zone, %s, %s at %s",
		    heat.zone->name,
		    search->subject->model->window_start_ns.known ? "ended the window" : "is",
		    format_value(as_celsius(heat.zone->temperature), UNIT_CELSIUS).text);
	if (heat.trip.known)
		text_printf(&search->text, "; its trip is %s",
			    format_value(as_celsius(heat.trip), UNIT_CELSIUS).text);
	text_add(&search->text, ".");
}

/* @hertz is the owner's mean limit. If the clock never had that very limit, it had several. */
static void add_limit(struct search *search, double hertz)
{
	const struct clock *clock = search->subject->object;
	bool exact = false;

	if (isnan(hertz))
		return;
	foreach(const struct limit *, limit, &clock->limits)
		exact |= fabs((double)limit->rate - hertz) < hertz * 1e-4;
	text_printf(&search->text, ", at %s%s", format_value(hertz, UNIT_HERTZ).text,
		    exact ? "" : " on average");
}

/* Says so if the cap cost little. Returns the share of it in which more speed was wanted. */
static double add_demand(struct search *search)
{
	const struct subject *subject = search->subject;
	const double at_limit = ratio(figure_value(subject, &clock_figures.at_limit),
				      figure_value(subject, &clock_figures.capped));
	const double off =
		or_else(figure_value(subject, &clock_figures.offline),
			or_else(figure_value(subject, &clock_figures.runtime_suspended), 0));
	const double busy = or_else(busy_share(search), 1 - off);

	if (busy < MOSTLY_IDLE)
		text_printf(&search->text,
			    " That cost little: there was work for only %s of the time.",
			    format_share(busy).text);
	else if (at_limit < MOSTLY_IDLE)
		text_printf(
			&search->text,
			" That cost little: the rate reached the limit in only %s of the capped time.",
			format_share(at_limit).text);
	return busy * or_else(at_limit, 1);
}

static void advise(struct search *search, double cost, const char *end)
{
	const struct clock *clock = search->subject->object;
	const char *owner = search->owner;

	if (!strcmp(owner, "thermal"))
		search_found(
			search, cost,
			"Look at the cooling, the load and the trip points in /sys/class/thermal.");
	else if (!strcmp(owner, "user"))
		search_found(
			search, cost,
			"Look for a script or daemon that writes /sys/%s/%s/%s%s_freq. Unless one did, it is the driver's default.",
			clock->cpus ? "devices/system/cpu/cpufreq" : "class/devfreq", clock->name,
			clock->cpus ? "scaling_" : "", end);
	else if (!strcmp(owner, "unknown"))
		search_found(
			search, cost,
			"Load socstat before the board's drivers, so that it sees who asks. A driver that disables rates, or has a floor of its own, has no name.");
	else
		search_found(search, cost, "Look at the settings and the source of %s.", owner);
}

static void add_owner(struct search *search, const char *owner)
{
	search->owner = owner;
	text_printf(&search->text, " by %s", strcmp(owner, "unknown") ? owner : "an unknown owner");
}

static void add_cap(struct search *search, const char *owner, double share, double hertz)
{
	const struct clock *clock = search->subject->object;
	const double lost = 1 - ratio(hertz, as_double(clock->top_rate));

	if (!(share >= CAPPED_SHARE))
		return;
	name_clock(search);
	text_printf(&search->text, " capped for %s of the time", format_share(share).text);
	add_owner(search, owner);
	add_limit(search, hertz);
	text_add(&search->text, ".");
	if (!strcmp(owner, "thermal"))
		add_heat(search);
	advise(search, share * or_else(lost, 0.5) * add_demand(search), "max");
}

static void find_caps(struct search *search)
{
	const struct clock *clock = search->subject->object;

	/* An old snapshot or a trace has no owners. */
	if (!clock->times_capped.known)
		add_cap(search, "unknown", figure_value(search->subject, &clock_figures.capped),
			NAN);
	foreach(const struct owner *, owner, &clock->owners)
		add_cap(search, owner->name, clock_share(clock, owner->capped_by_ns),
			per_second(owner->limit_cycles, owner->capped_by_ns));
}

static void add_floor(struct search *search, const char *owner, double share)
{
	const struct clock *clock = search->subject->object;
	const double at_floor = figure_value(search->subject, &clock_figures.at_floor);
	const char *holder = owner_now(clock->floor_owner);

	if (!(at_floor >= AT_FLOOR_SHARE && share >= CAPPED_SHARE))
		return;
	name_clock(search);
	text_printf(&search->text, " held above the lowest rate for %s of the time",
		    format_share(share).text);
	add_owner(search, owner);
	text_printf(&search->text, ". The rate was at a raised floor for %s of the time.",
		    format_share(at_floor).text);
	if (holder && !strcmp(holder, owner))
		text_printf(&search->text, " The floor is %s now.",
			    format_value(as_double(clock->floor), UNIT_HERTZ).text);
	advise(search,
	       FLOOR_WEIGHT * at_floor *
		       ratio(share, figure_value(search->subject, &clock_figures.floored)),
	       "min");
}

static void find_floors(struct search *search)
{
	const struct clock *clock = search->subject->object;

	if (isnan(figure_value(search->subject, &clock_figures.at_floor)) &&
	    figure_value(search->subject, &clock_figures.floored) >= AT_FLOOR_SHARE)
		search_missed(search, "Whether %s ran at its raised floor: its rate was not known.",
			      search->subject->name);
	if (!clock->times_capped.known)
		add_floor(search, "unknown", figure_value(search->subject, &clock_figures.floored));
	foreach(const struct owner *, owner, &clock->owners)
		add_floor(search, owner->name, clock_share(clock, owner->floored_by_ns));
}

static void find_throttling(struct search *search)
{
	const double share = figure_value(search->subject, &clock_figures.throttled);

	if (!(share >= THROTTLED_SHARE))
		return;
	name_clock(search);
	text_printf(&search->text, " throttled by the hardware for %s of the time.",
		    format_share(share).text);
	search_found(search, THROTTLED_WEIGHT * share * or_else(busy_share(search), 1),
		     "No setting of Linux lifts this. Look at the cooling and the power supply.");
}

static void find_slowness(struct search *search)
{
	const struct subject *subject = search->subject;
	const double part = figure_value(subject, &clock_figures.delivered_per_requested);
	const double active = figure_value(subject, &clock_figures.active);

	if (!(part < SLOW_RATIO && active >= SLOW_ACTIVE_SHARE))
		return;
	name_clock(search);
	text_printf(
		&search->text,
		" slower than requested: %s while busy, which is %s of the %s that cpufreq set.",
		format_value(figure_value(subject, &clock_figures.delivered), UNIT_HERTZ).text,
		format_share(part).text,
		format_value(figure_value(subject, &clock_figures.requested), UNIT_HERTZ).text);
	search_found(
		search, (1 - part) * active,
		"Firmware or hardware sets the real rate. Look at the power supply, the cooling and the firmware's limits.");
}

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
	foreach(const struct cgroup *, cgroup, objects_of(cgroup, model)) {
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
	name_clock(search);
	text_printf(
		&search->text,
		" at the top rate, %s, for %s of the time. %s ran the most at that rate: %s, which is %s of the work there.",
		format_value(as_double(policy->top_rate), UNIT_HERTZ).text,
		format_share(at_top).text, user->path,
		format_value(most_ns / 1e9, UNIT_SECONDS).text,
		format_share(most_ns / all_ns).text);
	/* The root cgroup has no such files, and a row such as "other" is no cgroup. */
	search_found(
		search, AT_TOP_WEIGHT * at_top, "If it needn't be so fast, %s.",
		user->path[0] == '/' && user->path[1] ?
			"look at that cgroup's cpu.max, or under schedutil its cpu.uclamp.max" :
			"find the busy tasks with top, and look at the policy's governor");
}

/* clang-format off */
const struct finding_row clock_findings[] = {
	{ &clock_subjects, "capped", .find = find_caps },
	{ &clock_subjects, "floored", .find = find_floors },
	{ &clock_subjects, "throttled", .find = find_throttling },
	{ &clock_subjects, "slower_than_requested", .find = find_slowness },
	{ &clock_subjects, "kept_at_top", .find = find_top_user },
	{ &clock_subjects, .figure = &clock_figures.capped,
	  .unseen = "Caps and floors: they need the module, and cpufreq or devfreq." },
	{ &clock_subjects, .figure = &clock_figures.delivered,
	  .unseen = "The CPUs' real rate: it needs a cpufreq policy, and its CPUs' cycles.",
	  .source = "cpu-idle", .command = SWITCH_ON("activity") },
	{ &clock_subjects, .figure = &clock_figures.throttled,
	  .unseen = "Throttling by hardware or firmware: no driver has reported any." },
	{ 0 },
};
/* clang-format on */
