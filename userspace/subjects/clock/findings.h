/* SPDX-License-Identifier: GPL-2.0-only */
/* What the findings about a clock have in common. */
#ifndef SOCSTAT_SUBJECTS_CLOCK_FINDINGS_H
#define SOCSTAT_SUBJECTS_CLOCK_FINDINGS_H

#include "findings/findings.h"
#include "subjects/cgroup.h"
#include "subjects/clock/clock.h"

/* A loss of speed for this much of a window explains why there was no time to spare. */
#define EXPLAINING_SHARE 0.25

/* Its one name in every sentence, as in "CPUs 4-7", "GPU mali0" or "devfreq/dmc". */
void clock_add_title(struct text *text, const struct subject *subject);

/* That, and "was" or "were". */
void clock_start_sentence(struct search *search);

/* The share of the time for which the clock had work, by the best sign that there is. */
double clock_work(const struct search *search);

/* The figure "load", or else what the kernel's own idle time gives. */
double clock_load(const struct subject *subject);

/* The share of the time for which it was offline or runtime-suspended. */
double clock_share_off(const struct subject *subject);

#endif
