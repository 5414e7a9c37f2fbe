// SPDX-License-Identifier: GPL-2.0-only
#include "subjects/cpu/cpu.h"

#include "metrics/metrics.h"
#include "socstat/cpu_events.h"

#define CPU_ROW(...) FIELD_ROW(struct cpu, __VA_ARGS__)
#define COUNTER_ROW(...) FIELD_ROW(struct cpu_counter, __VA_ARGS__)
#define TIME_ROW(...) FIELD_ROW(struct cpu_time, __VA_ARGS__)
#define IDLE_ROW(...) FIELD_ROW(struct idle_state, __VA_ARGS__)

static const struct field idle_fields[] = { IDLE_STATE_FIELDS(IDLE_ROW) };
static const struct field time_fields[] = { CPU_TIME_FIELDS(TIME_ROW) };
static const struct field cpu_fields[] = { SOCSTAT_CPU_FIELDS(CPU_ROW) };
static const struct field counter_fields[] = { SOCSTAT_CPU_COUNTER_FIELDS(COUNTER_ROW) };

const struct kind cpu_kind = {
	KIND_FIELDS(struct cpu, cpu_fields),
	.parent = &model_kind,
	KIND_CHILDREN(&cpu_counter_kind, &idle_state_kind, &cpu_time_kind),
	.limit = MODEL_CPUS_MAX,
	.collect = collect_idle,
};

const struct kind cpu_counter_kind = {
	KIND_FIELDS(struct cpu_counter, counter_fields),
	KIND_PARENT(&cpu_kind, struct cpu, counters),
	.limit = MODEL_ITEMS_MAX,
};

const struct kind idle_state_kind = {
	KIND_FIELDS(struct idle_state, idle_fields),
	KIND_PARENT(&cpu_kind, struct cpu, idle_states),
	.limit = MODEL_ITEMS_MAX,
};

const struct kind cpu_time_kind = {
	KIND_FIELDS(struct cpu_time, time_fields),
	KIND_PARENT(&cpu_kind, struct cpu, times),
	.limit = MODEL_ITEMS_MAX,
};

const struct cpu_counter *cpu_counter(const struct cpu *cpu, const char *event)
{
	return find_object(cpu_counter, cpu, .event = event);
}

/* Moves on to the next range of a list such as 0-3,6. False at its end. */
static bool next_range(struct policy_cpus *cursor)
{
	struct cpu first = { 0 };
	size_t at;
	char *end;

	if (!cursor->list)
		return false;
	first.id = cursor->last = strtoull(cursor->list, &end, 10);
	if (end == cursor->list)
		return false;
	if (*end == '-')
		cursor->last = strtoull(end + 1, &end, 10);
	cursor->list = *end == ',' ? end + 1 : NULL;
	cursor->in_range = true;
	set_locate(cursor->cpus, object_compare, &cpu_kind, &first, &at);
	/* Never go back, so that a list with repeats gives each CPU once. */
	if (at > cursor->at)
		cursor->at = at;
	return true;
}

const struct cpu *policy_cpus_next(struct policy_cpus *cursor)
{
	while (cursor->at < cursor->cpus->count) {
		const struct cpu *cpu = cursor->cpus->items[cursor->at];

		if (cursor->in_range && cpu->id <= cursor->last) {
			cursor->at++;
			return cpu;
		}
		if (!next_range(cursor))
			break;
	}
	return NULL;
}

struct number cpu_cycles_of_policy(const struct model *model, const struct clock *policy)
{
	struct policy_cpus cpus = policy_cpus(model, policy);
	struct number sum = { 0 };
	const struct cpu *cpu;

	while ((cpu = policy_cpus_next(&cpus))) {
		const struct cpu_counter *cycles = cpu_counter(cpu, "cycles");

		if (cycles && cycles->estimate.known)
			sum = known(sum.value + cycles->estimate.value);
		else if (cycles || cpu->online.value)
			return (struct number){ 0 };
	}
	return sum;
}

/* Events are chosen for all CPUs at once, but only some CPUs stay online. */
uint64_t cpu_window_ns(const struct model *model, const char *event)
{
	uint64_t longest_ns = 0;

	foreach(const struct cpu *, cpu, objects_of(cpu, model))
		foreach(const struct cpu_counter *, counter, &cpu->counters)
			if (counter->enabled_ns.value > longest_ns &&
			    (!event || !strcmp(counter->event, event)))
				longest_ns = counter->enabled_ns.value;
	return longest_ns;
}

static struct number read_event(const void *cpu, const char *name)
{
	const struct cpu_counter *counter = cpu_counter(cpu, name);

	return counter ? counter->count : (struct number){ 0 };
}

bool cpu_event_is_raw(const char *event)
{
	return event[0] == 'r' && event[1] &&
	       !event[1 + strspn(event + 1, "0123456789abcdefABCDEF")];
}

static void collect_if_raw(struct walk *walk, const void *object)
{
	const struct cpu_counter *counter = object;

	if (cpu_event_is_raw(counter->event))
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
