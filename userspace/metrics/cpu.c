// SPDX-License-Identifier: GPL-2.0-only
/* The families about CPUs. */
#include "model/cpu.h"

#include "metrics/walk.h"
#include "socstat/cpu_events.h"

static struct number count_of(const struct walk *walk, const struct cpu *cpu)
{
	const struct cpu_counter *counter =
		cpu_counter(cpu, walk->series.family->counter);

	return counter ? counter->count : (struct number){ 0 };
}

static void collect_count(struct walk *walk, const void *cpu)
{
	walk_emit(walk, count_of(walk, cpu));
}

static void collect_sum(struct walk *walk, const void *object)
{
	const struct model *model = object;
	struct number sum = { 0 };

	foreach(const struct cpu *, cpu, &model->cpus)
		number_add(&sum, count_of(walk, cpu));
	walk_emit(walk, sum);
}

/* A raw event is named r, and then its number in hex. */
static void collect_if_raw(struct walk *walk, const void *object)
{
	const struct cpu_counter *counter = object;
	const char *name = counter->event;

	if (name[0] == 'r' && name[1] &&
	    !name[1 + strspn(name + 1, "0123456789abcdefABCDEF")])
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
#define NAMED_EVENT(name, type, config, help, hwcpipe_name, hwcpipe_help) \
	COUNTER(cpu, "socstat_cpu_" name, help, collect_count, .counter = (name)), \
	COUNTER(model, hwcpipe_name, hwcpipe_help, collect_sum, .counter = (name)),

const struct family cpu_families[] = {
	FIELD(cpu, online),
	SOCSTAT_PMU_EVENTS(NAMED_EVENT)
	COUNTER(cpu_counter, "socstat_cpu_raw_events",
		"An event that was given by its number.",
		collect_if_raw),
	FIELD(cpu_counter, enabled_ns),
	FIELD(cpu_counter, running_ns),
	FIELD(cpu_counter, estimate, .collect = collect_estimate),
	{ 0 },
};
/* clang-format on */
