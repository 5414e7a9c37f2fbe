// SPDX-License-Identifier: GPL-2.0-only
#include "output/users.h"

#include "figures/cgroup.h"
#include "figures/gpu.h"

#define NAME_WIDTH 38
#define COLUMNS " %10s %8s %8s %12s\n"

static void add_rest(struct screen *screen, size_t count, size_t most)
{
	if (count > most)
		screen_add(screen, INK_PLAIN, "  and %zu more\n", count - most);
}

void users_write_cgroups(struct screen *screen, struct subjects *subjects, size_t most)
{
	const struct set ranked = subjects_ranked(subjects, &cgroup_subjects, "CPU time");

	if (!ranked.count)
		return;
	screen_add(screen, INK_PLAIN, "\n");
	screen_add(screen, INK_BOLD, "%-*s" COLUMNS, NAME_WIDTH, "cgroup", "CPU time", "load",
		   "cycles", "mean rate");
	for (size_t i = 0; i < ranked.count && i < most; i++) {
		const struct subject *subject = ranked.items[i];
		const struct cgroup *cgroup = subject->object;

		screen_add(screen, INK_PLAIN, "%s", cgroup->path);
		screen_tab(screen, NAME_WIDTH);
		screen_add(screen, INK_PLAIN, COLUMNS,
			   format_figure(subject, "CPU time", NULL).text,
			   format_figure(subject, "CPU load", NULL).text,
			   format_count(cgroup_cycles(cgroup)).text,
			   format_figure(subject, "mean rate", NULL).text);
	}
	add_rest(screen, ranked.count, most);
}

void users_write_programs(struct screen *screen, struct subjects *subjects, size_t most)
{
	const struct set ranked = subjects_ranked(subjects, &program_subjects, "GPU time");

	if (!ranked.count)
		return;
	screen_add(screen, INK_PLAIN, "\n");
	screen_add(screen, INK_BOLD, "%-*s %10s %8s  %s\n", NAME_WIDTH,
		   "program (waiting included)", "GPU time", "busy", "GPU");
	for (size_t i = 0; i < ranked.count && i < most; i++) {
		const struct subject *subject = ranked.items[i];
		const struct program *program = subject->object;

		screen_add(screen, INK_PLAIN, "%s in %s", program->client->process,
			   program->client->cgroup);
		screen_tab(screen, NAME_WIDTH);
		screen_add(screen, INK_PLAIN, " %10s %8s  %s\n",
			   format_figure(subject, "GPU time", NULL).text,
			   format_figure(subject, "GPU busy", NULL).text, program->gpu->name);
	}
	add_rest(screen, ranked.count, most);
}
