/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef SOCSTAT_ACCUMULATOR_H
#define SOCSTAT_ACCUMULATOR_H

#include <linux/kernel.h>

#include "core/source.h"

struct kobject;

/**
 * struct socstat_accumulator - a part of the module that keeps one family of totals
 * @sources: started in this order after @init, and stopped in reverse before @exit.
 *	A source that can't start says so in its status.
 * @source_count: the length of @sources
 * @init: optional. Makes its tables, and its folder under @root. Only a bad
 *	parameter or a lack of memory fails it, and with it the load.
 * @started: optional. Called once @sources have started.
 * @exit: optional. Undoes @init.
 * @snapshot: writes its records. It may sleep, and is called again if the
 *	buffer was too small. An error fails the read.
 * @was_read: optional. Called once a snapshot with the restricted records is whole.
 *
 * No switch changes while an accumulator is started or stopped.
 */
struct socstat_accumulator {
	struct socstat_source *const *sources;
	size_t source_count;
	int (*init)(struct kobject *root);
	void (*started)(void);
	void (*exit)(void);
	int (*snapshot)(struct socstat_writer *writer);
	void (*was_read)(void);
};

#define SOCSTAT_SOURCES(array) .sources = (array), .source_count = ARRAY_SIZE(array)

/* main.c lists them. */
extern const struct socstat_accumulator socstat_cgroup_accumulator;
extern const struct socstat_accumulator socstat_clock_accumulator;
extern const struct socstat_accumulator socstat_device_accumulator;
extern const struct socstat_accumulator socstat_engine_accumulator;
extern const struct socstat_accumulator socstat_firmware_accumulator;
extern const struct socstat_accumulator socstat_mali_accumulator;
extern const struct socstat_accumulator socstat_pmu_accumulator;
extern const struct socstat_accumulator socstat_thermal_accumulator;
extern const struct socstat_accumulator socstat_wakeup_accumulator;

#endif
