// SPDX-License-Identifier: GPL-2.0-only
/* panthor offers no counters. This source only says so in its status line. */
#include <linux/device.h>

#include "mali/source.h"
#include "mali/watch.h"

static void bound(struct device *dev)
{
	socstat_set_status(&socstat_panthor_source, SOCSTAT_ABSENT,
			   "panthor drives %s, and offers no counters; its frequency and busy time are still counted",
			   dev_name(dev));
}

static void unbinding(struct device *dev)
{
	socstat_set_status(&socstat_panthor_source, SOCSTAT_ABSENT, "panthor drives no GPU");
}

static struct socstat_driver_watch watch = {
	.driver = "panthor",
	.bound = bound,
	.unbinding = unbinding,
};

static int panthor_start(void)
{
	unbinding(NULL);
	return socstat_watch_start(&watch);
}

static void panthor_stop(void)
{
	socstat_watch_stop(&watch);
}

struct socstat_source socstat_panthor_source = {
	.name = "panthor",
	.start = panthor_start,
	.stop = panthor_stop,
};
