/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * For the files that list families.
 *
 * A field that names a metric needs no entry in any list: its family follows
 * the listed ones. The lists are for families that are worked out from several
 * fields, and they keep the families of the first release in their order.
 * Every family is public, and has its line in docs/metrics.md.
 */
#ifndef SOCSTAT_METRICS_WALK_H
#define SOCSTAT_METRICS_WALK_H

#include "base/text.h"
#include "metrics/series.h"

/* Each list ends with a zeroed entry. */
extern const struct family system_families[], clock_families[], gpu_families[], cpu_families[],
	energy_families[];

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

	/* Only walk.c uses these. */
	const struct selection *selection;
	visit_series *visit;
	void *context;
	const struct field *field;
	uint32_t unit_parts;
	char digits[LABELS_MAX][DIGITS_SIZE];
};

/* Visits each series of @family, which shows @field unless that is NULL. */
void walk_family(struct walk *walk, const struct family *family, const struct field *field);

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

#endif
