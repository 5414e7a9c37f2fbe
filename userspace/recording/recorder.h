/* SPDX-License-Identifier: GPL-2.0-only */
/* Appends samples to a recording, within a bounded size. */
#ifndef SOCSTAT_RECORDING_RECORDER_H
#define SOCSTAT_RECORDING_RECORDER_H

#include "model/model.h"

#define RECORDER_KEEP_MIN (64 << 10)

struct recorder;

/* Creates @folder if need be. Ends the program if it can't be used, or is in use. */
struct recorder *recorder_open(const char *folder, uint64_t interval_ns, uint64_t keep_bytes);

/* @model has a wall clock. A sample that can't be written is reported, and left out. */
void recorder_add(struct recorder *recorder, const struct model *model);

void recorder_close(struct recorder *recorder);

#endif
