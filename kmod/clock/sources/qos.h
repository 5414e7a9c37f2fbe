/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Watches the frequency QoS requests of a policy or a device, to tell who holds
 * its limit and its floor. docs/slow.md has the rules.
 */
#ifndef SOCSTAT_CLOCK_QOS_H
#define SOCSTAT_CLOCK_QOS_H

#include <linux/pm_qos.h>

#include "clock/clock.h"

struct socstat_qos_watch;

/**
 * struct socstat_qos_lists - where a clock's requests are
 * @constraints: a policy's lists, or NULL
 * @dev: or else, the device that has them
 * @dev_unit: the Hz in one of the numbers that devfreq takes for Hz on that device
 * @user: the requests that sysfs writes to; either may be NULL
 * @may_have_own_floor: until it is written, the floor's may hold the driver's own value
 * @on_driver_write: optional. A probe calls it when anyone but the user has written one of those.
 *
 * All of it must last until socstat_qos_unwatch() returns.
 */
struct socstat_qos_lists {
	const struct freq_constraints *constraints;
	struct device *dev;
	unsigned int dev_unit;
	const struct freq_qos_request *user[SOCSTAT_BOUNDS];
	bool may_have_own_floor;
	void (*on_driver_write)(void);
};

/* These two may sleep. The first returns NULL if there is no memory; the rest accept NULL. */
struct socstat_qos_watch *socstat_qos_watch(struct socstat_clock *clock,
					    const struct socstat_qos_lists *lists);
void socstat_qos_unwatch(struct socstat_qos_watch *watch);

/* A request within these @size bytes is a cooling device's. They are never read. */
void socstat_qos_set_cooling(struct socstat_qos_watch *watch, const void *start, size_t size);

/* From now @clock has @range, unless that is NULL, and the requests that win now hold it. */
void socstat_qos_set_range(struct socstat_qos_watch *watch, struct socstat_clock *clock,
			   const struct socstat_range *range);

#endif
