// SPDX-License-Identifier: GPL-2.0-only
#include "model/cpu.h"

#include <stdlib.h>

#define CPU_ROW(...) FIELD_ROW(struct cpu, __VA_ARGS__)
#define COUNTER_ROW(...) FIELD_ROW(struct cpu_counter, __VA_ARGS__)

/* clang-format off */
static const struct field cpu_fields[] = { SOCSTAT_CPU_FIELDS(CPU_ROW) };
static const struct field counter_fields[] = { SOCSTAT_CPU_COUNTER_FIELDS(COUNTER_ROW) };
/* clang-format on */

const struct kind cpu_kind = {
	KIND_FIELDS(struct cpu, cpu_fields),
	KIND_PARENT(&model_kind, struct model, cpus),
	KIND_CHILDREN(&cpu_counter_kind),
	.limit = MODEL_ITEMS_MAX,
};

const struct kind cpu_counter_kind = {
	KIND_FIELDS(struct cpu_counter, counter_fields),
	KIND_PARENT(&cpu_kind, struct cpu, counters),
	.limit = MODEL_ITEMS_MAX,
};

const struct cpu_counter *cpu_counter(const struct cpu *cpu, const char *event)
{
	return object_find(&cpu_counter_kind, cpu,
			   &(struct cpu_counter){ .event = event });
}

bool cpu_is_in_policy(const struct cpu *cpu, const struct clock *policy)
{
	/* A list such as 0-3,6. */
	for (const char *range = policy->cpus; range;) {
		char *end;
		uint64_t first = strtoull(range, &end, 10), last = first;

		if (end == range)
			break;
		if (*end == '-')
			last = strtoull(end + 1, &end, 10);
		if (first <= cpu->id && cpu->id <= last)
			return true;
		range = *end == ',' ? end + 1 : NULL;
	}
	return false;
}

struct number cpu_cycles_of_policy(const struct model *model,
				   const struct clock *policy)
{
	struct number sum = { 0 };

	foreach(const struct cpu *, cpu, &model->cpus) {
		const struct cpu_counter *cycles;

		if (!cpu_is_in_policy(cpu, policy))
			continue;
		cycles = cpu_counter(cpu, "cycles");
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

	foreach(const struct cpu *, cpu, &model->cpus)
		foreach(const struct cpu_counter *, counter, &cpu->counters)
			if (counter->enabled_ns.value > longest_ns &&
			    (!event || !strcmp(counter->event, event)))
				longest_ns = counter->enabled_ns.value;
	return longest_ns;
}
