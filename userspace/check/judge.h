/* SPDX-License-Identifier: GPL-2.0-only */
/* Judges rules against runs. What can't be seen fails. */
#ifndef SOCSTAT_CHECK_JUDGE_H
#define SOCSTAT_CHECK_JUDGE_H

#include "check/rule.h"
#include "figures/runs.h"

/* One rule, for one subject. */
struct judgement {
	const char *rule;
	const char *subject;
	const char *text; /* the value, beside its bound */
	bool passed;
};

/* Starts zeroed. */
struct judgements {
	struct set list; /* struct judgement */
	size_t failures;
	struct pool pool;
};

void judgements_add(struct judgements *judgements, struct judgement judgement);

/* Adds at least one judgement. @baseline has runs if the rule is about a change. */
void judge(struct judgements *judgements, const struct rule *rule, const struct runs *runs,
	   const struct runs *baseline);

#endif
