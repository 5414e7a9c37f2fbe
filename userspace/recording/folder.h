/* SPDX-License-Identifier: GPL-2.0-only */
/* The files of a recording, which are called segments. */
#ifndef SOCSTAT_RECORDING_FOLDER_H
#define SOCSTAT_RECORDING_FOLDER_H

#include "base/set.h"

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

/* Adds the segments in @folder to @segments, oldest first. On failure errno says why. */
bool segments_list(const char *folder, struct pool *pool, struct set *segments);

#endif
