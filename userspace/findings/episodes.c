// SPDX-License-Identifier: GPL-2.0-only
#include "findings/episodes.h"

#include "base/wall_clock.h"

/* A zone stays hot for a while on either side of the cap that it causes. */
#define EXPLAINED_PART 0.25
/* What fills so much of a step may have begun before it. */
#define WHOLE_STEP 0.9

static char *copy_of(const char *string)
{
	return string ? allocated(strdup(string)) : NULL;
}

static void replace(char **string, const char *with)
{
	free(*string);
	*string = copy_of(with);
}

#define STRINGS_OF(episode)                                                                 \
	{                                                                                   \
		&(episode)->subject, &(episode)->owner, &(episode)->zone, &(episode)->text, \
			&(episode)->next                                                    \
	}

struct episode episode_copy(const struct episode *episode)
{
	struct episode copy = *episode;
	char **const strings[] = STRINGS_OF(&copy);

	for (size_t i = 0; i < COUNT_OF(strings); i++)
		*strings[i] = copy_of(*strings[i]);
	return copy;
}

struct episode *episode_in_pool(struct pool *pool, const struct episode *episode)
{
	struct episode *copy = memcpy(pool_take(pool, sizeof(*copy)), episode, sizeof(*copy));
	char **const strings[] = STRINGS_OF(copy);

	for (size_t i = 0; i < COUNT_OF(strings); i++)
		if (*strings[i])
			*strings[i] = (char *)pool_copy(pool, *strings[i]);
	return copy;
}

void episode_free(struct episode *episode)
{
	char **const strings[] = STRINGS_OF(episode);

	for (size_t i = 0; i < COUNT_OF(strings); i++)
		replace(strings[i], NULL);
}

bool episodes_are_alike(const struct episode *a, const struct episode *b)
{
	return a->row == b->row && !strcmp(a->subject, b->subject) &&
	       (!(a->row->flags & FINDING_BY_OWNER) || !strcmp(a->owner ?: "", b->owner ?: ""));
}

bool episode_goes_on(const struct episode *episode, const struct episode *later)
{
	/* A jump of the wall clock is a break too, and an episode must have both ends by one. */
	const bool resumes = later->earlier_ns == episode->to_ns &&
			     later->start_ns - episode->end_ns + BILLION <= 2 * BILLION;

	return episodes_are_alike(episode, later) && episode->to_ns &&
	       (later->from_ns == episode->to_ns || resumes);
}

static void join(struct episode *episode, const struct episode *later)
{
	episode->end_ns = later->end_ns;
	episode->to_ns = later->to_ns;
	episode->unfinished = later->unfinished;
	episode->held_ns += later->held_ns;
	episode->major_ns += later->major_ns;
	episode->explained_ns += later->explained_ns;
	episode->cost_ns += later->cost_ns;
	episode->major_cost_ns += later->major_cost_ns;
	episode->value_ns += later->value_ns;
	if (later->worst < episode->worst)
		episode->is_worst_a_mean = later->is_worst_a_mean;
	episode->worst = episode->row->flags & FINDING_LOWER_IS_WORSE ?
				 fmin(episode->worst, later->worst) :
				 fmax(episode->worst, later->worst);
	if (later->zone && (!episode->zone || later->celsius > episode->celsius)) {
		replace(&episode->zone, later->zone);
		episode->celsius = later->celsius;
	}
	if (later->severity > episode->severity) {
		episode->severity = later->severity;
		episode->heat_at = later->heat_at;
		episode->lowest_at = later->lowest_at;
		replace(&episode->owner, later->owner);
		replace(&episode->text, later->text);
		replace(&episode->next, later->next);
	}
}

/* Hands over each open one, unless its last sample has the boot time @to_ns. */
static void close_all_but(struct episodes *episodes, uint64_t to_ns)
{
	size_t kept = 0;

	for (size_t i = 0; i < episodes->count; i++) {
		struct episode *open = &episodes->open[i];

		if (to_ns && open->to_ns == to_ns) {
			episodes->open[kept++] = *open;
			continue;
		}
		episodes->take(open, episodes->context);
		episode_free(open);
	}
	episodes->count = kept;
}

void episodes_add(const struct episode *episode, void *context)
{
	struct episodes *episodes = context;

	for (size_t i = 0; i < episodes->count; i++) {
		struct episode *open = &episodes->open[i];

		if (!episodes_are_alike(open, episode))
			continue;
		if (episode_goes_on(open, episode)) {
			join(open, episode);
		} else {
			episodes->take(open, episodes->context);
			episode_free(open);
			*open = episode_copy(episode);
		}
		return;
	}
	episodes->open =
		allocated(realloc(episodes->open, (episodes->count + 1) * sizeof(*episodes->open)));
	episodes->open[episodes->count++] = episode_copy(episode);
}

static struct episode episode_of(const struct finding *finding, const struct step *step)
{
	const struct spell *spell = &finding->spell;
	const uint64_t length = step->end_ns - step->start_ns;
	const double step_ns = awake_ns(step->interval), held_ns = spell->ns ?: step_ns;
	/* What held stops in a suspend, so there its length says nothing of when. */
	const bool is_placed =
		spell->is_single && held_ns < (double)length && !step->interval->suspended_ns.value;
	const bool may_go_back =
		spell->knows_ends ? spell->held_at_start : held_ns >= WHOLE_STEP * step_ns;
	struct episode episode = {
		.row = finding->row,
		.subject = (char *)finding->subject,
		.owner = (char *)finding->owner,
		.start_ns = step->start_ns,
		.end_ns = step->end_ns,
		.from_ns = step->follows_on && step->earlier ? step->earlier->boottime_ns.value : 0,
		.to_ns = step->totals->boottime_ns.value,
		.earlier_ns = may_go_back && step->earlier && !step->follows_on ?
				      step->earlier->boottime_ns.value :
				      0,
		.unfinished = spell->holds_at_end,
		.held_ns = held_ns,
		.major_ns = spell->is_minor ? 0 : held_ns,
		.explained_ns = finding->is_explained ? held_ns : 0,
		.cost_ns = finding->cost * step_ns,
		.major_cost_ns = spell->is_minor ? 0 : finding->cost * step_ns,
		.value_ns = spell->has_value ? spell->mean * held_ns : NAN,
		.worst = spell->has_value ? spell->worst : NAN,
		.is_worst_a_mean = spell->is_worst_a_mean,
		.zone = (char *)spell->zone,
		.celsius = spell->zone ? spell->celsius : NAN,
		.severity =
			spell->is_minor ? 0 : or_else(ratio(finding->cost * step_ns, held_ns), 0),
		.text = (char *)finding->text,
		.next = (char *)finding->next,
		.heat_at = spell->heat_at,
		.lowest_at = spell->lowest_at,
	};

	if (is_placed && spell->holds_at_end && !spell->held_at_start)
		episode.start_ns = step->end_ns - (uint64_t)held_ns;
	if (is_placed && spell->held_at_start && !spell->holds_at_end)
		episode.end_ns = step->start_ns + (uint64_t)held_ns;
	return episode;
}

void episodes_add_step(const struct step *step, void *context)
{
	struct findings findings = { 0 };

	findings_list_in_step(&findings, step);
	foreach(const struct finding *, finding, &findings.list) {
		const struct episode episode = episode_of(finding, step);

		episodes_add(&episode, context);
	}
	close_all_but(context, step->totals->boottime_ns.value);
	findings_free(&findings);
}

void episodes_finish(struct episodes *episodes)
{
	close_all_but(episodes, 0);
	free(episodes->open);
	episodes->open = NULL;
}

void episode_describe_time(struct text *out, const struct episode *episode, bool with_date)
{
	const struct wall_clock_text start = wall_clock_text(episode->start_ns);
	const char *bound = episode->earlier_ns ? "at least " : "";

	if (episode->row->flags & FINDING_SAMPLED)
		bound = episode->earlier_ns ? "about " : "up to ";
	text_printf(out, "%s%s, for %s%s", with_date ? start.text : strchr(start.text, ' ') + 1,
		    episode->earlier_ns ? " or earlier" : "", bound,
		    format_length(episode->held_ns / 1e9).text);
}

void episode_describe(struct text *out, const struct episode *episode)
{
	const size_t heat_at = episode->heat_at ?: episode->lowest_at;

	text_add_bytes(out, episode->text, episode->lowest_at);
	/* The text is that of the worst step. */
	if (episode->lowest_at && episode->value_ns > 1.001 * episode->worst * episode->held_ns)
		text_add(out, "as little as ");
	text_add_bytes(out, episode->text + episode->lowest_at, heat_at - episode->lowest_at);
	if (episode->heat_at && episode->zone)
		text_printf(out, ", at %.0f C", episode->celsius);
	text_add(out, episode->text + heat_at);
}

bool episode_is_explained(const struct episode *episode)
{
	return episode->explained_ns > 0 &&
	       episode->explained_ns >= EXPLAINED_PART * episode->held_ns;
}

bool episode_matters(const struct episode *episode)
{
	return episode->major_ns > 0 && episode->major_ns >= episode->row->least_seconds * 1e9 &&
	       !episode_is_explained(episode);
}

static int by_start(const void *left, const void *right)
{
	const struct episode *a = *(void *const *)left, *b = *(void *const *)right;

	if (a->start_ns != b->start_ns)
		return a->start_ns < b->start_ns ? -1 : 1;
	return strcmp(a->subject, b->subject)		  ?:
		       strcmp(a->row->kind, b->row->kind) ?:
							    strcmp(a->owner ?: "", b->owner ?: "");
}

void episode_list_sort(struct episode_list *list)
{
	set_sort(as_set(list), by_start);
}
