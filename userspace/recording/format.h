/* SPDX-License-Identifier: GPL-2.0-only */
/* How a recording is stored. docs/recording.md describes it. */
#ifndef SOCSTAT_RECORDING_FORMAT_H
#define SOCSTAT_RECORDING_FORMAT_H

#include "base/set.h"
#include "base/text.h"

/* The files of a recording, which are called segments. */

#define RECORDING_FORMAT 1
#define RECORDING_MAGIC "socstat-recording "
/* Every sample of a segment has a wall clock within this long after the segment's start. */
#define SEGMENT_SECONDS 3600
#define SAMPLE_BYTES_MAX (32 << 20)

struct segment {
	uint64_t number; /* they count up, whatever the wall clock does */
	uint64_t start_seconds;
	uint64_t bytes;
	char name[48];
};

struct segment segment_new(uint64_t number, uint64_t start_seconds);

struct segments {
	SET_OF(const struct segment);
};

/* Adds the segments in @folder to @segments, oldest first. On failure errno says why. */
bool segments_list(const char *folder, struct pool *pool, struct segments *segments);

/* One snapshot's text as edits of the one before. docs/recording.md has the grammar. */

/* Each text is whole lines. With an empty @before, the edits are @now itself. */
void edits_write(struct text *out, const char *before, const char *now);

/* Appends the result to @out. Fails if @edits don't fit @before, or at @limit bytes. */
bool edits_apply(struct text *out, const char *before, const char *edits, size_t limit);

/* Takes the samples out of one segment, as the text of snapshots. */

/* @text is valid until the call returns. @interval_ns is what the recorder aimed for. */
typedef void take_sample(struct text *text, uint64_t interval_ns, void *context);

/* Names each damaged part, and skips it. Fails only for a format of a later release. */
bool samples_read(const char *data, size_t length, const char *origin, take_sample *take,
		  void *context, struct error *error);

#endif
