/* SPDX-License-Identifier: GPL-2.0-only */
/* The fields of what wakes the CPUs and the system. fields.h explains a row. */
#ifndef SOCSTAT_WAKEUP_FIELDS_H
#define SOCSTAT_WAKEUP_FIELDS_H

#include "socstat/fields.h"

#define SOCSTAT_WAKEUP_FLAGS (SOCSTAT_FIELD_REQUIRED | SOCSTAT_FIELD_RESTRICTED)

/* A field of the system, which the module writes before the rows. */
#define SOCSTAT_WAKEUPS_FIELDS(X) \
	X(wakeups_observed_ns, TOTAL, "wakeups_observed_ns", SOCSTAT_WAKEUP_FLAGS, \
	  "socstat_wakeups_observed_seconds", "Time awake with the parameter wakeups on.")

/* The sort is interrupt, timer, tick, work, thread, cgroup, unknown or other. */
#define SOCSTAT_CPU_WAKE_FIELDS(X) \
	X(cause, NAME, "cpu_wake", SOCSTAT_FIELD_PATH, "cause", NULL) \
	X(since_ns, GAUGE, "cpu_wake", SOCSTAT_WAKEUP_FLAGS | SOCSTAT_FIELD_SINCE, NULL, NULL) \
	X(sort, TEXT, "cpu_wake", SOCSTAT_WAKEUP_FLAGS, NULL, NULL) \
	X(wakeups, TOTAL, "cpu_wake", SOCSTAT_WAKEUP_FLAGS, \
	  "socstat_cpu_wakeups", "Exits from idle, over all CPUs.")

/* Someone whose request has set the limit on the CPUs' latency, and its latest value. */
#define SOCSTAT_CPU_LATENCY_FIELDS(X) \
	X(owner, NAME, "cpu_latency", 0, "owner", NULL) \
	X(since_ns, GAUGE, "cpu_latency", SOCSTAT_WAKEUP_FLAGS | SOCSTAT_FIELD_SINCE, NULL, NULL) \
	X(limit_us, GAUGE, "cpu_latency", SOCSTAT_WAKEUP_FLAGS, NULL, NULL) \
	X(held_ns, TOTAL, "cpu_latency", SOCSTAT_WAKEUP_FLAGS, \
	  "socstat_cpu_latency_held_seconds", \
	  "Time that the owner's request limited how long a CPU may take to wake.")

#define SOCSTAT_RESUME_FIELDS(X) \
	X(cause, NAME, "resume", 0, "cause", NULL) \
	X(since_ns, GAUGE, "resume", SOCSTAT_FIELD_REQUIRED | SOCSTAT_FIELD_SINCE, NULL, NULL) \
	X(resumes, TOTAL, "resume", SOCSTAT_FIELD_REQUIRED, \
	  "socstat_resumes", "System suspends that the interrupt ended.")

#endif
