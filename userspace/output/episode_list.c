// SPDX-License-Identifier: GPL-2.0-only
#include "output/json.h"
#include "output/output.h"

#define START_WIDTH 23
#define CAP_COLUMNS "%-*s%s%8s%s %9s %7s  "
#define INDENT 4

bool episode_is_cap(const struct episode *episode)
{
	return !strcmp(episode->row->kind, "capped");
}

bool episode_is_listed(const struct episode *episode)
{
	return episode_is_cap(episode) || episode->held_ns >= episode->row->least_seconds * 1e9;
}

static double mean_of(const struct episode *episode)
{
	return ratio(episode->value_ns, episode->held_ns);
}

void episode_list_write_caps(struct screen *screen, const struct episode_list *episodes)
{
	bool began_earlier = false, unfinished = false;

	if (!episodes->count) {
		screen_add(screen, INK_GREEN, "No clock was capped.\n");
		return;
	}
	screen_add(screen, INK_BOLD, CAP_COLUMNS "clock and owner\n", START_WIDTH, "start", " ",
		   "capped", " ", "limit", "hottest");
	foreach(const struct episode *, episode, episodes) {
		screen_add(screen, INK_PLAIN, CAP_COLUMNS "%s by %s\n", START_WIDTH,
			   wall_clock_text(episode->start_ns).text, episode->earlier_ns ? "<" : " ",
			   format_value(episode->held_ns / 1e9, UNIT_SECONDS).text,
			   episode->unfinished ? "+" : " ",
			   format_value(episode->worst, UNIT_HERTZ).text,
			   format_value(episode->celsius, UNIT_CELSIUS).text, episode->subject,
			   episode->owner);
		began_earlier |= episode->earlier_ns != 0;
		unfinished |= episode->unfinished;
	}
	if (began_earlier)
		screen_add(
			screen, INK_PLAIN,
			"  < The cap had begun before the window, or before the end of a gap.\n");
	if (unfinished)
		screen_add(screen, INK_PLAIN,
			   "  + The cap still held at the end of the window, or at a gap.\n");
}

void episode_list_write(struct screen *screen, const struct episode_list *episodes)
{
	struct text text = { 0 };

	if (!episodes->count)
		screen_add(screen, INK_GREEN, "There was no such episode.\n");
	screen->indent = INDENT;
	foreach(const struct episode *, episode, episodes) {
		text.length = 0;
		episode_describe_time(&text, episode, true);
		screen_add(screen, INK_BOLD, "%s: %s\n", text_string(&text), episode->row->kind);
		text.length = 0;
		episode_describe(&text, episode);
		screen_add(screen, INK_PLAIN, "%*s%s\n", INDENT, "", text_string(&text));
	}
	text_free(&text);
}

static void add_cell(struct text *out, double value)
{
	if (isnan(value))
		text_add(out, "\t-");
	else
		text_printf(out, "\t%.10g", value);
}

void episode_list_write_tsv(struct text *out, const struct episode_list *episodes, bool only_caps)
{
	text_printf(out, "start\tend\tsubject\towner\t%s\tcelsius\tzone\tunfinished%s\n",
		    only_caps ? "capped_seconds\tlimit_hz" : "seconds\tworst",
		    only_caps ? "" : "\tkind\tunit");
	foreach(const struct episode *, episode, episodes) {
		text_printf(out, "%s\t%s\t%s\t%s", wall_clock_iso(episode->start_ns).text,
			    wall_clock_iso(episode->end_ns).text, episode->subject,
			    episode->owner ?: "-");
		add_cell(out, episode->held_ns / 1e9);
		add_cell(out, only_caps ? mean_of(episode) : episode->worst);
		add_cell(out, episode->celsius);
		text_printf(out, "\t%s\t%d", episode->zone ?: "-", episode->unfinished);
		if (!only_caps)
			text_printf(out, "\t%s\t%s", episode->row->kind,
				    isnan(episode->worst) ? "-" : unit_name(episode->row->unit));
		text_add(out, "\n");
	}
}

static void add_json(struct text *out, const struct episode *episode)
{
	struct text text = { 0 };

	json_begin_item(out);
	json_add_period(out, episode->start_ns, episode->end_ns);
	json_add_string(out, "kind", episode->row->kind);
	json_add_string(out, "subject", episode->subject);
	if (episode->owner)
		json_add_string(out, "owner", episode->owner);
	if (episode->row->condition)
		json_add_string(out, "condition", episode->row->condition);
	json_add_double(out, "seconds", episode->held_ns / 1e9);
	if (!isnan(episode->worst)) {
		json_add_double(out, "worst", episode->worst);
		json_add_string(out, "unit", unit_name(episode->row->unit));
		if (episode->is_worst_a_mean)
			json_add_bool(out, "worst_is_mean", true);
	}
	if (episode_is_cap(episode)) {
		json_add_double(out, "capped_seconds", episode->held_ns / 1e9);
		json_add_double(out, "limit_hz", mean_of(episode));
	}
	json_add_double(out, "celsius", episode->celsius);
	if (episode->zone)
		json_add_string(out, "zone", episode->zone);
	json_add_bool(out, "began_earlier", episode->earlier_ns);
	json_add_bool(out, "unfinished", episode->unfinished);
	episode_describe(&text, episode);
	json_add_string(out, "text", text_string(&text));
	text_add(out, "}");
	text_free(&text);
}

void episode_list_write_json(struct text *out, const char *name,
			     const struct episode_list *episodes)
{
	json_begin_list(out, name);
	foreach(const struct episode *, episode, episodes)
		add_json(out, episode);
	json_end_list(out);
}
