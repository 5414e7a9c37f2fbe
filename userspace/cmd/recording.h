/* SPDX-License-Identifier: GPL-2.0-only */
/* What record and serve --record share. */
#ifndef SOCSTAT_CMD_RECORDING_H
#define SOCSTAT_CMD_RECORDING_H

#include "backend/input.h"
#include "recording/recorder.h"

/* Starts zeroed. The flags fill in the first three. */
struct recording {
	const char *folder, *interval, *keep;
	uint64_t interval_ns;
	struct recorder *recorder;
};

/* clang-format off */
#define RECORDING_FLAGS(recording)					\
	{ "interval", "TIME", "Record a sample this often. The default is 10s.", \
	  .text = &(recording)->interval },				\
	{ "keep", "SIZE",						\
	  "Past this size the oldest samples are removed. The default is 64M.", \
	  .text = &(recording)->keep }
/* clang-format on */

/* Ends the program if the flags or the folder are unfit. */
void recording_start(struct recording *recording, const struct input *input);

/* Reads @input and appends that. A failure is reported, and leaves a gap. */
void recording_sample(struct recording *recording, struct input *input, bool gpu_raw);

#endif
