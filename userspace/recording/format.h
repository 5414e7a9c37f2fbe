/* SPDX-License-Identifier: GPL-2.0-only */
/* How a recording is stored. docs/reference.md describes it. */
#ifndef SOCSTAT_RECORDING_FORMAT_H
#define SOCSTAT_RECORDING_FORMAT_H

#include <sys/stat.h>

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
	uint64_t bytes, disk_bytes;
	char name[48]; /* empty for a file that is given by itself, which may have any times */
};

struct segment segment_new(uint64_t number, uint64_t start_seconds);

bool segment_parse_name(const char *name, struct segment *segment);

struct segments {
	SET_OF(const struct segment);
};

/*
 * Adds the segments in @folder to @segments, oldest first; or @folder itself if it is a file.
 * On failure errno says why.
 */
bool segments_list(const char *folder, struct pool *pool, struct segments *segments);

/* False for a file of the user's that only has such a name. */
bool segment_was_recorded(int folder_fd, const struct segment *segment);

uint64_t disk_bytes(const struct stat *file);

/* One snapshot's text as edits of the one before. docs/reference.md has the grammar. */

/* Each text is whole lines. With an empty @before, the edits are @now itself. */
void edits_write(struct text *out, const char *before, const char *now);

/* Appends the result to @out. Fails if @edits don't fit @before, or at @limit bytes. */
bool edits_apply(struct text *out, const char *before, const char *edits, size_t limit);

/* Puts samples into a segment. Starts zeroed. */
struct encoder {
	struct text last; /* the last sample that was kept; empty if the next must be whole */
	unsigned int edited; /* samples since the last whole one */
};

void encoder_write(struct encoder *encoder, struct text *out, const char *sample,
		   uint64_t interval_ns);

/* The next sample edits this one, unless it is empty. @sample gets an older text to free. */
void encoder_keep(struct encoder *encoder, struct text *sample);

/* Takes the samples out of one segment, as the text of snapshots. */

/* What can be told of a sample without parsing it. */
struct stamp {
	char session[64]; /* empty if there is no sample */
	uint64_t wall_ns, boottime_ns, monotonic_ns, loaded_ns;
};

struct stamp stamp_of(const char *text);

struct sample {
	const char *text;
	struct stamp stamp;
	uint64_t interval_ns; /* what the recorder aimed for */
};

/* @sample is valid until the call returns. */
typedef void take_sample(const struct sample *sample, void *context);

/* Names each damaged part, and skips it. Fails only for a format of a later release. */
bool samples_read(const char *data, size_t length, const char *origin, take_sample *take,
		  void *context, struct error *error);

/* Of the first whole sample. It needs only the start of that. */
bool samples_find_stamp(const char *data, size_t length, struct stamp *stamp);

/* samples_read() for a file. It also fails if the user may not read that. */
bool segment_read(const char *folder, const struct segment *segment, take_sample *take,
		  void *context, struct error *error);

/* What a server hands to another socstat. docs/reference.md has the routes. */

const char *segment_public_name(const struct segment *segment);
bool segments_write_list(struct text *out, const char *folder);
bool segments_parse_list(char *text, struct pool *pool, struct segments *segments);

/* Sets @error->cause to ENOENT if no segment has that public @name. */
bool segment_copy(const char *folder, const char *name, bool is_public_only, struct text *out,
		  struct error *error);

/*
 * Wherever a folder is read, so can a server be. The back end defines these, and they end the
 * program if it fails. A segment that has gone is empty.
 */
OPTIONAL bool is_remote(const char *source);
OPTIONAL void remote_list_segments(const char *url, struct pool *pool, struct segments *segments);
OPTIONAL void remote_read_segment(const char *url, const struct segment *segment,
				  struct text *data);

#endif
