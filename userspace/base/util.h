/* SPDX-License-Identifier: GPL-2.0-only */
/* Messages and memory. */
#ifndef SOCSTAT_UTIL_H
#define SOCSTAT_UTIL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <time.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define PRINTF(string, first) __attribute__((format(printf, string, first)))
#define MILLION UINT64_C(1000000)
#define BILLION UINT64_C(1000000000)
#define EXIT_USAGE 2

/* TINY=1 doesn't link what is declared so, and its address is then NULL. */
#define OPTIONAL __attribute__((weak))
#define NOT_LINKED " is not in this tiny build of socstat; build it without TINY=1"

/* One line that names a cause and, where there is one, the fix. */
struct error {
	char text[768];
	int cause; /* an errno, where a function says that it sets this */
};

/* Fills in @error and returns false. */
PRINTF(2, 3) bool fail(struct error *error, const char *format, ...);

/* Each writes one line on standard error, with control characters masked. */
PRINTF(1, 2) void note(const char *format, ...);
PRINTF(2, 3) _Noreturn void die_with(int status, const char *format, ...);
#define die(...) die_with(EXIT_FAILURE, __VA_ARGS__)
#define die_of_usage(...) die_with(EXIT_USAGE, __VA_ARGS__)

/*
 * For when standard error carries data: between these calls, note() collects its
 * lines instead. The caller frees them. No other thread may run at either call.
 */
void notes_hold(void);
char *notes_release(void);

/* While @muted, note() drops the lines of this thread. Returns the setting before. */
bool notes_mute(bool muted);

/* Passes on the result of an allocation, or ends the program. */
void *allocated(void *memory);

/* Starts a thread that runs until the program ends, and takes no signal; or ends the program. */
void start_background(void *(*run)(void *unused), const char *purpose);

uint64_t clock_ns(clockid_t clock);

static inline uint64_t monotonic_ns(void)
{
	return clock_ns(CLOCK_MONOTONIC);
}

void sleep_ns(uint64_t ns);

/* Accepts decimal digits only, and no more than 64 bits hold. */
bool parse_u64(const char *digits, uint64_t *value);

#endif
