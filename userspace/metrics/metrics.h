/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * The metrics: a walk over the model, from which every format is made. Every family is public,
 * and has its line in docs/reference.md.
 */
#ifndef SOCSTAT_METRICS_METRICS_H
#define SOCSTAT_METRICS_METRICS_H

#include "model/model.h"
#include "model/selection.h"

#define LABELS_MAX 8

enum family_type {
	FAMILY_COUNTER,
	FAMILY_GAUGE,
	FAMILY_INFO,
};

struct named_counters;
struct walk;

/* A metric family. It has series only for the objects of @kind. */
struct family {
	const char *name; /* without _total or _info */
	const char *help;
	const struct kind *kind;
	/* Emits the series of @object, if it has one. NULL: emit the field. */
	void (*collect)(struct walk *walk, const void *object);
	/* If set, this entry stands for the families of all those counters. */
	const struct named_counters *named;
	uint16_t offset; /* of the field that it shows; 0 if it shows none */
	uint8_t type; /* enum family_type */
	uint8_t variant; /* for @collect, where several families share it */
};

struct label {
	const char *name;
	const char *value;
};

/* Exact, where a double would lose the low digits. */
struct decimal {
	uint64_t whole;
	uint32_t billionths;
	bool negative;
};

struct series {
	const struct family *family;
	bool first; /* of its family */
	struct label labels[LABELS_MAX];
	size_t label_count;
	struct decimal value;
};

typedef void visit_series(const struct series *series, void *context);

/* What follows a family's name in the name of its series. */
const char *family_suffix(const struct family *family);

/* The unit that ends its name, or "". */
const char *family_unit(const struct family *family);

/* Visits each series, family by family. A zeroed @model is one that is down. */
void families_walk(const struct model *model, const struct selection *selection,
		   visit_series *visit, void *context);

/*
 * A field that names a metric needs no entry in any list: its family follows the listed ones.
 * The lists are for families that are worked out from several fields. subjects/all.c defines
 * this, and ends it with NULL. Each list ends with a zeroed entry.
 */
extern const struct family *const family_lists[];

/* clang-format off */
/* As in COUNTER(clock, "socstat_clock_cycles", "Help.", collect_cycles). */
#define FAMILY(family_type, owner, name, help, ...) \
	{ name, help, &owner##_kind, .type = (family_type), .collect = __VA_ARGS__ }
#define COUNTER(...) FAMILY(FAMILY_COUNTER, __VA_ARGS__)
#define GAUGE(...) FAMILY(FAMILY_GAUGE, __VA_ARGS__)
#define INFO(...) FAMILY(FAMILY_INFO, __VA_ARGS__)

/*
 * The family that a field's row names. A .collect may follow the member. With a
 * .name and a .help too, it is another family, of the objects that have the field.
 */
#define FIELD(owner, member, ...) \
	{ .kind = &owner##_kind, .offset = offsetof(struct owner, member), __VA_ARGS__ }
/* clang-format on */

struct walk {
	const struct model *model;
	struct series series; /* has the labels of the object and its parents */

	/* Only metrics.c uses these. */
	const struct selection *selection;
	visit_series *visit;
	void *context;
	const struct field *field;
	uint32_t unit_parts;
	char digits[LABELS_MAX][DIGITS_SIZE];
};

/* Adds a label to the series, unless @value is NULL. */
void walk_label(struct walk *walk, const char *name, const char *value);

/* Each emits the series. A number that is not known makes no series. */
void walk_emit(struct walk *walk, struct number number);
void walk_emit_decimal(struct walk *walk, struct decimal value);
void walk_emit_field(struct walk *walk, const void *object);

/* A sum is known once any of its terms is. */
static inline void number_add(struct number *sum, struct number term)
{
	if (term.known)
		*sum = known(sum->value + term.value);
}

/*
 * The counters that objects hold by name. Each has a family with a series
 * for each object, and may have an hwcpipe family with their sum.
 */

struct named_counter {
	const char *counter;
	const char *name, *help;
	const char *sum_name, *sum_help; /* or NULL */
};

struct named_counters {
	const struct named_counter *list; /* ends with a zeroed one */
	struct number (*read)(const void *object, const char *counter);
};

/* An entry in a list of families. The objects of @owner belong to the root. */
/* clang-format off */
#define NAMED_COUNTERS(owner, counters) \
	{ .kind = &owner##_kind, .named = (counters) }
/* clang-format on */

#endif
