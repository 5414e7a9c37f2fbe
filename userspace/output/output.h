/* SPDX-License-Identifier: GPL-2.0-only */
/* The lists that programs read. */
#ifndef SOCSTAT_OUTPUT_OUTPUT_H
#define SOCSTAT_OUTPUT_OUTPUT_H

#include "base/screen.h"
#include "findings/episodes.h"

/* Every figure that is known, zeros included, for a program to read. */

/* @name is the figure's public name, and lasts only for the call. */
typedef void visit_figure(void *context, const struct result *result, const char *name);

void figure_list_walk(const struct model *model, const struct selection *selection,
		      visit_figure *visit, void *context);

/* A line of column names, and then a line for each figure. */
void figure_list_write_tsv(struct text *out, const struct model *model,
			   const struct selection *selection);

/* What the page needs to draw a figure that it has never heard of. */
struct description {
	const char *type; /* of the subject */
	enum unit unit;
	struct number item; /* if that is a number, such as a rate */
	struct number condition; /* for FIGURE_CONDITION, its place among the type's figures */
};

struct description figure_describe(const struct result *result);
void json_add_description(struct text *out, const struct description *description);

/*
 * The members of a JSON object, without its braces: session, start_ns, end_ns, elapsed_ns and
 * figures. If it @describes them, each has its description too.
 */
void figure_list_write_json(struct text *out, const struct model *model,
			    const struct selection *selection, bool describes);

/* Findings, and their episodes. */

void finding_list_write(struct screen *screen, const struct findings *findings);

/* Three members of a JSON object: findings, costliest and unseen. */
void finding_list_write_json(struct text *out, const struct findings *findings);

/* Those, after the session and the window. */
void finding_list_write_report(struct text *out, const struct model *model,
			       const struct findings *findings);

bool episode_is_cap(const struct episode *episode);

/* Among all kinds, the many that are too short to be findings would hide the rest. */
bool episode_is_listed(const struct episode *episode);

/* As a table, if all are caps; or as sentences. */
void episode_list_write_caps(struct screen *screen, const struct episode_list *episodes);
void episode_list_write(struct screen *screen, const struct episode_list *episodes);

void episode_list_write_tsv(struct text *out, const struct episode_list *episodes, bool only_caps);

/* A member of a JSON object. */
void episode_list_write_json(struct text *out, const char *name,
			     const struct episode_list *episodes);

/* An interval's counters, for a program to read. */

enum report_format {
	REPORT_TSV,
	REPORT_JSON,
};

struct report {
	uint64_t sequence;
	bool restart;
	struct model interval;
	const char *warnings; /* NULL, or lines that could not go to standard error */
};

void report_write(struct text *out, enum report_format format, const struct report *report,
		  const struct selection *selection);

/* A window of a recording, for another program. */

struct export
{
	const char *folder;
	struct period period;
	uint64_t step_ns; /* the least time between points, or 0 */
	struct selection selection;
	struct words labels; /* NAME=VALUE, for every series of OpenMetrics */
};

/* Each writes to standard output as it goes, or ends the program. */
void export_print_openmetrics(const struct export *export);
void export_print_csv(const struct export *export);
void export_print_perfetto(const struct export *export);

#endif
