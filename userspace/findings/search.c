// SPDX-License-Identifier: GPL-2.0-only
/* Puts each subject to each row, and ranks what they find. */
#include "findings/rows.h"

static const struct finding_row *const lists[] = {
	limit_findings, speed_findings, sleep_findings, user_findings, energy_findings,
};

void search_found(struct search *search, double cost, const char *format, ...)
{
	struct pool *pool = &search->findings->subjects.pool;
	struct finding *finding = pool_take(pool, sizeof(*finding));
	va_list arguments;
	char *next;

	va_start(arguments, format);
	next = format_string(format, arguments);
	va_end(arguments);
	*finding = (struct finding){ .subject = search->subject->name,
				     .kind = search->row->kind,
				     .owner = search->owner,
				     .text = pool_copy(pool, text_string(&search->text)),
				     .next = pool_copy(pool, next),
				     .cost = or_else(cost, 0) };
	set_append(pool, &search->findings->list, finding);
	free(next);
	search->text.length = 0;
	search->owner = NULL;
}

void search_name_clock(struct search *search)
{
	const struct clock *clock = search->subject->object;

	if (!clock->cpus)
		text_printf(&search->text, "%s was", search->subject->name);
	else if (strpbrk(clock->cpus, ",-"))
		text_printf(&search->text, "CPUs %s were", clock->cpus);
	else
		text_printf(&search->text, "CPU %s was", clock->cpus);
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
	foreach(const struct subject *, subject, &findings->subjects.list) {
		search.subject = subject;
		for (size_t i = 0; i < COUNT_OF(lists); i++)
			for (search.row = lists[i]; search.row->kind; search.row++)
				if (search.row->type == subject->type)
					search.row->find(&search);
	}
	text_free(&search.text);
	if (findings->list.count)
		qsort(findings->list.items, findings->list.count, sizeof(void *), by_cost);
	unseen_list(findings, model);
}

void findings_free(struct findings *findings)
{
	subjects_free(&findings->subjects);
	*findings = (struct findings){ 0 };
}
