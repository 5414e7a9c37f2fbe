// SPDX-License-Identifier: GPL-2.0-only
/* The families about CPUs. */
#include "model/cpu.h"

#include "metrics/named.h"
#include "socstat/cpu_events.h"

static struct number read_event(const void *cpu, const char *name)
{
	const struct cpu_counter *counter = cpu_counter(cpu, name);

	return counter ? counter->count : (struct number){ 0 };
}

/* A raw event is named r, and then its number in hex. */
static void collect_if_raw(struct walk *walk, const void *object)
{
	const struct cpu_counter *counter = object;
	const char *name = counter->event;

	if (name[0] == 'r' && name[1] && !name[1 + strspn(name + 1, "0123456789abcdefABCDEF")])
		walk_emit(walk, counter->count);
}

static void collect_estimate(struct walk *walk, const void *object)
{
	const struct cpu_counter *counter = object;

	/* An event that never had a counter had nothing to scale up. */
	if (counter->estimate.value || cpu_counter_ran(counter))
		walk_emit(walk, counter->estimate);
}

/* clang-format off */
#define NAMED_EVENT(name, type, config, ...) { name, "socstat_cpu_" name, __VA_ARGS__ },

static const struct named_counters named_events = {
	.list = (const struct named_counter[]){ SOCSTAT_PMU_EVENTS(NAMED_EVENT) { 0 } },
	.read = read_event,
};

const struct family cpu_families[] = {
	FIELD(cpu, online),
	NAMED_COUNTERS(cpu, &named_events),
	COUNTER(cpu_counter, "socstat_cpu_raw_events",
		"An event that was given by its number.",
		collect_if_raw),
	FIELD(cpu_counter, enabled_ns),
	FIELD(cpu_counter, running_ns),
	FIELD(cpu_counter, estimate, .collect = collect_estimate),
	{ 0 },
};
/* clang-format on */
