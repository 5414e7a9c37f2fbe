// SPDX-License-Identifier: GPL-2.0-only
/*
 * Each CPU's idle time, from /proc/stat. Unlike the time in an idle state, it
 * includes a spell that has not ended, and it needs no cpuidle driver.
 */
#include <ctype.h>
#include <stdio.h>
#include <unistd.h>

#include "base/text.h"
#include "context/collectors.h"
#include "model/cpu.h"

/* The numbers of a CPU's line. */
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

void collect_idle_times(struct model *model)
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
