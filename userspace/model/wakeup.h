/* SPDX-License-Identifier: GPL-2.0-only */
/* What keeps the system from suspending: wake-up sources, and attempts that fail. */
#ifndef SOCSTAT_MODEL_WAKEUP_H
#define SOCSTAT_MODEL_WAKEUP_H

#include "model/model.h"

/* clang-format off */
#define WAKEUP_FIELDS(X)						\
	X(name, NAME, "wakeup", 0, "name", NULL)			\
	SINCE_BOOT_FIELD(X, "wakeup")					\
	X(active_ns, TOTAL, "wakeup", SOCSTAT_FIELD_REQUIRED,		\
	  "socstat_wakeup_active_seconds",				\
	  "Time since boot that the wake-up source forbade a suspend.")	\
	X(events, TOTAL, "wakeup", SOCSTAT_FIELD_REQUIRED,		\
	  "socstat_wakeup_events", "Events of the wake-up source since boot.") \
	X(inode, GAUGE, "wakeup_id", SOCSTAT_FIELD_IDENTITY, NULL, NULL)

/* The result is "success" or "fail". The last two describe the latest failure. */
#define SUSPENDS_FIELDS(X)						\
	X(result, NAME, "suspends", 0, "result", NULL)			\
	SINCE_BOOT_FIELD(X, "suspends")					\
	X(count, TOTAL, "suspends", SOCSTAT_FIELD_REQUIRED,		\
	  "socstat_suspends", "Attempts to suspend since boot.")	\
	X(step, TEXT, "suspends", 0, NULL, NULL)			\
	X(device, TEXT, "suspends", 0, NULL, NULL)
/* clang-format on */

struct wakeup {
	WAKEUP_FIELDS(FIELD_MEMBER)
};

struct suspends {
	SUSPENDS_FIELDS(FIELD_MEMBER)
};

extern const struct kind wakeup_kind, suspends_kind;

/* NULL if the kernel has no such count. */
const struct suspends *failed_suspends(const struct model *model);

#endif
