/* SPDX-License-Identifier: GPL-2.0-only */
/* The fields of what a board's firmware says, which is sampled. fields.h explains a row. */
#ifndef SOCSTAT_FIRMWARE_FIELDS_H
#define SOCSTAT_FIRMWARE_FIELDS_H

#include "socstat/fields.h"

/* A field of the system, which the module writes before the conditions. */
#define SOCSTAT_FIRMWARE_FIELDS(X) \
	X(firmware_observed_ns, TOTAL, "firmware_observed_ns", SOCSTAT_FIELD_REQUIRED, \
	  "socstat_firmware_observed_seconds", "Time that samples of the conditions stand for.")

#define SOCSTAT_CONDITION_FIELDS(X) \
	X(name, NAME, "firmware_condition", 0, "condition", NULL) \
	X(held_ns, TOTAL, "firmware_condition", SOCSTAT_FIELD_REQUIRED, \
	  "socstat_firmware_condition_seconds", "Time under the condition, by samples.")

#define SOCSTAT_MEASURED_FIELDS(X) \
	X(name, NAME, "firmware_clock", 0, "clock", NULL) \
	X(observed_ns, TOTAL, "firmware_clock", SOCSTAT_FIELD_REQUIRED, \
	  "socstat_firmware_clock_observed_seconds", "Time that samples of the rate stand for.") \
	X(cycles, TOTAL, "firmware_clock", SOCSTAT_FIELD_REQUIRED | SOCSTAT_FIELD_FRACTION, \
	  "socstat_firmware_clock_cycles", "The rate that the firmware measured, times that time.")

#endif
