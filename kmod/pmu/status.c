// SPDX-License-Identifier: GPL-2.0-only
/*
 * Anyone may read the status, so this file uses only what is already known. It
 * never interrupts a CPU to read a counter.
 */
#include <linux/cpumask.h>
#include <linux/perf_event.h>
#include <linux/sysfs.h>

#include "core/source.h"
#include "pmu/counters.h"
#include "pmu/status.h"

#define NAMES_SHOWN 2
#define CPU_LIST_MAX 32
#define SEE_MORE "; see cpu/cpuN/status"

enum state { UNWANTED, PAUSED, COUNTING, MULTIPLEXED, UNPROVEN, ABSENT, UNPOLLED, FAILED };

#define OPEN (BIT(COUNTING) | BIT(MULTIPLEXED) | BIT(UNPROVEN))

static const char *const explanations[] = {
	[PAUSED] = "off the CPU is offline or asleep",
	[COUNTING] = "working has a counter to itself",
	[MULTIPLEXED] = "working multiplexed",
	[UNPROVEN] = "absent no count yet; may be lacking",
	[ABSENT] = "absent no PMU here has this event",
	[UNPOLLED] = "failed nohz_full would lose wraps",
	[FAILED] = "failed perf gave error",
};

/* These are too big for the stack. socstat_pmu_lock guards them. */
static struct cpumask group_cpus, event_cpus;
static char reason[SOCSTAT_REASON_SIZE - sizeof(SEE_MORE) + 1];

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
	if (error == -EOVERFLOW)
		return UNPOLLED;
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

	mutex_lock(&socstat_pmu_lock);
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
	mutex_unlock(&socstat_pmu_lock);
	return length;
}

/* Set @mask to the CPUs on which an event is in one of @states. False if there is none. */
static bool find_cpus(struct cpumask *mask, unsigned int slot, unsigned long states)
{
	unsigned int cpu;

	cpumask_clear(mask);
	for_each_possible_cpu(cpu)
		if (BIT(state_of(socstat_pmu_cpu(cpu), slot)) & states)
			cpumask_set_cpu(cpu, mask);
	return !cpumask_empty(mask);
}

static __printf(1, 2) void append(const char *format, ...)
{
	size_t length = strlen(reason);
	va_list args;

	va_start(args, format);
	vsnprintf(reason + length, sizeof(reason) - length, format, args);
	va_end(args);
}

static void append_cpus(const struct cpumask *mask)
{
	unsigned int count = cpumask_weight(mask);

	/* A list that is cut short would name the wrong CPUs. */
	if (snprintf(NULL, 0, "%*pbl", cpumask_pr_args(mask)) > CPU_LIST_MAX)
		append(" on %u CPUs", count);
	else
		append(" on CPU%s %*pbl", count == 1 ? "" : "s", cpumask_pr_args(mask));
}

/* Appends "2 events on CPUs 0-3", and returns the number of events. */
static unsigned int append_open(void)
{
	unsigned int slot, cpu, count = 0;

	cpumask_clear(&group_cpus);
	for (slot = 0; slot < socstat_pmu_selection.slots; slot++) {
		count += find_cpus(&event_cpus, slot, OPEN);
		cpumask_or(&group_cpus, &group_cpus, &event_cpus);
	}
	append("%u event%s", count, count == 1 ? "" : "s");
	if (count)
		append_cpus(&group_cpus);

	cpumask_clear(&group_cpus);
	for_each_possible_cpu(cpu)
		for (slot = 0; slot < socstat_pmu_selection.slots; slot++)
			if (is_multiplexed(&socstat_pmu_cpu(cpu)->counters[slot]))
				cpumask_set_cpu(cpu, &group_cpus);
	if (!cpumask_empty(&group_cpus)) {
		append("; multiplexed");
		append_cpus(&group_cpus);
	}
	return count;
}

static void append_polled(void)
{
	unsigned int cpu;

	cpumask_clear(&group_cpus);
	for_each_possible_cpu(cpu)
		if (!bitmap_empty(socstat_pmu_cpu(cpu)->polled, SOCSTAT_PMU_SLOTS))
			cpumask_set_cpu(cpu, &group_cpus);
	if (!cpumask_empty(&group_cpus)) {
		append("; no overflow interrupt, so polled for wraps");
		append_cpus(&group_cpus);
	}
}

/*
 * Appends "; @what a, b and 5 more on CPUs 0-3" for each group of events that
 * are in @state on the same CPUs. Returns false if no event is in @state.
 */
static bool append_problem(enum state state, const char *what)
{
	DECLARE_BITMAP(listed, SOCSTAT_PMU_SLOTS) = {};
	unsigned int first, slot, count;

	for (first = 0; first < socstat_pmu_selection.slots; first++) {
		if (test_bit(first, listed) || !find_cpus(&group_cpus, first, BIT(state)))
			continue;
		append("; %s", what);
		count = 0;
		for (slot = first; slot < socstat_pmu_selection.slots; slot++) {
			if (!find_cpus(&event_cpus, slot, BIT(state)) ||
			    !cpumask_equal(&group_cpus, &event_cpus))
				continue;
			__set_bit(slot, listed);
			if (count++ < NAMES_SHOWN)
				append("%s %s", count > 1 ? "," : "",
				       socstat_pmu_events[slot].name);
		}
		if (count > NAMES_SHOWN)
			append(" and %u more", count - NAMES_SHOWN);
		append_cpus(&group_cpus);
	}
	return !bitmap_empty(listed, SOCSTAT_PMU_SLOTS);
}

void socstat_pmu_set_status(struct socstat_source *source)
{
	bool working, failed, absent, unproven;
	enum socstat_state state;

	mutex_lock(&socstat_pmu_lock);
	reason[0] = '\0';
	working = append_open();
	append_polled();
	failed = append_problem(FAILED, "could not open");
	failed |= append_problem(UNPOLLED, "nohz_full would lose wraps of");
	absent = append_problem(ABSENT, "no PMU has");
	unproven = append_problem(UNPROVEN, "no count yet of");

	if (working)
		state = SOCSTAT_WORKING;
	else if (failed)
		state = SOCSTAT_FAILED;
	else
		state = absent ? SOCSTAT_ABSENT : SOCSTAT_OFF;

	if (bitmap_empty(socstat_pmu_selection.wanted, SOCSTAT_PMU_SLOTS))
		socstat_set_status(source, state, "cpu_events is none");
	else
		socstat_set_status(source, state, "%s%s", reason,
				   failed || absent || unproven ? SEE_MORE : "");
	mutex_unlock(&socstat_pmu_lock);
}
