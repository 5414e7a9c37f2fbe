// SPDX-License-Identifier: GPL-2.0-only
#include "backend/trace/policies.h"

#include <stdio.h>

/* A policy's events come from one loop, and are microseconds apart. */
#define TOGETHER_NS 500000

static uint64_t next_group(struct policies *policies,
			   const struct ftrace_line *line)
{
	for (unsigned int i = line->cpu; i--;) {
		const struct traced_cpu *peer = &policies->cpus[i];

		if (peer->group &&
		    peer->previous_group == policies->cpus[line->cpu].group &&
		    peer->khz == line->value &&
		    line->ns - peer->ns <= TOGETHER_NS)
			return peer->group;
	}
	return ++policies->last_group;
}

void policies_set(struct policies *policies, struct clock_table *table,
		  const struct ftrace_line *line)
{
	struct traced_cpu *cpu = &policies->cpus[line->cpu];
	const uint64_t group = next_group(policies, line);
	char name[sizeof("policy4294967295")];

	if (!cpu->clock) {
		snprintf(name, sizeof(name), "policy%u", line->cpu);
		cpu->clock =
			clock_table_get(table, SOCSTAT_CPUFREQ, name, line->ns);
	}
	clock_entry_set_rate(cpu->clock, line->ns, line->value * HZ_IN_KHZ);
	cpu->previous_group = cpu->group;
	cpu->group = group;
	cpu->khz = line->value;
	cpu->ns = line->ns;
	if (line->cpu >= policies->cpu_count)
		policies->cpu_count = line->cpu + 1;
}

void policies_merge(struct policies *policies)
{
	for (unsigned int i = 0; i < policies->cpu_count; i++) {
		const struct traced_cpu *cpu = &policies->cpus[i];
		const struct traced_cpu *first = policies->cpus;

		if (!cpu->group)
			continue;
		while (first->group != cpu->group)
			first++;
		if (first->clock)
			clock_entry_add_cpu(first->clock, i);
		if (cpu->clock)
			cpu->clock->hidden = first != cpu;
	}
}
