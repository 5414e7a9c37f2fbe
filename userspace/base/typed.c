// SPDX-License-Identifier: GPL-2.0-only
#include <errno.h>
#include <string.h>

#include "base/file.h"

#define BYTES_MAX (8 << 20)
#define BYTE_ORDER_MARK "\xef\xbb\xbf"

struct typed_file typed_open(const char *path)
{
	struct typed_file file = { .title = file_title(path) };

	if (!file_read(path, BYTES_MAX, &file.text))
		die("cannot read %s: %s", file.title,
		    errno == EFBIG ? "it is larger than 8 MiB" : strerror(errno));
	file.rest = text_string(&file.text);
	if (strlen(file.rest) != file.text.length)
		die("%s is not plain text; save it as text or CSV, in UTF-8", file.title);
	return file;
}

char *typed_line(struct typed_file *file)
{
	char *line = file->rest, *end = line + strcspn(line, "\r\n");

	if (!*line)
		return NULL;
	file->rest = end + strspn(end, "\r");
	file->rest += *file->rest == '\n';
	*end = '\0';
	file->line++;
	return strncmp(line, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) ?
		       line :
		       line + strlen(BYTE_ORDER_MARK);
}

void typed_die(const struct typed_file *file, int status, const char *format, ...)
{
	struct error error;
	va_list arguments;
	char *message;

	va_start(arguments, format);
	message = format_string(format, arguments);
	va_end(arguments);
	fail(&error, "%s, line %zu: %s", file->title, file->line, message);
	free(message);
	die_with(status, "%s", error.text);
}
