// SPDX-License-Identifier: GPL-2.0-only
/* A recording's segments as a server hands them to another socstat. */
#include <errno.h>
#include <inttypes.h>

#include "model/snapshot.h"
#include "recording/format.h"

#define LIST_MAGIC "socstat-segments 1\n"
/* Stands for a segment that was given by itself. */
#define NO_NAME "-"

struct copy {
	struct text *out;
	struct encoder encoder;
	bool is_public_only;
};

bool segments_write_list(struct text *out, const char *folder)
{
	struct segments segments = { 0 };
	struct pool pool = { 0 };

	if (!segments_list(folder, &pool, &segments))
		return false;
	text_add(out, LIST_MAGIC);
	foreach(const struct segment *, segment, &segments)
		text_printf(out, "%s\n", segment_public_name(segment));
	pool_free(&pool);
	return true;
}

const char *segment_public_name(const struct segment *segment)
{
	return *segment->name ? segment->name : NO_NAME;
}

bool segments_parse_list(char *text, struct pool *pool, struct segments *segments)
{
	char *rest;

	if (strncmp(text, LIST_MAGIC, strlen(LIST_MAGIC)) != 0)
		return false;
	for (char *name = strtok_r(text + strlen(LIST_MAGIC), "\n", &rest); name;
	     name = strtok_r(NULL, "\n", &rest)) {
		struct segment segment = { 0 };

		if (strcmp(name, NO_NAME) != 0 && !segment_parse_name(name, &segment))
			return false;
		set_append(pool, segments, pool_clone(pool, &segment));
	}
	return true;
}

static void copy_sample(const struct sample *sample, void *context)
{
	struct copy *copy = context;
	struct text text = { 0 };
	struct model model = { 0 };
	struct error error;

	text_add(&text, sample->text);
	if (copy->is_public_only) {
		const bool is_whole =
			snapshot_parse(text_string(&text), text.length, "", &model, &error);

		text.length = 0;
		if (is_whole) {
			model_withhold_counters(&model);
			snapshot_write(&text, &model);
		}
		model_free(&model);
	}
	if (text.length) {
		encoder_write(&copy->encoder, copy->out, text_string(&text), sample->interval_ns);
		encoder_keep(&copy->encoder, &text);
	}
	text_free(&text);
}

/* Sample by sample, so that no other file that has such a name is ever sent. */
bool segment_copy(const char *folder, const char *name, bool is_public_only, struct text *out,
		  struct error *error)
{
	struct copy copy = { .out = out, .is_public_only = is_public_only };
	struct segments segments = { 0 };
	struct pool pool = { 0 };
	bool done = fail(error, "The recording has no such segment.");

	error->cause = ENOENT;
	segments_list(folder, &pool, &segments);
	foreach(const struct segment *, segment, &segments) {
		if (strcmp(segment_public_name(segment), name) != 0)
			continue;
		done = segment_read(folder, segment, copy_sample, &copy, error);
		error->cause = 0;
	}
	text_free(&copy.encoder.last);
	pool_free(&pool);
	return done;
}
