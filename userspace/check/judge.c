// SPDX-License-Identifier: GPL-2.0-only
#include <fnmatch.h>

#include "check/check.h"

/* Rounding must not decide whether 5% is at most 5%. */
#define EQUAL_WITHIN 1e-12
#define MISSPELLING_EDITS_MAX 2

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

/* Whether there is enough. If not, this says what was missing. */
static bool check_coverage(struct text *text, const char *start, struct coverage coverage)
{
	if (coverage_is_enough(coverage))
		return true;
	/* Rounded down, so that too little doesn't read as enough. */
	if (coverage.share > 0)
		text_printf(
			text, "%s known for only %s of the window", start,
			format_value(floor(coverage.share * 1000 + 1e-6) / 1000, UNIT_SHARE).text);
	else
		text_printf(text, "%s not known for the window", start);
	text_printf(text, ": %s", coverage.why);
	return false;
}

static bool judge_change(struct trial *trial, struct spread before, struct spread now)
{
	const struct rule *rule = trial->rule;
	double change = now.mean - before.mean;
	enum difference difference;
	bool passed;

	if (!check_coverage(&trial->text, ", but the baseline's is", before.coverage))
		return false;
	if (isnan(before.mean) || before.unit != now.unit || before.relative != now.relative) {
		text_add(&trial->text, ", but the baseline has no like value");
		return false;
	}
	if (rule->is_proportion && change != 0)
		change /= fabs(before.mean);
	text_add(&trial->text, ", from ");
	add_spread(&trial->text, before);
	text_printf(&trial->text, ": a change of %s%s", change < 0 ? "-" : "+",
		    format_value(fabs(change), rule->is_proportion ? UNIT_SHARE : now.unit).text);
	difference = spreads_compare(before, now);
	if (difference == DIFFERENCE_REAL || change == 0)
		return holds(rule, change);

	/* Noise meets no rule that demands a change. It is excused only where no bound allows for it. */
	passed = holds(rule, 0) &&
		 (holds(rule, change) || (rule->bound == 0 && difference == DIFFERENCE_NOISE));
	text_add(&trial->text, difference == DIFFERENCE_NOISE && (passed || !holds(rule, 0)) ?
				       ", which noise explains" :
				       ", which the runs are too few or too noisy to settle");
	return passed;
}

static int by_text(const void *context, const void *left, const void *right)
{
	(void)context;
	return strcmp(left, right);
}

/* An upper bound is for all of the window, so it is on the figure's peak if it has one. */
static const struct figure *figure_to_judge(const struct rule *rule,
					    const struct subject_type *type, const void **item,
					    struct pool *pool)
{
	const struct figure *figure = rule_figure(rule, type, item, pool);

	if (figure && (rule->holds_if & ~HOLDS_IF_EQUAL) == HOLDS_IF_LESS)
		for_each_figure(peak, type)
			if (peak->peak_of == figure)
				return peak;
	return figure;
}

static bool is_glob(const struct rule *rule)
{
	return strpbrk(rule->glob, "*?[");
}

static void add_judgement(struct trial *trial, const char *subject, bool passed)
{
	judgements_add(trial->judgements, (struct judgement){ trial->rule->text, subject,
							      text_string(&trial->text), passed });
	trial->text.length = 0;
}

static bool judge_value(struct trial *trial, const struct subject *subject,
			const struct figure *figure, const void *item, struct spread now)
{
	const struct rule *rule = trial->rule;
	const char *name = figure->peak_of && !now.lacks_peak ? figure->name : rule->name;

	if (isnan(now.mean) || now.unit != rule->unit ||
	    (item && figure->items->can_have && !figure->items->can_have(subject, item))) {
		text_printf(&trial->text, "%s has no value", name);
		if (now.coverage.is_off || !coverage_is_enough(now.coverage))
			text_printf(&trial->text, ": %s",
				    now.coverage.is_off ? "it is switched off" : now.coverage.why);
		return false;
	}
	/* Cool runs don't make up for a hot one. */
	if (figure->peak_of && !rule->is_change)
		now = (struct spread){ .mean = now.most,
				       .unit = now.unit,
				       .coverage = now.coverage };
	text_printf(&trial->text, "%s is ", name);
	add_spread(&trial->text, now);
	if (!check_coverage(&trial->text, ", but is", now.coverage))
		return false;
	if (rule->is_change)
		return judge_change(trial, runs_spread(trial->baseline, subject, figure, item),
				    now);
	return holds(rule, now.mean);
}

static void judge_subject(struct trial *trial, const struct subject *subject)
{
	const struct rule *rule = trial->rule;
	struct pool *pool = &trial->judgements->pool;
	const struct figure *figure;
	struct spread now;
	const void *item;
	bool passed;
	size_t at;

	if (fnmatch(rule->glob, subject->name, 0) ||
	    set_locate(as_set(&trial->judged), by_text, NULL, subject->name, &at))
		return;
	figure = figure_to_judge(rule, subject->type, &item, pool);
	if (!figure)
		return;
	now = runs_spread(trial->runs, subject, figure, item);
	if (now.coverage.is_off && is_glob(rule))
		return;
	set_insert(pool, &trial->judged, at, subject->name);
	passed = judge_value(trial, subject, figure, item, now);
	text_printf(&trial->text, "; the rule is %s%s %s", rule->is_change ? "change " : "",
		    rule->operator_text, rule->bound_text);
	add_judgement(trial, subject->name, passed);
}

static void judge_subjects_of(struct trial *trial, const struct runs *runs)
{
	for (size_t i = 0; i < runs->count; i++)
		foreach(const struct subject *, subject, &runs->subjects[i].list)
			judge_subject(trial, subject);
}

/* The rule's figure, if the rule could be about a subject of @type that a blind spot hides. */
static const struct figure *figure_in_blind_spot(const struct rule *rule,
						 const struct subject_type *type, struct pool *pool)
{
	const void *item;

	if (!type->has_blind_spot ||
	    !glob_can_match(rule->glob, pool_join(pool, type->group, "/", ""), false))
		return NULL;
	return rule_figure(rule, type, &item, pool);
}

static void note_blind_spots(struct judgements *judgements, const struct rule *rule,
			     const struct runs *runs, const char *prefix)
{
	for_each_type(type) {
		struct text why = { 0 };
		size_t at;

		text_add(&why, prefix);
		if (runs->count && figure_in_blind_spot(rule, type, &judgements->pool) &&
		    type->has_blind_spot(runs->models, &why) &&
		    !set_locate(as_set(&judgements->notes), by_text, NULL, text_string(&why), &at))
			set_insert(&judgements->pool, &judgements->notes, at,
				   pool_copy(&judgements->pool, why.data));
		text_free(&why);
	}
}

/* For the subjects that the rule could match, and that the runs may have missed. */
static struct coverage unlisted_coverage(const struct trial *trial)
{
	struct pool *pool = &trial->judgements->pool;
	const struct rule *rule = trial->rule;
	struct coverage least = COVERS_ALL;
	const void *item;

	for_each_type(type) {
		const struct figure *hidden = figure_in_blind_spot(rule, type, pool);

		if (!rule_figure(rule, type, &item, pool))
			continue;
		for (size_t i = 0; i < trial->runs->count; i++) {
			const struct model *model = &trial->runs->models[i];

			least = coverage_least(least, listing_coverage(type, model, rule->glob));
			/* What a blind spot hides never changes, but it may be on. */
			if (hidden && hidden->flags & FIGURE_TIME_ON &&
			    type->has_blind_spot(model, NULL))
				least = coverage_least(
					least,
					(struct coverage){ .why = "some could not be seen" });
		}
	}
	return least;
}

static void explain_no_match(struct trial *trial)
{
	const struct rule *rule = trial->rule;
	const struct coverage coverage = unlisted_coverage(trial);
	struct nearest nearest = { .word = rule->glob, .distance = SIZE_MAX };
	const void *item;

	text_printf(&trial->text, "matches no subject that has the figure %s", rule->name);
	if (!coverage_is_enough(coverage))
		text_printf(&trial->text, ": %s", coverage.why);
	foreach(const struct subject *, subject, &trial->runs->subjects->list)
		if (fnmatch(rule->glob, subject->name, 0) &&
		    rule_figure(rule, subject->type, &item, &trial->judgements->pool))
			nearest_offer(&nearest, subject->name);
	if (nearest.name)
		text_printf(&trial->text, "; the nearest is %s", nearest.name);
	add_judgement(trial, rule->subject, false);
}

/* An item that may have any name is 0 under a wrong one. */
static void note_misspelling(const struct trial *trial)
{
	struct nearest nearest = { .distance = MISSPELLING_EDITS_MAX + 1 };

	for (size_t i = 0; i < trial->runs->count; i++) {
		foreach(const struct subject *, subject, &trial->runs->subjects[i].list) {
			const void *item;
			const struct figure *figure = rule_figure(trial->rule, subject->type, &item,
								  &trial->judgements->pool);
			const struct items *items = figure ? figure->items : NULL;

			if (!items || !items->usual_names)
				continue;
			if (object_find(items->kind, subject->object, item))
				return;
			nearest.word = FIELD_IN(const char *, item, items->kind->fields);
			for (const char *const *name = items->usual_names; *name; name++)
				nearest_offer(&nearest, *name);
			foreach(const void *, other, figure_items(figure, subject))
				nearest_offer(&nearest,
					      FIELD_IN(const char *, other, items->kind->fields));
		}
	}
	if (nearest.name && strcmp(nearest.name, nearest.word) != 0)
		note("warning: in the rule '%.100s', nothing is called %s; did you mean %s?",
		     trial->rule->text, nearest.word, nearest.name);
}

void judge(struct judgements *judgements, const struct rule *rule, const struct runs *runs,
	   const struct runs *baseline)
{
	struct trial trial = {
		.rule = rule, .runs = runs, .baseline = baseline, .judgements = judgements
	};

	note_misspelling(&trial);
	judge_subjects_of(&trial, runs);
	/* A subject that has gone since the baseline must not pass unseen. */
	if (rule->is_change)
		judge_subjects_of(&trial, baseline);
	if (!trial.judged.count)
		explain_no_match(&trial);
	else if (is_glob(rule) &&
		 !check_coverage(&trial.text, "may match other subjects, which are",
				 unlisted_coverage(&trial)))
		add_judgement(&trial, rule->subject, false);
	text_free(&trial.text);
	note_blind_spots(judgements, rule, runs, "");
	if (rule->is_change)
		note_blind_spots(judgements, rule, baseline, "In the baseline: ");
}
