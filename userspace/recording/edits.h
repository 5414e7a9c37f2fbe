/* SPDX-License-Identifier: GPL-2.0-only */
/* One snapshot's text as edits of the one before. docs/recording.md has the grammar. */
#ifndef SOCSTAT_RECORDING_EDITS_H
#define SOCSTAT_RECORDING_EDITS_H

#include "base/text.h"

/* Each text is whole lines. With an empty @before, the edits are @now itself. */
void edits_write(struct text *out, const char *before, const char *now);

/* Appends the result to @out. Fails if @edits don't fit @before, or at @limit bytes. */
bool edits_apply(struct text *out, const char *before, const char *edits, size_t limit);

#endif
