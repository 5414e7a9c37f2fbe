// SPDX-License-Identifier: GPL-2.0-only
#include "output/json.h"
#include "output/output.h"
#include "output/tables.h"

/* Past these, a person is better served by JSON. Each owner's is listed all the same. */
#define SHOWN_MAX 12
#define INDENT 4

static void add_findings(struct screen *screen, const struct finding_list *list)
{
	size_t number = 0;

	foreach(const struct finding *, finding, list) {
		if (number >= SHOWN_MAX && !(finding->row->flags & FINDING_ACUTE && finding->owner))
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

static void add_costliest(struct screen *screen, const struct finding_list *list)
{
	if (!list->count)
		return;
	screen_add(screen, INK_PLAIN, "\n");
	screen_add(screen, INK_PLAIN, "Costliest:");
	foreach(const struct finding *, finding, list)
		screen_add(screen, INK_PLAIN, " %s", finding->text);
	screen_add(screen, INK_PLAIN, "\n");
}

void finding_list_write(struct screen *screen, const struct findings *findings)
{
	screen->indent = INDENT;
	add_findings(screen, &findings->list);
	if (findings->unseen.count) {
		screen_add(screen, INK_PLAIN, "\n");
		screen_add(screen, INK_PLAIN, "Not seen:\n");
	}
	foreach(const struct unseen *, unseen, &findings->unseen) {
		screen_add(screen, INK_PLAIN, "  - %s\n", unseen->text);
		/* On a line of its own, so that it can be pasted. */
		screen_add(screen, INK_CYAN, "%*s%s\n", INDENT, "", unseen->command);
	}
	add_costliest(screen, &findings->costliest);
}

static void add_json(struct text *out, const struct finding *finding)
{
	json_begin_item(out);
	json_add_string(out, "subject", finding->subject);
	json_add_string(out, "kind", finding->row->kind);
	if (finding->owner)
		json_add_string(out, "owner", finding->owner);
	if (finding->row->condition)
		json_add_string(out, "condition", finding->row->condition);
	json_add_string(out, "text", finding->text);
	json_add_string(out, "next", finding->next);
	if (finding->row->flags & FINDING_COSTLIEST)
		json_add_double(out, "joules", finding->spell.worst);
	if (finding->episode_count) {
		json_add_u64(out, "episode_count", finding->episode_count);
		json_begin_list(out, "episodes");
		foreach(const struct period *, episode, &finding->episodes) {
			json_begin_item(out);
			json_add_period(out, episode->since.value, episode->until.value);
			text_add(out, "}");
		}
		json_end_list(out);
	}
	text_add(out, "}");
}

void finding_list_write_json(struct text *out, const struct findings *findings)
{
	json_begin_list(out, "findings");
	foreach(const struct finding *, finding, &findings->list)
		add_json(out, finding);
	json_end_list(out);
	json_begin_list(out, "costliest");
	foreach(const struct finding *, finding, &findings->costliest)
		add_json(out, finding);
	json_end_list(out);
	json_begin_list(out, "unseen");
	foreach(const struct unseen *, unseen, &findings->unseen) {
		json_begin_item(out);
		json_add_string(out, "text", unseen->text);
		json_add_string(out, "command", unseen->command);
		text_add(out, "}");
	}
	json_end_list(out);
}

void finding_list_write_report(struct text *out, const struct model *model,
			       const struct findings *findings)
{
	json_add_string(out, "session", model->session);
	json_add_window(out, model);
	finding_list_write_json(out, findings);
}
