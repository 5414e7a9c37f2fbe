// SPDX-License-Identifier: GPL-2.0-only
/*
 * Text around the snapshot, such as adb's chatter or a prompt, is skipped. So is
 * a record that a later release added. A record that was damaged on its way here
 * must not pass for one of those: it is repaired, or else reported.
 */
#include "model/snapshot_lines.h"

#include <inttypes.h>
#include <stdio.h>

#include "model/snapshot.h"
#include "socstat/version.h"

#define DIGITS "0123456789"
#define RECORD_LETTERS "abcdefghijklmnopqrstuvwxyz_" DIGITS

void snapshot_lines_start(struct snapshot_lines *lines, const char *origin, struct model *model,
			  struct error *error)
{
	*lines = (struct snapshot_lines){ .model = model, .origin = origin, .error = error };
	lines->parser = (struct parser){ .kind = &model_kind, .root = model, .pool = &model->pool };
}

bool snapshot_lines_finish(struct snapshot_lines *lines, bool done)
{
	struct number *omitted = &lines->model->omitted_objects;

	if (lines->parser.omitted)
		*omitted = known(omitted->value + lines->parser.omitted);
	parser_free(&lines->parser);
	text_free(&lines->interrupted);
	for_each_child_kind(kind, &model_kind)
		if (kind->derive && done)
			kind->derive(lines->model);
	if (!done)
		model_free(lines->model);
	return done;
}

static bool fail_at_line(struct snapshot_lines *lines, const char *why)
{
	return fail(lines->error, "%s:%" PRIu64 ": %s", lines->origin, lines->number, why);
}

static bool begin(struct snapshot_lines *lines, uint64_t format)
{
	if (lines->begun)
		return fail_at_line(lines, "a second snapshot starts here; keep one in each file");
	lines->begun = true;
	return format == SOCSTAT_SNAPSHOT_FORMAT ||
	       fail(lines->error,
		    "%s is in a snapshot format other than %d; update socstat to the module's release",
		    lines->origin, SOCSTAT_SNAPSHOT_FORMAT);
}

/* Whether the last line, which was skipped too, has the start of a name that @word ends. */
static bool completes_a_name(const struct snapshot_lines *lines, const char *word)
{
	char name[2 * sizeof(lines->skipped_word)];

	for (int i = 1; lines->skipped_word[i - 1]; i++) {
		snprintf(name, sizeof(name), "%.*s%s", i, lines->skipped_word, word);
		if (parser_knows_record(&lines->parser, name))
			return true;
	}
	return false;
}

/* For a line inside the snapshot that starts with @word, which is no known record. */
static bool skip_line(struct snapshot_lines *lines, const char *word)
{
	if (!word[strspn(word, DIGITS)] && !lines->after_free_text)
		return fail_at_line(
			lines,
			"a record was wrapped onto this line; copy the file itself, and not a terminal's picture of it");
	if (completes_a_name(lines, word))
		return fail_at_line(
			lines,
			"a kernel message on the console split this record; run 'dmesg -n 1', and save it again");
	if (word[strspn(word, RECORD_LETTERS)] && !lines->warned) {
		lines->warned = true;
		note("%s:%" PRIu64
		     ": this line starts with '%.40s', which is no record; such lines are skipped",
		     lines->origin, lines->number, word);
	}
	snprintf(lines->skipped_word, sizeof(lines->skipped_word), "%s", word);
	return true;
}

/* Says in @used whether the line was a record. */
static bool take_line(struct snapshot_lines *lines, char *line, bool *used)
{
	struct parser *parser = &lines->parser;
	const char *record;
	uint64_t format;

	parser->rest = line;
	record = parser_take_word(parser);
	lines->is_segment |= !strcmp(record, "socstat-recording");
	if (lines->is_segment && lines->ended && *record)
		return fail_at_line(
			lines,
			"this is a recording's segment, unpacked; give --source the .gz file itself");
	if (!strcmp(record, "socstat") && parse_u64(parser_take_word(parser), &format))
		return begin(lines, format);
	if (!lines->begun || lines->ended || !*record)
		return true;

	lines->ended = !strcmp(record, "end");
	*used = lines->ended || parser_take_record(parser, record);
	if (!*used)
		return skip_line(lines, record);
	*lines->skipped_word = '\0';
	lines->after_free_text = !strcmp(record, "status");
	/* This is reported if more lines follow. Otherwise the file was cut here. */
	if (parser->failed)
		fail(lines->error, "%s:%" PRIu64 ": this %s record %s", lines->origin,
		     lines->number, record, parser->mistake.text);
	return true;
}

/* A kernel message ends the line that it interrupts. The rest comes on the next one. */
static bool take_pasted_line(struct snapshot_lines *lines, char *line, bool *used)
{
	struct text *whole = &lines->interrupted;
	char *message;

	pasted_remove_formatting(line);
	message = pasted_kernel_message(line);
	if (message)
		*message = '\0';
	/* What precedes the snapshot, such as a prompt, is not part of its first line. */
	if (message && !lines->begun && strncmp(line, "socstat 1", strlen(line)) != 0)
		return true;
	text_add(whole, line);
	if (message)
		return true;
	line = text_string(whole);
	whole->length = 0;
	return take_line(lines, line, used);
}

static bool check_is_text(const struct snapshot_lines *lines, const char *start, size_t length)
{
	const char *why = NULL;

	if (!lines->number && (!strncmp(start, "\xff\xfe", 2) || !strncmp(start, "\xfe\xff", 2)))
		why = "is UTF-16, as PowerShell's > writes it; save it as UTF-8";
	else if (!lines->number && !strncmp(start, "\x1f\x8b", 2))
		why = "is compressed; for a snapshot use: zcat FILE | socstat --source -; a recording's segment is given to --source by its name";
	else if (memchr(start, '\0', length))
		why = "is not a snapshot: it is binary, and not text";
	return !why || fail(lines->error, "%s %s", lines->origin, why);
}

static bool check_is_complete(const struct snapshot_lines *lines)
{
	const char *why = NULL;

	if (!lines->any_text)
		why = "is empty; save or copy it again";
	else if (!lines->begun)
		why = "is not a snapshot: it has no 'socstat 1' line; save one with: cat " SNAPSHOT_DEVICE
		      " > FILE";
	else if (!lines->ended)
		why = "is cut off: it has no 'end' line; save or copy it again";
	else if (!lines->model->session || !model_elapsed_ns(lines->model).known)
		why = "lacks a session, or a boottime_ns no earlier than its loaded_ns; save it again";
	return !why || fail(lines->error, "%s %s", lines->origin, why);
}

/* A line ends at LF, or at any run of CRs with or without an LF after it. */
static bool take_lines(struct snapshot_lines *lines, char *next, const char *end)
{
	while (next < end) {
		char *line = next;
		bool used = false;

		if (lines->after_cr && (*next == '\r' || *next == '\n')) {
			lines->after_cr = *next++ == '\r';
			lines->skipped_bytes++;
			continue;
		}
		if (lines->parser.failed)
			return false;
		next = lines->is_from_module ? strchrnul(line, '\n') : line + strcspn(line, "\r\n");
		lines->after_cr = *next == '\r';
		*next++ = '\0';
		lines->number++;
		if (!(lines->is_from_module ? take_line(lines, line, &used) :
					      take_pasted_line(lines, line, &used)))
			return false;
		if (!used)
			lines->skipped_bytes += next - line;
	}
	return true;
}

static size_t whole_lines_length(const char *start, size_t length)
{
	const char *end = memrchr(start, '\n', length);

	if (!end)
		end = memrchr(start, '\r', length);
	return end ? (size_t)(end + 1 - start) : 0;
}

bool snapshot_lines_take(struct snapshot_lines *lines, struct text *text, bool last)
{
	char *const start = text_string(text);
	size_t length = text->length;

	lines->any_text |= length > 0;
	if (!last)
		length = whole_lines_length(start, length);
	if (!check_is_text(lines, start, length) || !take_lines(lines, start, start + length))
		return false;
	text->length -= length;
	memmove(start, start + length, text->length);
	return !last || check_is_complete(lines);
}
