/* SPDX-License-Identifier: GPL-2.0-only */
/* A window of a recording as columns of figures, for the page to draw. */
#ifndef SOCSTAT_PAGE_HISTORY_H
#define SOCSTAT_PAGE_HISTORY_H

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

/* Caps of a time beside a window. It starts zeroed. */
struct outer_caps {
	uint64_t until_ns; /* the end of that time */
	struct episode_list list;
	struct pool pool;
};

/* Starts zeroed but for the first five. One thread at a time may use it. */
struct history_source {
	const char *folder;
	const struct selection *selection;
	const struct model *power_tables;
	bool is_public_only;
	const _Atomic bool *is_cancelled; /* optional */

	/* A page asks for nearly the same day again and again, so each digest is kept a while. */
	struct digest **digests;
	size_t count;
	uint64_t walks;
	struct outer_caps earlier; /* before the last window that started in a cap */
};

typedef void take_digest(const struct digest *digest, void *context);

/* Gives the digest of each segment in @period, in order. */
bool digests_walk(struct history_source *source, struct period period, uint64_t part_ns,
		  take_digest *take, void *context, struct error *error);

/* Frees all that @source has kept. It can be used again. */
void history_source_forget(struct history_source *source);

/* The rest of @cap before or after a window, as far as a day away; or NULL. */
const struct episode *outer_cap_before(struct history_source *source, uint64_t since_ns,
				       const struct episode *cap);
const struct episode *outer_cap_after(const struct history_source *source, uint64_t until_ns,
				      const struct episode *cap, struct outer_caps *caps);

/* Of the findings: first the worst episode of each, and then the next worst. */
struct worst_episodes {
	struct period periods[24];
	size_t count;
};

/*
 * Adds members to a JSON object: points, series, episodes, findings, warnings and gaps.
 * Both ends of @period must be known. @worst is zeroed, or NULL.
 */
bool history_write_json(struct text *out, struct history_source *source, struct period period,
			struct worst_episodes *worst, struct error *error);

#endif
