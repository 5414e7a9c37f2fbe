// SPDX-License-Identifier: GPL-2.0-only
/* Each CPU's time in its idle states. */
#include <fcntl.h>

#include "context/collectors.h"
#include "context/sysfs.h"
#include "model/cpu.h"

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

void collect_idle_states(struct model *model)
{
	for (unsigned int id = 0; id < MODEL_CPUS_MAX; id++) {
		const int folder = sysfs_open(AT_FDCWD, "/sys/devices/system/cpu/cpu%u", id);

		if (folder < 0 && id >= model->cpus.count)
			break;
		add_states(model, id, folder);
		sysfs_close(folder);
	}
}
