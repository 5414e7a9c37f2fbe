// SPDX-License-Identifier: GPL-2.0-only
/* Findings about things that stayed on when they might have slept. */
#include "figures/cpu.h"
#include "findings/rows.h"
#include "model/wakeup.h"

#define ENABLED_SHARE 0.99
#define IDLE_SHARE 0.5
#define DEEP_PART_OF_IDLE 0.01
#define KEEPS_AWAKE_SHARE 0.1
/* A shorter window can't tell "never" from "not just now". */
#define LONG_ENOUGH_NS 1e9

/* These cost energy, by an amount that only the board's maker knows. They rank below lost speed. */
#define ENABLED_COST 0.01
#define SHALLOW_IDLE_WEIGHT 0.03
#define FAILED_SUSPEND_COST 0.04
#define KEEPS_AWAKE_WEIGHT 0.05

/* A clk whose rate changes is being managed, as a CPU's is, and was not forgotten. */
static void find_left_enabled(struct search *search)
{
	const struct clock *clock = search->subject->object;
	const double active = figure_value(search->subject, "active");

	if (clock_is_governed(clock) || !clock->active.value || clock->transitions.value ||
	    !(active >= ENABLED_SHARE && as_double(clock->observed_ns) >= LONG_ENOUGH_NS))
		return;
	search_name_clock(search);
	text_printf(&search->text,
		    " left enabled: it was on for %s of the %s that it was watched, and still is.",
		    format_share(active).text,
		    format_value(as_double(clock->observed_ns) / 1e9, UNIT_SECONDS).text);
	search_found(
		search, ENABLED_COST,
		"If its device is not in use, find who holds it in /sys/kernel/debug/clk/clk_summary.");
}

/* The first state only halts the CPU. Any later one counts as deep. */
static void find_shallow_idle(struct search *search)
{
	const struct subject *subject = search->subject;
	const struct core_type *type = subject->object;
	const struct idle_state *deepest = NULL;
	double idle = 0, deep = 0;

	foreach(const struct idle_state *, state, &type->idle_states) {
		const double share = figure_get(subject, "idle in STATE", state).value;

		idle += share;
		deep += state->depth.value ? share : 0;
		if (!deepest || state->depth.value > deepest->depth.value)
			deepest = state;
	}
	if (!deepest || !deepest->depth.value ||
	    !(awake_since_ns(subject->model, deepest->since_ns) >= LONG_ENOUGH_NS &&
	      idle >= IDLE_SHARE && deep < DEEP_PART_OF_IDLE * idle))
		return;
	text_printf(
		&search->text,
		"The %s CPUs hardly reached deep idle: they were idle for %s of the time, but in a deep state such as %s for %s.",
		type->name, format_share(at_most_one(idle)).text, deepest->name,
		format_share(deep).text);
	search_found(
		search, SHALLOW_IDLE_WEIGHT * idle, "%s",
		deepest->disabled.value ?
			"That state is disabled, in /sys/devices/system/cpu/cpu*/cpuidle." :
			"Look for frequent wake-ups in /proc/interrupts, and for a program that holds /dev/cpu_dma_latency.");
}

static void find_wakeup(struct search *search)
{
	const struct subject *subject = search->subject;
	const struct wakeup *wakeup = subject->object;
	const double share = figure_value(subject, "keeps awake");

	if (!(share >= KEEPS_AWAKE_SHARE))
		return;
	text_printf(
		&search->text,
		"The wake-up source %s kept the system from suspending for %s of the time awake%s.",
		wakeup->name, format_share(share).text,
		wakeup->since_ns.value ? "" : " since boot");
	search_found(
		search, KEEPS_AWAKE_WEIGHT * share,
		"Find its device in /sys/class/wakeup, or its wake lock in /sys/power/wake_lock.");
}

static void find_failed_suspends(struct search *search)
{
	const struct suspends *failed = failed_suspends(search->subject->model);
	const double count = figure_value(search->subject, "failed suspends");

	if (!(count >= 1))
		return;
	text_printf(&search->text, "The system failed to suspend %.0f time%s%s.", count,
		    count > 1 ? "s" : "", failed->since_ns.value ? "" : " since boot");
	if (failed->step)
		text_printf(&search->text, " The last step to fail was %s.", failed->step);
	if (failed->device)
		text_printf(&search->text, " The last device to refuse was %s.", failed->device);
	search_found(search, FAILED_SUSPEND_COST, "The kernel's log gives the reason.");
}

const struct finding_row sleep_findings[] = {
	{ "left_enabled", &clock_subjects, find_left_enabled },
	{ "no_deep_idle", &core_type_subjects, find_shallow_idle },
	{ "keeps_awake", &wakeup_subjects, find_wakeup },
	{ "suspend_failed", &system_subjects, find_failed_suspends },
	{ 0 },
};
