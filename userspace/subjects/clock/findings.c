// SPDX-License-Identifier: GPL-2.0-only
/* The findings about a clock that ran too slowly or too fast, but for caps and floors. */
#include "subjects/clock/findings.h"

#include "subjects/cpu/cpu.h"
#include "subjects/engine.h"
#include "subjects/system.h"

#define THROTTLED_SHARE 0.01
/* The kernel hears how much is lost, but socstat keeps only for how long. */
#define THROTTLED_WEIGHT 0.3
#define SLOW_RATIO 0.9
#define SLOW_ACTIVE_SHARE 0.05
#define CPU_BOUND_LOAD 0.95
#define CPU_BOUND_WEIGHT 0.08
#define AT_TOP_SHARE 0.25
#define RUNNING_SHARE 0.2
/* A board that is half loaded may rightly do all of its work at the top rate. */
#define ACTIVE_AT_TOP_SHARE 0.7
/* Running fast is no fault in itself, so it ranks with the findings about energy. */
#define AT_TOP_WEIGHT 0.06
#define GOVERNED_SHARE 0.5
#define IDLE_WORK_MAX 0.3

static bool has_several_cpus(const struct clock *clock)
{
	return clock->cpus && strpbrk(clock->cpus, ",-");
}

void clock_add_title(struct text *text, const struct subject *subject)
{
	const struct clock *clock = subject->object;
	const struct gpu *gpu = clock_gpu(subject->model, clock);

	if (clock->cpus)
		text_printf(text, "CPU%s %s", has_several_cpus(clock) ? "s" : "", clock->cpus);
	else if (gpu)
		text_printf(text, "GPU %s", gpu->name);
	else
		text_add(text, subject->name);
}

void clock_start_sentence(struct search *search)
{
	clock_add_title(&search->text, search->subject);
	text_add(&search->text, has_several_cpus(search->subject->object) ? " were" : " was");
}

double clock_work(const struct search *search)
{
	const struct subject *subject = search->subject;
	const struct clock *clock = subject->object;
	const double active = figure_value(subject, &clock_figures.active);

	if (!isnan(active))
		return active;
	if (clock->cpus)
		return policy_load(subject->model, clock).busiest;
	for_each_subject(gpu, &search->findings->subjects, &gpu_subjects)
		if (gpu_clock(gpu->model, gpu->object) == clock)
			return gpu_work(gpu);
	return or_else(engine_busy_share(subject->model, clock->name),
		       figure_value(subject, &clock_figures.load) * (1 - clock_share_off(subject)));
}

double clock_load(const struct subject *subject)
{
	const struct clock *clock = subject->object;
	const double load = figure_value(subject, &clock_figures.load);

	return isnan(load) && clock->cpus ? policy_load(subject->model, clock).mean : load;
}

double clock_share_off(const struct subject *subject)
{
	return or_else(figure_value(subject, &clock_figures.offline),
		       or_else(figure_value(subject, &clock_figures.runtime_suspended), 0));
}

static void find_throttling(struct search *search)
{
	const struct clock *clock = search->subject->object;
	const double share = figure_value(search->subject, &clock_figures.throttled);

	if (!(share >= THROTTLED_SHARE))
		return;
	clock_start_sentence(search);
	text_add(&search->text, " throttled by the hardware");
	if (!search->step)
		text_printf(&search->text, " for %s of the time", format_share(share).text);
	text_add(&search->text, ".");
	search->spell.ns = as_double(clock->throttled_ns);
	if (search->step || share >= EXPLAINING_SHARE)
		search_explains(search, clock->source, clock->name);
	search_found(search, THROTTLED_WEIGHT * share * or_else(clock_work(search), 1),
		     "No setting of Linux lifts this. Look at the cooling and the power supply.");
}

static void find_slowness(struct search *search)
{
	const struct subject *subject = search->subject;
	const struct clock *clock = subject->object;
	const double active = figure_value(subject, &clock_figures.active);
	const double part = figure_value(subject, &clock_figures.delivered_per_requested);

	if (!(part < SLOW_RATIO && active >= SLOW_ACTIVE_SHARE) || search_has(search, "firmware"))
		return;
	clock_start_sentence(search);
	text_printf(
		&search->text,
		" slower than requested: %s while busy, which is %s of the %s that cpufreq set.",
		format_value(figure_value(subject, &clock_figures.delivered), UNIT_HERTZ).text,
		format_share(part).text,
		format_value(figure_value(subject, &clock_figures.requested), UNIT_HERTZ).text);
	search_value(search, part);
	search_explains(search, clock->source, clock->name);
	search_found(
		search, (1 - part) * active,
		"Firmware or hardware sets the real rate. Look at the power supply, the cooling and the firmware's limits.");
}

static void find_cpu_bound(struct search *search)
{
	const struct subject *subject = search->subject;
	const struct clock *policy = subject->object;
	const double load = policy->cpus ? clock_load(subject) : NAN;
	struct top_user user;

	if (!(load >= CPU_BOUND_LOAD && awake_ns(subject->model) >= LONG_ENOUGH_NS / 2))
		return;
	user = cgroup_top_user(subject->model, policy->name);
	clock_start_sentence(search);
	text_printf(&search->text, " %s busy, with no time to spare.", format_share(load).text);
	if (user.cgroup) {
		search->owner = user.cgroup->path;
		text_printf(&search->text, " %s did %s of the work.",
			    cgroup_title(user.cgroup).text, format_share(user.part).text);
	}
	search_value(search, load);
	search_found(
		search, CPU_BOUND_WEIGHT * load,
		"Work may have had to wait. Find the busy tasks with top, and what they do with perf top.");
	search_explains(search, policy->source, policy->name);
}

static double time_at_top(const struct clock *policy, const struct cgroup *cgroup)
{
	double ns = 0;

	foreach(const struct cgroup_rate *, rate, &cgroup->rates)
		if (!strcmp(rate->clock, policy->name) && clock_rate_is_top(policy, rate->rate))
			ns += as_double(rate->residency_ns);
	return ns;
}

static void find_top_user(struct search *search)
{
	const struct model *model = search->subject->model;
	const struct clock *policy = search->subject->object;
	const double at_top = clock_share(policy, clock_time_at_top(policy, RATE_TIME_ALL));
	const struct cgroup *user = NULL;
	double all_ns = 0, most_ns = 0;

	if (!policy->cpus || !(at_top >= AT_TOP_SHARE) || policy->rates.count < 2 ||
	    ratio(as_double(clock_time_at_top(policy, RATE_TIME_ACTIVE)),
		  as_double(policy->observed_ns)) < ACTIVE_AT_TOP_SHARE)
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
	clock_start_sentence(search);
	text_printf(
		&search->text,
		" at the top rate, %s, for %s of the time. %s did the most work at that rate: %s of it.",
		format_value(as_double(policy->top_rate), UNIT_HERTZ).text,
		format_share(at_top).text, cgroup_title(user).text,
		format_share(most_ns / all_ns).text);
	search->owner = user->path;
	search_value(search, at_top);
	/* The root cgroup has no such files, and a row such as "other" is no cgroup. */
	search_found(
		search, AT_TOP_WEIGHT * at_top, "If it needn't be so fast, %s.",
		user->path[0] == '/' && user->path[1] ?
			"look at that cgroup's cpu.max, or under schedutil its cpu.uclamp.max" :
			"find the busy tasks with top, and look at the policy's governor");
}

/*
 * Only these ignore the load. Any other may leave an idle CPU at its last rate, which costs
 * nothing until it runs again.
 */
static const struct governor *fixed_governor(const struct clock *clock)
{
	foreach(const struct governor *, governor, &clock->governors)
		if ((!strcmp(governor->name, "performance") ||
		     !strcmp(governor->name, "userspace")) &&
		    clock_share(clock, governor->governor_ns) >= GOVERNED_SHARE)
			return governor;
	return NULL;
}

static void find_governor(struct search *search)
{
	const struct subject *subject = search->subject;
	const struct clock *clock = subject->object;
	const struct governor *governor = fixed_governor(clock);
	double at_top, work;

	if (!governor || clock->rates.count < 2 || awake_ns(subject->model) < LONG_ENOUGH_NS)
		return;
	at_top = fmin(figure_value(subject, &clock_figures.at_top),
		      clock_share(clock, governor->governor_ns));
	work = clock_work(search);
	/* The rate of a part that is powered off costs nothing, and a floor has its own finding. */
	if (!(figure_value(subject, &clock_figures.at_top) - clock_share_off(subject) >=
	      GOVERNED_SHARE) ||
	    figure_value(subject, &clock_figures.at_floor) >= GOVERNED_SHARE ||
	    !(isnan(work) ? system_is_mostly_idle(search) : work < IDLE_WORK_MAX))
		return;
	clock_start_sentence(search);
	text_printf(&search->text, " kept at the top rate, %s, by the governor %s",
		    format_value(as_double(clock->top_rate), UNIT_HERTZ).text, governor->name);
	if (!search->step)
		text_printf(&search->text, " for %s of the time", format_share(at_top).text);
	if (isnan(work))
		text_add(&search->text, ", on a mostly idle board.");
	else
		text_printf(&search->text, ", with work for only %s of the time.",
			    format_share(work).text);
	search->owner = governor->name;
	search_value(search, at_top);
	search->spell.ns = as_double(governor->governor_ns);
	search_found(search, AT_TOP_WEIGHT * at_top,
		     "Unless it must answer at once, write %s to /sys/%s/%s/%sgovernor.",
		     clock->cpus ? "schedutil" : "simple_ondemand",
		     clock->cpus ? "devices/system/cpu/cpufreq" : "class/devfreq", clock->name,
		     clock->cpus ? "scaling_" : "");
}

static void find_backend(struct search *search)
{
	const char *backend = search->subject->model->backend;

	if (backend && !strcmp(backend, "bpf"))
		search_missed(search, "sudo modprobe socstat",
			      "Caps, floors, load and energy: they need the module.");
}

/* clang-format off */
const struct finding_row clock_findings[] = {
	{ &clock_subjects, "throttled", find_throttling, .flags = FINDING_ACUTE },
	{ &clock_subjects, "slower_than_requested", find_slowness,
	  .flags = FINDING_ACUTE | FINDING_LOWER_IS_WORSE, .unit = UNIT_SHARE,
	  .least_seconds = SATURATION_SECONDS },
	{ &clock_subjects, "cpu_bound", find_cpu_bound, .flags = FINDING_ACUTE | FINDING_SYMPTOM,
	  .unit = UNIT_SHARE, .least_seconds = SATURATION_SECONDS },
	{ &clock_subjects, "kept_at_top", find_top_user, .flags = FINDING_SYMPTOM,
	  .unit = UNIT_SHARE, .least_seconds = WASTE_SECONDS },
	{ &clock_subjects, "governor", find_governor, .flags = FINDING_BY_OWNER,
	  .unit = UNIT_SHARE, .least_seconds = WASTE_SECONDS },
	{ &system_subjects, .find = find_backend },
	{ &clock_subjects, .unseen = "The CPUs' load, real rate and energy",
	  .source = "cpu-idle", .command = SWITCH_ON("activity") },
	{ 0 },
};
/* clang-format on */
