/* SPDX-License-Identifier: GPL-2.0-only */
/* The rules of socstat check, and their results. */
#ifndef SOCSTAT_CHECK_CHECK_H
#define SOCSTAT_CHECK_CHECK_H

#include "base/screen.h"
#include "figures/comparison.h"

/* A rule of socstat check: SUBJECT FIGURE [change] OPERATOR VALUE. */

/* The outcomes of a comparison for which an operator holds. */
enum {
	HOLDS_IF_LESS = 1 << 0,
	HOLDS_IF_EQUAL = 1 << 1,
	HOLDS_IF_GREATER = 1 << 2,
};

struct rule {
	const char *text;
	const char *subject; /* as it was typed */
	const char *glob; /* escaped, as names are */
	const char *name; /* of the figure */
	enum unit unit;
	const char *operator_text, *bound_text;
	unsigned int holds_if;
	double bound;
	bool is_change; /* from the baseline */
	bool is_proportion; /* the bound of that change is a part of the baseline's value */
};

/* The rule's texts go in @pool. */
bool rule_parse(const char *text, struct rule *rule, struct pool *pool, struct error *error);

/* The row of @type that the rule names, or NULL. For a row with items, @item becomes a key in @pool. */
const struct figure *rule_figure(const struct rule *rule, const struct subject_type *type,
				 const void **item, struct pool *pool);

/* The name that is nearest to a word, among those that are offered. Set the first two. */
struct nearest {
	const char *word;
	size_t distance; /* in edits. A name must be nearer than this */
	const char *name; /* NULL until one is */
};

void nearest_offer(struct nearest *nearest, const char *name);

/* Judges rules against runs. What can't be seen fails. */

/* One rule, for one subject. */
struct judgement {
	const char *rule;
	const char *subject;
	const char *text; /* the value, beside its bound */
	bool passed;
};

/* Starts zeroed. */
struct judgements {
	SET_OF(struct judgement) list;
	size_t failures;
	struct strings notes; /* about subjects that a rule may have missed */
	struct pool pool;
};

void judgements_add(struct judgements *judgements, struct judgement judgement);

/* Adds at least one judgement. @baseline has runs if the rule is about a change. */
void judge(struct judgements *judgements, const struct rule *rule, const struct runs *runs,
	   const struct runs *baseline);

void judgement_list_write(struct screen *screen, const struct judgements *judgements);
void judgement_list_write_junit(struct text *out, const struct judgements *judgements);

#endif
