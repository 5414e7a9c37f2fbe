// SPDX-License-Identifier: GPL-2.0-only
#include <fnmatch.h>

#include "check/check.h"

/* Rounding must not decide whether 5% is at most 5%. */
#define EQUAL_WITHIN 1e-12

struct trial {
	const struct rule *rule;
	const struct runs *runs, *baseline;
	struct judgements *judgements;
	struct strings judged; /* the names of subjects */
	struct text text;
};

void judgements_add(struct judgements *judgements, struct judgement judgement)
{
	struct pool *pool = &judgements->pool;

	judgement.subject = pool_copy(pool, judgement.subject);
	judgement.text = pool_copy(pool, judgement.text);
	set_append(pool, &judgements->list, pool_clone(pool, &judgement));
	judgements->failures += !judgement.passed;
}

static bool holds(const struct rule *rule, double value)
{
	if (fabs(value - rule->bound) <= EQUAL_WITHIN * fabs(rule->bound))
		return rule->holds_if & HOLDS_IF_EQUAL;
	return rule->holds_if & (value < rule->bound ? HOLDS_IF_LESS : HOLDS_IF_GREATER);
}

static void add_spread(struct text *text, struct spread spread)
{
	text_add(text, format_value(spread.mean, spread.unit).text);
	if (spread.count > 1)
		text_printf(text, " +-%s", format_value(spread.deviation, spread.unit).text);
	text_add(text, spread.relative ? " (relative)" : "");
}

static bool judge_change(struct trial *trial, struct spread before, struct spread now)
{
	const struct rule *rule = trial->rule;
	struct spread steady = now;
	bool differs;
	double change = now.mean - before.mean;

	if (isnan(before.mean) || before.unit != now.unit || before.relative != now.relative) {
		text_add(&trial->text, ", but the baseline has no like value");
		return false;
	}
	/* A build that has become erratic must not excuse itself by its own noise. */
	steady.deviation = before.deviation;
	differs = spreads_differ(before, now) ||
		  (rule->bound != 0 && before.count > 1 && spreads_differ(before, steady));
	if (rule->is_proportion && change != 0)
		change /= fabs(before.mean);
	text_add(&trial->text, ", from ");
	add_spread(&trial->text, before);
	text_printf(&trial->text, ": a change of %s%s%s", change < 0 ? "-" : "+",
		    format_value(fabs(change), rule->is_proportion ? UNIT_SHARE : now.unit).text,
		    differs || change == 0 ? "" : ", which noise explains");
	/* Noise neither breaks a rule that allows no change, nor meets one that demands a change. */
	return differs ? holds(rule, change) : holds(rule, 0);
}

static int by_text(const void *context, const void *left, const void *right)
{
	(void)context;
	return strcmp(left, right);
}

static void judge_subject(struct trial *trial, const struct subject *subject)
{
	const struct rule *rule = trial->rule;
	struct pool *pool = &trial->judgements->pool;
	const struct figure *figure;
	struct spread now;
	const void *item;
	bool passed = false;
	size_t at;

	if (fnmatch(rule->glob, subject->name, 0) ||
	    set_locate(as_set(&trial->judged), by_text, NULL, subject->name, &at))
		return;
	figure = rule_figure(rule, subject->type, &item, pool);
	if (!figure)
		return;
	set_insert(pool, &trial->judged, at, subject->name);
	now = runs_spread(trial->runs, subject, figure, item);
	trial->text.length = 0;
	if (isnan(now.mean) || now.unit != rule->unit ||
	    (item && figure->items->can_have && !figure->items->can_have(subject, item))) {
		text_printf(&trial->text, "%s has no value", rule->name);
	} else {
		text_printf(&trial->text, "%s is ", rule->name);
		add_spread(&trial->text, now);
		passed = rule->is_change ?
				 judge_change(trial,
					      runs_spread(trial->baseline, subject, figure, item),
					      now) :
				 holds(rule, now.mean);
	}
	text_printf(&trial->text, "; the rule is %s%s %s", rule->is_change ? "change " : "",
		    rule->operator_text, rule->bound_text);
	judgements_add(trial->judgements, (struct judgement){ rule->text, subject->name,
							      text_string(&trial->text), passed });
}

static void judge_subjects_of(struct trial *trial, const struct runs *runs)
{
	for (size_t i = 0; i < runs->count; i++)
		foreach(const struct subject *, subject, &runs->subjects[i].list)
			judge_subject(trial, subject);
}

/* Whether the rule could be about a subject of @type whose name starts with its group. */
static bool may_match(const struct rule *rule, const struct subject_type *type, struct pool *pool)
{
	const size_t fixed = strcspn(rule->glob, "*?[\\"), length = strlen(type->group);
	const void *item;

	return !strncmp(rule->glob, type->group, fixed < length ? fixed : length) &&
	       rule_figure(rule, type, &item, pool);
}

static void note_blind_spots(struct judgements *judgements, const struct rule *rule,
			     const struct runs *runs, const char *prefix)
{
	for_each_type(type) {
		struct text why = { 0 };
		size_t at;

		text_add(&why, prefix);
		if (type->has_blind_spot && runs->count &&
		    may_match(rule, type, &judgements->pool) &&
		    type->has_blind_spot(runs->models, &why) &&
		    !set_locate(as_set(&judgements->notes), by_text, NULL, text_string(&why), &at))
			set_insert(&judgements->pool, &judgements->notes, at,
				   pool_copy(&judgements->pool, why.data));
		text_free(&why);
	}
}

void judge(struct judgements *judgements, const struct rule *rule, const struct runs *runs,
	   const struct runs *baseline)
{
	struct trial trial = {
		.rule = rule, .runs = runs, .baseline = baseline, .judgements = judgements
	};

	judge_subjects_of(&trial, runs);
	/* A subject that has gone since the baseline must not pass unseen. */
	if (rule->is_change)
		judge_subjects_of(&trial, baseline);
	if (!trial.judged.count) {
		text_printf(&trial.text, "matches no subject that has the figure %s", rule->name);
		judgements_add(judgements, (struct judgement){ rule->text, rule->subject,
							       text_string(&trial.text), false });
	}
	text_free(&trial.text);
	note_blind_spots(judgements, rule, runs, "");
	if (rule->is_change)
		note_blind_spots(judgements, rule, baseline, "In the baseline: ");
}
