// SPDX-License-Identifier: GPL-2.0-only
/* For how much of a window a figure is known, and a subject would have been seen. */
#include <fnmatch.h>
#include <stdio.h>

#include "figures/figures.h"

#define ENOUGH 0.95
#define ROUNDING 1e-9
/* The totals of one reading are read a moment apart, which must not fail a short window. */
#define READING_NS 1e7

static struct coverage none(const char *why)
{
	return (struct coverage){ .why = why };
}

struct coverage coverage_of(const struct model *model, double ns, const char *why)
{
	const double window_ns = awake_ns(model);

	if (!(ns > 0))
		return window_ns == 0 ? COVERS_ALL : none(why);
	if (!(ns + READING_NS < window_ns))
		return COVERS_ALL;
	return (struct coverage){ .share = ns / window_ns, .why = why };
}

struct coverage coverage_of_source(const struct model *model, const char *source)
{
	const struct status *status = find_object(status, model, .source = source);

	return status && !strcmp(status_state(status), "failed") ?
		       none("a source has failed, which 'socstat doctor' names") :
		       COVERS_ALL;
}

bool coverage_is_enough(struct coverage coverage)
{
	return coverage.share >= ENOUGH - ROUNDING;
}

/* No clock is sure to tell how long a board was down, so a restart leaves nothing covered. */
static struct coverage window_coverage(const struct model *model)
{
	const double elapsed_ns = as_double(model_elapsed_ns(model));
	bool has_restarted = model->restarts.value;
	double lost_ns = 0;

	foreach(const struct gap *, gap, &model->gaps) {
		has_restarted |= gap->resumed_ns.known;
		if (!gap->counted.value && gap->end_ns.value > gap->start_ns)
			lost_ns += (double)(gap->end_ns.value - gap->start_ns);
	}
	if (has_restarted)
		return none("the board or its module restarted");
	if (lost_ns == 0)
		return COVERS_ALL;
	return (struct coverage){ .share = or_else(elapsed_ns / (elapsed_ns + lost_ns), 0),
				  .why = "the rest was not recorded" };
}

struct coverage coverage_in_window(const struct model *model, struct coverage own)
{
	const struct coverage window = window_coverage(model);
	struct coverage both = coverage_least(window, own);

	both.share = window.share * own.share;
	return both;
}

struct coverage result_coverage(const struct result *result)
{
	const struct subject *subject = result->subject;

	return subject->type->coverage ? subject->type->coverage(result) : COVERS_ALL;
}

static bool is_full(const struct kind *kind, const struct model *model)
{
	return kind_objects(kind, model)->count >= kind->limit;
}

/* A model doesn't say which objects it left out, but it is the full sets that lose them. */
static bool may_have_omitted(const struct kind *kind, const struct model *model)
{
	if (!model->omitted_objects.value || !kind || !kind->transient)
		return false;
	for_each_child_kind(other, &model_kind)
		if (is_full(other, model))
			return is_full(kind, model);
	return true;
}

struct coverage listing_coverage(const struct subject_type *type, const struct model *model,
				 const char *glob)
{
	char prefix[64];

	snprintf(prefix, sizeof(prefix), "%s/", type->group ? type->group : "");
	if (may_have_omitted(type->kind, model) &&
	    glob_can_match(glob, prefix, type->kind->fields->flags & SOCSTAT_FIELD_PATH))
		return none("there were too many, so some were left out");
	return type->listing_coverage ? type->listing_coverage(model, glob) : COVERS_ALL;
}

bool glob_can_match(const char *glob, const char *prefix, bool path)
{
	char *start = allocated(strdup(glob));
	bool can = false;

	for (size_t length = strlen(glob); length && !can; start[--length] = '\0')
		can = !fnmatch(start, prefix, 0) && (path || !strchr(glob + length, '/'));
	free(start);
	return can;
}
