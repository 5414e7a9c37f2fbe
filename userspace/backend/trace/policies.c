// SPDX-License-Identifier: GPL-2.0-only
#include <stdio.h>

#include "backend/trace/clocks.h"

/* A policy's events come from one loop, and are microseconds apart. */
#define TOGETHER_NS 500000

static uint64_t next_group(struct policies *policies, const struct ftrace_line *line)
{
	for (unsigned int i = line->cpu; i--;) {
		const struct traced_cpu *peer = &policies->cpus[i];

		if (peer->group && peer->previous_group == policies->cpus[line->cpu].group &&
		    peer->khz == line->value && line->ns - peer->ns <= TOGETHER_NS)
			return peer->group;
	}
	return ++policies->last_group;
}

static void set_rate(struct traced_cpu *cpu, struct clock_table *table,
		     const struct ftrace_line *line)
{
	char name[sizeof("policy4294967295")];

	if (!cpu->clock) {
		snprintf(name, sizeof(name), "policy%u", line->cpu);
		cpu->clock = clock_table_get(table, SOCSTAT_CPUFREQ, name, line->ns);
	}
	clock_entry_set_rate(cpu->clock, line->ns, line->value * HZ_IN_KHZ);
	limits_see_rate(&cpu->limits, line->value * HZ_IN_KHZ);
}

void policies_take(struct policies *policies, struct clock_table *table,
		   const struct ftrace_line *line)
{
	struct traced_cpu *cpu = &policies->cpus[line->cpu];

	if (line->cpu >= policies->cpu_count)
		policies->cpu_count = line->cpu + 1;
	if (cpu->limits.seen || line->kind == FTRACE_CPU_LIMITS)
		limits_charge(&cpu->limits, cpu->clock, line->ns);

	if (line->kind == FTRACE_CPU_LIMITS) {
		limits_set(&cpu->limits, line->floor * HZ_IN_KHZ, line->value * HZ_IN_KHZ);
	} else if (line->kind == FTRACE_CPU_FREQUENCY) {
		const uint64_t group = next_group(policies, line);

		set_rate(cpu, table, line);
		cpu->previous_group = cpu->group;
		cpu->group = group;
		cpu->khz = line->value;
		cpu->ns = line->ns;
	} else if (!cpu->group && !cpu->marked_khz) {
		/* devlib reads every rate before it writes any, so a later marker may be stale. */
		set_rate(cpu, table, line);
		cpu->marked_khz = line->value;
	}
}

void policies_forget_limits(struct policies *policies, uint64_t now)
{
	for (unsigned int i = 0; i < policies->cpu_count; i++) {
		struct traced_cpu *cpu = &policies->cpus[i];

		if (cpu->limits.known)
			limits_charge(&cpu->limits, cpu->clock, now);
		cpu->limits.known = false;
	}
}

static bool has_rate(const struct traced_cpu *cpu)
{
	return cpu->group || cpu->marked_khz;
}

/* CPUs that never changed can be told apart only by the rates in their markers. */
static bool share_a_policy(const struct traced_cpu *a, const struct traced_cpu *b)
{
	return has_rate(a) && a->group == b->group &&
	       (a->marked_khz == b->marked_khz || !a->marked_khz || !b->marked_khz);
}

void policies_merge(struct policies *policies, uint64_t now)
{
	for (unsigned int i = 0; i < policies->cpu_count; i++) {
		struct traced_cpu *cpu = &policies->cpus[i];
		struct traced_cpu *first = policies->cpus;

		if (!has_rate(cpu))
			continue;
		if (cpu->limits.seen)
			limits_charge(&cpu->limits, cpu->clock, now);
		while (!share_a_policy(first, cpu))
			first++;
		if (first->clock)
			clock_entry_add_cpu(first->clock, i);
		if (cpu->clock)
			cpu->clock->hidden = first != cpu;
		if (!first->limits.seen)
			first->limits = cpu->limits;
	}
}

void policies_fill_limits(const struct policies *policies, struct model *model)
{
	for (unsigned int i = 0; i < policies->cpu_count; i++) {
		const struct traced_cpu *cpu = &policies->cpus[i];
		struct clock key = { .source = "cpufreq" };

		if (!cpu->clock || cpu->clock->hidden || !cpu->limits.seen)
			continue;
		key.name = cpu->clock->name;
		limits_fill(&cpu->limits, object_find(&clock_kind, model, &key));
	}
}
