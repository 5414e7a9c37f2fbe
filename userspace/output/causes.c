// SPDX-License-Identifier: GPL-2.0-only
#include "output/causes.h"

#include <inttypes.h>

#include "model/thermal.h"

#define VALUE_COLUMN 19
#define CONTEXT_COLUMN 30
#define SHOWN_SHARE 0.0005 /* any less would be shown as 0.0% */

/* Lists the items that have a share in the figure @name. Says whether any has. */
static bool add_shares(struct screen *screen, const struct subject *subject, const char *name,
		       const char *title, double least)
{
	const struct figure *figure = figure_named(subject->type, name);
	struct pool pool = { 0 };
	bool any = false;

	foreach(const void *, item, figure_items(figure, subject)) {
		const struct result share = figure_compute(figure, subject, item);

		if (!(share.value > least))
			continue;
		if (any)
			screen_add(screen, INK_PLAIN, ",");
		else
			screen_add(screen, INK_PLAIN, "%s", title);
		screen_add(screen, INK_PLAIN, " %s %s",
			   result_name(&share, &pool) + strlen(figure->item_prefix),
			   format_value(share.value, UNIT_SHARE).text);
		any = true;
	}
	pool_free(&pool);
	return any;
}

static void add_owner_now(struct screen *screen, const char *owner)
{
	if (owner_now(owner))
		screen_add(screen, INK_PLAIN, "; now %s", owner);
	screen_add(screen, INK_PLAIN, "\n");
}

void causes_write_owners(struct screen *screen, const struct subject *subject)
{
	const struct clock *clock = subject->object;
	const uint64_t times = clock->times_capped.value;
	const size_t indent = screen->indent;

	screen->indent = VALUE_COLUMN;
	if (add_shares(screen, subject, "capped by OWNER", "        capped by ", 0)) {
		if (times)
			screen_add(screen, INK_PLAIN, "; %" PRIu64 " time%s", times,
				   times == 1 ? "" : "s");
		add_owner_now(screen, clock->limit_owner);
	}
	if (add_shares(screen, subject, "capped at RATE", "        capped at ", 0))
		screen_add(screen, INK_PLAIN, "\n");
	if (add_shares(screen, subject, "floored by OWNER", "       floored by ", 0))
		add_owner_now(screen, clock->floor_owner);
	screen->indent = indent;
}

static void add_subject(struct screen *screen, const struct subject *subject)
{
	screen_add(screen, INK_BOLD, "%s", subject->name);
	screen_tab(screen, CONTEXT_COLUMN);
}

static void add_zone(struct screen *screen, const struct subject *subject)
{
	const struct zone *zone = subject->object;

	add_subject(screen, subject);
	screen_add(screen, INK_PLAIN, "%s",
		   format_value(figure_value(subject, "temperature"), UNIT_CELSIUS).text);
	foreach(const struct cooling *, cooling, &zone->coolings)
		screen_add(screen, INK_PLAIN, "; caps %s/%s from %s", cooling->source,
			   cooling->clock,
			   format_value(as_celsius(cooling->trip), UNIT_CELSIUS).text);
	screen_add(screen, INK_PLAIN, "\n");
}

static void add_idle_states(struct screen *screen, const struct subject *subject)
{
	if (!figure_items(figure_named(subject->type, "idle in STATE"), subject)->count)
		return;
	add_subject(screen, subject);
	if (!add_shares(screen, subject, "idle in STATE", "idle in", -1))
		screen_add(screen, INK_PLAIN, "idle in -");
	screen_add(screen, INK_PLAIN, "\n");
}

static void add_wakeup(struct screen *screen, const struct subject *subject)
{
	const double share = figure_value(subject, "keeps awake");

	if (!(share >= SHOWN_SHARE))
		return;
	add_subject(screen, subject);
	screen_add(screen, INK_PLAIN, "forbade a suspend for %s of the time awake\n",
		   format_value(share, UNIT_SHARE).text);
}

void causes_write_context(struct screen *screen, const struct set *subjects)
{
	struct screen lines = { .columns = screen->columns,
				.indent = CONTEXT_COLUMN,
				.colour = screen->colour };

	foreach(const struct subject *, subject, subjects) {
		if (subject->type == &core_type_subjects)
			add_idle_states(&lines, subject);
		else if (subject->type == &zone_subjects)
			add_zone(&lines, subject);
		else if (subject->type == &wakeup_subjects)
			add_wakeup(&lines, subject);
		else if (subject->type == &system_subjects &&
			 figure_value(subject, "failed suspends") > 0)
			screen_add(&lines, INK_YELLOW, "Failed suspends: %.0f.\n",
				   figure_value(subject, "failed suspends"));
	}
	if (lines.text.length)
		text_printf(&screen->text, "\n%s", text_string(&lines.text));
	text_free(&lines.text);
}
