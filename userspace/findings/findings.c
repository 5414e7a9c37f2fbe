// SPDX-License-Identifier: GPL-2.0-only
/* Puts each subject to each row, and ranks what they find. */
#include "findings/findings.h"

/* NOLINTBEGIN(bugprone-macro-parentheses): a declaration can't have them. */
#define for_each_row(row)                                                          \
	for (const struct finding_row *const *list = finding_lists; *list; list++) \
		for (const struct finding_row *row = *list; row->type; row++)
/* NOLINTEND(bugprone-macro-parentheses) */

PRINTF(2, 0)
static const char *pool_format(struct pool *pool, const char *format, va_list arguments)
{
	char *string = format_string(format, arguments);
	const char *copy = pool_copy(pool, string);

	free(string);
	return copy;
}

void search_found(struct search *search, double cost, const char *format, ...)
{
	struct pool *pool = &search->findings->subjects.pool;
	struct finding finding = { .subject = search->subject->name,
				   .kind = search->row->kind,
				   .owner = search->owner,
				   .text = pool_copy(pool, text_string(&search->text)),
				   .cost = or_else(cost, 0) };
	va_list arguments;

	va_start(arguments, format);
	finding.next = pool_format(pool, format, arguments);
	va_end(arguments);
	set_append(pool, &search->findings->list, pool_clone(pool, &finding));
	search->text.length = 0;
	search->owner = NULL;
}

struct unseen *search_missed(struct search *search, const char *format, ...)
{
	struct pool *pool = &search->findings->subjects.pool;
	struct unseen *unseen = pool_take(pool, sizeof(*unseen));
	va_list arguments;

	va_start(arguments, format);
	unseen->text = pool_format(pool, format, arguments);
	va_end(arguments);
	set_append(pool, &search->findings->unseen, unseen);
	return unseen;
}

static bool has_value(const struct figure *figure, const struct subject *subject)
{
	if (!figure->items)
		return !isnan(figure_get(subject, figure, NULL).value);
	foreach(const void *, item, figure_items(figure, subject))
		if (!isnan(figure_get(subject, figure, item).value))
			return true;
	return false;
}

static bool is_unseen(const struct finding_row *row, const struct subjects *subjects)
{
	bool present = false;

	for_each_subject(subject, subjects, row->type) {
		if (has_value(row->figure, subject))
			return false;
		present = true;
	}
	return present || !row->only_if_present;
}

static void add_unseen(struct search *search, const struct finding_row *row,
		       const struct model *model)
{
	const int what = (int)strcspn(row->unseen, ":");

	if (row->source && model_source_is(model, row->source, "off"))
		search_missed(search, "%.*s: the module's %s is 0.", what, row->unseen,
			      strrchr(row->command, '/') + 1)
			->command = row->command;
	else
		search_missed(search, "%s", row->unseen);
}

static int by_cost(const void *left, const void *right)
{
	const struct finding *a = *(void *const *)left, *b = *(void *const *)right;
	const int order = strcmp(a->subject, b->subject);

	if (a->cost != b->cost)
		return a->cost < b->cost ? 1 : -1;
	return order ? order : strcmp(a->text, b->text);
}

void findings_list(struct findings *findings, const struct model *model)
{
	struct search search = { .findings = findings };

	subjects_list(&findings->subjects, model);
	for_each_row(row)
		if (row->unseen && is_unseen(row, &findings->subjects))
			add_unseen(&search, row, model);
	for_each_row(row) {
		search.row = row;
		for_each_subject(subject, &findings->subjects, row->type) {
			search.subject = subject;
			if (row->find)
				row->find(&search);
		}
	}
	text_free(&search.text);
	set_sort(as_set(&findings->list), by_cost);
}

void findings_free(struct findings *findings)
{
	subjects_free(&findings->subjects);
	*findings = (struct findings){ 0 };
}
