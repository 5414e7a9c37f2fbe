// SPDX-License-Identifier: GPL-2.0-only
/* The findings about a clock's caps and floors. */
#include "subjects/clock/findings.h"
#include "subjects/gpu/gpu.h"
#include "subjects/thermal.h"

#define CAPPED_SHARE 0.01
/* Nobody notices a shorter cap. */
#define NOTICED_NS 0.2e9
#define AT_FLOOR_SHARE 0.05
#define MOSTLY_IDLE 0.1
/* The load of a whole step stands for that of its cap if they can differ by no more. */
#define LOAD_DOUBT_MAX 0.15
/* A raised floor wastes only a part of the power that it adds. */
#define FLOOR_WEIGHT 0.04

struct cap {
	const struct owner *owner;
	double ns, share;
	double hertz; /* the mean limit */
	double work; /* the share of the cap with work; if it is not known, the most that it can be */
	double load; /* of a policy's CPUs during the cap; NAN if it is not known */
	bool is_work_exact;
	double at_limit; /* the share of the capped time */
};

/* Earlier releases didn't count the work during a cap, and neither can kbase. */
static void find_work(const struct search *search, struct cap *cap)
{
	const struct subject *subject = search->subject;
	const struct clock *clock = subject->object;
	const struct owner *owner = cap->owner;
	double load;

	cap->is_work_exact = as_double(owner->capped_observed_ns) >= cap->ns / 2;
	if (cap->is_work_exact) {
		cap->work = ratio(as_double(owner->capped_active_ns),
				  as_double(owner->capped_observed_ns));
		cap->load = clock->cpus ? ratio(as_double(owner->capped_busy_ns),
						as_double(owner->capped_observed_ns) *
							clock_cpus_online(subject->model, clock)) :
					  cap->work;
		return;
	}
	cap->work =
		at_most_one(or_else(clock_work(search), 1 - clock_share_off(subject)) / cap->share);
	load = clock->cpus ? clock_load(subject) : clock_work(search);
	cap->load = at_most_one(load / cap->share) - fmax(1 - (1 - load) / cap->share, 0) <=
				    LOAD_DOUBT_MAX ?
			    load :
			    NAN;
}

/* A mean of several limits may be a rate that was never set. NAN if the lowest can't be told. */
static double lowest_limit(const struct clock *clock, const struct cap *cap)
{
	if (cap->ns < as_double(clock->capped_ns)) {
		foreach(const struct limit *, limit, &clock->limits)
			if (fabs((double)limit->rate - cap->hertz) < cap->hertz * 1e-4)
				return (double)limit->rate;
		return NAN;
	}
	foreach(const struct limit *, limit, &clock->limits)
		if (limit->limit_ns.value)
			return (double)limit->rate;
	return NAN;
}

static void add_limit(struct search *search, const struct cap *cap)
{
	const double lowest = lowest_limit(search->subject->object, cap);

	search_value(search, cap->hertz);
	search->spell.worst = or_else(lowest, cap->hertz);
	search->spell.is_worst_a_mean = isnan(lowest);
	if (isnan(cap->hertz))
		return;
	text_add(&search->text, search->step ? " to " : ", at ");
	if (lowest < cap->hertz * 0.999)
		text_add(&search->text, "as little as ");
	else if (!isnan(lowest))
		search->spell.lowest_at = search->text.length;
	text_printf(&search->text, "%s%s", format_value(search->spell.worst, UNIT_HERTZ).text,
		    isnan(lowest) ? " on average" : "");
}

static void add_owner(struct search *search, const char *owner)
{
	search->owner = owner;
	text_printf(&search->text, " by %s", strcmp(owner, "unknown") ? owner : "an unknown owner");
}

static void add_load(struct search *search, const struct cap *cap)
{
	const struct clock *clock = search->subject->object;
	const bool is_plural = clock->cpus && strpbrk(clock->cpus, ",-");
	struct top_user user = { 0 };

	/* Over a long window, whoever ran most may not have run during the cap. */
	if (clock->cpus && (search->step || cap->share >= 0.5))
		user = cgroup_top_user(search->subject->model, clock->name);
	if (!user.cgroup || user.part < 0.5 || !strcmp(user.cgroup->path, "/") ||
	    !strcmp(user.cgroup->path, "other"))
		user.cgroup = NULL;
	if (user.cgroup && !isnan(cap->load))
		text_printf(&search->text, ", while %s kept %s %.0f%% busy",
			    cgroup_title(user.cgroup).text, is_plural ? "them" : "it",
			    100 * cap->load);
	else if (user.cgroup)
		text_printf(&search->text, ", while %s ran", cgroup_title(user.cgroup).text);
	else if (!isnan(cap->load))
		text_printf(&search->text, ", while %s %.0f%% busy",
			    is_plural ? "they were" : "it was", 100 * cap->load);
}

static void add_heat(struct search *search, struct heat heat)
{
	const bool has_cooled = heat.celsius > as_celsius(heat.zone->temperature) + 1 ||
				search->subject->model->window_start_ns.known;

	text_printf(&search->text, heat.trip.known ? " %s %s %s" : " The hottest zone, %s, %s %s",
		    heat.zone->name, has_cooled ? "reached" : "is at",
		    format_value(has_cooled ? heat.celsius : as_celsius(heat.zone->temperature),
				 UNIT_CELSIUS)
			    .text);
	if (heat.trip.known)
		text_printf(&search->text, "; its trip is %s",
			    format_value(as_celsius(heat.trip), UNIT_CELSIUS).text);
	text_add(&search->text, ".");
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

static bool is_capped_by(const struct clock *clock, const char *owner)
{
	if (!clock)
		return false;
	if (clock->limit_owner)
		return !strcmp(clock->limit_owner, owner);
	return clock->limit.known && clock->limit.value < clock->top_rate.value;
}

static void place_in_step(struct search *search, const struct cap *cap)
{
	const struct clock *clock = search->subject->object;
	const struct model *earlier = search->step->earlier;
	struct spell *spell = &search->spell;

	spell->ns = cap->ns;
	spell->knows_ends = true;
	spell->held_at_start =
		earlier && is_capped_by(object_find(&clock_kind, earlier, clock), cap->owner->name);
	spell->holds_at_end = is_capped_by(clock, cap->owner->name);
	spell->is_single = clock->times_capped.value + spell->held_at_start <= 1;
	/* Only its ends may be that short, if a long cap began just before a sample. */
	spell->is_minor |= cap->ns < NOTICED_NS && !spell->held_at_start && !spell->holds_at_end;
}

static void explain_symptoms(struct search *search, const struct cap *cap)
{
	const struct clock *clock = search->subject->object;
	const struct gpu *gpu = clock_gpu(search->subject->model, clock);

	if (search->spell.is_minor || !(search->step || cap->share >= EXPLAINING_SHARE))
		return;
	search_explains(search, clock->source, clock->name);
	if (gpu)
		search_explains(search, "gpu", gpu->name);
	search_explains(search, "engine", clock->name);
}

static void explain_heat(struct search *search, struct heat heat)
{
	const struct clock *clock = search->subject->object;

	foreach(const struct zone *, zone, objects_of(zone, search->subject->model))
		if (zone == heat.zone ||
		    find_object(cooling, zone, .source = clock->source, .clock = clock->name))
			search_explains(search, "thermal", zone->name);
}

static void add_cap(struct search *search, const struct owner *owner)
{
	const struct subject *subject = search->subject;
	const struct clock *clock = subject->object;
	const bool is_thermal = !strcmp(owner->name, "thermal");
	struct cap cap = { .owner = owner,
			   .ns = as_double(owner->capped_by_ns),
			   .share = clock_share(clock, owner->capped_by_ns),
			   .hertz = per_second(owner->limit_cycles, owner->capped_by_ns) };
	struct heat heat;

	if (!(search->step ? cap.ns > 0 : cap.share >= CAPPED_SHARE))
		return;
	find_work(search, &cap);
	cap.at_limit = ratio(figure_value(subject, &clock_figures.at_limit),
			     figure_value(subject, &clock_figures.capped));
	heat = heat_behind_cap(subject->model, clock);
	search->spell.is_minor = cap.work < MOSTLY_IDLE || cap.at_limit < MOSTLY_IDLE;

	clock_start_sentence(search);
	text_add(&search->text, " capped");
	if (search->step)
		add_limit(search, &cap);
	else
		text_printf(&search->text, " for %s of the time", format_share(cap.share).text);
	add_owner(search, owner->name);
	if (!search->step)
		add_limit(search, &cap);
	search->spell.heat_at = is_thermal ? search->text.length : 0;
	if (!search->spell.is_minor)
		add_load(search, &cap);
	text_add(&search->text, ".");
	if (is_thermal && heat.zone && !search->step)
		add_heat(search, heat);
	if (cap.work < MOSTLY_IDLE)
		text_printf(&search->text,
			    " That cost little: there was work for %s %s of the capped time.",
			    cap.is_work_exact ? "only" : "at most", format_share(cap.work).text);
	else if (cap.at_limit < MOSTLY_IDLE)
		text_printf(
			&search->text,
			" That cost little: the rate reached the limit in only %s of the capped time.",
			format_share(cap.at_limit).text);

	search->spell.zone = heat.zone ? heat.zone->name : NULL;
	search->spell.celsius = heat.celsius;
	if (search->step)
		place_in_step(search, &cap);
	explain_symptoms(search, &cap);
	if (is_thermal)
		explain_heat(search, heat);
	advise(search,
	       cap.share * or_else(1 - ratio(cap.hertz, as_double(clock->top_rate)), 0.5) *
		       or_else(cap.work, 1) * or_else(cap.at_limit, 1),
	       "max");
}

/* An old snapshot or a trace has no owners. */
static void add_for_each_owner(struct search *search,
			       void (*add)(struct search *search, const struct owner *owner))
{
	const struct clock *clock = search->subject->object;

	if (!clock->times_capped.known && clock->capped_ns.known)
		add(search, &(struct owner){ .name = "unknown",
					     .capped_by_ns = clock->capped_ns,
					     .floored_by_ns = clock->floored_ns });
	foreach(const struct owner *, owner, &clock->owners)
		add(search, owner);
}

static void find_caps(struct search *search)
{
	add_for_each_owner(search, add_cap);
}

static void add_floor(struct search *search, const struct owner *owner)
{
	const struct subject *subject = search->subject;
	const struct clock *clock = subject->object;
	const double share = clock_share(clock, owner->floored_by_ns);
	const double at_floor = figure_value(subject, &clock_figures.at_floor);
	const char *holder = owner_now(clock->floor_owner);
	const bool holds = holder && !strcmp(holder, owner->name);

	/* A floor costs nothing while the device is powered off. */
	if (!(share >= CAPPED_SHARE && at_floor >= AT_FLOOR_SHARE &&
	      1 - clock_share_off(subject) >= AT_FLOOR_SHARE))
		return;
	clock_start_sentence(search);
	text_add(&search->text, " held above the lowest rate");
	if (!search->step)
		text_printf(&search->text, " for %s of the time", format_share(share).text);
	add_owner(search, owner->name);
	if (!search->step)
		text_printf(&search->text, ". The rate was at a raised floor for %s of the time",
			    format_share(at_floor).text);
	if (holds)
		text_printf(&search->text, search->step ? ", at %s" : ". The floor is %s now",
			    format_value(as_double(clock->floor), UNIT_HERTZ).text);
	text_add(&search->text, ".");
	search_value(search, holds ? as_double(clock->floor) : NAN);
	search->spell.ns = as_double(owner->floored_by_ns);
	search->spell.holds_at_end = holds;
	advise(search,
	       FLOOR_WEIGHT * fmin(at_floor, 1 - clock_share_off(subject)) *
		       ratio(share, figure_value(subject, &clock_figures.floored)),
	       "min");
}

static void find_floors(struct search *search)
{
	add_for_each_owner(search, add_floor);
}

/* clang-format off */
const struct finding_row bound_findings[] = {
	{ &clock_subjects, "capped", find_caps,
	  .flags = FINDING_BY_OWNER | FINDING_ACUTE | FINDING_LOWER_IS_WORSE, .unit = UNIT_HERTZ,
	  .least_seconds = NOTICED_NS / 1e9 },
	{ &clock_subjects, "floored", find_floors, .flags = FINDING_BY_OWNER, .unit = UNIT_HERTZ,
	  .least_seconds = WASTE_SECONDS },
	{ 0 },
};
/* clang-format on */
