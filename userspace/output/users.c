// SPDX-License-Identifier: GPL-2.0-only
#include "output/users.h"

#include "figures/cgroup.h"

#define NAME_WIDTH 38
#define COLUMNS " %10s %8s %8s %12s\n"

void users_write_cgroups(struct screen *screen, struct subjects *subjects,
			 size_t most)
{
	const struct set ranked =
		subjects_ranked(subjects, &cgroup_subjects, "CPU time");

	if (!ranked.count)
		return;
	screen_add(screen, INK_PLAIN, "\n");
	screen_add(screen, INK_BOLD, "%-*s" COLUMNS, NAME_WIDTH, "cgroup",
		   "CPU time", "load", "cycles", "mean rate");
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
	if (ranked.count > most)
		screen_add(screen, INK_PLAIN, "  and %zu more\n",
			   ranked.count - most);
}
