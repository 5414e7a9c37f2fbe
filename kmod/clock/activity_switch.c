// SPDX-License-Identifier: GPL-2.0-only
/* The activity parameter. */
#include <linux/errno.h>
#include <linux/module.h>

#include "clock/inventory/inventory.h"
#include "clock/source.h"
#include "clock/sources/cpufreq.h"
#include "clock/sysfs.h"

/* The totals and their memory stay when it is turned off, so that none falls. */
static int apply_activity(void)
{
	int err = socstat_activity_switch.on ? socstat_clocks_add_activity() : 0;

	if (err)
		return err;
	socstat_source_restart(&socstat_idle_source);
	socstat_source_restart(&socstat_gate_source);
	socstat_cpufreq_follow_again();
	if (socstat_activity_switch.on)
		socstat_inventory_refresh();
	/* A script may read as soon as its write returns. */
	socstat_clock_sysfs_flush();
	return 0;
}

struct socstat_switch socstat_activity_switch = { .on = true, .apply = apply_activity };
module_param_cb(activity, &socstat_switch_ops, &socstat_activity_switch, 0644);
__MODULE_PARM_TYPE(activity, "bool");
MODULE_PARM_DESC(activity, "Count time out of idle and time enabled, at a cost on each such event (default: on)");

int socstat_require_activity(struct socstat_source *source)
{
	if (socstat_activity_switch.on)
		return 0;
	socstat_set_status(source, SOCSTAT_OFF, "set activity=1 to count active time");
	return -ECANCELED;
}
