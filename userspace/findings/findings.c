// SPDX-License-Identifier: GPL-2.0-only
/* Puts each subject to each row, and ranks what they find. */
#include "findings/findings.h"

PRINTF(2, 0)
static const char *pool_format(struct pool *pool, const char *format, va_list arguments)
{
	char *string = format_string(format, arguments);
	const char *copy = pool_copy(pool, string);

	free(string);
	return copy;
}

static bool is_explained(const struct search *search)
{
	return search->row->flags & FINDING_SYMPTOM && !search->is_cause &&
	       strings_have(&search->explained, search->subject->name);
}

void search_found(struct search *search, double cost, const char *format, ...)
{
	struct findings *findings = search->findings;
	struct pool *pool = &findings->subjects.pool;
	struct finding finding = { .row = search->row,
				   .subject = search->subject->name,
				   .owner = search->owner,
				   .text = pool_copy(pool, text_string(&search->text)),
				   .cost = or_else(cost, 0),
				   .spell = search->spell,
				   .is_explained = is_explained(search) };
	va_list arguments;

	va_start(arguments, format);
	finding.next = pool_format(pool, format, arguments);
	va_end(arguments);
	if (search->row->flags & FINDING_COSTLIEST)
		set_append(pool, &findings->costliest, pool_clone(pool, &finding));
	else if (search->step || !finding.is_explained)
		set_append(pool, &findings->list, pool_clone(pool, &finding));
	search->text.length = 0;
	search->owner = NULL;
	search->is_cause = false;
	search->spell = (struct spell){ 0 };
}

void search_explains(struct search *search, const char *group, const char *name)
{
	struct pool *pool = &search->findings->subjects.pool;

	set_append(pool, &search->explained, pool_join(pool, group, "/", name));
}

bool search_has(const struct search *search, const char *owner)
{
	foreach(const struct finding *, finding, &search->findings->list)
		if (finding->subject == search->subject->name && finding->owner &&
		    !strcmp(finding->owner, owner))
			return true;
	return false;
}

void search_missed(struct search *search, const char *command, const char *format, ...)
{
	struct pool *pool = &search->findings->subjects.pool;
	struct unseen unseen = { .command = pool_copy(pool, command) };
	va_list arguments;

	va_start(arguments, format);
	unseen.text = pool_format(pool, format, arguments);
	va_end(arguments);
	set_append(pool, &search->findings->unseen, pool_clone(pool, &unseen));
}

static void run_row(struct search *search, const struct model *model)
{
	const struct finding_row *row = search->row;

	if (search->step && (!row->kind || row->flags & FINDING_COSTLIEST))
		return;
	if (row->unseen) {
		if (model_source_is(model, row->source, "off"))
			search_missed(search, row->command, "%s: the module's %s is 0.",
				      row->unseen, strrchr(row->command, '/') + 1);
		return;
	}
	for_each_subject(subject, &search->findings->subjects, row->type) {
		search->subject = subject;
		row->find(search);
	}
}

static void run_rows(struct findings *findings, const struct model *model, const struct step *step)
{
	struct search search = { .findings = findings, .step = step };

	subjects_list(&findings->subjects, model);
	for_each_row(row) {
		search.row = row;
		run_row(&search, model);
	}
	text_free(&search.text);
}

static int by_cost(const void *left, const void *right)
{
	const struct finding *a = *(void *const *)left, *b = *(void *const *)right;
	const int order = strcmp(a->subject, b->subject);

	if (a->cost != b->cost)
		return a->cost < b->cost ? 1 : -1;
	return order ? order : strcmp(a->text, b->text);
}

void findings_sort(struct findings *findings)
{
	set_sort(as_set(&findings->list), by_cost);
}

void findings_list(struct findings *findings, const struct model *model)
{
	run_rows(findings, model, NULL);
	findings_sort(findings);
}

void findings_list_in_step(struct findings *findings, const struct step *step)
{
	run_rows(findings, step->interval, step);
}

void findings_free(struct findings *findings)
{
	subjects_free(&findings->subjects);
	*findings = (struct findings){ 0 };
}
