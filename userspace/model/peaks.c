// SPDX-License-Identifier: GPL-2.0-only
#include "model/peaks.h"

#include <stdio.h>

#include "schema/parser.h"

/* A reading says little about a longer time than this before it. */
#define ENDS_APART_MAX_NS (60 * BILLION)

#define for_each_kind_with_peak(kind)          \
	for_each_child_kind(kind, &model_kind) \
		if ((kind)->peak)

#define MEMBER(type, object, offset) (*(type *)((char *)(object) + (offset)))
#define VALUE(kind, object) MEMBER(struct signed_number, object, (kind)->peak->value)
#define PEAK(kind, object) MEMBER(struct signed_number, object, (kind)->peak->peak)
#define OBSERVED(kind, object) MEMBER(struct number, object, (kind)->peak->observed_ns)

static bool has_answered(const struct kind *kind, const void *object)
{
	return VALUE(kind, object).known || MEMBER(struct number, object, kind->peak->off).value;
}

static void *find_or_add(struct model *model, const struct kind *kind, const void *key)
{
	return object_find(kind, model, key) ?: object_add(&model->pool, kind, model, key);
}

static uint64_t time_awake_ns(const struct model *interval)
{
	const uint64_t elapsed_ns = model_elapsed_ns(interval).value;

	return elapsed_ns > interval->suspended_ns.value ?
		       elapsed_ns - interval->suspended_ns.value :
		       0;
}

bool peaks_are_in(const struct model *model)
{
	for_each_kind_with_peak(kind)
		if (kind_objects(kind, model)->count)
			return true;
	return false;
}

void peaks_add(struct peaks *peaks, const struct model *reading, uint64_t ns)
{
	peaks->ns += ns;
	for_each_kind_with_peak(kind) {
		foreach(const void *, object, kind_objects(kind, reading)) {
			void *seen = find_or_add(&peaks->seen, kind, object);

			if (!seen || !has_answered(kind, object))
				continue;
			PEAK(kind, seen) = signed_max(PEAK(kind, seen), VALUE(kind, object));
			OBSERVED(kind, seen).value += ns;
		}
	}
}

static void parse_records(struct parser *parser, const char *text, const char *record)
{
	char start[64];
	const int length = snprintf(start, sizeof(start), "\n%s ", record);

	while ((text = strstr(text, start))) {
		char *line;

		text += length;
		line = allocated(strndup(text, strcspn(text, "\n")));
		parser->rest = line;
		parser_take_record(parser, record);
		free(line);
	}
}

void peaks_add_text(struct peaks *peaks, const char *snapshot, uint64_t ns)
{
	struct model reading = { 0 };
	struct parser parser = { .kind = &model_kind, .root = &reading, .pool = &reading.pool };

	for_each_kind_with_peak(kind)
		for_each_field(field, kind)
			if (field->offset == kind->peak->value || field->offset == kind->peak->off)
				parse_records(&parser, snapshot, field->record);
	peaks_add(peaks, &reading, ns);
	parser_free(&parser);
	model_free(&reading);
}

void peaks_of_ends(struct model *interval, const struct model *before)
{
	const uint64_t ns = time_awake_ns(interval);

	for_each_kind_with_peak(kind) {
		foreach(void *, object, kind_objects(kind, interval)) {
			const void *earlier = before ? object_find(kind, before, object) : NULL;

			PEAK(kind, object) = signed_max(VALUE(kind, object),
							VALUE(kind, earlier ? earlier : object));
			PEAK(kind, object) = signed_max(
				PEAK(kind, object),
				kind->peak->since(interval, object, interval->loaded_ns.value));
			OBSERVED(kind, object) = known(
				has_answered(kind, object) && ns <= ENDS_APART_MAX_NS ? ns : 0);
		}
	}
}

void peaks_move(struct peaks *peaks, struct model *interval)
{
	for_each_kind_with_peak(kind) {
		foreach(const void *, seen, kind_objects(kind, &peaks->seen)) {
			void *object = find_or_add(interval, kind, seen);
			/* The readings were timed by another clock than the interval. */
			const double share =
				peaks->ns ? (double)OBSERVED(kind, seen).value / (double)peaks->ns :
					    0;

			if (!object)
				continue;
			PEAK(kind, object) = signed_max(PEAK(kind, object), PEAK(kind, seen));
			OBSERVED(kind, object) =
				known((uint64_t)(share * (double)time_awake_ns(interval)));
		}
	}
	peaks_free(peaks);
}

void peaks_free(struct peaks *peaks)
{
	model_free(&peaks->seen);
	peaks->ns = 0;
}
