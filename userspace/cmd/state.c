// SPDX-License-Identifier: GPL-2.0-only
#include "cmd/state.h"

#include <errno.h>
#include <inttypes.h>

#include "base/file.h"
#include "model/snapshot.h"

#define MAGIC "socstat-state 1 "
#define SNAPSHOT_END "\nend\n"
/* Two snapshots. A 32-bit reader runs out of memory before that. */
#define STATE_BYTES_MAX ((size_t)2 * SNAPSHOT_GIB_MAX * ((1 << 30) - 1))

static uint64_t checksum(const char *bytes, size_t length)
{
	uint64_t hash = 0xcbf29ce484222325;

	while (length--)
		hash = (hash ^ (unsigned char)*bytes++) * 0x100000001b3;
	return hash;
}

static bool take_u64(char **rest, const char *separator, uint64_t *value)
{
	const char *digits = strsep(rest, separator);

	return *rest && parse_u64(digits, value);
}

static bool take_snapshot(char **rest, struct model *model, struct error *error)
{
	char *start = *rest, *end = strstr(start, SNAPSHOT_END);

	if (!end)
		return fail(error, "it is cut off");
	*rest = end + strlen(SNAPSHOT_END);
	return snapshot_parse(start, *rest - 1 - start, "its snapshot", model, error);
}

bool state_parse(struct text *text, struct state *state, struct error *error)
{
	char *rest = text_string(text);
	uint64_t sum, restart;

	if (!text->length)
		return fail(error, "it is empty");
	if (strncmp(rest, MAGIC, strlen(MAGIC)) != 0)
		return fail(error, "it doesn't start as a state file does");
	rest += strlen(MAGIC);
	if (!take_u64(&rest, "\n", &sum) || sum != checksum(rest, text->data + text->length - rest))
		return fail(error, "its checksum is wrong");
	if (!take_u64(&rest, " ", &state->last.sequence) || !take_u64(&rest, "\n", &restart))
		return fail(error, "it has no sequence number");
	state->last.restart = restart;
	return take_snapshot(&rest, &state->reached, error) &&
	       (!*rest || take_snapshot(&rest, &state->last.interval, error));
}

void state_seal(struct text *out, struct text *body)
{
	text_printf(out, MAGIC "%" PRIu64 "\n", checksum(body->data, body->length));
	text_add_bytes(out, text_string(body), body->length);
	text_free(body);
}

void state_load(const char *path, struct state *state)
{
	struct text text = { 0 };
	struct error error;

	if (!file_read(path, STATE_BYTES_MAX, &text)) {
		if (errno != ENOENT)
			die("cannot read the state file %s: %s", path, strerror(errno));
	} else if (!state_parse(&text, state, &error)) {
		die("the state file %s is damaged (%s), and was left alone; restore it, or remove it to report this session's totals anew",
		    path, error.text);
	}
	text_free(&text);
}

void state_save(const char *path, const struct state *state)
{
	/* It keeps the counters that later readings lack, so it has all that the interval has. */
	const enum readers readers = model_readers(&state->reached);
	struct text body = { 0 }, file = { 0 };
	struct error error;

	text_printf(&body, "%" PRIu64 " %d\n", state->last.sequence, state->last.restart);
	snapshot_write(&body, &state->reached);
	if (state->last.interval.session)
		snapshot_write(&body, &state->last.interval);
	state_seal(&file, &body);
	if (!file_replace(path, &file, readers, &error))
		die("%s; no increment is lost, so run it again", error.text);
	text_free(&file);
}

void state_free(struct state *state)
{
	model_free(&state->reached);
	model_free(&state->last.interval);
}
