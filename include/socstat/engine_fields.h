/* SPDX-License-Identifier: GPL-2.0-only */
/* The fields of an engine, and of each program that has used one. fields.h explains a row. */
#ifndef SOCSTAT_ENGINE_FIELDS_H
#define SOCSTAT_ENGINE_FIELDS_H

#include "socstat/fields.h"

/* An engine is listed from its first job on. Until then it was idle. */
#define SOCSTAT_ENGINE_FIELDS(X) \
	X(name, NAME, "engine", 0, "engine", NULL) \
	X(driver, TEXT, "engine", SOCSTAT_FIELD_REQUIRED, NULL, NULL) \
	X(busy_definition, TEXT, "engine", SOCSTAT_FIELD_REQUIRED, NULL, NULL) \
	X(busy_ns, TOTAL, "engine", SOCSTAT_FIELD_REQUIRED, \
	  "socstat_engine_busy_seconds", "Time with work on the engine.") \
	X(full_load_ns, TOTAL, "engine", SOCSTAT_FIELD_REQUIRED, NULL, NULL) \
	X(unknown_ns, TOTAL, "engine", SOCSTAT_FIELD_REQUIRED, NULL, NULL)

/* The programs of one name in one cgroup. Both keys are "other" for the overflow. */
#define SOCSTAT_CLIENT_FIELDS(X, record, metric, help) \
	X(process, NAME, record, 0, "process", NULL) \
	X(cgroup, NAME, record, SOCSTAT_FIELD_PATH, "cgroup", NULL) \
	X(since_ns, GAUGE, record, \
	  SOCSTAT_FIELD_REQUIRED | SOCSTAT_FIELD_RESTRICTED | SOCSTAT_FIELD_SINCE, NULL, NULL) \
	X(busy_ns, TOTAL, record, SOCSTAT_FIELD_REQUIRED | SOCSTAT_FIELD_RESTRICTED, metric, help)

#define SOCSTAT_ENGINE_CLIENT_FIELDS(X) \
	SOCSTAT_CLIENT_FIELDS(X, "engine_client", "socstat_engine_client_busy_seconds", \
			      "Time that the program had work on the engine, waiting included.")

#endif
