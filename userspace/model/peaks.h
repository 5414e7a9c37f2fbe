/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * The peak of a gauge, such as a temperature. The kernel keeps no total of one, so
 * a window knows it only from the readings that were taken in it.
 */
#ifndef SOCSTAT_MODEL_PEAKS_H
#define SOCSTAT_MODEL_PEAKS_H

#include "model/model.h"

/* What the readings within one interval saw. Starts zeroed. */
struct peaks {
	struct model seen;
	uint64_t ns; /* the sum of the times that they stand for */
};

/* Whether @model has an object with such a gauge. */
bool peaks_are_in(const struct model *model);

/* Adds a reading that stands for the @ns before it. */
void peaks_add(struct peaks *peaks, const struct model *reading, uint64_t ns);

/* The same for the text of a snapshot, of which this parses only the gauges. */
void peaks_add_text(struct peaks *peaks, const char *snapshot, uint64_t ns);

/* Sets the peaks of @interval, which is a copy of the later reading, from its two ends. */
void peaks_of_ends(struct model *interval, const struct model *before);

/* Then gives it those of the readings between, if there were any. Leaves @peaks zeroed. */
void peaks_move(struct peaks *peaks, struct model *interval);

void peaks_free(struct peaks *peaks);

#endif
