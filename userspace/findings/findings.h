/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * A finding is a sentence about something that cost the board speed or energy.
 * Each kind of finding is one row, which reads only figures and the model.
 */
#ifndef SOCSTAT_FINDINGS_H
#define SOCSTAT_FINDINGS_H

#include "figures/figures.h"

struct finding {
	const char *subject; /* as in cpufreq/policy0 */
	const char *kind; /* public */
	const char *owner; /* who caused it; or NULL */
	const char *text; /* what happened, and the evidence */
	const char *next; /* what to look at next */
	/* Roughly, the share of the subject's speed or energy that was lost. It only ranks. */
	double cost;
};

/* Something that could not be looked at. */
struct unseen {
	const char *text;
	const char *command; /* that would mend it; or NULL */
};

/* Starts zeroed. Its model must outlast it. */
struct findings {
	SET_OF(struct finding) list; /* the costliest first */
	SET_OF(struct unseen) unseen;
	struct subjects subjects;
};

void findings_list(struct findings *findings, const struct model *model);
void findings_free(struct findings *findings);

/* A shorter window can't tell "never" from "not just now". */
#define LONG_ENOUGH_NS 1e9

/* One row's look at one subject. */
struct search {
	const struct subject *subject;
	struct text text; /* of the finding that is being written */
	const char *owner; /* of that finding, if it has one */
	struct findings *findings;
	const struct finding_row *row;
};

/* docs/causes.md has each kind's threshold. */
struct finding_row {
	const struct subject_type *type;
	const char *kind;
	/* Writes each finding's text, and then calls search_found(). */
	void (*find)(struct search *search);

	/* Or else: what could not be looked at, if no subject has a value for @figure. */
	const struct figure *figure;
	const char *unseen; /* "WHAT: WHY." */
	/* If the module has this source off, that is the cause, and @command the cure. */
	const char *source, *command;
	bool only_if_present; /* a board that has no subject of @type misses nothing */
};

/* subjects/all.c defines it, and ends it with NULL. Each list ends with a zeroed row. */
extern const struct finding_row *const finding_lists[];

/* The rest is the finding's advice, as for printf(). */
PRINTF(3, 4) void search_found(struct search *search, double cost, const char *format, ...);

/* Adds a sentence about something that could not be looked at. */
PRINTF(2, 3) struct unseen *search_missed(struct search *search, const char *format, ...);

/* The command that sets one of the module's switches. */
#define SWITCH_ON(parameter) "echo 1 | sudo tee /sys/module/socstat/parameters/" parameter

#endif
