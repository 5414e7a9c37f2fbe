// SPDX-License-Identifier: GPL-2.0-only
#include "recording/episodes.h"

#include <math.h>

#include "base/text.h"
#include "model/thermal.h"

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
	const struct zone *zone = zone_likeliest(sample, clock);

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
		&episodes->latest, by_subject_and_owner, NULL,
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
	foreach(const struct clock *, clock, &step->interval->clocks) {
		/* Release 0.1.0 had no owners. */
		if (!clock->times_capped.known)
			add_cap(episodes, step,
				&(struct cap){ clock, "unknown", clock->capped_ns.value, NAN });
		foreach(const struct owner *, owner, &clock->owners)
			add_cap(episodes, step,
				&(struct cap){ clock, owner->name, owner->capped_by_ns.value,
					       owner->limit_cycles.known ?
						       (double)owner->limit_cycles.value +
							       owner->limit_cycles.billionths /
								       1e9 :
						       NAN });
	}
}
