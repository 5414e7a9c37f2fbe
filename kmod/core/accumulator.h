/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef SOCSTAT_ACCUMULATOR_H
#define SOCSTAT_ACCUMULATOR_H

struct kobject;
struct socstat_writer;

/**
 * struct socstat_accumulator - a part of the module that keeps one family of totals
 * @init: makes its folder under @root, and starts its sources. A source that
 *	can't start says so in its status. Only a bad parameter or a lack of
 *	memory fails the load.
 * @exit: undoes @init
 * @snapshot: writes its records. It may sleep, and is called again if the
 *	buffer was too small. An error fails the read.
 */
struct socstat_accumulator {
	int (*init)(struct kobject *root);
	void (*exit)(void);
	int (*snapshot)(struct socstat_writer *writer);
};

#endif
