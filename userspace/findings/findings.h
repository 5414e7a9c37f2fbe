/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * A finding is a sentence about something that cost the board speed or energy.
 * Each kind of finding is one row, which reads only figures and the model.
 */
#ifndef SOCSTAT_FINDINGS_H
#define SOCSTAT_FINDINGS_H

#include "base/text.h"
#include "figures/figures.h"

struct finding {
	const char *subject; /* as in cpufreq/policy0 */
	const char *kind; /* public */
	const char *owner; /* of a cap or a floor; otherwise NULL */
	const char *text; /* what happened, and the evidence */
	const char *next; /* what to look at next */
	/* Roughly, the share of the subject's speed or energy that was lost. It only ranks. */
	double cost;
};

/* Starts zeroed. Its model must outlast it. */
struct findings {
	struct set list; /* struct finding, the costliest first */
	struct set unseen; /* sentences that say what could not be looked at */
	struct subjects subjects;
};

void findings_list(struct findings *findings, const struct model *model);
void findings_free(struct findings *findings);

#endif
