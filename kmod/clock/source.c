// SPDX-License-Identifier: GPL-2.0-only
#include <linux/errno.h>

#include "clock/source.h"

void socstat_report_working(struct socstat_source *source, enum socstat_clock_class clock_class,
			    const char *method)
{
	unsigned int count = socstat_clocks_count_of(clock_class);
	u64 dropped = socstat_clocks_dropped(clock_class);

	if (dropped)
		socstat_set_status(source, SOCSTAT_WORKING,
				   "%s; clocks: %u; events dropped: %llu (raise max_clocks, or set exclude; names end at %u bytes)",
				   method, count, dropped, SOCSTAT_NAME_MAX);
	else
		socstat_set_status(source, SOCSTAT_WORKING, "%s; clocks: %u", method, count);
}

int socstat_require_activity(struct socstat_source *source)
{
	if (socstat_clocks_have_activity())
		return 0;
	socstat_set_status(source, SOCSTAT_OFF, "load with activity=1 to count active time");
	return -ECANCELED;
}
