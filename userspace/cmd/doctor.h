/* SPDX-License-Identifier: GPL-2.0-only */
/* The doctor's checks, and how they report. */
#ifndef SOCSTAT_DOCTOR_H
#define SOCSTAT_DOCTOR_H

#include "base/screen.h"
#include "model/model.h"

enum verdict {
	VERDICT_OK,
	VERDICT_NONE, /* the board lacks it, or it is off; no fault */
	VERDICT_UNKNOWN,
	VERDICT_FAIL,
};

struct doctor {
	bool for_bpf; /* which needs no module, and has no counters */
	struct screen screen;
	struct text json; /* the same findings, in an open list */
	const char *section;
	unsigned int failures;
};

void doctor_section(struct doctor *doctor, const char *title);

/* One finding. @fix may be NULL only where all is well, or nothing helps. */
PRINTF(5, 6)
void doctor_say(struct doctor *doctor, enum verdict verdict, const char *subject, const char *fix,
		const char *format, ...);

/* Judges the dumps in @window. If it is @live, /sys below the working directory is its board. */
void doctor_check_dumps(struct doctor *doctor, const struct model *window, bool live);

/*
 * These need no module. They look at /sys, /proc, /dev and /boot below the
 * working directory.
 */
void doctor_explain_missing_module(struct doctor *doctor);
void doctor_check_system(struct doctor *doctor);
void doctor_check_bpf(struct doctor *doctor);

struct input;

/* Watches this board through @input, which is not yet open, for ten seconds. */
void doctor_verify(struct doctor *doctor, struct input *input);

#endif
