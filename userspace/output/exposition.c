// SPDX-License-Identifier: GPL-2.0-only
#include "output/exposition.h"

#include "output/json.h"

#define OWNERS_KEPT 512
#define FRACTION_DIGITS 9
#define VALUE_SIZE (sizeof("-.") + DIGITS_SIZE + FRACTION_DIGITS)

/* The text that is being written, and the layout of its last sample's line. */
struct lines {
	struct text *out;
	size_t start;
	size_t lengths[LABELS_MAX + 1]; /* of its name with that many labels */
	/* Where an earlier family has the labels of an object. */
	struct written_labels {
		const void *owner;
		size_t length, start;
	} written[OWNERS_KEPT];
};

void expose_name(struct text *out, const struct series *series)
{
	text_add(out, series->family->name);
	text_add(out, family_suffix(series->family));
}

/* Adds @separator too, unless it is 0. */
static inline void add_label(struct text *out, char separator, const struct label *label)
{
	const char *name = label->name, *value = label->value;
	char *at = text_room(out, sizeof(",=") + LABEL_NAME_MAX + quoted_size(value));

	if (separator)
		*at++ = separator;
	for (size_t i = 0; i < LABEL_NAME_MAX && name[i]; i++)
		*at++ = name[i];
	*at++ = '=';
	text_end_at(out, write_quoted(at, value));
}

void expose_labels(struct text *out, const struct series *series)
{
	for (size_t i = 0; i < series->label_count; i++)
		add_label(out, i ? ',' : 0, &series->labels[i]);
}

static inline char *write_value(char *at, struct decimal value)
{
	if (value.negative)
		*at++ = '-';
	at = write_u64(at, value.whole);
	if (!value.billionths)
		return at;
	*at++ = '.';
	socstat_decimal_write32(at, FRACTION_DIGITS, value.billionths);
	return at + FRACTION_DIGITS;
}

void expose_value(struct text *out, const struct series *series)
{
	text_end_at(out, write_value(text_room(out, VALUE_SIZE), series->value));
}

static inline void repeat(struct text *out, size_t start, size_t length)
{
	/* Make room first, since that may move the text. */
	char *at = text_room(out, length);

	out->length += length;
	memcpy(at, out->data + start, length);
}

static void add_owner_labels(struct lines *lines, const struct series *series)
{
	struct written_labels *written = &lines->written[series->owner_at % OWNERS_KEPT];
	struct text *out = lines->out;
	const size_t start = out->length;

	if (written->owner == series->owner) {
		repeat(out, written->start, written->length);
		return;
	}
	for (size_t i = 0; i < series->owner_labels; i++)
		add_label(out, i ? ',' : '{', &series->labels[i]);
	*written = (struct written_labels){ series->owner, out->length - start, start };
}

/* Most lines start like the one before, and copying that is cheaper than quoting. */
static void add_name_and_labels(struct lines *lines, const struct series *series)
{
	struct text *out = lines->out;
	const size_t start = out->length;
	size_t done = series->repeated_labels;

	if (series->first) {
		expose_name(out, series);
		lines->lengths[0] = out->length - start;
	} else {
		repeat(out, lines->start, lines->lengths[done]);
	}
	lines->start = start;

	if (!done) {
		add_owner_labels(lines, series);
		done = series->owner_labels;
		lines->lengths[done] = out->length - start;
	}
	while (done < series->label_count) {
		add_label(out, done ? ',' : '{', &series->labels[done]);
		lines->lengths[++done] = out->length - start;
	}
}

static void add_sample(struct lines *lines, const struct series *series)
{
	char *at;

	add_name_and_labels(lines, series);
	at = text_room(lines->out, sizeof("} \n") + VALUE_SIZE);
	if (series->label_count)
		*at++ = '}';
	*at++ = ' ';
	at = write_value(at, series->value);
	*at++ = '\n';
	text_end_at(lines->out, at);
}

static void add_metadata(struct text *out, const char *keyword, const char *name,
			 const char *suffix, const char *content)
{
	text_add(out, keyword);
	text_add(out, name);
	text_add(out, suffix);
	text_add(out, " ");
	text_add(out, content);
	text_add(out, "\n");
}

void expose_metadata(struct text *out, const struct family *family)
{
	static const char *const types[] = {
		[FAMILY_COUNTER] = "counter", [FAMILY_GAUGE] = "gauge", [FAMILY_INFO] = "info"
	};
	const char *unit = family_unit(family);

	add_metadata(out, "# TYPE ", family->name, "", types[family->type]);
	if (*unit)
		add_metadata(out, "# UNIT ", family->name, "", unit);
	add_metadata(out, "# HELP ", family->name, "", family->help);
}

static void visit_openmetrics(const struct series *series, void *context)
{
	struct lines *lines = context;

	if (series->first)
		expose_metadata(lines->out, series->family);
	add_sample(lines, series);
}

static void visit_prometheus(const struct series *series, void *context)
{
	const struct family *family = series->family;
	struct lines *lines = context;
	struct text *out = lines->out;

	if (series->first) {
		const char *suffix = family_suffix(family);

		add_metadata(out, "# HELP ", family->name, suffix, family->help);
		add_metadata(out, "# TYPE ", family->name, suffix,
			     family->type == FAMILY_COUNTER ? "counter" : "gauge");
	}
	add_sample(lines, series);
}

void expose_json_series(struct text *out, const struct series *series)
{
	json_begin_item(out);
	text_add(out, "\"name\":\"");
	expose_name(out, series);
	text_add(out, "\",\"labels\":{");
	for (size_t i = 0; i < series->label_count; i++)
		json_add_string(out, series->labels[i].name, series->labels[i].value);
	text_add(out, "},\"value\":");
	expose_value(out, series);
	text_add(out, "}");
}

static void visit_json(const struct series *series, void *out)
{
	expose_json_series(out, series);
}

static void visit_json_gauge(const struct series *series, void *out)
{
	if (series->family->type != FAMILY_COUNTER)
		expose_json_series(out, series);
}

static void add_json_status(struct text *out, const struct model *model)
{
	json_begin_list(out, "status");
	foreach(const struct status *, status, &model->statuses) {
		json_begin_item(out);
		json_add_string(out, "source", status->source);
		json_add_string(out, "state", status_state(status));
		json_add_string(out, "why", status->why);
		text_add(out, "}");
	}
	json_end_list(out);
}

void expose_json_present(struct text *out, const struct model *model,
			 const struct selection *selection)
{
	add_json_status(out, model);
	json_begin_list(out, "gauges");
	families_walk(model, selection, visit_json_gauge, out);
	json_end_list(out);
}

static void expose_json(struct text *out, const struct model *model,
			const struct selection *selection, const char *problem)
{
	text_add(out, "{");
	if (model->session)
		json_add_string(out, "session", model->session);
	else
		json_add_string(out, "error", problem);
	add_json_status(out, model);
	json_begin_list(out, "metrics");
	families_walk(model, selection, visit_json, out);
	json_end_list(out);
	text_add(out, "}\n");
}

void expose(struct text *out, enum format format, const struct model *model,
	    const struct selection *selection, const char *problem)
{
	struct lines lines = { .out = out };

	switch (format) {
	case FORMAT_OPENMETRICS:
		families_walk(model, selection, visit_openmetrics, &lines);
		text_add(out, "# EOF\n");
		break;
	case FORMAT_PROMETHEUS:
		families_walk(model, selection, visit_prometheus, &lines);
		break;
	case FORMAT_JSON:
		expose_json(out, model, selection, problem);
		break;
	}
}
