// SPDX-License-Identifier: GPL-2.0-only
#include <linux/sched.h>
#include <linux/seq_file.h>
#include <linux/slab.h>

#include "cgroup/account.h"
#include "cgroup/kinds.h"
#include "cgroup/rows.h"
#include "socstat/cgroup_fields.h"
#include "socstat/escape.h"

struct system_reading {
	SOCSTAT_CGROUPS_FIELDS(SOCSTAT_FIELD_MEMBER)
};

struct row_reading {
	SOCSTAT_CGROUP_FIELDS(SOCSTAT_FIELD_MEMBER)
};

struct cpu_reading {
	SOCSTAT_CGROUP_CPU_FIELDS(SOCSTAT_FIELD_MEMBER)
};

struct rate_reading {
	SOCSTAT_CGROUP_RATE_FIELDS(SOCSTAT_FIELD_MEMBER)
};

SOCSTAT_DEFINE_WRITER(system, struct system_reading, SOCSTAT_CGROUPS_FIELDS)
SOCSTAT_DEFINE_WRITER(row, struct row_reading, SOCSTAT_CGROUP_FIELDS)
SOCSTAT_DEFINE_WRITER(cpu, struct cpu_reading, SOCSTAT_CGROUP_CPU_FIELDS)
SOCSTAT_DEFINE_WRITER(rate, struct rate_reading, SOCSTAT_CGROUP_RATE_FIELDS)

struct row_writer {
	struct socstat_writer writer;
	struct socstat_row_times times;
	char name[SOCSTAT_PATH_SIZE];
	char escaped_name[SOCSTAT_ESCAPED_SIZE(SOCSTAT_PATH_SIZE)];
};

/* The name of a policy needs no escaping. */
static void write_policy(struct socstat_clock *clock, void *context)
{
	struct row_writer *row = context;
	const u64 *ns = row->times.ns;
	struct cpu_reading cpu = {
		.clock = clock ? clock->name : SOCSTAT_NO_POLICY,
		.cpu_ns = socstat_known(0),
		.cycles = socstat_known_cycles(&row->times.cycles),
		.unknown_ns = socstat_known_if(ns[SOCSTAT_BUCKET_UNKNOWN],
					       ns[SOCSTAT_BUCKET_UNKNOWN]),
	};
	struct rate_reading rate = { .clock = cpu.clock };
	unsigned int bucket;

	for (bucket = 0; bucket < SOCSTAT_BUCKETS; bucket++)
		cpu.cpu_ns.value += ns[bucket];
	if (clock || cpu.cpu_ns.value)
		write_cpu(&row->writer, &cpu);

	for (bucket = SOCSTAT_BUCKET_FIRST_RATE; bucket < SOCSTAT_BUCKETS; bucket++) {
		if (!ns[bucket])
			continue;
		rate.rate = socstat_clock_bucket_rate(clock, bucket);
		rate.residency_ns = socstat_known(ns[bucket]);
		write_rate(&row->writer, &rate);
	}
}

int socstat_cgroups_write(struct socstat_writer *writer, u64 observed_ns)
{
	const struct system_reading system = { .cgroups_observed_ns = socstat_known(observed_ns) };
	struct row_writer *row = kmalloc(sizeof(*row), GFP_KERNEL);
	struct row_reading reading = { .since_ns.known = true };
	unsigned int number;

	if (!row)
		return -ENOMEM;
	write_system(writer, &system);
	for (number = 0; number < socstat_rows_count(); number++) {
		if (seq_has_overflowed(writer->m))
			break;
		if (!socstat_row_show(number, row->name, &reading.since_ns.value))
			continue;
		reading.path = socstat_escape_path(row->escaped_name, sizeof(row->escaped_name),
						   row->name);
		row->writer = write_row(writer, &reading);
		socstat_accounts_read(number, &row->times, write_policy, row);
		cond_resched();
	}
	kfree(row);
	return 0;
}
