// SPDX-License-Identifier: GPL-2.0-only
#include "base/screen.h"

#include <string.h>
#include <unistd.h>

struct screen screen_for(int fd)
{
	const char *no_colour = getenv("NO_COLOR");
	const char *terminal = getenv("TERM");

	return (struct screen){
		.columns = SCREEN_COLUMNS,
		.indent = 2,
		.colour = isatty(fd) && !(no_colour && *no_colour) &&
			  !(terminal && !strcmp(terminal, "dumb")),
	};
}

static void start_line(struct screen *screen, size_t column)
{
	text_printf(&screen->text, "\n%*s", (int)column, "");
	screen->column = column;
}

/* How much of @text goes on this line. */
static size_t fitting(const struct screen *screen, const char *text)
{
	size_t room = screen->column < screen->columns ? screen->columns - screen->column : 0;
	const char *space;

	if (strcspn(text, "\n") <= room)
		return strlen(text);
	if (screen->cuts)
		return room;
	space = memrchr(text, ' ', room + 1);
	if (space)
		return space - text;
	/* A word is split only if no line could hold it. */
	return screen->column > screen->indent ? 0 : room;
}

static void add_wrapped(struct screen *screen, const char *text)
{
	for (;;) {
		size_t length = fitting(screen, text);

		for (size_t i = 0; i < length; i++, text++) {
			bool fit = *text == '\n' || (*text >= ' ' && *text <= '~');

			text_add_bytes(&screen->text, fit ? text : "?", 1);
			screen->column = *text == '\n' ? 0 : screen->column + 1;
		}
		if (!*text)
			return;
		if (screen->cuts) {
			text = strchrnul(text, '\n');
			continue;
		}
		text += strspn(text, " ");
		start_line(screen, screen->indent);
	}
}

void screen_add(struct screen *screen, enum ink ink, const char *format, ...)
{
	static const char *const codes[] = {
		[INK_BOLD] = "\033[1m",	   [INK_RED] = "\033[31m",  [INK_GREEN] = "\033[32m",
		[INK_YELLOW] = "\033[33m", [INK_CYAN] = "\033[36m",
	};
	const bool inked = screen->colour && ink != INK_PLAIN;
	va_list arguments;
	char *text;

	va_start(arguments, format);
	text = format_string(format, arguments);
	va_end(arguments);

	text_add(&screen->text, inked ? codes[ink] : "");
	add_wrapped(screen, text);
	text_add(&screen->text, inked ? "\033[0m" : "");
	free(text);
}

void screen_tab(struct screen *screen, size_t column)
{
	if (screen->column && screen->column >= column) {
		start_line(screen, column);
		return;
	}
	text_printf(&screen->text, "%*s", (int)(column - screen->column), "");
	screen->column = column;
}
