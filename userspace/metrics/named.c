// SPDX-License-Identifier: GPL-2.0-only
#include "metrics/named.h"

struct counter_family {
	struct family family; /* first, so that a collect function can cast */
	const struct family *entry;
	const char *counter;
};

static void collect_count(struct walk *walk, const void *object)
{
	const struct counter_family *self = (const void *)walk->series.family;

	walk_emit(walk, self->entry->named->read(object, self->counter));
}

static void collect_sum(struct walk *walk, const void *model)
{
	const struct counter_family *self = (const void *)walk->series.family;
	const struct family *entry = self->entry;
	struct number sum = { 0 };

	foreach(const void *, object, kind_objects(entry->kind, model))
		number_add(&sum, entry->named->read(object, self->counter));
	walk_emit(walk, sum);
}

void walk_named_counters(struct walk *walk, const struct family *entry)
{
	if (!kind_objects(entry->kind, walk->model)->count)
		return;
	for (const struct named_counter *row = entry->named->list; row->counter; row++) {
		struct counter_family self = {
			.family = { row->name, row->help, entry->kind, collect_count,
				    .type = FAMILY_COUNTER },
			.entry = entry,
			.counter = row->counter,
		};

		walk_family(walk, &self.family, NULL);
		if (!row->sum_name)
			continue;
		self.family =
			(struct family)COUNTER(model, row->sum_name, row->sum_help, collect_sum);
		walk_family(walk, &self.family, NULL);
	}
}
