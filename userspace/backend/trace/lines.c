// SPDX-License-Identifier: GPL-2.0-only
#include <errno.h>
#include <string.h>

#include "backend/trace/ftrace.h"

#define INTO_SOCSTAT " | socstat residency --trace -"
#define UTF16 "is UTF-16; use: iconv -f UTF-16 -t UTF-8 FILE" INTO_SOCSTAT
#define JSON "is JSON; if it is Chrome's, use: jq -r .systemTraceEvents FILE" INTO_SOCSTAT
#define ATRACE_ZLIB                                                   \
	"is compressed with zlib, as by atrace -z; use: python3 -c "  \
	"'import sys, zlib; sys.stdout.buffer.write(zlib.decompress(" \
	"sys.stdin.buffer.read().split(b\"TRACE:\\n\", 1)[-1]))' <FILE" INTO_SOCSTAT

/* clang-format off */
static const struct {
	const char *magic, *advice;
} formats[] = {
	{ "\027\010Dtracing", "is trace-cmd's binary format; use: trace-cmd report FILE" INTO_SOCSTAT },
	{ "PERFILE2", "is perf's binary format; use: perf script -i FILE" INTO_SOCSTAT },
	{ "PK\003\004", "is a zip archive; use: unzip -p FILE" INTO_SOCSTAT },
	{ "\3757zXZ", "is compressed with xz; use: xzcat FILE" INTO_SOCSTAT },
	{ "(\265/\375", "is compressed with zstd; use: zstdcat FILE" INTO_SOCSTAT },
	{ "\004\"M\030", "is compressed with lz4; use: lz4cat FILE" INTO_SOCSTAT },
	{ "BZh", "is compressed with bzip2; use: bzcat FILE" INTO_SOCSTAT },
	{ "\377\376", UTF16 },
	{ "\376\377", UTF16 },
};
/* clang-format on */

#define TAR_MAGIC "ustar"
#define TAR_MAGIC_OFFSET 257

void trace_lines_open(struct trace_lines *lines, int fd)
{
	/* zlib passes on a file that is not compressed as it is. */
	lines->file = allocated(gzdopen(fd, "rb"));
}

void trace_lines_close(struct trace_lines *lines)
{
	gzclose(lines->file);
}

/* CR also ends a line, so adb's CR LF and CR CR LF only add empty lines. */
bool trace_lines_next(struct trace_lines *lines)
{
	size_t length = 0;
	int c;

	lines->number = lines->newlines + 1;
	lines->too_long = false;
	while ((c = gzgetc(lines->file)) >= 0 && c != '\n' && c != '\r') {
		if (length < TRACE_LINE_SIZE - 1)
			lines->text[length++] = (char)c;
		else
			lines->too_long = true;
		if (c < '\t')
			lines->control_bytes = true;
		/* A binary file, such as /dev/zero, may have no line end at all. */
		if (!c && length == TRACE_LINE_SIZE - 1)
			break;
	}
	lines->text[length] = '\0';
	lines->length = length;
	lines->newlines += c == '\n';
	lines->ended = c >= 0;
	if (!lines->first_character)
		lines->first_character = lines->text[strspn(lines->text, " \t")];
	return lines->ended || length;
}

static bool starts_with(const struct trace_lines *lines, const char *magic)
{
	return !strncmp(lines->text, magic, strlen(magic));
}

/* One of zlib's four headers is printable, and counts only where atrace would put it. */
static bool starts_zlib_stream(const struct trace_lines *lines)
{
	return starts_with(lines, "x\001") || starts_with(lines, "x\234") ||
	       starts_with(lines, "x\332") ||
	       (lines->after_atrace_heading && starts_with(lines, "x^"));
}

const char *trace_lines_not_text(struct trace_lines *lines, bool any_event)
{
	for (size_t i = 0; lines->number == 1 && i < COUNT_OF(formats); i++)
		if (starts_with(lines, formats[i].magic))
			return formats[i].advice;
	if (lines->number == 1 && lines->length > TAR_MAGIC_OFFSET &&
	    !strncmp(lines->text + TAR_MAGIC_OFFSET, TAR_MAGIC, strlen(TAR_MAGIC)))
		return "is a tar archive; use: tar -xOf FILE" INTO_SOCSTAT;
	if (!any_event && starts_zlib_stream(lines))
		return ATRACE_ZLIB;
	if (strlen(lines->text) < lines->length)
		return "is binary, and not ftrace text; for a Perfetto trace, use: traceconv systrace FILE";
	if (lines->first_character == '{' && strstr(lines->text, "\"systemTraceEvents\""))
		return JSON;
	if (lines->length)
		lines->after_atrace_heading = !strcmp(lines->text, "TRACE:");
	return NULL;
}

const char *trace_lines_other_format(const struct trace_lines *lines)
{
	if (lines->first_character == '{')
		return JSON;
	if (lines->control_bytes)
		return "is binary; for a Perfetto trace, use: traceconv systrace FILE";
	return NULL;
}

const char *trace_lines_error(const struct trace_lines *lines, bool *cut_off)
{
	int cause;

	gzerror(lines->file, &cause);
	*cut_off |= cause == Z_BUF_ERROR;
	if (cause == Z_OK || cause == Z_BUF_ERROR)
		return NULL;
	return cause == Z_ERRNO ? strerror(errno) : "its gzip data is damaged";
}
