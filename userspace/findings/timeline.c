// SPDX-License-Identifier: GPL-2.0-only
#include "findings/timeline.h"

#include "base/wall_clock.h"

#define TALLIES_MAX 1024
#define EPISODES_KEPT 100
/* Lost speed ranks as a share of this time, so that a longer window doesn't hide it. */
#define ACUTE_NS 10e9
#define JUST_BELOW 0.99

/* Like episodes, which make one finding. */
struct tally {
	struct episode worst;
	size_t count;
	double held_ns, cost_ns, major_cost_ns;
	bool matters, had_cause;
	struct kept {
		struct period period;
		double weight;
	} kept[EPISODES_KEPT]; /* the heaviest first */
};

/* Any that matters outweighs all that don't. */
static double weight_of(const struct episode *episode)
{
	return episode_matters(episode) ? episode->cost_ns : -1 / (1 + episode->cost_ns);
}

/* In a full timeline, the one that has cost least makes way. */
static struct tally *tally_for(struct timeline *timeline, const struct episode *episode)
{
	struct tally *least = NULL;

	foreach(struct tally *, tally, &timeline->tallies) {
		if (episodes_are_alike(&tally->worst, episode))
			return tally;
		if (!least || tally->kept->weight < least->kept->weight)
			least = tally;
	}
	if (timeline->tallies.count < TALLIES_MAX) {
		least = pool_take(&timeline->pool, sizeof(*least));
		set_append(&timeline->pool, &timeline->tallies, least);
	} else if (least->kept->weight < weight_of(episode)) {
		episode_free(&least->worst);
		memset(least, 0, sizeof(*least));
	} else {
		return NULL;
	}
	least->worst = episode_copy(episode);
	return least;
}

void timeline_add(const struct episode *episode, void *context)
{
	struct tally *tally = tally_for(context, episode);
	const double weight = weight_of(episode);
	size_t at;

	if (!tally)
		return;
	tally->had_cause |= episode->explained_ns > 0;
	if (episode_is_explained(episode))
		return;
	for (at = tally->count < EPISODES_KEPT ? tally->count : EPISODES_KEPT;
	     at && tally->kept[at - 1].weight < weight; at--)
		if (at < EPISODES_KEPT)
			tally->kept[at] = tally->kept[at - 1];
	if (at < EPISODES_KEPT)
		tally->kept[at] =
			(struct kept){ { known(episode->start_ns), known(episode->end_ns) },
				       weight };
	if (!at) {
		episode_free(&tally->worst);
		tally->worst = episode_copy(episode);
	}
	tally->count++;
	tally->held_ns += episode->held_ns;
	tally->cost_ns += episode->cost_ns;
	tally->matters |= episode_matters(episode);
	tally->major_cost_ns += episode_matters(episode) ? episode->major_cost_ns : 0;
}

static void add_length(struct text *text, const struct finding_row *row, double ns)
{
	text_printf(text, "%s%s", row->flags & FINDING_SAMPLED ? "up to " : "",
		    format_length(ns / 1e9).text);
}

/* The date is needed only where the window has that time of day twice. */
static const char *sentence_of(const struct tally *tally, const struct model *sum,
			       struct pool *pool)
{
	const struct episode *worst = &tally->worst;
	const bool has_date = sum->wall_clock_ns.value - sum->window_start_ns.value > DAY_NS ||
			      worst->start_ns + DAY_NS < sum->wall_clock_ns.value;
	struct text text = { 0 };
	const char *copy;

	episode_describe_time(&text, worst, has_date);
	text_add(&text, ": ");
	episode_describe(&text, worst);
	if (tally->count > 1) {
		text_printf(&text, " That was the worst of %zu episodes, of ", tally->count);
		add_length(&text, worst->row, tally->held_ns);
		text_add(&text, " in all.");
	}
	copy = pool_copy(pool, text_string(&text));
	text_free(&text);
	return copy;
}

/* Takes it out of the list. */
static struct finding *take_alike(struct finding_list *list, const struct episode *episode)
{
	for (size_t i = 0; i < list->count; i++) {
		struct finding *finding = list->items[i];
		const struct episode key = { .row = finding->row,
					     .subject = (char *)finding->subject,
					     .owner = (char *)finding->owner };

		if (episodes_are_alike(episode, &key)) {
			list->items[i] = list->items[--list->count];
			return finding;
		}
	}
	return NULL;
}

/* A waste of energy that the whole window shows is told as that; all else by its worst episode. */
static struct finding *finding_of(const struct tally *tally, const struct finding *overall,
				  const struct model *sum, struct pool *pool)
{
	const struct episode *worst = &tally->worst;
	const bool is_acute = worst->row->flags & FINDING_ACUTE;
	struct finding *finding = pool_take(pool, sizeof(*finding));

	if (overall && !(is_acute && tally->matters))
		*finding = *overall;
	else
		*finding = (struct finding){
			.row = worst->row,
			.subject = pool_copy(pool, worst->subject),
			.owner = worst->owner ? pool_copy(pool, worst->owner) : NULL,
			.text = sentence_of(tally, sum, pool),
			.next = pool_copy(pool, worst->next),
			.cost = is_acute ? tally->major_cost_ns / fmin(awake_ns(sum), ACUTE_NS) :
					   tally->cost_ns / awake_ns(sum),
		};
	finding->is_explained = tally->had_cause;
	finding->episode_count = tally->count;
	for (size_t i = 0; i < tally->count && i < EPISODES_KEPT; i++)
		set_append(pool, &finding->episodes, pool_clone(pool, &tally->kept[i].period));
	return finding;
}

/* A symptom that a cause explains in part comes after the causes. */
static void put_causes_first(struct finding_list *list)
{
	double most = 0;

	foreach(const struct finding *, finding, list)
		if ((finding->row->flags & (FINDING_ACUTE | FINDING_SYMPTOM)) == FINDING_ACUTE &&
		    finding->episode_count)
			most = fmax(most, finding->cost);
	foreach(struct finding *, finding, list)
		if (finding->is_explained && most > 0)
			finding->cost = fmin(finding->cost, JUST_BELOW * most);
}

void timeline_findings(const struct timeline *timeline, const struct model *sum,
		       struct findings *findings)
{
	struct pool *pool = &findings->subjects.pool;
	struct period window = { sum->window_start_ns, sum->wall_clock_ns };
	struct finding_list overall;

	findings_list(findings, sum);
	overall = findings->list;
	findings->list = (struct finding_list){ 0 };
	foreach(const struct tally *, tally, &timeline->tallies) {
		const struct finding *alike = take_alike(&overall, &tally->worst);

		if (tally->count && (alike || tally->matters))
			set_append(pool, &findings->list, finding_of(tally, alike, sum, pool));
	}
	/* No step was long enough to show these. */
	foreach(struct finding *, finding, &overall) {
		finding->episode_count = 1;
		set_append(pool, &finding->episodes, pool_clone(pool, &window));
		set_append(pool, &findings->list, finding);
	}
	put_causes_first(&findings->list);
	findings_sort(findings);
}

void timeline_free(struct timeline *timeline)
{
	foreach(struct tally *, tally, &timeline->tallies)
		episode_free(&tally->worst);
	pool_free(&timeline->pool);
	*timeline = (struct timeline){ 0 };
}
