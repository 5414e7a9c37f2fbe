// SPDX-License-Identifier: GPL-2.0-only
#include "output/figure_list.h"

#include "output/json.h"

struct listing {
	visit_figure *visit;
	void *context;
	const struct selection *selection;
	struct subjects subjects;
};

static void write_tsv_row(void *out, const struct result *result, const char *name)
{
	text_printf(out, "%s\t%s\t%s\t%.15g\n", result->subject->name, name,
		    unit_name(result->unit), result->value);
}

static void write_json_row(void *out, const struct result *result, const char *name)
{
	json_begin_item(out);
	json_add_figure(out, result->subject->name, name, result->unit);
	json_add_double(out, "value", result->value);
	if (result->relative)
		json_add_bool(out, "relative", true);
	text_add(out, result->estimated ? ",\"estimated\":true}" : "}");
}

static void list_result(struct listing *listing, struct result result)
{
	if (!isnan(result.value))
		listing->visit(listing->context, &result,
			       result_name(&result, &listing->subjects.pool));
}

static void list_subject(struct listing *listing, const struct subject *subject)
{
	for_each_figure(figure, subject->type) {
		const struct kind *kind = figure->items ? figure->items->kind : NULL;

		if (!kind)
			list_result(listing, figure_compute(figure, subject, NULL));
		else if (!kind->selected || kind->selected(listing->selection, subject->object))
			foreach(const void *, item, figure_items(figure, subject))
				list_result(listing, figure_compute(figure, subject, item));
	}
}

void figure_list_walk(const struct model *model, const struct selection *selection,
		      visit_figure *visit, void *context)
{
	struct listing listing = { .visit = visit, .context = context, .selection = selection };

	subjects_list(&listing.subjects, model);
	foreach(const struct subject *, subject, &listing.subjects.list)
		list_subject(&listing, subject);
	subjects_free(&listing.subjects);
}

void figure_list_write_tsv(struct text *out, const struct model *model,
			   const struct selection *selection)
{
	text_add(out, "subject\tfigure\tunit\tvalue\n");
	figure_list_walk(model, selection, write_tsv_row, out);
}

void figure_list_write_json(struct text *out, const struct model *model,
			    const struct selection *selection)
{
	json_add_string(out, "session", model->session);
	json_add_window(out, model);
	json_add_backend(out, model);
	json_begin_list(out, "figures");
	figure_list_walk(model, selection, write_json_row, out);
	json_end_list(out);
}
