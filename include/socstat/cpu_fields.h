/* SPDX-License-Identifier: GPL-2.0-only */
/* The fields of a CPU, and of each of its counters. fields.h explains a row. */
#ifndef SOCSTAT_CPU_FIELDS_H
#define SOCSTAT_CPU_FIELDS_H

#include "socstat/fields.h"

#define SOCSTAT_CPU_FIELDS(X) \
	X(id, ID, "cpu", 0, "cpu", NULL) \
	X(core_type, TEXT, "cpu", SOCSTAT_FIELD_REQUIRED | SOCSTAT_FIELD_LABEL, \
	  "core_type", NULL) \
	X(online, GAUGE, "cpu", SOCSTAT_FIELD_REQUIRED | SOCSTAT_FIELD_NO_FILE, \
	  "socstat_cpu_online", "1 if the CPU is online.")

/*
 * One event on one CPU. The sysfs file and the metric of its count take the
 * event's name. The file times_ns has the two times of every event.
 */
#define SOCSTAT_CPU_COUNTER_FIELDS(X) \
	X(event, NAME, "cpu_counter", 0, "event", NULL) \
	X(count, TOTAL, "cpu_counter", SOCSTAT_FIELD_REQUIRED | SOCSTAT_FIELD_RESTRICTED, \
	  NULL, NULL) \
	X(enabled_ns, TOTAL, "cpu_counter", \
	  SOCSTAT_FIELD_REQUIRED | SOCSTAT_FIELD_RESTRICTED | SOCSTAT_FIELD_NO_FILE, \
	  "socstat_cpu_event_enabled_seconds", "Time that the event was asked for.") \
	X(running_ns, TOTAL, "cpu_counter", \
	  SOCSTAT_FIELD_REQUIRED | SOCSTAT_FIELD_RESTRICTED | SOCSTAT_FIELD_NO_FILE, \
	  "socstat_cpu_event_running_seconds", "Time that the event had a counter.") \
	X(estimate, TOTAL, "cpu_counter", \
	  SOCSTAT_FIELD_REQUIRED | SOCSTAT_FIELD_RESTRICTED | SOCSTAT_FIELD_NO_FILE, \
	  "socstat_cpu_event_estimate", \
	  "An estimate where the event was multiplexed: its count, scaled to the time enabled.")

#endif
