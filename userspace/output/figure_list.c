// SPDX-License-Identifier: GPL-2.0-only
#include "output/json.h"
#include "output/output.h"

struct listing {
	visit_figure *visit;
	void *context;
	struct subjects subjects;
};

static void name_result(void *context, const struct result *result)
{
	struct listing *listing = context;

	listing->visit(listing->context, result, result_name(result, &listing->subjects.pool));
}

void figure_list_walk(const struct model *model, const struct selection *selection,
		      visit_figure *visit, void *context)
{
	struct listing listing = { .visit = visit, .context = context };

	subjects_list(&listing.subjects, model);
	foreach(const struct subject *, subject, &listing.subjects.list)
		if (!(subject->is_steady && selection->skips_steady))
			figures_walk(subject, selection, name_result, &listing);
	subjects_free(&listing.subjects);
}

static void write_tsv_row(void *out, const struct result *result, const char *name)
{
	text_printf(out, "%s\t%s\t%s\t%.15g\n", result->subject->name, name,
		    unit_name(result->unit), result->value);
}

void figure_list_write_tsv(struct text *out, const struct model *model,
			   const struct selection *selection)
{
	text_add(out, "subject\tfigure\tunit\tvalue\n");
	figure_list_walk(model, selection, write_tsv_row, out);
}

struct description figure_describe(const struct result *result)
{
	const struct subject_type *type = result->subject->type;
	const struct items *items = result->figure->items;
	struct description description = { .type = type->name, .unit = result->unit };

	if (items && items->kind->fields->type == SOCSTAT_FIELD_ID)
		description.item = known(FIELD_IN(uint64_t, result->item, items->kind->fields));
	if (result->figure->flags & FIGURE_CONDITION)
		description.condition = known(result->figure - type->figures);
	return description;
}

void json_add_description(struct text *out, const struct description *description)
{
	json_add_string(out, "type", description->type);
	if (description->item.known)
		json_add_u64(out, "item", description->item.value);
	if (description->condition.known)
		json_add_u64(out, "condition", description->condition.value);
}

struct json_rows {
	struct text *out;
	bool describes;
};

static void write_json_row(void *context, const struct result *result, const char *name)
{
	const struct description description = figure_describe(result);
	const struct json_rows *rows = context;
	struct text *out = rows->out;

	json_begin_item(out);
	json_add_figure(out, result->subject->name, name, result->unit);
	json_add_double(out, "value", result->value);
	if (result->relative)
		json_add_bool(out, "relative", true);
	if (result->estimated)
		json_add_bool(out, "estimated", true);
	if (rows->describes)
		json_add_description(out, &description);
	text_add(out, "}");
}

void figure_list_write_json(struct text *out, const struct model *model,
			    const struct selection *selection, bool describes)
{
	json_add_string(out, "session", model->session);
	json_add_window(out, model);
	json_add_backend(out, model);
	json_begin_list(out, "figures");
	figure_list_walk(model, selection, write_json_row, &(struct json_rows){ out, describes });
	json_end_list(out);
}
