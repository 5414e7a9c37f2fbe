/* SPDX-License-Identifier: GPL-2.0-only */
/* The time of day, in nanoseconds since 1970. */
#ifndef SOCSTAT_WALL_CLOCK_H
#define SOCSTAT_WALL_CLOCK_H

#include "base/util.h"

#define DAY_NS (86400 * BILLION)

struct wall_clock_text {
	char text[88];
};

uint64_t wall_clock_ns(void);

/* A clock that was never set starts in 1970, or in the year that its chip was designed. */
static inline bool is_dated(uint64_t ns)
{
	return ns >= 1577836800 * BILLION; /* 2020 */
}

/* In local time, as in "2026-12-29 03:10:00 CET". */
struct wall_clock_text wall_clock_text(uint64_t ns);

/* As in "2026-12-29 03:10:00 to 2026-12-29 04:00:00 CET". */
struct wall_clock_text wall_clock_period(uint64_t start_ns, uint64_t end_ns);

/* This program's time zone at that moment. */
struct time_zone {
	char name[16];
	long offset_seconds; /* east of UTC */
};

struct time_zone wall_clock_zone(uint64_t ns);

/* In UTC, as in "2026-12-29T03:10:00Z". */
struct wall_clock_text wall_clock_iso(uint64_t ns);

/*
 * Takes ISO 8601, which is in local time unless it has a zone; or an age, such as 10m. A local
 * time that comes twice is the first one after @after_ns, or else the second.
 */
bool wall_clock_parse(const char *word, uint64_t after_ns, uint64_t *ns);

/* Takes HH:MM or HH:MM:SS: the last such time up to @near_ns, or the first @after it. */
bool wall_clock_parse_time_of_day(const char *word, uint64_t near_ns, bool after, uint64_t *ns);

#endif
