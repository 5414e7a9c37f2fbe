// SPDX-License-Identifier: GPL-2.0-only
#include <linux/seq_file.h>

#include "core/session.h"
#include "core/snapshot.h"
#include "core/source.h"
#include "core/writer.h"
#include "socstat/version.h"

static const struct socstat_accumulator *const *accumulators;
static size_t accumulator_count;

void socstat_snapshot_init(const struct socstat_accumulator *const *list, size_t count)
{
	accumulators = list;
	accumulator_count = count;
}

int socstat_snapshot_write(struct socstat_writer *writer)
{
	size_t i;
	int err;

	/* This may take long. Do it first, so that the totals are close to the header's time. */
	socstat_sources_prepare(writer->counters);

	seq_printf(writer->m, "socstat %d\n", SOCSTAT_SNAPSHOT_FORMAT);
	socstat_session_snapshot(writer);
	if (!writer->counters)
		seq_puts(writer->m, "withheld counters\n");
	socstat_status_snapshot(writer);
	for (i = 0; i < accumulator_count; i++) {
		err = accumulators[i]->snapshot(writer);
		if (err)
			return err;
	}
	seq_puts(writer->m, "end\n");
	for (i = 0; i < accumulator_count; i++)
		if (accumulators[i]->was_read && writer->counters && !seq_has_overflowed(writer->m))
			accumulators[i]->was_read();
	return 0;
}
