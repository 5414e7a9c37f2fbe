/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef SOCSTAT_ACCUMULATOR_H
#define SOCSTAT_ACCUMULATOR_H

#include <linux/types.h>

struct kobject;
struct seq_file;

/**
 * struct socstat_accumulator - one family of totals, with its sources and views
 * @init: make its folder under @root and start its sources. A source that
 *	can't start says so in its status; only a bad parameter or a lack of
 *	memory fails the load.
 * @exit: undo @init.
 * @snapshot: print its records, the restricted ones only if @counters. May
 *	sleep, and runs again if the buffer was too small.
 */
struct socstat_accumulator {
	int (*init)(struct kobject *root);
	void (*exit)(void);
	void (*snapshot)(struct seq_file *m, bool counters);
};

extern const struct socstat_accumulator socstat_residency;
extern const struct socstat_accumulator socstat_mali;
extern const struct socstat_accumulator socstat_pmu;

int socstat_accumulators_init(struct kobject *root);
void socstat_accumulators_exit(void);
void socstat_accumulators_snapshot(struct seq_file *m, bool counters);

#endif
