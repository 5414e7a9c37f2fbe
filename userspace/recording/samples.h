/* SPDX-License-Identifier: GPL-2.0-only */
/* Takes the samples out of one segment, as the text of snapshots. */
#ifndef SOCSTAT_RECORDING_SAMPLES_H
#define SOCSTAT_RECORDING_SAMPLES_H

#include "base/text.h"

/* @text is valid until the call returns. @interval_ns is what the recorder aimed for. */
typedef void take_sample(struct text *text, uint64_t interval_ns, void *context);

/* Names each damaged part, and skips it. Fails only for a format of a later release. */
bool samples_read(const char *data, size_t length, const char *origin, take_sample *take,
		  void *context, struct error *error);

#endif
