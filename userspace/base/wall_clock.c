// SPDX-License-Identifier: GPL-2.0-only
#include "base/wall_clock.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

#include "base/units.h"

#define LATEST_SECONDS 1e10 /* the year 2286; nanoseconds soon outgrow 64 bits */

uint64_t wall_clock_ns(void)
{
	return clock_ns(CLOCK_REALTIME);
}

struct wall_clock_text wall_clock_text(uint64_t ns)
{
	const time_t seconds = (time_t)(ns / BILLION);
	struct wall_clock_text result;
	struct tm time;

	strftime(result.text, sizeof(result.text), "%F %T", localtime_r(&seconds, &time));
	return result;
}

struct wall_clock_text wall_clock_iso(uint64_t ns)
{
	const time_t seconds = (time_t)(ns / BILLION);
	struct wall_clock_text result;
	struct tm time;

	strftime(result.text, sizeof(result.text), "%FT%TZ", gmtime_r(&seconds, &time));
	return result;
}

static bool parse_age(const char *word, uint64_t *ns)
{
	const uint64_t now = wall_clock_ns();
	char *unit;
	const double count = strtod(word, &unit);
	const double age_ns = count * unit_factor(UNIT_SECONDS, unit) * 1e9;

	if (!isdigit((unsigned char)*word) || isnan(age_ns))
		return false;
	*ns = age_ns < (double)now ? now - (uint64_t)age_ns : 0;
	return true;
}

/* Takes HH:MM[:SS[.FRACTION]], and returns what follows; or NULL. */
static const char *take_time(const char *word, struct tm *time, uint64_t *fraction_ns)
{
	word = strptime(word, "%H:%M", time);
	time->tm_sec = 0;
	if (word && *word == ':')
		word = strptime(word, ":%S", time);
	if (!word || (*word != '.' && *word != ','))
		return word;
	for (uint64_t part = BILLION / 10; isdigit((unsigned char)*++word); part /= 10)
		*fraction_ns += part * (*word - '0');
	return word;
}

/* Takes Z, +HH, +HHMM or +HH:MM. Not every C library's strptime() has %z. */
static bool parse_zone(const char *word, long *offset_seconds)
{
	struct tm offset = { 0 };
	const char *rest;

	if (!strcmp(word, "Z"))
		return true;
	rest = *word == '+' || *word == '-' ? strptime(word + 1, "%H", &offset) : NULL;
	if (rest && *rest)
		rest = strptime(rest + (*rest == ':'), "%M", &offset);
	*offset_seconds = (*word == '-' ? -60L : 60L) * (60 * offset.tm_hour + offset.tm_min);
	return rest && !*rest;
}

bool wall_clock_parse(const char *word, uint64_t *ns)
{
	struct tm time = { 0 };
	const char *rest = strptime(word, "%Y-%m-%d", &time);
	const int day = time.tm_mday;
	uint64_t fraction_ns = 0;
	long offset = 0;
	time_t seconds;

	if (!rest)
		return parse_age(word, ns);
	if (*rest == 'T' || *rest == ' ')
		rest = take_time(rest + 1, &time, &fraction_ns);
	if (!rest || (*rest && !parse_zone(rest, &offset)))
		return false;
	time.tm_isdst = -1;
	seconds = *rest ? timegm(&time) - offset : mktime(&time);
	*ns = seconds < 0 ? 0 : seconds * BILLION + fraction_ns;
	/* Both functions would take February 30 for a day in March. */
	return time.tm_mday == day && (double)seconds < LATEST_SECONDS;
}

bool wall_clock_parse_time_of_day(const char *word, uint64_t near_ns, bool after, uint64_t *ns)
{
	const time_t near = (time_t)(near_ns / BILLION);

	for (int days = 0; days < 2; days++) {
		uint64_t fraction_ns = 0;
		const char *rest;
		struct tm time;
		time_t seconds;

		rest = take_time(word, localtime_r(&near, &time), &fraction_ns);
		if (!rest || *rest)
			return false;
		time.tm_mday += after ? days : -days;
		time.tm_isdst = -1;
		seconds = mktime(&time);
		*ns = seconds < 0 ? 0 : seconds * BILLION + fraction_ns;
		if ((*ns > near_ns) == after)
			break;
	}
	return true;
}
