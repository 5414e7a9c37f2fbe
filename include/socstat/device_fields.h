/* SPDX-License-Identifier: GPL-2.0-only */
/* The fields of a device that uses runtime PM, and of its holders. fields.h explains a row. */
#ifndef SOCSTAT_DEVICE_FIELDS_H
#define SOCSTAT_DEVICE_FIELDS_H

#include "socstat/fields.h"

/* Neither time grows while runtime PM is disabled. "users" is the usage count. */
#define SOCSTAT_DEVICE_FIELDS(X) \
	X(name, NAME, "device", 0, "device", NULL) \
	X(since_ns, GAUGE, "device", SOCSTAT_FIELD_REQUIRED | SOCSTAT_FIELD_SINCE, NULL, NULL) \
	X(subsystem, TEXT, "device", SOCSTAT_FIELD_REQUIRED, NULL, NULL) \
	X(active_ns, TOTAL, "device", SOCSTAT_FIELD_REQUIRED, \
	  "socstat_device_active_seconds", "Time that runtime PM had the device powered.") \
	X(suspended_ns, TOTAL, "device", SOCSTAT_FIELD_REQUIRED, \
	  "socstat_device_suspended_seconds", "Time that the device was runtime-suspended.") \
	X(active, GAUGE, "device", SOCSTAT_FIELD_REQUIRED, NULL, NULL) \
	X(users, GAUGE, "device", SOCSTAT_FIELD_REQUIRED, NULL, NULL) \
	X(forbidden, GAUGE, "device", SOCSTAT_FIELD_REQUIRED, NULL, NULL)

#define SOCSTAT_HOLDER_FLAGS (SOCSTAT_FIELD_REQUIRED | SOCSTAT_FIELD_RESTRICTED)

/* The sort is program, module, function, child, consumer, control, unknown or other. */
#define SOCSTAT_HOLDER_FIELDS(X) \
	X(name, NAME, "device_holder", 0, "owner", NULL) \
	X(since_ns, GAUGE, "device_holder", SOCSTAT_HOLDER_FLAGS | SOCSTAT_FIELD_SINCE, \
	  NULL, NULL) \
	X(sort, TEXT, "device_holder", SOCSTAT_HOLDER_FLAGS, NULL, NULL) \
	X(held_ns, TOTAL, "device_holder", SOCSTAT_HOLDER_FLAGS, \
	  "socstat_device_held_seconds", "Active time for the owner's sake. Owners may overlap.")

#endif
