// SPDX-License-Identifier: GPL-2.0-only
#include "output/episode_list.h"

#include "base/wall_clock.h"
#include "figures/figures.h"
#include "output/json.h"

#define COLUMNS "%-19s %10s%s %9s %7s  "

static double limit_hz(const struct episode *episode)
{
	return ratio(episode->limit_cycles * 1e9, (double)episode->capped_ns);
}

void episode_list_write(struct screen *screen, const struct set *episodes)
{
	bool unfinished = false;

	if (!episodes->count) {
		screen_add(screen, INK_GREEN, "No clock was capped.\n");
		return;
	}
	screen_add(screen, INK_BOLD, COLUMNS "clock and owner\n", "start", "capped", " ", "limit",
		   "hottest");
	foreach(const struct episode *, episode, episodes) {
		screen_add(screen, INK_PLAIN, COLUMNS "%s by %s\n",
			   wall_clock_text(episode->start_ns).text,
			   format_value((double)episode->capped_ns / 1e9, UNIT_SECONDS).text,
			   episode->unfinished ? "+" : " ",
			   format_value(limit_hz(episode), UNIT_HERTZ).text,
			   format_value(as_celsius(episode->hottest), UNIT_CELSIUS).text,
			   episode->subject, episode->owner);
		unfinished |= episode->unfinished;
	}
	if (unfinished)
		screen_add(screen, INK_PLAIN,
			   "  + The cap still held at the end of the window, or at a gap.\n");
}

static void add_cell(struct text *out, double value)
{
	if (isnan(value))
		text_add(out, "\t-");
	else
		text_printf(out, "\t%.10g", value);
}

void episode_list_write_tsv(struct text *out, const struct set *episodes)
{
	text_add(
		out,
		"start\tend\tsubject\towner\tcapped_seconds\tlimit_hz\tcelsius\tzone\tunfinished\n");
	foreach(const struct episode *, episode, episodes) {
		text_printf(out, "%s\t%s\t%s\t%s", wall_clock_iso(episode->start_ns).text,
			    wall_clock_iso(episode->end_ns).text, episode->subject, episode->owner);
		add_cell(out, (double)episode->capped_ns / 1e9);
		add_cell(out, limit_hz(episode));
		add_cell(out, as_celsius(episode->hottest));
		text_printf(out, "\t%s\t%d\n", episode->zone ? episode->zone : "-",
			    episode->unfinished);
	}
}

void episode_list_write_json(struct text *out, const struct set *episodes)
{
	json_begin_list(out, "episodes");
	foreach(const struct episode *, episode, episodes) {
		json_begin_item(out);
		json_add_period(out, episode->start_ns, episode->end_ns);
		json_add_string(out, "subject", episode->subject);
		json_add_string(out, "owner", episode->owner);
		json_add_double(out, "capped_seconds", (double)episode->capped_ns / 1e9);
		json_add_double(out, "limit_hz", limit_hz(episode));
		json_add_double(out, "celsius", as_celsius(episode->hottest));
		if (episode->zone)
			json_add_string(out, "zone", episode->zone);
		json_add_bool(out, "unfinished", episode->unfinished);
		text_add(out, "}");
	}
	json_end_list(out);
}
