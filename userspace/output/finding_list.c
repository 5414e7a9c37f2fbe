// SPDX-License-Identifier: GPL-2.0-only
#include "findings/findings.h"
#include "output/json.h"
#include "output/output.h"
#include "output/tables.h"

/* Past these, a person is better served by JSON. Every cap is listed all the same. */
#define SHOWN_MAX 12
#define INDENT 4

static void add_findings(struct screen *screen, const struct findings *findings)
{
	const typeof(findings->list) *list = &findings->list;
	size_t number = 0;

	foreach(const struct finding *, finding, list) {
		if (number >= SHOWN_MAX && !finding->owner)
			continue;
		screen_add(screen, INK_PLAIN, "\n");
		screen_add(screen, INK_PLAIN, "%2zu. ", ++number);
		screen_add(screen, INK_BOLD, "%s\n", finding->text);
		screen_add(screen, INK_PLAIN, "%*s%s\n", INDENT, "", finding->next);
	}
	if (number == list->count && number)
		return;
	screen_add(screen, INK_PLAIN, "\n");
	if (number)
		screen_add(screen, INK_PLAIN, "--format json lists %zu more.\n",
			   list->count - number);
	else
		screen_add(screen, INK_GREEN,
			   "Nothing that socstat can see held this board back or kept it awake.\n");
}

void finding_list_write(struct screen *screen, const struct model *model, const char *span)
{
	struct findings findings = { 0 };

	findings_list(&findings, model);
	tables_write_title(screen, model, span);
	screen->indent = INDENT;
	add_findings(screen, &findings);
	if (findings.unseen.count) {
		screen_add(screen, INK_PLAIN, "\n");
		screen_add(screen, INK_PLAIN, "Not seen:\n");
	}
	foreach(const struct unseen *, unseen, &findings.unseen) {
		screen_add(screen, INK_PLAIN, "  - %s\n", unseen->text);
		/* On a line of its own, so that it can be pasted. */
		if (unseen->command)
			screen_add(screen, INK_CYAN, "%*s%s\n", INDENT, "", unseen->command);
	}
	findings_free(&findings);
}

void finding_list_write_json(struct text *out, const struct model *model)
{
	struct findings findings = { 0 };

	findings_list(&findings, model);
	json_begin_list(out, "findings");
	foreach(const struct finding *, finding, &findings.list) {
		json_begin_item(out);
		json_add_string(out, "subject", finding->subject);
		json_add_string(out, "kind", finding->kind);
		if (finding->owner)
			json_add_string(out, "owner", finding->owner);
		json_add_string(out, "text", finding->text);
		json_add_string(out, "next", finding->next);
		text_add(out, "}");
	}
	json_end_list(out);
	json_begin_list(out, "unseen");
	foreach(const struct unseen *, unseen, &findings.unseen) {
		json_begin_item(out);
		json_add_string(out, "text", unseen->text);
		if (unseen->command)
			json_add_string(out, "command", unseen->command);
		text_add(out, "}");
	}
	json_end_list(out);
	findings_free(&findings);
}

void finding_list_write_report(struct text *out, const struct model *model)
{
	json_add_string(out, "session", model->session);
	json_add_window(out, model);
	finding_list_write_json(out, model);
}
