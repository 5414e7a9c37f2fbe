/* SPDX-License-Identifier: GPL-2.0-only */
/* A device that uses runtime PM, and who held it. */
#ifndef SOCSTAT_SUBJECTS_DEVICE_H
#define SOCSTAT_SUBJECTS_DEVICE_H

#include "figures/promql.h"
#include "findings/findings.h"
#include "socstat/device_fields.h"

/* clang-format off */
/* The reader adds what an active device is in use for: display, link or console. */
#define DEVICE_FIELDS(X)						\
	SOCSTAT_DEVICE_FIELDS(X)					\
	X(use, TEXT, "device_use", 0, NULL, NULL)

#define DEVICE_TRACKED "(" RATE("device_active_seconds") " + " RATE("device_suspended_seconds") ")"
#define DEVICE_ACTIVE RATIO(RATE("device_active_seconds"), DEVICE_TRACKED)
/* clang-format on */

struct device {
	DEVICE_FIELDS(FIELD_MEMBER)
	SET_OF(struct holder) holders;
};

struct holder {
	SOCSTAT_HOLDER_FIELDS(FIELD_MEMBER)
};

extern const struct kind device_kind, holder_kind;
extern const struct subject_type device_subjects;

/* The figure "active" of the device that is called @name. NAN if there is none. */
double device_active_share(const struct model *model, const char *name);

/* The collect method of device_kind. */
void devices_collect_uses(struct model *model, bool watching);

/* Whether it is meant to stay active, with a holder of that @sort, which may be NULL. */
bool device_is_active_by_design(const struct device *device, const char *sort);

#endif
