/* SPDX-License-Identifier: GPL-2.0-only */
/* The fields of a cgroup's row, and of its time on each policy. fields.h explains a row. */
#ifndef SOCSTAT_CGROUP_FIELDS_H
#define SOCSTAT_CGROUP_FIELDS_H

#include "socstat/fields.h"

#define SOCSTAT_CGROUP_FLAGS (SOCSTAT_FIELD_REQUIRED | SOCSTAT_FIELD_RESTRICTED)

/* A field of the system, which the module writes before the rows. */
#define SOCSTAT_CGROUPS_FIELDS(X) \
	X(cgroups_observed_ns, TOTAL, "cgroups_observed_ns", SOCSTAT_CGROUP_FLAGS, \
	  "socstat_cgroups_observed_seconds", "Time awake with the parameter cgroups on.")

/* A path starts with a slash. The other rows are "other", for the overflow, and "uid:N". */
#define SOCSTAT_CGROUP_FIELDS(X) \
	X(path, NAME, "cgroup", SOCSTAT_FIELD_PATH, "cgroup", NULL) \
	X(since_ns, GAUGE, "cgroup", SOCSTAT_CGROUP_FLAGS | SOCSTAT_FIELD_SINCE, NULL, NULL)

/* Stands for a policy's name, for the time on CPUs that had none. Its rate is not known. */
#define SOCSTAT_NO_POLICY "no-policy"

#define SOCSTAT_CGROUP_CPU_FIELDS(X) \
	X(clock, NAME, "cgroup_cpu", 0, "clock", NULL) \
	X(cpu_ns, TOTAL, "cgroup_cpu", SOCSTAT_CGROUP_FLAGS, \
	  "socstat_cgroup_cpu_seconds", "Time that the cgroup's tasks ran on the policy's CPUs.") \
	X(cycles, TOTAL, "cgroup_cpu", SOCSTAT_CGROUP_FLAGS | SOCSTAT_FIELD_FRACTION, \
	  "socstat_cgroup_cycles", "Rate times time, over the part of that time at a known rate.") \
	X(unknown_ns, TOTAL, "cgroup_cpu", SOCSTAT_CGROUP_FLAGS, \
	  "socstat_cgroup_unknown_seconds", "The part of that time at a rate that is not known.")

#define SOCSTAT_CGROUP_RATE_FIELDS(X) \
	X(clock, NAME, "cgroup_residency", 0, "clock", NULL) \
	X(rate, ID, "cgroup_residency", 0, "rate", NULL) \
	X(residency_ns, TOTAL, "cgroup_residency", SOCSTAT_CGROUP_FLAGS, \
	  "socstat_cgroup_residency_seconds", "Time that the cgroup's tasks ran at the rate.")

#endif
