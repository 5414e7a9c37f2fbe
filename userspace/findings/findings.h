/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * A finding is a sentence about something that cost the board speed or energy.
 * Each kind of finding is one row, which reads only figures and the model.
 */
#ifndef SOCSTAT_FINDINGS_H
#define SOCSTAT_FINDINGS_H

#include "figures/figures.h"
#include "recording/recording.h"

/* What a timeline needs to know of a finding in one step. A row may leave any of it zeroed. */
struct spell {
	double ns; /* for how long it held; 0 for all of the step */
	/* If it held at just one end of the step, and just once, its times are exact. */
	bool knows_ends, held_at_start, holds_at_end, is_single;
	bool is_minor; /* alone, it is nothing to act on */
	bool has_value, is_worst_a_mean;
	double mean, worst; /* in the row's unit */
	const char *zone; /* whose heat caused it */
	double celsius;
	size_t heat_at; /* where that belongs in the finding's text */
	size_t lowest_at; /* where the text has a value that held throughout, before @heat_at; or 0 */
};

struct finding {
	const struct finding_row *row;
	const char *subject; /* as in cpufreq/policy0 */
	const char *owner; /* who caused it; or NULL */
	const char *text; /* what happened, and the evidence */
	const char *next; /* what to look at next */
	/* Roughly, the share of the subject's speed or energy that was lost. It only ranks. */
	double cost;
	struct spell spell;
	bool is_explained; /* by another finding */

	/* Only over a recording. */
	size_t episode_count;
	SET_OF(const struct period) episodes; /* the worst first */
};

/* Something that could not be looked at. */
struct unseen {
	const char *text;
	const char *command; /* that would mend it, or say more */
};

struct finding_list {
	SET_OF(struct finding);
};

/* Starts zeroed. Its model must outlast it. */
struct findings {
	struct finding_list list; /* the costliest first */
	struct finding_list costliest; /* what used the most energy, which is no fault */
	SET_OF(struct unseen) unseen;
	struct subjects subjects;
};

void findings_list(struct findings *findings, const struct model *model);

/* Only the list, in no order, with minor findings and those that another explains. */
void findings_list_in_step(struct findings *findings, const struct step *step);

void findings_sort(struct findings *findings);
void findings_free(struct findings *findings);

/* A shorter window can't tell "never" from "not just now". */
#define LONG_ENOUGH_NS 1e9

/* One row's look at one subject. */
struct search {
	const struct subject *subject;
	/*
	 * NULL unless the model is one step of a recording. A step's text may stand for a whole
	 * episode, so it must give no length of time and no count.
	 */
	const struct step *step;
	/* Of the finding that is being written. */
	struct text text;
	const char *owner;
	struct spell spell;
	bool is_cause; /* this one is no symptom, whatever its row says */

	struct findings *findings;
	const struct finding_row *row;
	struct strings explained; /* the names of subjects */
};

enum finding_flag {
	/* Each owner has a finding. Otherwise the owner is that of the worst moment. */
	FINDING_BY_OWNER = 1 << 0,
	/* It loses speed, so it counts by its length, however small a part of the window that is. */
	FINDING_ACUTE = 1 << 1,
	/* It is left out if another finding explains its subject. */
	FINDING_SYMPTOM = 1 << 2,
	FINDING_LOWER_IS_WORSE = 1 << 3,
	/* Only samples show it, so it may have been shorter than its steps. */
	FINDING_SAMPLED = 1 << 4,
	/* It goes to the list of the costliest. */
	FINDING_COSTLIEST = 1 << 5,
};

/* docs/reference.md has each kind's threshold. */
struct finding_row {
	const struct subject_type *type;
	const char *kind; /* public */
	/* Writes each finding's text, and then calls search_found(). */
	void (*find)(struct search *search);
	unsigned int flags; /* enum finding_flag */
	enum unit unit; /* of a spell's values */
	/* An episode this long is a finding, even if the window as a whole has none. */
	double least_seconds;
	const char
		*condition; /* optional, and public: which of the kind's causes this row is for */

	/* Or else: what could not be looked at, because the module has @source switched off. */
	const char *unseen, *source, *command;
};

/* The least_seconds of a waste of energy, and of a part with no time to spare. */
#define WASTE_SECONDS 30
#define SATURATION_SECONDS 5

/* subjects/all.c defines it, and ends it with NULL. Each list ends with a zeroed row. */
extern const struct finding_row *const finding_lists[];

/* NOLINTBEGIN(bugprone-macro-parentheses): a declaration can't have them. */
#define for_each_row(row)                                                          \
	for (const struct finding_row *const *list = finding_lists; *list; list++) \
		for (const struct finding_row *row = *list; row->type; row++)
/* NOLINTEND(bugprone-macro-parentheses) */

/* The rest is the finding's advice, as for printf(). */
PRINTF(3, 4) void search_found(struct search *search, double cost, const char *format, ...);

/* The value that stands for the finding that is being written. */
static inline void search_value(struct search *search, double value)
{
	search->spell.has_value = !isnan(value);
	search->spell.mean = search->spell.worst = value;
}

/* The finding that is being written accounts for the symptoms of that subject, in later rows. */
void search_explains(struct search *search, const char *group, const char *name);

/* Whether an earlier row has found something of this subject that has that @owner. */
bool search_has(const struct search *search, const char *owner);

/* Adds a sentence about something that could not be looked at. */
PRINTF(3, 4)
void search_missed(struct search *search, const char *command, const char *format, ...);

/* The command that sets one of the module's switches. */
#define SWITCH_ON(parameter) "echo 1 | sudo tee /sys/module/socstat/parameters/" parameter

#endif
