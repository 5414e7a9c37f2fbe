// SPDX-License-Identifier: GPL-2.0-only
/* The clocks' records in the snapshot. */
#include <linux/mutex.h>
#include <linux/seq_file.h>

#include "escape.h"
#include "source.h"
#include "views.h"

#define ID_SIZE (sizeof("cpufreq ") + SOCSTAT_ESCAPED_SIZE(SOCSTAT_NAME_MAX))

/* Too big for the stack; and static, so that no snapshot can lack its clocks. */
static DEFINE_MUTEX(scratch_lock);
static struct socstat_reading reading;
static char id[ID_SIZE];

static void show_info(struct seq_file *m, struct socstat_clock *clock)
{
	char escaped[SOCSTAT_ESCAPED_SIZE(SOCSTAT_NAME_MAX)];
	const char *label = socstat_clock_label(clock);

	if (reading.top_rate)
		seq_printf(m, "clock_info %s top_rate %llu\n", id, reading.top_rate);
	if (label)
		seq_printf(m, "clock_info %s %s %s\n", id,
			   clock->source == SOCSTAT_CPUFREQ ? "cpus" : "label",
			   socstat_escape(escaped, sizeof(escaped), label));
}

static void show_clock(struct seq_file *m, struct socstat_clock *clock)
{
	const struct socstat_ledger *ledger = &reading.ledger;
	size_t length;
	u32 i;

	lockdep_assert_held(&scratch_lock);

	length = scnprintf(id, sizeof(id), "%s ", socstat_source_names[clock->source]);
	socstat_escape(id + length, sizeof(id) - length, clock->name);
	socstat_clock_read(clock, &reading);

	seq_printf(m, "clock %s %s", id, clock->in_hz ? "hz" : "raw");
	if (socstat_ledger_rate(ledger) == SOCSTAT_RATE_UNKNOWN)
		seq_puts(m, " -");
	else
		seq_printf(m, " %llu", ledger->rate);
	seq_printf(m, " %llu %llu %llu %llu\n", ledger->transitions,
		   socstat_ledger_total(ledger), ledger->buckets[SOCSTAT_BUCKET_OTHER].ns,
		   ledger->buckets[SOCSTAT_BUCKET_UNKNOWN].ns);
	show_info(m, clock);

	for (i = SOCSTAT_BUCKET_FIRST_RATE; i < ledger->end; i++)
		seq_printf(m, "residency %s %llu %llu\n", id, ledger->buckets[i].rate,
			   ledger->buckets[i].ns);
}

void socstat_clock_snapshot(struct seq_file *m, bool counters)
{
	struct socstat_clock *clock;
	int source;

	seq_printf(m, "suspended_ns %llu\n", socstat_suspended_ns());
	for (source = 0; source < SOCSTAT_SOURCES; source++)
		seq_printf(m, "dropped %s %llu\n", socstat_source_names[source],
			   socstat_clocks_dropped(source));

	socstat_for_each_clock(clock) {
		if (seq_has_overflowed(m))
			return;
		mutex_lock(&scratch_lock);
		show_clock(m, clock);
		mutex_unlock(&scratch_lock);
	}
}
