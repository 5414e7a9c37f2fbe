/* SPDX-License-Identifier: GPL-2.0-only */
/* An episode is a run of a recording's steps, with no gap, that each have the same finding. */
#ifndef SOCSTAT_FINDINGS_EPISODES_H
#define SOCSTAT_FINDINGS_EPISODES_H

#include "findings/findings.h"

struct episode {
	const struct finding_row *row;
	char *subject, *owner; /* the second may be NULL */
	/* By the wall clock. Exact if the row says when it held, and otherwise those of its steps. */
	uint64_t start_ns, end_ns;
	uint64_t from_ns, to_ns; /* the boot times of its samples; the first is 0 after a break */
	/* If it may have held before its first sample, which follows a break: that boot time. */
	uint64_t earlier_ns;
	bool unfinished; /* it still held at its last sample */

	double held_ns;
	double major_ns, explained_ns; /* the parts that were not minor, and that had a cause */
	double cost_ns, major_cost_ns; /* the cost of each step, times its length */
	double value_ns, worst; /* the mean times @held_ns, and the worst; NAN if not known */
	bool is_worst_a_mean; /* its step had several values, which could not be told apart */
	char *zone; /* whose heat caused it; or NULL */
	double celsius; /* its highest */

	/* Of its worst step. */
	double severity;
	char *text, *next;
	size_t heat_at, lowest_at;
};

struct episode_list {
	SET_OF(struct episode);
};

/* @episode lasts only for the call. */
typedef void take_episode(const struct episode *episode, void *context);

/* Joins episodes that follow on. Starts zeroed but for the first two. */
struct episodes {
	take_episode *take; /* gets each once it is whole */
	void *context;
	struct episode *open;
	size_t count;
};

/* The step method of a struct step_visitor. @context is a struct episodes. */
void episodes_add_step(const struct step *step, void *context);

/* A take_episode, for those of one part of a recording after another. */
void episodes_add(const struct episode *episode, void *context);

/* Hands over those that are still open. More may be added afterwards. */
void episodes_finish(struct episodes *episodes);

/* Whether they are of the same finding. */
bool episodes_are_alike(const struct episode *a, const struct episode *b);

/* Whether @later is more of @episode, also if another walk found it. */
bool episode_goes_on(const struct episode *episode, const struct episode *later);

struct episode episode_copy(const struct episode *episode);
void episode_free(struct episode *episode);

/* A copy that needs no episode_free(). */
struct episode *episode_in_pool(struct pool *pool, const struct episode *episode);

/* As in "03:00:09 UTC, for 6 s". */
void episode_describe_time(struct text *out, const struct episode *episode, bool with_date);

/* What happened in it, without its times. */
void episode_describe(struct text *out, const struct episode *episode);

/* Whether another finding accounts for it. */
bool episode_is_explained(const struct episode *episode);

/* Whether it is a finding by itself. */
bool episode_matters(const struct episode *episode);

void episode_list_sort(struct episode_list *list);

#endif
