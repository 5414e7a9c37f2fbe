// SPDX-License-Identifier: GPL-2.0-only
#include "output/exposition.h"

#include "output/json.h"

void expose_name(struct text *out, const struct series *series)
{
	text_add(out, series->family->name);
	text_add(out, family_suffix(series->family));
}

void expose_labels(struct text *out, const struct series *series)
{
	for (size_t i = 0; i < series->label_count; i++) {
		if (i)
			text_add_char(out, ',');
		text_add(out, series->labels[i].name);
		text_add_char(out, '=');
		text_add_quoted(out, series->labels[i].value);
	}
}

void expose_value(struct text *out, const struct series *series)
{
	char digits[DIGITS_SIZE], *fraction;

	if (series->value.negative)
		text_add(out, "-");
	text_add_u64(out, series->value.whole);
	if (!series->value.billionths)
		return;
	/* The leading 1 keeps the zeros after it, and then becomes the point. */
	fraction = spell_u64(digits, BILLION + series->value.billionths);
	*fraction = '.';
	text_add(out, fraction);
}

static void add_sample(struct text *out, const struct series *series)
{
	expose_name(out, series);
	if (series->label_count) {
		text_add_char(out, '{');
		expose_labels(out, series);
		text_add_char(out, '}');
	}
	text_add_char(out, ' ');
	expose_value(out, series);
	text_add_char(out, '\n');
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

static void visit_openmetrics(const struct series *series, void *out)
{
	if (series->first)
		expose_metadata(out, series->family);
	add_sample(out, series);
}

static void visit_prometheus(const struct series *series, void *out)
{
	const struct family *family = series->family;

	if (series->first) {
		const char *suffix = family_suffix(family);

		add_metadata(out, "# HELP ", family->name, suffix, family->help);
		add_metadata(out, "# TYPE ", family->name, suffix,
			     family->type == FAMILY_COUNTER ? "counter" : "gauge");
	}
	add_sample(out, series);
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
	switch (format) {
	case FORMAT_OPENMETRICS:
		families_walk(model, selection, visit_openmetrics, out);
		text_add(out, "# EOF\n");
		break;
	case FORMAT_PROMETHEUS:
		families_walk(model, selection, visit_prometheus, out);
		break;
	case FORMAT_JSON:
		expose_json(out, model, selection, problem);
		break;
	}
}
