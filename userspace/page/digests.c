// SPDX-License-Identifier: GPL-2.0-only
#include "base/file.h"
#include "page/history.h"
#include "model/interval.h"
#include "model/snapshot.h"

/* With shorter parts the window is short too, and cheap to read again. */
#define KEPT_PART_MIN_NS (60 * BILLION)
#define KEPT_FOR_WALKS 4

struct digester {
	struct history_source *source;
	struct period period;
	uint64_t part_ns;
	take_digest *take;
	void *context;

	struct digest *digest; /* of the segment that is being read */
	struct model sum; /* of its last piece so far */
	uint64_t part;
	struct episodes episodes;
};

static void digest_free(struct digest *digest)
{
	foreach(struct piece *, piece, &digest->pieces)
		text_free(&piece->packed);
	text_free(&digest->mark.sample);
	pool_free(&digest->pool);
	free(digest);
}

static void finish_piece(struct digester *digester)
{
	struct digest *digest = digester->digest;
	struct text plain = { 0 }, packed = { 0 };
	struct piece *piece;

	if (!digester->sum.session)
		return;
	piece = pool_take(&digest->pool, sizeof(*piece));
	piece->part = digester->part;
	snapshot_write(&plain, &digester->sum);
	gzip_write(&packed, &plain, GZIP_FAST);
	/* That has room for the worst case, which is several times as much. */
	piece->packed = (struct text){ allocated(realloc(packed.data, packed.length)),
				       packed.length, packed.length };
	set_append(&digest->pool, &digest->pieces, piece);
	text_free(&plain);
	model_free(&digester->sum);
}

static void add_step(const struct step *step, void *context)
{
	struct digester *digester = context;
	const uint64_t middle_ns = step->start_ns + (step->end_ns - step->start_ns) / 2;
	const uint64_t part = step->spans_gap ? PART_OF_GAP : middle_ns / digester->part_ns;

	if (part != digester->part)
		finish_piece(digester);
	digester->part = part;
	sum_add_step(step, &digester->sum);
	episodes_add_step(step, &digester->episodes);
}

static void add_gap(const struct gap *gap, void *context)
{
	struct digest *digest = ((struct digester *)context)->digest;

	set_append(&digest->pool, &digest->gaps, pool_clone(&digest->pool, gap));
}

static void add_episode(const struct episode *episode, void *context)
{
	struct digest *digest = ((struct digester *)context)->digest;

	set_append(&digest->pool, &digest->episodes, episode_in_pool(&digest->pool, episode));
}

static struct digest *find(const struct digester *digester, const struct bookmark *key)
{
	const struct history_source *source = digester->source;

	for (size_t i = 0; i < source->count; i++)
		if (source->digests[i]->part_ns == digester->part_ns &&
		    !memcmp(source->digests[i]->mark.id, key->id, sizeof(key->id)))
			return source->digests[i];
	return NULL;
}

static void end_segment(struct bookmark *mark, void *context)
{
	struct digester *digester = context;
	struct history_source *source = digester->source;
	struct digest *digest = digester->digest;

	finish_piece(digester);
	episodes_finish(&digester->episodes);
	digest->mark = *mark;
	digest->part_ns = digester->part_ns;
	digest->last_walk = source->walks;
	digester->take(digest, digester->context);
	digester->digest = allocated(calloc(1, sizeof(*digest)));
	if (!mark->steps.since.known || digester->part_ns < KEPT_PART_MIN_NS ||
	    find(digester, mark)) {
		digest_free(digest);
		return;
	}
	source->digests =
		allocated(realloc(source->digests, (source->count + 1) * sizeof(struct digest *)));
	source->digests[source->count++] = digest;
}

static const struct bookmark *recall(const struct bookmark *key, void *context)
{
	const struct digester *digester = context;
	struct digest *digest = find(digester, key);

	if (!digest || digest->mark.steps.since.value < digester->period.since.value ||
	    digest->mark.steps.until.value > digester->period.until.value)
		return NULL;
	digest->last_walk = digester->source->walks;
	digester->take(digest, digester->context);
	return &digest->mark;
}

static void forget_before(struct history_source *source, uint64_t walk)
{
	size_t kept = 0;

	for (size_t i = 0; i < source->count; i++) {
		if (source->digests[i]->last_walk < walk)
			digest_free(source->digests[i]);
		else
			source->digests[kept++] = source->digests[i];
	}
	source->count = kept;
}

bool digests_walk(struct history_source *source, struct period period, uint64_t part_ns,
		  take_digest *take, void *context, struct error *error)
{
	struct digester digester = { source,
				     period,
				     part_ns,
				     take,
				     context,
				     .digest = allocated(calloc(1, sizeof(struct digest))),
				     .episodes = { .take = add_episode, .context = &digester } };
	const struct step_visitor visitor = { .step = add_step,
					      .gap = add_gap,
					      .end_segment = end_segment,
					      .recall = recall,
					      .context = &digester,
					      .is_cancelled = source->is_cancelled,
					      .is_public_only = source->is_public_only };
	bool done;

	source->walks += part_ns >= KEPT_PART_MIN_NS;
	done = steps_walk(source->folder, period, &visitor, error);
	/* For a gap at the window's end. */
	end_segment(&(struct bookmark){ 0 }, &digester);
	digest_free(digester.digest);
	if (source->walks >= KEPT_FOR_WALKS)
		forget_before(source, source->walks - KEPT_FOR_WALKS + 1);
	return done;
}

void history_source_forget(struct history_source *source)
{
	forget_before(source, UINT64_MAX);
	free(source->digests);
	source->digests = NULL;
	pool_free(&source->earlier.pool);
	source->earlier = (struct outer_caps){ 0 };
}
