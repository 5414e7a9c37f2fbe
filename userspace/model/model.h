/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * A board's totals at one moment. Every back end fills a model, and every
 * output reads only a model.
 *
 * It is a tree of objects, whose fields come from the lists in socstat/. Names
 * are escaped, and each set is sorted and has no repeats; object_add() sees to
 * both, whatever it is given.
 */
#ifndef SOCSTAT_MODEL_H
#define SOCSTAT_MODEL_H

#include "base/file.h"
#include "base/wall_clock.h"
#include "schema/kind.h"
#include "socstat/cgroup_fields.h"
#include "socstat/clk_fields.h"
#include "socstat/firmware_fields.h"
#include "socstat/system_fields.h"
#include "socstat/wakeup_fields.h"

#define MODEL_KINDS_MAX 32
#define MODEL_ITEMS_MAX 4096 /* the usual limit on the objects in one set */

/* clang-format off */
#define MODEL_FIELDS(X)							\
	SOCSTAT_SYSTEM_FIELDS(X)					\
	X(omitted_objects, GAUGE, "omitted_objects", 0, "socstat_omitted_objects", \
	  "Objects that the reader left out, because there were too many.") \
	X(host, TEXT, "host", 0, NULL, NULL)				\
	X(os_id, TEXT, "os", 0, NULL, NULL)				\
	X(os_version_id, TEXT, "os", 0, NULL, NULL)			\
	X(os_build_id, TEXT, "os", 0, NULL, NULL)			\
	X(os_image_version, TEXT, "os", 0, NULL, NULL)			\
	X(time_zone, TEXT, "time_zone", 0, NULL, NULL)			\
	X(utc_offset_seconds, SIGNED, "time_zone", 0, NULL, NULL)	\
	X(wall_clock_ns, GAUGE, "wall_clock_ns", 0, NULL, NULL)		\
	X(window_start_ns, GAUGE, "window_start_ns", 0, NULL, NULL)	\
	X(unloaded_ns, TOTAL, "unloaded_ns", 0, NULL, NULL)		\
	X(restarts, TOTAL, "restarts", 0, NULL, NULL)			\
	SOCSTAT_CGROUPS_FIELDS(X)					\
	SOCSTAT_CLKS_FIELDS(X)						\
	SOCSTAT_WAKEUPS_FIELDS(X)					\
	SOCSTAT_FIRMWARE_FIELDS(X)

/*
 * For a kind whose totals the kernel keeps from boot, and not from the start of
 * the session. The reader sets it to 0, and an interval to the interval's start.
 */
#define SINCE_BOOT_FIELD(X, record) \
	X(since_ns, GAUGE, record, SOCSTAT_FIELD_REQUIRED | SOCSTAT_FIELD_SINCE, NULL, NULL)
/* clang-format on */

/* Starts zeroed. A back end sets @session, @loaded_ns and @boottime_ns. */
struct model {
	MODEL_FIELDS(FIELD_MEMBER)
	SET_OF(struct status) statuses;
	SET_OF(struct withheld) withheld;
	SET_OF(struct dropped) dropped;
	SET_OF(struct gap) gaps;
	struct set sets[MODEL_KINDS_MAX]; /* of the subjects' kinds; objects_of() gives one */
	const char *backend; /* the name of the back end that filled it */
	bool is_for_metrics; /* so a collector may leave out what has no series */
	bool is_carried; /* it has the totals that were withheld from it, or those are 0 */
	struct pool pool; /* holds every object and name */
};

struct status {
	SOCSTAT_STATUS_FIELDS(FIELD_MEMBER)
};

struct withheld {
	SOCSTAT_WITHHELD_FIELDS(FIELD_MEMBER)
};

struct dropped {
	SOCSTAT_DROPPED_FIELDS(FIELD_MEMBER)
};

/*
 * A time within a recording's window that has no samples, by the wall clock. It is counted if
 * the session went on through it, and the totals include it. A reboot of unknown length ends
 * where it starts, and has the wall clock at which the window resumed.
 */
/* clang-format off */
#define GAP_FIELDS(X)							\
	X(start_ns, ID, "gap", 0, NULL, NULL)				\
	X(end_ns, GAUGE, "gap", SOCSTAT_FIELD_REQUIRED, NULL, NULL)	\
	X(counted, GAUGE, "gap", SOCSTAT_FIELD_REQUIRED, NULL, NULL)	\
	X(resumed_ns, GAUGE, "gap_reboot", 0, NULL, NULL)
/* clang-format on */

struct gap {
	GAP_FIELDS(FIELD_MEMBER)
};

extern const struct kind model_kind, status_kind, withheld_kind, dropped_kind, gap_kind;

/* The kinds at the top level. subjects/all.c defines it, and ends it with NULL. */
extern const struct kind *const model_kinds[];

/* The model's own copy of an escaped name. */
static inline const char *model_name(struct model *model, const char *escaped)
{
	return name_copy(&model->pool, escaped);
}

/* As object_add(), but an object that finds no room is counted in omitted_objects. */
void *model_add(struct model *model, const struct kind *kind, void *parent, const void *key);

/* As in add_object(zone, model, model, .name = name). */
#define add_object(type, model, parent, ...) \
	((struct type *)model_add(model, &type##_kind, parent, &(struct type){ __VA_ARGS__ }))

/* Calls each kind's method of that name. */
void model_settle(struct model *model);

void model_add_status(struct model *model, const char *source, const char *state, const char *why);

/* "working", "off", "absent" or "failed", unless the file said otherwise. */
static inline const char *status_state(const struct status *status)
{
	return status->state ? status->state : "-";
}

/* Whether @model has a status for @source, and it is in @state. */
bool model_source_is(const struct model *model, const char *source, const char *state);

/* Whether the restricted totals are missing for want of permission. */
bool model_withholds_counters(const struct model *model);

/* Leaves only what the module shows to any user. */
void model_withhold_counters(struct model *model);

/* Who may read a file that is made from @model. */
enum readers model_readers(const struct model *model);

/* The time that the totals cover, any time suspended included. */
struct number model_elapsed_ns(const struct model *model);

/* For a description, such as the board's: undoes the escapes that can print. */
char *model_unescape(char *out, size_t size, const char *escaped);

/* Leaves @model zeroed, and fit to fill again. */
void model_free(struct model *model);

#endif
