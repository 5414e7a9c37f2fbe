/* SPDX-License-Identifier: GPL-2.0-only */
/* For the files that list kinds of finding. docs/causes.md has each one's threshold. */
#ifndef SOCSTAT_FINDINGS_ROWS_H
#define SOCSTAT_FINDINGS_ROWS_H

#include "findings/findings.h"

/* One row's look at one subject. */
struct search {
	const struct subject *subject;
	struct text text; /* of the finding that is being written */
	const char *owner; /* of that finding, if it has one */

	/* Only search.c uses these. */
	struct findings *findings;
	const struct finding_row *row;
};

struct finding_row {
	const char *kind;
	const struct subject_type *type;
	/* Writes each finding's text, and then calls search_found(). */
	void (*find)(struct search *search);
};

/* Each list ends with a zeroed row. */
extern const struct finding_row limit_findings[], speed_findings[], sleep_findings[],
	user_findings[], energy_findings[];

/* The rest is the finding's advice, as for printf(). */
PRINTF(3, 4)
void search_found(struct search *search, double cost, const char *format, ...);

/* As in "CPUs 4-7 were", or "devfreq/gpu was". The subject is a clock. */
void search_name_clock(struct search *search);

/* The share of the time for which a clock had work; NAN if nothing tells. */
double search_busy(const struct search *search);

void unseen_list(struct findings *findings, const struct model *model);

static inline struct formatted format_share(double share)
{
	return format_value(share, UNIT_SHARE);
}

/* For a factor of a cost, where not knowing must not hide the finding. */
static inline double or_else(double value, double fallback)
{
	return isnan(value) ? fallback : value;
}

#endif
