/* SPDX-License-Identifier: GPL-2.0-only */
/* The table of events, and the text that picks among them. */
#ifndef SOCSTAT_PMU_SELECTION_H
#define SOCSTAT_PMU_SELECTION_H

#include <linux/bitmap.h>

#include "socstat/cpu_events.h"

/* Every event's line in a CPU's times_ns or status has to fit one page. */
#define SOCSTAT_PMU_NAMED 42
#define SOCSTAT_PMU_NUMBERED 24
#define SOCSTAT_PMU_SLOTS (SOCSTAT_PMU_NAMED + SOCSTAT_PMU_NUMBERED)

/* sysfs cuts a write at one page. This limit is lower, so a list that was cut is refused. */
#define SOCSTAT_PMU_TEXT_MAX 2048

struct socstat_pmu_event {
	char name[24];
	u32 type;
	u64 config;
};

/* The named events, then those given by number. An event keeps its slot. */
extern struct socstat_pmu_event socstat_pmu_events[SOCSTAT_PMU_SLOTS];

struct socstat_pmu_selection {
	DECLARE_BITMAP(wanted, SOCSTAT_PMU_SLOTS);
	unsigned int slots; /* how much of the table is in use */
};

/*
 * Cycles and instructions, which are first in the table. On 32-bit Arm the cycle counter
 * interrupts every 2^31 cycles, which would wake a core that counts them while idle.
 */
#define SOCSTAT_PMU_DEFAULT \
	{ .wanted = { (IS_ENABLED(CONFIG_ARM) ? 0 : BIT(0)) | BIT(1) }, .slots = SOCSTAT_PMU_NAMED }

/*
 * Change @selection to what @text asks for, or log why not and leave it alone.
 * May write to the table past @selection's slots, so the caller serializes the calls.
 */
int socstat_pmu_parse(struct socstat_pmu_selection *selection, const char *text);

/* Write @selection into a page, as text that parses. Returns the length. */
int socstat_pmu_format(const struct socstat_pmu_selection *selection, char *page);

#endif
