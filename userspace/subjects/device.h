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

/* For so much of the time, a thing counts as held throughout. */
#define DEVICE_HELD_SHARE 0.9

/* @holder may be NULL. A dependent is a child or a consumer. */
bool holder_is_sort(const struct holder *holder, const char *sort);
bool holder_is_dependent(const struct holder *holder);

/* The dependent that @holder stands for, if that accounts for the active time of @device. */
const struct device *device_behind_holder(const struct model *model, const struct device *device,
					  const struct holder *holder);
bool device_is_on_for_another(const struct model *model, const struct device *device);

/* The collect method of device_kind. */
void devices_collect_uses(struct model *model, bool watching);

/* Whether it is meant to stay active, with a holder of that @sort, which may be NULL. */
bool device_is_active_by_design(const struct device *device, const char *sort);

#endif
