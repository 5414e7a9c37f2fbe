// SPDX-License-Identifier: GPL-2.0-only
/* panthor has nothing to count. This tells its users why. */
#include <linux/device.h>

#include "mali/source.h"
#include "mali/watch.h"
#include "core/status.h"

static struct socstat_status status = { .source = "panthor" };

static void bound(struct device *dev)
{
	socstat_status_set(&status, SOCSTAT_ABSENT,
			   "panthor drives %s, and offers no counters; its frequency is still counted",
			   dev_name(dev));
}

static void unbinding(struct device *dev)
{
	socstat_status_set(&status, SOCSTAT_ABSENT, "panthor drives no GPU");
}

static struct socstat_driver_watch watch = {
	.driver = "panthor",
	.bound = bound,
	.unbinding = unbinding,
};

static int panthor_init(void)
{
	socstat_status_add(&status);
	unbinding(NULL);
	return socstat_watch_start(&watch);
}

static void panthor_exit(void)
{
	socstat_watch_stop(&watch);
}

const struct socstat_mali_source socstat_mali_panthor = {
	.init = panthor_init,
	.exit = panthor_exit,
};
