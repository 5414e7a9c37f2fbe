// SPDX-License-Identifier: GPL-2.0-only
#include "base/csv.h"

#include <ctype.h>

static void add_character(struct text *cell, const char *at)
{
	if (!isspace((unsigned char)*at))
		text_add_bytes(cell, at, 1);
}

/* Starts after the opening quote. Returns what follows the closing one, or NULL. */
static const char *take_quoted(struct text *cell, const char *at, struct typed_file *file)
{
	const size_t first_line = file ? file->line : 0;

	while (at && (*at != '"' || at[1] == '"')) {
		if (*at) {
			add_character(cell, at);
			at += 1 + (*at == '"');
		} else {
			at = file ? typed_line(file) : NULL;
		}
	}
	if (!at && file) {
		file->line = first_line;
		typed_die(file, EXIT_FAILURE, "a quote is not closed");
	}
	return at ? at + 1 + strspn(at + 1, " ") : NULL;
}

struct strings csv_split(struct pool *pool, const char *line, char separator,
			 struct typed_file *file)
{
	struct strings cells = { 0 };
	struct text cell = { 0 };

	do {
		cell.length = 0;
		line += strspn(line, " ");
		/* Only at a cell's start is a quote special, so 7" screen is a name. */
		if (*line == '"')
			line = take_quoted(&cell, line + 1, file);
		else
			for (; *line && *line != separator; line++)
				add_character(&cell, line);
		if (!line || (*line && *line != separator)) {
			if (file)
				typed_die(
					file, EXIT_FAILURE,
					"text follows a closing quote; write a quote inside a quoted cell as \"\"");
			cells.count = 0;
			break;
		}
		set_append(pool, &cells, pool_copy(pool, text_string(&cell)));
	} while (*line++);
	text_free(&cell);
	return cells;
}
