/* SPDX-License-Identifier: GPL-2.0-only */
/* A window of a recording as columns of figures, for the page to draw. */
#ifndef SOCSTAT_HTTP_HISTORY_H
#define SOCSTAT_HTTP_HISTORY_H

#include "findings/episodes.h"

#define HISTORY_SECONDS_MAX 86400

/* The sum of the steps of one segment that lie in one part of the time. */
struct piece {
	uint64_t part; /* counted from 1970; PART_OF_GAP for a step over a gap */
	struct text packed; /* as a snapshot, compressed */
};

#define PART_OF_GAP UINT64_MAX

/* All that a history needs of one segment. */
struct digest {
	struct bookmark mark;
	uint64_t part_ns;
	SET_OF(struct piece) pieces;
	SET_OF(const struct gap) gaps;
	struct episode_list episodes;
	uint64_t last_walk; /* that used it */
	struct pool pool;
};

/* Starts zeroed but for the first four. One thread at a time may use it. */
struct history_source {
	const char *folder;
	const struct selection *selection;
	bool is_public_only;
	const _Atomic bool *is_cancelled; /* optional */

	/* A page asks for nearly the same day again and again, so each digest is kept a while. */
	struct digest **digests;
	size_t count;
	uint64_t walks;
};

typedef void take_digest(const struct digest *digest, void *context);

/* Gives the digest of each segment in @period, in order. */
bool digests_walk(struct history_source *source, struct period period, uint64_t part_ns,
		  take_digest *take, void *context, struct error *error);

void digests_forget(struct history_source *source);

/*
 * Adds members to a JSON object: points, series, episodes, findings, warnings and gaps.
 * Both ends of @period must be known.
 */
bool history_write_json(struct text *out, struct history_source *source, struct period period,
			struct error *error);

#endif
