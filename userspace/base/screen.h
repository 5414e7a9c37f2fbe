/* SPDX-License-Identifier: GPL-2.0-only */
/* Text for a person: ASCII, usually in 80 columns, in colour only on a terminal. */
#ifndef SOCSTAT_SCREEN_H
#define SOCSTAT_SCREEN_H

#include "base/text.h"

#define SCREEN_COLUMNS 80

enum ink {
	INK_PLAIN,
	INK_BOLD,
	INK_RED,
	INK_GREEN,
	INK_YELLOW,
	INK_CYAN,
};

struct screen {
	struct text text;
	size_t column;
	size_t columns; /* in a line */
	bool cuts; /* a long line is cut off, and not wrapped */
	size_t indent; /* of the lines that a long one is wrapped into */
	bool colour;
};

/* An empty screen, fit for writing to @fd; -1 is a file. */
struct screen screen_for(int fd);

/* A newline may only end @format. */
PRINTF(3, 4)
void screen_add(struct screen *screen, enum ink ink, const char *format, ...);

/* Moves right to @column, on a new line if this one has got that far. */
void screen_tab(struct screen *screen, size_t column);

/*
 * Takes over the terminal for a full-screen view, and gives it back at exit and
 * on suspend. If standard output is no terminal, frames just follow one another.
 */

enum terminal_event {
	TERMINAL_TIMEOUT,
	TERMINAL_REDRAW,
	TERMINAL_QUIT,
};

/* Call it before any thread starts, so that none of them takes the signals. */
void terminal_block_signals(void);
void terminal_enter(void);
void terminal_leave(void);

/* An empty screen as wide as the terminal, which has @rows. */
struct screen terminal_screen(size_t *rows);

/* Shows as many of the lines of @screen as fit, and frees its text. */
void terminal_show(struct screen *screen, size_t rows);

/* @due_ns is by monotonic_ns(). */
enum terminal_event terminal_wait(uint64_t due_ns);

#endif
