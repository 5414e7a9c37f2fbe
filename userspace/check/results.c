// SPDX-License-Identifier: GPL-2.0-only
#include "check/check.h"

void judgement_list_write(struct screen *screen, const struct judgements *judgements)
{
	/* A line for each, so that grep finds all of it in a log. */
	screen->columns = SIZE_MAX;
	foreach(const struct judgement *, judgement, &judgements->list) {
		screen_add(screen, judgement->passed ? INK_GREEN : INK_RED,
			   judgement->passed ? "PASS" : "FAIL");
		screen_add(screen, INK_PLAIN, " %s %s\n", judgement->subject, judgement->text);
	}
	foreach(const char *, text, &judgements->notes)
		screen_add(screen, INK_YELLOW, "NOTE %s\n", text);
	screen_add(screen, INK_BOLD, "%zu passed, %zu failed\n",
		   judgements->list.count - judgements->failures, judgements->failures);
}

static void add_attribute(struct text *out, const char *name, const char *value)
{
	text_printf(out, " %s=\"", name);
	for (; *value; value++) {
		if (strchr("<>&\"", *value))
			text_printf(out, "&#%d;", *value);
		else
			text_add_bytes(out, *value >= ' ' && *value <= '~' ? value : "?", 1);
	}
	text_add(out, "\"");
}

void judgement_list_write_junit(struct text *out, const struct judgements *judgements)
{
	text_printf(
		out,
		"<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuite name=\"socstat\" tests=\"%zu\" failures=\"%zu\" errors=\"0\">\n",
		judgements->list.count, judgements->failures);
	foreach(const struct judgement *, judgement, &judgements->list) {
		text_add(out, "  <testcase");
		add_attribute(out, "classname", judgement->subject);
		add_attribute(out, "name", judgement->rule);
		if (judgement->passed) {
			text_add(out, "/>\n");
			continue;
		}
		text_add(out, "><failure");
		add_attribute(out, "message", judgement->text);
		text_add(out, "/></testcase>\n");
	}
	text_add(out, "</testsuite>\n");
}
