// SPDX-License-Identifier: GPL-2.0-only
/* The parts of caps that lie outside a window, so that the page can give their true times. */
#include "output/output.h"
#include "page/history.h"

/* Most caps are short, so the search reaches further only while one goes on. */
#define FIRST_REACH_NS (DAY_NS / 128)
#define REACH_GAIN 8
#define LAST_REACH_NS DAY_NS

/* One that is whole can't be a part of another. */
static void keep_if_cut(const struct episode *episode, void *context)
{
	struct outer_caps *caps = context;

	if (episode_is_cap(episode) && (episode->earlier_ns || episode->unfinished))
		set_append(&caps->pool, &caps->list, episode_in_pool(&caps->pool, episode));
}

/* Replaces @caps with those of the period. If it @goes_on from them, they are joined. */
static void read_caps(struct outer_caps *caps, const struct history_source *source,
		      uint64_t since_ns, uint64_t until_ns, bool goes_on)
{
	struct outer_caps found = { .until_ns = until_ns };
	struct episodes episodes = { .take = keep_if_cut, .context = &found };
	const struct step_visitor visitor = { .step = episodes_add_step,
					      .context = &episodes,
					      .is_cancelled = source->is_cancelled,
					      .is_public_only = source->is_public_only };
	struct error error;

	foreach(const struct episode *, cap, &caps->list)
		if (goes_on && cap->unfinished)
			episodes_add(cap, &episodes);
	/* What can't be read leaves a cap marked as cut off. */
	steps_walk(source->folder, (struct period){ known(since_ns), known(until_ns) }, &visitor,
		   &error);
	episodes_finish(&episodes);
	pool_free(&caps->pool);
	*caps = found;
}

static const struct episode *part_before(const struct outer_caps *caps, const struct episode *cap)
{
	foreach(const struct episode *, part, &caps->list)
		if (episode_goes_on(part, cap))
			return part;
	return NULL;
}

static const struct episode *part_after(const struct outer_caps *caps, const struct episode *cap)
{
	foreach(const struct episode *, part, &caps->list)
		if (episode_goes_on(cap, part))
			return part;
	return NULL;
}

static bool any_starts_before(const struct outer_caps *caps, uint64_t ns)
{
	foreach(const struct episode *, cap, &caps->list)
		if (cap->earlier_ns && cap->unfinished && cap->start_ns < ns)
			return true;
	return false;
}

static uint64_t next_reach(uint64_t ns)
{
	return ns * REACH_GAIN < LAST_REACH_NS ? ns * REACH_GAIN : LAST_REACH_NS;
}

const struct episode *outer_cap_before(struct history_source *source, uint64_t since_ns,
				       const struct episode *cap)
{
	struct outer_caps *caps = &source->earlier;

	/* A page's window slides, so what was found for its last request mostly still holds. */
	if (caps->until_ns && since_ns > caps->until_ns &&
	    since_ns - caps->until_ns <= next_reach(FIRST_REACH_NS))
		read_caps(caps, source, caps->until_ns, since_ns, true);
	if (caps->until_ns == since_ns)
		return part_before(caps, cap);
	for (uint64_t reach_ns = FIRST_REACH_NS;; reach_ns = next_reach(reach_ns)) {
		read_caps(caps, source, since_ns > reach_ns ? since_ns - reach_ns : 0, since_ns,
			  false);
		if (reach_ns == LAST_REACH_NS || reach_ns >= since_ns ||
		    !any_starts_before(caps, since_ns - reach_ns / 2))
			return part_before(caps, cap);
	}
}

const struct episode *outer_cap_after(const struct history_source *source, uint64_t until_ns,
				      const struct episode *cap, struct outer_caps *caps)
{
	const struct episode *part = part_after(caps, cap);
	uint64_t reach_ns = caps->until_ns ? caps->until_ns - until_ns : 0;

	while (!reach_ns || (reach_ns < LAST_REACH_NS && part && part->unfinished &&
			     part->end_ns > until_ns + reach_ns / 2)) {
		reach_ns = reach_ns ? next_reach(reach_ns) : FIRST_REACH_NS;
		read_caps(caps, source, until_ns, until_ns + reach_ns, false);
		part = part_after(caps, cap);
	}
	return part;
}
