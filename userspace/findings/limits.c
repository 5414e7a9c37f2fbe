// SPDX-License-Identifier: GPL-2.0-only
/* Findings about caps and floors. */
#include "figures/clock.h"
#include "findings/rows.h"
#include "model/thermal.h"

#define CAPPED_SHARE 0.01
#define AT_FLOOR_SHARE 0.05
#define MOSTLY_IDLE 0.1
/* A raised floor wastes only a part of the power that it adds. */
#define FLOOR_WEIGHT 0.04

static void add_heat(struct search *search)
{
	const struct clock *clock = search->subject->object;
	const struct zone *zone = zone_likeliest(search->subject->model, clock);
	const struct cooling *cooling = zone ? zone_cooling(zone, clock) : NULL;

	if (!zone)
		return;
	text_printf(&search->text, cooling ? " %s %s at %s" : " The hottest zone, %s, %s at %s",
		    zone->name,
		    search->subject->model->window_start_ns.known ? "ended the window" : "is",
		    format_value(as_celsius(zone->temperature), UNIT_CELSIUS).text);
	if (cooling)
		text_printf(&search->text, "; its trip is %s",
			    format_value(as_celsius(cooling->trip), UNIT_CELSIUS).text);
	text_add(&search->text, ".");
}

/* A mean that is no limit of the clock's stands for several. */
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

/* The share of the capped time in which the clock would have run faster. */
static double add_demand(struct search *search)
{
	const struct subject *subject = search->subject;
	const struct clock *clock = subject->object;
	const double at_limit = ratio(as_double(clock->at_limit_ns), as_double(clock->capped_ns));
	const double off = or_else(figure_value(subject, "offline"),
				   or_else(figure_value(subject, "runtime-suspended"), 0));
	const double busy = or_else(search_busy(search), 1 - off);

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
		search_found(search, cost,
			     "Look for the script or daemon that writes /sys/%s/%s/%s%s_freq.",
			     clock->cpus ? "devices/system/cpu/cpufreq" : "class/devfreq",
			     clock->name, clock->cpus ? "scaling_" : "", end);
	else if (!strcmp(owner, "unknown"))
		search_found(
			search, cost,
			"Load socstat before the board's drivers, so that it sees who asks. A driver that disables rates has no name.");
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
	search_name_clock(search);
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

	/* Release 0.1.0 had no owners. */
	if (!clock->times_capped.known)
		add_cap(search, "unknown", figure_value(search->subject, "capped"), NAN);
	foreach(const struct owner *, owner, &clock->owners)
		add_cap(search, owner->name, clock_share(clock, owner->capped_by_ns),
			per_second(owner->limit_cycles, owner->capped_by_ns));
}

static void add_floor(struct search *search, const char *owner, double share)
{
	const struct clock *clock = search->subject->object;
	const double at_floor = figure_value(search->subject, "at the floor");
	const char *holder = owner_now(clock->floor_owner);

	if (!(at_floor >= AT_FLOOR_SHARE && share >= CAPPED_SHARE))
		return;
	search_name_clock(search);
	text_printf(&search->text, " held above the lowest rate for %s of the time",
		    format_share(share).text);
	add_owner(search, owner);
	text_printf(&search->text, ". The rate was at a raised floor for %s of the time.",
		    format_share(at_floor).text);
	if (holder && !strcmp(holder, owner))
		text_printf(&search->text, " The floor is %s now.",
			    format_value(as_double(clock->floor), UNIT_HERTZ).text);
	advise(search,
	       FLOOR_WEIGHT * at_floor * ratio(share, figure_value(search->subject, "floored")),
	       "min");
}

static void find_floors(struct search *search)
{
	const struct clock *clock = search->subject->object;

	if (!clock->times_capped.known)
		add_floor(search, "unknown", figure_value(search->subject, "floored"));
	foreach(const struct owner *, owner, &clock->owners)
		add_floor(search, owner->name, clock_share(clock, owner->floored_by_ns));
}

const struct finding_row limit_findings[] = {
	{ "capped", &clock_subjects, find_caps },
	{ "floored", &clock_subjects, find_floors },
	{ 0 },
};
