/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Takes over the terminal for a full-screen view, and gives it back at exit and
 * on suspend. If standard output is no terminal, frames just follow one another.
 */
#ifndef SOCSTAT_BASE_TERMINAL_H
#define SOCSTAT_BASE_TERMINAL_H

#include "base/screen.h"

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
