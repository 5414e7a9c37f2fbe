// SPDX-License-Identifier: GPL-2.0-only
#include "model/model.h"

#include <ctype.h>

#include "schema/restricted.h"

#define MODEL_ROW(...) FIELD_ROW(struct model, __VA_ARGS__)
#define GAP_ROW(...) FIELD_ROW(struct gap, __VA_ARGS__)
#define STATUS_ROW(...) FIELD_ROW(struct status, __VA_ARGS__)
#define WITHHELD_ROW(...) FIELD_ROW(struct withheld, __VA_ARGS__)
#define DROPPED_ROW(...) FIELD_ROW(struct dropped, __VA_ARGS__)

static const struct field model_fields[] = { MODEL_FIELDS(MODEL_ROW) };
static const struct field gap_fields[] = { GAP_FIELDS(GAP_ROW) };
static const struct field status_fields[] = { SOCSTAT_STATUS_FIELDS(STATUS_ROW) };
static const struct field withheld_fields[] = { SOCSTAT_WITHHELD_FIELDS(WITHHELD_ROW) };
static const struct field dropped_fields[] = { SOCSTAT_DROPPED_FIELDS(DROPPED_ROW) };

const struct kind model_kind = {
	KIND_FIELDS(struct model, model_fields),
	.children = model_kinds,
	.sets_offset = offsetof(struct model, sets),
};

const struct kind gap_kind = {
	KIND_FIELDS(struct gap, gap_fields),
	KIND_PARENT(&model_kind, struct model, gaps),
	.limit = MODEL_ITEMS_MAX,
	.transient = true,
};

const struct kind status_kind = {
	KIND_FIELDS(struct status, status_fields),
	KIND_PARENT(&model_kind, struct model, statuses),
	.limit = MODEL_ITEMS_MAX,
	.transient = true,
};

const struct kind withheld_kind = {
	KIND_FIELDS(struct withheld, withheld_fields),
	KIND_PARENT(&model_kind, struct model, withheld),
	.limit = MODEL_ITEMS_MAX,
	.transient = true,
};

const struct kind dropped_kind = {
	KIND_FIELDS(struct dropped, dropped_fields),
	KIND_PARENT(&model_kind, struct model, dropped),
	.limit = MODEL_ITEMS_MAX,
};

void *model_add(struct model *model, const struct kind *kind, void *parent, const void *key)
{
	if (kind_objects(kind, parent)->count == kind->limit)
		model->omitted_objects = known(model->omitted_objects.value + 1);
	return object_add(&model->pool, kind, parent, key);
}

void model_settle(struct model *model)
{
	for_each_child_kind(kind, &model_kind)
		if (kind->settle)
			kind->settle(model);
}

void model_add_status(struct model *model, const char *source, const char *state, const char *why)
{
	struct status *status =
		object_add(&model->pool, &status_kind, model, &(struct status){ .source = source });

	if (!status)
		return;
	status->state = model_name(model, state);
	status->why = line_copy(&model->pool, why);
}

bool model_source_is(const struct model *model, const char *source, const char *state)
{
	const struct status *status = find_object(status, model, .source = source);

	return status && !strcmp(status_state(status), state);
}

bool model_withholds_counters(const struct model *model)
{
	return find_object(withheld, model, .what = "counters");
}

void model_withhold_counters(struct model *model)
{
	restricted_replace(&model->pool, &model_kind, model, NULL);
	add_object(withheld, model, model, .what = "counters");
}

enum readers model_readers(const struct model *model)
{
	return restricted_any(&model_kind, model) ? READERS_OWNER : READERS_ANY;
}

struct number model_elapsed_ns(const struct model *model)
{
	struct number start = model->loaded_ns;
	struct number end = model->boottime_ns;

	if (!start.known || !end.known || end.value < start.value)
		return (struct number){ 0 };
	return known(end.value - start.value);
}

/* The printable character that an escape at @text stands for, or 0. */
static char printable_escape(const char *text)
{
	long code;

	if (text[0] != '%' || !isxdigit((unsigned char)text[1]) ||
	    !isxdigit((unsigned char)text[2]))
		return '\0';
	code = strtol((const char[]){ text[1], text[2], '\0' }, NULL, 16);
	return (char)(isprint((int)code) ? code : 0);
}

char *model_unescape(char *out, size_t size, const char *escaped)
{
	size_t length = 0;

	for (; *escaped && length + 1 < size; length++) {
		out[length] = printable_escape(escaped);
		if (out[length])
			escaped += strlen("%20");
		else
			out[length] = *escaped++;
	}
	out[length] = '\0';
	return out;
}

void model_free(struct model *model)
{
	pool_free(&model->pool);
	*model = (struct model){ 0 };
}
