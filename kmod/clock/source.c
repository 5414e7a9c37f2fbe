// SPDX-License-Identifier: GPL-2.0-only
#include "clock/filter.h"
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

static int filter_start(void)
{
	return 0;
}

static void filter_update_status(void)
{
	char unused[SOCSTAT_REASON_SIZE];

	if (socstat_filter_list_unused(unused, sizeof(unused)))
		socstat_set_status(&socstat_filter_source, SOCSTAT_WORKING,
				   "no clock so far matches%s", unused);
	else
		socstat_set_status(&socstat_filter_source, SOCSTAT_WORKING,
				   "each glob of include and exclude has matched a clock");
}

/* It counts nothing, and has nothing to stop. Its status line shows a mistyped glob. */
struct socstat_source socstat_filter_source = {
	.name = "filter",
	.start = filter_start,
	.update_status = filter_update_status,
};
