// SPDX-License-Identifier: GPL-2.0-only
#include "output/json.h"

#include <math.h>

static void add_key(struct text *out, const char *key)
{
	if (out->data[out->length - 1] != '{')
		text_add(out, ",");
	text_add_quoted(out, key);
	text_add(out, ":");
}

void json_add_string(struct text *out, const char *key, const char *value)
{
	add_key(out, key);
	text_add_quoted(out, value);
}

void json_add_u64(struct text *out, const char *key, uint64_t value)
{
	add_key(out, key);
	text_add_u64(out, value);
}

void json_add_bool(struct text *out, const char *key, bool value)
{
	add_key(out, key);
	text_add(out, value ? "true" : "false");
}

void json_add_double(struct text *out, const char *key, double value)
{
	add_key(out, key);
	if (isnan(value))
		text_add(out, "null");
	else
		text_printf(out, "%.15g", value);
}

void json_begin_list(struct text *out, const char *key)
{
	add_key(out, key);
	text_add(out, "[");
}

void json_begin_item(struct text *out)
{
	text_add(out, out->data[out->length - 1] == '[' ? "\n{" : ",\n{");
}

void json_end_list(struct text *out)
{
	text_add(out, "\n]");
}

void json_add_period(struct text *out, uint64_t start_ns, uint64_t end_ns)
{
	json_add_string(out, "start", wall_clock_iso(start_ns).text);
	json_add_string(out, "end", wall_clock_iso(end_ns).text);
}

void json_add_time_zone(struct text *out, const struct model *model)
{
	char name[64];

	if (!model->time_zone || !model->utc_offset_seconds.known)
		return;
	json_add_string(out, "time_zone", model_unescape(name, sizeof(name), model->time_zone));
	json_add_double(out, "utc_offset_seconds", (double)model->utc_offset_seconds.value);
}

void json_add_own_time_zone(struct text *out, uint64_t ns)
{
	const struct time_zone zone = wall_clock_zone(ns);

	json_add_string(out, "own_time_zone", zone.name);
	json_add_double(out, "own_utc_offset_seconds", (double)zone.offset_seconds);
}

void json_add_window(struct text *out, const struct model *model)
{
	json_add_u64(out, "start_ns", model->loaded_ns.value);
	json_add_u64(out, "end_ns", model->boottime_ns.value);
	json_add_u64(out, "elapsed_ns", model_elapsed_ns(model).value);
	if (!model->window_start_ns.known)
		return;
	json_add_period(out, model->window_start_ns.value, model->wall_clock_ns.value);
	json_add_time_zone(out, model);
	json_begin_list(out, "gaps");
	foreach(const struct gap *, gap, &model->gaps) {
		json_begin_item(out);
		json_add_period(out, gap->start_ns, gap->end_ns.value);
		json_add_bool(out, "counted", gap->counted.value);
		if (gap->resumed_ns.known) {
			json_add_bool(out, "reboot", true);
			json_add_string(out, "resumed", wall_clock_iso(gap->resumed_ns.value).text);
		}
		text_add(out, "}");
	}
	json_end_list(out);
}

void json_add_backend(struct text *out, const struct model *model)
{
	if (model->backend && !strcmp(model->backend, "bpf"))
		json_add_string(out, "backend", model->backend);
}

void json_add_figure(struct text *out, const char *subject, const char *figure, enum unit unit)
{
	json_add_string(out, "subject", subject);
	json_add_string(out, "figure", figure);
	json_add_string(out, "unit", unit_name(unit));
}
