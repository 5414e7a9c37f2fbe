// SPDX-License-Identifier: GPL-2.0-only
#include "subjects/clock/episodes.h"

#include "output/json.h"
#include "subjects/thermal.h"

/* One owner's part in one step. */
struct cap {
	const struct clock *clock; /* in the step's interval */
	const char *owner;
	uint64_t ns;
	double limit_cycles;
};

static int by_subject_and_owner(const void *context, const void *left, const void *right)
{
	const struct episode *a = left, *b = right;
	const int order = strcmp(a->subject, b->subject);

	(void)context;
	return order ? order : strcmp(a->owner, b->owner);
}

static bool is_held(const struct model *sample, const struct cap *cap)
{
	const struct clock *clock = model_clock(sample, cap->clock->source, cap->clock->name);

	if (!clock)
		return false;
	if (clock->limit_owner)
		return !strcmp(clock->limit_owner, cap->owner);
	return clock->limit.known && clock->limit.value < clock->top_rate.value;
}

static void note_heat(struct episodes *episodes, struct episode *episode,
		      const struct model *sample, const struct clock *clock)
{
	const struct zone *zone = heat_behind_cap(sample, clock).zone;

	if (!zone || (episode->zone && zone->temperature.value <= episode->hottest.value))
		return;
	if (!episode->zone || strcmp(episode->zone, zone->name) != 0)
		episode->zone = pool_copy(&episodes->pool, zone->name);
	episode->hottest = zone->temperature;
}

/* The episode that @cap continues, or a new one, which has no capped time yet. */
static struct episode *episode_for(struct episodes *episodes, const struct cap *cap)
{
	struct pool *pool = &episodes->pool;
	struct episode *episode = NULL;
	struct text subject = { 0 };
	bool found;
	size_t at;

	text_printf(&subject, "%s/%s", cap->clock->source, cap->clock->name);
	found = set_locate(
		as_set(&episodes->latest), by_subject_and_owner, NULL,
		&(struct episode){ .subject = text_string(&subject), .owner = cap->owner }, &at);
	if (found)
		episode = episodes->latest.items[at];
	if (!episode || episode->last_step + 1 != episodes->steps) {
		episode = pool_take(pool, sizeof(*episode));
		episode->subject = pool_copy(pool, subject.data);
		episode->owner = pool_copy(pool, cap->owner);
		set_append(pool, &episodes->list, episode);
		if (found)
			episodes->latest.items[at] = episode;
		else
			set_insert(pool, &episodes->latest, at, episode);
	}
	text_free(&subject);
	return episode;
}

static void add_cap(struct episodes *episodes, const struct step *step, const struct cap *cap)
{
	const uint64_t caps = cap->clock->times_capped.value,
		       length = step->end_ns - step->start_ns;
	/* Capped time stops in a suspend, so there it says nothing of when. */
	const uint64_t ns =
		cap->ns < length && !step->interval->suspended_ns.value ? cap->ns : length;
	struct episode *episode;
	bool held_before;

	if (!cap->ns)
		return;
	episode = episode_for(episodes, cap);
	held_before = step->earlier && is_held(step->earlier, cap);
	episode->unfinished = is_held(step->totals, cap);
	/* A single spell that touches one end of the step can be placed exactly. */
	if (!episode->capped_ns)
		episode->start_ns = episode->unfinished && !held_before && caps <= 1 ?
					    step->end_ns - ns :
					    step->start_ns;
	episode->end_ns =
		held_before && !episode->unfinished && !caps ? step->start_ns + ns : step->end_ns;
	episode->capped_ns += cap->ns;
	episode->limit_cycles += cap->limit_cycles;
	episode->last_step = episodes->steps;
	note_heat(episodes, episode, step->totals, cap->clock);
	if (held_before)
		note_heat(episodes, episode, step->earlier, cap->clock);
}

void episodes_add_step(const struct step *step, void *context)
{
	struct episodes *episodes = context;

	/* A break counts as a step with no cap. */
	episodes->steps += 1 + !step->follows_on;
	foreach(const struct clock *, clock, objects_of(clock, step->interval)) {
		/* An old snapshot has no owners. */
		if (!clock->times_capped.known)
			add_cap(episodes, step,
				&(struct cap){ clock, "unknown", clock->capped_ns.value, NAN });
		foreach(const struct owner *, owner, &clock->owners)
			add_cap(episodes, step,
				&(struct cap){ clock, owner->name, owner->capped_by_ns.value,
					       as_double(owner->limit_cycles) });
	}
}

#define COLUMNS "%-19s %10s%s %9s %7s  "

static double limit_hz(const struct episode *episode)
{
	return ratio(episode->limit_cycles * 1e9, (double)episode->capped_ns);
}

void episode_list_write(struct screen *screen, const struct episode_list *episodes)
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

void episode_list_write_tsv(struct text *out, const struct episode_list *episodes)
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

void episode_list_write_json(struct text *out, const struct episode_list *episodes)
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
