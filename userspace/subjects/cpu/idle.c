// SPDX-License-Identifier: GPL-2.0-only
/* Each CPU's idle time, and the load that it tells of. */
#include <ctype.h>
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

#include "context/context.h"
#include "subjects/cpu/cpu.h"
#include "subjects/cpu_wake.h"

#define NS_IN_US 1000

static void add_state(struct model *model, struct cpu *cpu, int folder, unsigned int depth)
{
	const struct idle_state key = { .name = sysfs_name(&model->pool, folder, "name") };
	struct idle_state *state;

	state = key.name ? object_add(&model->pool, &idle_state_kind, cpu, &key) : NULL;
	if (!state)
		return;
	state->since_ns = known(0);
	state->depth = known(depth);
	state->disabled = sysfs_number(folder, "disable", 1);
	state->time_ns = sysfs_number(folder, "time", NS_IN_US);
	state->entries = sysfs_number(folder, "usage", 1);
	if (depth && objects_of(cpu_latency, model)->count)
		state->latency_us = sysfs_number(folder, "latency", 1);
}

static void add_states(struct model *model, unsigned int id, int cpu_folder)
{
	const struct cpu key = { .id = id };
	struct cpu *cpu = object_find(&cpu_kind, model, &key);
	int folder;

	for (unsigned int depth = 0;
	     (folder = sysfs_open(cpu_folder, "cpuidle/state%u", depth)) >= 0; depth++) {
		/* BPF lists no CPUs. */
		if (!cpu)
			cpu = object_add(&model->pool, &cpu_kind, model, &key);
		if (cpu)
			add_state(model, cpu, folder, depth);
		sysfs_close(folder);
	}
}

static void collect_idle_states(struct model *model)
{
	for (unsigned int id = 0; id < MODEL_CPUS_MAX; id++) {
		const int folder = sysfs_open(AT_FDCWD, "/sys/devices/system/cpu/cpu%u", id);

		if (folder < 0 && id >= objects_of(cpu, model)->count)
			break;
		add_states(model, id, folder);
		sysfs_close(folder);
	}
}

/* The numbers of a CPU's line in /proc/stat. */
enum {
	COLUMN_CPU,
	COLUMN_IDLE = 4,
	COLUMN_IOWAIT,
	COLUMNS
};

static void add_cpu(struct model *model, char *numbers)
{
	uint64_t values[COLUMNS];
	struct cpu_time *idle;
	struct cpu key = { 0 };
	struct cpu *cpu;

	for (size_t i = 0; i < COLUMNS; i++)
		values[i] = strtoull(numbers, &numbers, 10);
	key.id = values[COLUMN_CPU];
	cpu = object_find(&cpu_kind, model, &key);
	idle = cpu ? object_add(&model->pool, &cpu_time_kind, cpu,
				&(struct cpu_time){ .name = "idle" }) :
		     NULL;
	if (!idle)
		return;
	idle->since_ns = known(0);
	idle->time_ns = known((values[COLUMN_IDLE] + values[COLUMN_IOWAIT]) *
			      (BILLION / sysconf(_SC_CLK_TCK)));
}

/*
 * Unlike the time in an idle state, this includes a spell that has not ended, and it needs no
 * cpuidle driver.
 */
static void collect_idle_times(struct model *model)
{
	FILE *file = fopen("/proc/stat", "re");
	char line[256];

	if (!file)
		return;
	while (fgets(line, sizeof(line), file) && !strncmp(line, "cpu", strlen("cpu")))
		if (isdigit((unsigned char)line[strlen("cpu")]))
			add_cpu(model, line + strlen("cpu"));
	fclose(file);
}

void collect_idle(struct model *model, bool watching)
{
	(void)watching;
	collect_idle_states(model);
	collect_idle_times(model);
}

static double share_in_states(const struct model *model, const struct cpu *cpu)
{
	double idle = cpu->idle_states.count ? 0 : NAN;

	foreach(const struct idle_state *, state, &cpu->idle_states)
		idle += ratio(as_double(state->time_ns), awake_since_ns(model, state->since_ns));
	return idle;
}

double cpu_idle_share(const struct model *model, const struct cpu *cpu)
{
	const struct cpu_time *all = find_object(cpu_time, cpu, .name = "idle");

	return at_most_one(
		all ? ratio(as_double(all->time_ns), awake_since_ns(model, all->since_ns)) :
		      share_in_states(model, cpu));
}

double idle_misplaced(const struct model *model, const struct cpu *cpu)
{
	return fabs(share_in_states(model, cpu) - cpu_idle_share(model, cpu));
}

struct policy_load policy_load(const struct model *model, const struct clock *policy)
{
	struct policy_cpus cpus = policy_cpus(model, policy);
	double sum = 0, count = 0, busiest = NAN;
	const struct cpu *cpu;

	while ((cpu = policy_cpus_next(&cpus))) {
		const double busy = 1 - cpu_idle_share(model, cpu);

		/* An offline CPU is not idle, and yet has no work. */
		if ((cpu->online.known && !cpu->online.value) || isnan(busy))
			continue;
		sum += busy;
		count++;
		if (!(busiest > busy))
			busiest = busy;
	}
	return (struct policy_load){ ratio(sum, count), busiest };
}
