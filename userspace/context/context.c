// SPDX-License-Identifier: GPL-2.0-only
#include "context/context.h"

#include <sys/utsname.h>

#include "base/wall_clock.h"
#include "context/collectors.h"
#include "context/meters.h"

void context_collect(struct model *model, struct context_options options)
{
	struct utsname system;

	if (!uname(&system) && *system.nodename)
		model->host = model_name(model, system.nodename);
	model->wall_clock_ns = known(wall_clock_ns());
	/* Totals come first, so that they are of nearly the same moment as the module's. */
	collect_meters(model, options.watching);
	collect_idle_states(model);
	collect_idle_times(model);
	collect_wakeups(model);
	collect_suspends(model);
	if (options.watching)
		collect_kbase_busy_time(model);
	if (options.with_sensors)
		collect_zones(model);
}
