/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * What no event tells, from sysfs: which cpufreq policies and devfreq devices
 * there are, their tables, and the rates that they have not yet changed from.
 *
 * Scan, then take in the events up to now, and only then seed: that way a rate
 * from sysfs never overwrites a newer event.
 */
#ifndef SOCSTAT_BPF_DEVICES_H
#define SOCSTAT_BPF_DEVICES_H

#include "backend/clock_table.h"

#define DEVICES_CPUS_MAX 8192

/* Starts zeroed. */
struct devices {
	bool followed[SOCSTAT_CLOCK_CLASSES]; /* the caller's to set */
	bool ever_seen[SOCSTAT_CLOCK_CLASSES];
	uint16_t policy_of[DEVICES_CPUS_MAX]; /* its number and one; 0: none */
	struct set sightings;
	struct pool pool;
	uint64_t scanned_ns;
};

void devices_scan(struct devices *devices, uint64_t now);

/* With @changed, a device may have come back at another rate, unannounced. */
void devices_seed(const struct devices *devices, struct clock_table *table, uint64_t now,
		  bool changed);

/* The clock of @cpu's policy, or NULL. */
struct clock_entry *devices_policy(const struct devices *devices, struct clock_table *table,
				   unsigned int cpu, uint64_t now);

void devices_free(struct devices *devices);

#endif
