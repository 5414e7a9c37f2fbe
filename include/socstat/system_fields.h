/* SPDX-License-Identifier: GPL-2.0-only */
/* The fields of a snapshot's header. fields.h explains a row. */
#ifndef SOCSTAT_SYSTEM_FIELDS_H
#define SOCSTAT_SYSTEM_FIELDS_H

#include "socstat/fields.h"

/* The released header has each of these records, whether its value is known or not. */
#define SOCSTAT_HEADER_FLAGS (SOCSTAT_FIELD_REQUIRED | SOCSTAT_FIELD_ALWAYS)

#define SOCSTAT_HEADER_FIELDS(X) \
	X(session, TEXT, "session", SOCSTAT_HEADER_FLAGS, NULL, NULL) \
	X(module, TEXT, "module", SOCSTAT_HEADER_FLAGS | SOCSTAT_FIELD_NO_FILE, NULL, NULL) \
	X(boot_id, TEXT, "boot_id", SOCSTAT_HEADER_FLAGS | SOCSTAT_FIELD_NO_FILE, NULL, NULL) \
	X(kernel, TEXT, "kernel", SOCSTAT_HEADER_FLAGS | SOCSTAT_FIELD_NO_FILE, NULL, NULL) \
	X(board, TEXT, "board", SOCSTAT_HEADER_FLAGS | SOCSTAT_FIELD_NO_FILE, NULL, NULL) \
	X(monotonic_ns, GAUGE, "monotonic_ns", SOCSTAT_HEADER_FLAGS | SOCSTAT_FIELD_NO_FILE, \
	  NULL, NULL) \
	X(boottime_ns, GAUGE, "boottime_ns", SOCSTAT_HEADER_FLAGS | SOCSTAT_FIELD_NO_FILE, \
	  NULL, NULL) \
	X(loaded_ns, GAUGE, "loaded_ns", SOCSTAT_HEADER_FLAGS | SOCSTAT_FIELD_NO_FILE, \
	  NULL, NULL)

/* The module writes this with the clocks, whose code measures it. */
#define SOCSTAT_SUSPEND_FIELDS(X) \
	X(suspended_ns, TOTAL, "suspended_ns", SOCSTAT_HEADER_FLAGS, \
	  "socstat_suspended_seconds", "Time that the system slept, which no clock is charged.")

/* The system as a whole, which is the parent of every other object. */
#define SOCSTAT_SYSTEM_FIELDS(X) SOCSTAT_HEADER_FIELDS(X) SOCSTAT_SUSPEND_FIELDS(X)

/* A line of the status file. */
#define SOCSTAT_STATUS_FIELDS(X) \
	X(source, NAME, "status", 0, "source", NULL) \
	X(state, TEXT, "status", SOCSTAT_FIELD_REQUIRED, NULL, NULL) \
	X(why, LINE, "status", 0, NULL, NULL)

/* Something that the reader of this snapshot may not see: "counters". */
#define SOCSTAT_WITHHELD_FIELDS(X) \
	X(what, NAME, "withheld", 0, NULL, NULL)

/* A line of the dropped_events file. */
#define SOCSTAT_DROPPED_FIELDS(X) \
	X(source, NAME, "dropped", 0, "source", NULL) \
	X(events, TOTAL, "dropped", SOCSTAT_FIELD_REQUIRED, \
	  "socstat_dropped_events", "Events that found no room, and were not counted.")

#endif
