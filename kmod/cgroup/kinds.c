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

#define SYSTEM(...) SOCSTAT_FIELD(struct system_reading, NULL, __VA_ARGS__)
#define ROW(...) SOCSTAT_FIELD(struct row_reading, NULL, __VA_ARGS__)
#define CPU(...) SOCSTAT_FIELD(struct cpu_reading, NULL, __VA_ARGS__)
#define RATE(...) SOCSTAT_FIELD(struct rate_reading, NULL, __VA_ARGS__)

static const struct socstat_field system_fields[] = { SOCSTAT_CGROUPS_FIELDS(SYSTEM) };
static const struct socstat_field row_fields[] = { SOCSTAT_CGROUP_FIELDS(ROW) };
static const struct socstat_field cpu_fields[] = { SOCSTAT_CGROUP_CPU_FIELDS(CPU) };
static const struct socstat_field rate_fields[] = { SOCSTAT_CGROUP_RATE_FIELDS(RATE) };

static const struct socstat_kind system_kind = { SOCSTAT_KIND_FIELDS(system_fields) };
static const struct socstat_kind row_kind = { SOCSTAT_KIND_FIELDS(row_fields) };
static const struct socstat_kind cpu_kind = { SOCSTAT_KIND_FIELDS(cpu_fields) };
static const struct socstat_kind rate_kind = { SOCSTAT_KIND_FIELDS(rate_fields) };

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
		.clock = clock->name,
		.cpu_ns = socstat_known(0),
		.cycles = socstat_known_cycles(&row->times.cycles),
		.unknown_ns = socstat_known_if(ns[SOCSTAT_BUCKET_UNKNOWN],
					       ns[SOCSTAT_BUCKET_UNKNOWN]),
	};
	struct rate_reading rate = { .clock = clock->name };
	unsigned int bucket;

	for (bucket = 0; bucket < SOCSTAT_BUCKETS; bucket++)
		cpu.cpu_ns.value += ns[bucket];
	socstat_write(&row->writer, &cpu_kind, &cpu);

	for (bucket = SOCSTAT_BUCKET_FIRST_RATE; bucket < SOCSTAT_BUCKETS; bucket++) {
		if (!ns[bucket])
			continue;
		rate.rate = socstat_clock_bucket_rate(clock, bucket);
		rate.residency_ns = socstat_known(ns[bucket]);
		socstat_write(&row->writer, &rate_kind, &rate);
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
	socstat_write(writer, &system_kind, &system);
	for (number = 0; number < socstat_rows_count(); number++) {
		if (seq_has_overflowed(writer->m))
			break;
		if (!socstat_row_show(number, row->name, &reading.since_ns.value))
			continue;
		reading.path = socstat_escape_path(row->escaped_name, sizeof(row->escaped_name),
						   row->name);
		row->writer = socstat_write(writer, &row_kind, &reading);
		socstat_accounts_read(number, &row->times, write_policy, row);
		cond_resched();
	}
	kfree(row);
	return 0;
}
