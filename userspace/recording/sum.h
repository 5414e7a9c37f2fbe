/* SPDX-License-Identifier: GPL-2.0-only */
/* What grew in a window of a recording, as one model. */
#ifndef SOCSTAT_RECORDING_SUM_H
#define SOCSTAT_RECORDING_SUM_H

#include "recording/steps.h"

/* Longer steps would save little, and the wall clock may drift within one. */
#define SUM_STRIDE_NS (120 * BILLION)

/* The two methods of a struct step_visitor. @context is a struct model that starts zeroed. */
void sum_add_step(const struct step *step, void *context);
void sum_add_gap(const struct gap *gap, void *context);

/* After the walk. False if it had no step. */
bool sum_finish(struct model *sum);

/* All three, for a zeroed @model, which stays so if this fails. */
bool sum_read(const char *folder, struct period period, struct model *model, struct error *error);

#endif
