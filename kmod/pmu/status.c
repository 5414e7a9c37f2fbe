// SPDX-License-Identifier: GPL-2.0-only
/*
 * Says what is counted, what isn't, and why. Anyone may ask, so this looks
 * only at what is already known, and interrupts no CPU.
 */
#include <linux/cpumask.h>
#include <linux/perf_event.h>
#include <linux/sysfs.h>

#include "pmu/counters.h"
#include "core/status.h"
#include "pmu/views.h"

#define NAMES_SHOWN 2
#define SEE_MORE "; see cpu/cpuN/status"

enum state { UNWANTED, PAUSED, COUNTING, MULTIPLEXED, UNPROVEN, ABSENT, FAILED };

#define OPEN (BIT(COUNTING) | BIT(MULTIPLEXED) | BIT(UNPROVEN))

static const char *const explanations[] = {
	[PAUSED] = "off the CPU is offline or asleep",
	[COUNTING] = "working has a counter to itself",
	[MULTIPLEXED] = "working multiplexed",
	[UNPROVEN] = "absent no count yet; may be lacking",
	[ABSENT] = "absent no PMU here has this event",
	[FAILED] = "failed perf gave error",
};

static void refresh_status(void);

static struct socstat_status status = { .source = "pmu", .refresh = refresh_status };

/* Too big for the stack, and guarded by socstat_pmu_lock. */
static struct cpumask these, those;
static char why[sizeof(status.why) - sizeof(SEE_MORE) + 1];

static bool is_multiplexed(const struct socstat_pmu_counter *counter)
{
	return counter->event && (counter->multiplexed ||
				  READ_ONCE(counter->event->state) == PERF_EVENT_STATE_INACTIVE);
}

static enum state state_of(const struct socstat_pmu_cpu *cpu, unsigned int slot)
{
	const struct socstat_pmu_counter *counter = &cpu->counters[slot];
	int error = counter->error;

	if (!test_bit(slot, socstat_pmu_selection.wanted))
		return UNWANTED;
	/* Drivers don't agree on how to say it. */
	if (error == -ENOENT || error == -EOPNOTSUPP || error == -EINVAL)
		return ABSENT;
	if (!cpu->online)
		return PAUSED;
	if (!counter->event)
		return error ? FAILED : PAUSED;
	if (!counter->known)
		return UNPROVEN;
	return is_multiplexed(counter) ? MULTIPLEXED : COUNTING;
}

int socstat_pmu_status_of_cpu(const struct socstat_pmu_cpu *cpu, char *page)
{
	unsigned int slot;
	enum state state;
	int length = 0;

	for (slot = 0; slot < socstat_pmu_selection.slots; slot++) {
		state = state_of(cpu, slot);
		if (state == UNWANTED)
			continue;
		length += sysfs_emit_at(page, length, "%s %s", socstat_pmu_events[slot].name,
					explanations[state]);
		if (state == FAILED)
			length += sysfs_emit_at(page, length, " %d", cpu->counters[slot].error);
		length += sysfs_emit_at(page, length, "\n");
	}
	return length;
}

/* Set @mask to the CPUs on which an event is in one of @states. Are there any? */
static bool find_cpus(struct cpumask *mask, unsigned int slot, unsigned long states)
{
	unsigned int cpu;

	cpumask_clear(mask);
	for_each_possible_cpu(cpu)
		if (BIT(state_of(socstat_pmu_cpu(cpu), slot)) & states)
			cpumask_set_cpu(cpu, mask);
	return !cpumask_empty(mask);
}

static __printf(1, 2) void say(const char *format, ...)
{
	size_t length = strlen(why);
	va_list args;

	va_start(args, format);
	vsnprintf(why + length, sizeof(why) - length, format, args);
	va_end(args);
}

static void say_cpus(const struct cpumask *mask)
{
	say(" on CPU%s %*pbl", cpumask_weight(mask) == 1 ? "" : "s", cpumask_pr_args(mask));
}

/* Says "2 events on CPUs 0-3", and returns how many there are. */
static unsigned int say_open(void)
{
	unsigned int slot, cpu, count = 0;

	cpumask_clear(&these);
	for (slot = 0; slot < socstat_pmu_selection.slots; slot++) {
		count += find_cpus(&those, slot, OPEN);
		cpumask_or(&these, &these, &those);
	}
	say("%u event%s", count, count == 1 ? "" : "s");
	if (count)
		say_cpus(&these);

	cpumask_clear(&these);
	for_each_possible_cpu(cpu)
		for (slot = 0; slot < socstat_pmu_selection.slots; slot++)
			if (is_multiplexed(&socstat_pmu_cpu(cpu)->counters[slot]))
				cpumask_set_cpu(cpu, &these);
	if (!cpumask_empty(&these)) {
		say("; multiplexed");
		say_cpus(&these);
	}
	return count;
}

/* Says "; @what a, b and 5 more on CPUs 0-3" for each set of CPUs, if there is any. */
static bool say_trouble(enum state state, const char *what)
{
	DECLARE_BITMAP(said, SOCSTAT_PMU_SLOTS) = {};
	unsigned int first, slot, count;

	for (first = 0; first < socstat_pmu_selection.slots; first++) {
		if (test_bit(first, said) || !find_cpus(&these, first, BIT(state)))
			continue;
		say("; %s", what);
		count = 0;
		for (slot = first; slot < socstat_pmu_selection.slots; slot++) {
			if (!find_cpus(&those, slot, BIT(state)) || !cpumask_equal(&these, &those))
				continue;
			__set_bit(slot, said);
			if (count++ < NAMES_SHOWN)
				say("%s %s", count > 1 ? "," : "", socstat_pmu_events[slot].name);
		}
		if (count > NAMES_SHOWN)
			say(" and %u more", count - NAMES_SHOWN);
		say_cpus(&these);
	}
	return !bitmap_empty(said, SOCSTAT_PMU_SLOTS);
}

static void refresh_status(void)
{
	bool working, failed, absent, unproven;
	enum socstat_state state;

	mutex_lock(&socstat_pmu_lock);
	why[0] = '\0';
	working = say_open();
	failed = say_trouble(FAILED, "could not open");
	absent = say_trouble(ABSENT, "no PMU has");
	unproven = say_trouble(UNPROVEN, "no count yet of");

	if (working)
		state = SOCSTAT_WORKING;
	else if (failed)
		state = SOCSTAT_FAILED;
	else
		state = absent ? SOCSTAT_ABSENT : SOCSTAT_OFF;

	if (bitmap_empty(socstat_pmu_selection.wanted, SOCSTAT_PMU_SLOTS))
		socstat_status_set(&status, state, "cpu_events is none");
	else
		socstat_status_set(&status, state, "%s%s", why,
				   failed || absent || unproven ? SEE_MORE : "");
	mutex_unlock(&socstat_pmu_lock);
}

void socstat_pmu_status_init(void)
{
	socstat_status_add(&status);
}
