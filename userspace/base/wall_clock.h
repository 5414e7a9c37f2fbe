/* SPDX-License-Identifier: GPL-2.0-only */
/* The time of day, in nanoseconds since 1970. */
#ifndef SOCSTAT_WALL_CLOCK_H
#define SOCSTAT_WALL_CLOCK_H

#include "base/util.h"

struct wall_clock_text {
	char text[32];
};

uint64_t wall_clock_ns(void);

/* In local time, as in "2026-12-29 03:10:00". */
struct wall_clock_text wall_clock_text(uint64_t ns);

/* In UTC, as in "2026-12-29T03:10:00Z". */
struct wall_clock_text wall_clock_iso(uint64_t ns);

/* Takes ISO 8601, which is in local time unless it has a zone; or an age, such as 10m. */
bool wall_clock_parse(const char *word, uint64_t *ns);

/* Takes HH:MM or HH:MM:SS: the last such time up to @near_ns, or the first @after it. */
bool wall_clock_parse_time_of_day(const char *word, uint64_t near_ns, bool after, uint64_t *ns);

#endif
