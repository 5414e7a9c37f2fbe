// SPDX-License-Identifier: GPL-2.0-only
/* The first and last lines of a snapshot. The records between are schema/'s. */
#include "model/snapshot.h"

#include "schema/parser.h"
#include "schema/writer.h"
#include "socstat/version.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

/* This runs for every line, and the first letter nearly always settles it. */
static bool is_word(const char *word, const char *expected)
{
	return *word == *expected && !strcmp(word, expected);
}

/* Text around the snapshot, such as adb's chatter or a prompt, is skipped. */
static bool parse_lines(struct parser *parser, char *next, const char *origin,
			struct error *error)
{
	bool begun = false, ended = false;
	uint64_t format;

	for (size_t line = 1; next && *next; line++) {
		const char *record;

		parser->rest = next;
		next = strchr(next, '\n');
		if (next)
			*next++ = '\0';
		record = parser_take_word(parser);

		if (is_word(record, "socstat") &&
		    parse_u64(parser_take_word(parser), &format)) {
			if (begun)
				return fail(
					error,
					"%s:%zu: a second snapshot starts here; keep one in each file",
					origin, line);
			if (format != SOCSTAT_SNAPSHOT_FORMAT)
				return fail(
					error,
					"%s is in a snapshot format other than %d; update socstat to the module's release",
					origin, SOCSTAT_SNAPSHOT_FORMAT);
			begun = true;
		} else if (begun && !ended) {
			ended = is_word(record, "end");
			parser_take_record(parser, record);
		}
		/* A mistake on the last line is where the file was cut. */
		if (parser->failed && next && *next)
			return fail(error, "%s:%zu: this %s record %s", origin,
				    line, record, parser->mistake.text);
	}
	if (!begun)
		return fail(
			error,
			"%s is not a snapshot: it has no 'socstat %d' line; save one with: cat " SNAPSHOT_DEVICE
			" > FILE",
			origin, SOCSTAT_SNAPSHOT_FORMAT);
	return ended ||
	       fail(error,
		    "%s is cut off: it has no 'end' line; save or copy it again",
		    origin);
}

static bool parse_text(char *text, const char *origin, struct model *model,
		       struct error *error)
{
	struct parser parser;
	bool done;

	parser_init(&parser, &model->pool, &model_kind, model);
	done = parse_lines(&parser, text, origin, error);
	if (parser.omitted)
		model->omitted_objects =
			known(model->omitted_objects.value + parser.omitted);
	parser_free(&parser);
	return done;
}

bool snapshot_parse(char *data, size_t length, const char *origin,
		    struct model *model, struct error *error)
{
	data[length] = '\0';
	if (!length)
		return fail(error, "%s is empty; save or copy it again",
			    origin);
	if (!strncmp(data, "\xff\xfe", 2))
		return fail(
			error,
			"%s is UTF-16, as PowerShell's > writes it; save it as UTF-8",
			origin);
	if (strlen(data) != length)
		return fail(error,
			    "%s is not a snapshot: it is binary, and not text",
			    origin);
	if (!strncmp(data, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)))
		data += strlen(BYTE_ORDER_MARK);

	if (parse_text(data, origin, model, error)) {
		if (model->session && model_elapsed_ns(model).known)
			return true;
		fail(error,
		     "%s lacks a session, or a boottime_ns no earlier than its loaded_ns; save it again",
		     origin);
	}
	model_free(model);
	return false;
}

void snapshot_write(struct text *out, const struct model *model)
{
	text_printf(out, "socstat %d\n", SOCSTAT_SNAPSHOT_FORMAT);
	records_write(out, &model_kind, model);
	text_add(out, "end\n");
}
