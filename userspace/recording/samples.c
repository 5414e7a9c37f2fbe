// SPDX-License-Identifier: GPL-2.0-only
#include <inttypes.h>
#include <stdio.h>

#include "base/file.h"
#include "recording/format.h"

#define GZIP_START "\x1f\x8b\x08"
#define NOWHERE SIZE_MAX
/* Damage loses the samples up to the next whole one. A whole one takes about six of the others. */
#define SAMPLES_FOR_EACH_WHOLE 60

void encoder_write(struct encoder *encoder, struct text *out, const char *sample,
		   uint64_t interval_ns)
{
	struct text plain = { 0 };

	if (!encoder->last.length || ++encoder->edited == SAMPLES_FOR_EACH_WHOLE) {
		text_printf(&plain, RECORDING_MAGIC "%d %" PRIu64 "\n", RECORDING_FORMAT,
			    interval_ns);
		encoder->last.length = 0;
		encoder->edited = 0;
	}
	edits_write(&plain, text_string(&encoder->last), sample);
	gzip_write(out, &plain, GZIP_SMALL);
	text_free(&plain);
}

void encoder_keep(struct encoder *encoder, struct text *sample)
{
	const struct text older = encoder->last;

	encoder->last = *sample;
	*sample = older;
}

struct reading {
	struct text plain; /* what the member holds */
	struct text last; /* empty until a whole sample has come */
	struct text spare;
	uint64_t format, interval_ns;
};

/* The recorder wrote the text, so each of these is a line of its header. */
static const char *value_of(const char *text, const char *record)
{
	const char *found = strstr(text, record);

	return found ? found + strlen(record) : "";
}

static uint64_t number_of(const char *text, const char *record)
{
	return strtoull(value_of(text, record), NULL, 10);
}

struct stamp stamp_of(const char *text)
{
	const char *session = value_of(text, "\nsession ");
	struct stamp stamp = {
		.wall_ns = number_of(text, "\nwall_clock_ns "),
		.boottime_ns = number_of(text, "\nboottime_ns "),
		.monotonic_ns = number_of(text, "\nmonotonic_ns "),
		.loaded_ns = number_of(text, "\nloaded_ns "),
	};

	snprintf(stamp.session, sizeof(stamp.session), "%.*s", (int)strcspn(session, "\n"),
		 session);
	return stamp;
}

/* Applies the edits in @reading->plain to @reading->last. */
static bool decode(struct reading *reading)
{
	char *edits = text_string(&reading->plain);
	struct text next = reading->spare;
	bool done;

	if (!strncmp(edits, RECORDING_MAGIC, strlen(RECORDING_MAGIC))) {
		reading->format = strtoull(edits + strlen(RECORDING_MAGIC), &edits, 10);
		reading->interval_ns = strtoull(edits, &edits, 10);
		edits = strchrnul(edits, '\n');
		edits += !!*edits;
		reading->last.length = 0;
	} else if (!reading->last.length) {
		return false;
	}
	next.length = 0;
	done = reading->format == RECORDING_FORMAT &&
	       edits_apply(&next, text_string(&reading->last), edits, SAMPLE_BYTES_MAX);
	reading->spare = reading->last;
	reading->last = next;
	return done;
}

static size_t next_member(const char *data, size_t length, size_t at)
{
	const char *found = memmem(data + at + 1, length - at - 1, GZIP_START, strlen(GZIP_START));

	return found ? (size_t)(found - data) : length;
}

bool samples_find_stamp(const char *data, size_t length, struct stamp *stamp)
{
	struct text plain = { 0 };
	bool found = false;
	size_t used;

	for (size_t at = 0; at < length && !found; at = next_member(data, length, at)) {
		plain.length = 0;
		gzip_read(&plain, data + at, length - at, 0, &used);
		found = !strncmp(text_string(&plain), RECORDING_MAGIC, strlen(RECORDING_MAGIC));
	}
	if (found)
		*stamp = stamp_of(plain.data);
	text_free(&plain);
	return found;
}

static void note_damage(const char *origin, size_t from, size_t to, bool cut_off)
{
	if (cut_off)
		note("%s is cut off in a sample, at byte %zu; the samples before that are whole",
		     origin, from);
	else
		note("%s is damaged from byte %zu to %zu; the samples there are skipped", origin,
		     from, to);
}

bool samples_read(const char *data, size_t length, const char *origin, take_sample *take,
		  void *context, struct error *error)
{
	struct reading reading = { .format = RECORDING_FORMAT };
	size_t damage = NOWHERE, used;
	bool cut_off = false;

	for (size_t at = 0; at < length && reading.format == RECORDING_FORMAT;) {
		enum gzip_result result;

		reading.plain.length = 0;
		result = gzip_read(&reading.plain, data + at, length - at, SAMPLE_BYTES_MAX, &used);
		if (result == GZIP_DONE && decode(&reading)) {
			if (damage != NOWHERE)
				note_damage(origin, damage, at, false);
			damage = NOWHERE;
			take(&(struct sample){ text_string(&reading.last),
					       stamp_of(text_string(&reading.last)),
					       reading.interval_ns },
			     context);
		} else {
			cut_off = result == GZIP_CUT_OFF && damage == NOWHERE;
			damage = damage == NOWHERE ? at : damage;
			reading.last.length = 0;
		}
		at = result == GZIP_DONE ? at + used : next_member(data, length, at);
	}
	text_free(&reading.plain);
	text_free(&reading.last);
	text_free(&reading.spare);
	if (reading.format != RECORDING_FORMAT)
		return fail(error, "%s is in a recording format other than %d; update socstat",
			    origin, RECORDING_FORMAT);
	if (damage != NOWHERE)
		note_damage(origin, damage, length, cut_off);
	return true;
}
