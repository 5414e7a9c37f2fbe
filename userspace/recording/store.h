/* SPDX-License-Identifier: GPL-2.0-only */
/* The folder that a recorder writes in: its lock, and the room that it takes. */
#ifndef SOCSTAT_RECORDING_STORE_H
#define SOCSTAT_RECORDING_STORE_H

#include "recording/format.h"

struct store {
	const char *folder;
	uint64_t keep_bytes; /* 0 for what it was last time */
	int folder_fd, lock_fd;

	/* As of the last store_make_room(). */
	uint64_t others_bytes; /* on the disk, of all but the open segment */
	uint64_t highest_number;
};

/* Makes the folder if need be, and locks it. */
bool store_open(struct store *store, struct error *error);
void store_close(struct store *store);

/* False if it is closed, or if its folder or lock has been removed or replaced. */
bool store_is_current(const struct store *store);

/*
 * Removes the oldest segments but @open, which may be NULL, until the others take at most
 * @most_bytes. Returns the bytes that this freed.
 */
uint64_t store_make_room(struct store *store, const struct segment *open, uint64_t most_bytes);

/* How large the recording can grow: up to @keep_bytes, if the disk has the room. */
uint64_t store_capacity(const struct store *store);

#endif
