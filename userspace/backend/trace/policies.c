// SPDX-License-Identifier: GPL-2.0-only
#include "backend/trace/policies.h"

#include <stdio.h>

/* A policy's events come from one loop, and are microseconds apart. */
#define TOGETHER_NS 500000

static uint64_t next_history(struct policies *policies,
			     const struct ftrace_line *line)
{
	for (unsigned int i = line->cpu; i--;) {
		const struct traced_cpu *peer = &policies->cpus[i];

		if (peer->history &&
		    peer->earlier_history ==
			    policies->cpus[line->cpu].history &&
		    peer->khz == line->value &&
		    line->ns - peer->ns <= TOGETHER_NS)
			return peer->history;
	}
	return ++policies->histories;
}

void policies_set(struct policies *policies, struct clock_table *table,
		  const struct ftrace_line *line)
{
	struct traced_cpu *cpu = &policies->cpus[line->cpu];
	const uint64_t history = next_history(policies, line);
	char name[sizeof("policy4294967295")];

	if (!cpu->clock) {
		snprintf(name, sizeof(name), "policy%u", line->cpu);
		cpu->clock =
			clock_table_get(table, SOCSTAT_CPUFREQ, name, line->ns);
	}
	clock_entry_set_rate(cpu->clock, line->ns, line->value * HZ_IN_KHZ);
	cpu->earlier_history = cpu->history;
	cpu->history = history;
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

		if (!cpu->history)
			continue;
		while (first->history != cpu->history)
			first++;
		if (first->clock)
			clock_entry_add_cpu(first->clock, i);
		if (cpu->clock)
			cpu->clock->hidden = first != cpu;
	}
}
