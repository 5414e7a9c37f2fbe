// SPDX-License-Identifier: GPL-2.0-only
#include "base/wall_clock.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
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

	strftime(result.text, sizeof(result.text), "%F %T %Z", localtime_r(&seconds, &time));
	return result;
}

struct wall_clock_text wall_clock_period(uint64_t start_ns, uint64_t end_ns)
{
	struct wall_clock_text start = wall_clock_text(start_ns), result;

	if (!strcmp(wall_clock_zone(start_ns).name, wall_clock_zone(end_ns).name))
		*strrchr(start.text, ' ') = '\0';
	snprintf(result.text, sizeof(result.text), "%.40s to %.40s", start.text,
		 wall_clock_text(end_ns).text);
	return result;
}

struct time_zone wall_clock_zone(uint64_t ns)
{
	const time_t seconds = (time_t)(ns / BILLION);
	struct time_zone zone = { 0 };
	struct tm time;

	if (localtime_r(&seconds, &time) && strftime(zone.name, sizeof(zone.name), "%Z", &time))
		zone.offset_seconds = time.tm_gmtoff;
	return zone;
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

/* When the clock shows @time. The two differ in the hour that the end of summer time repeats. */
static void local_moments(const struct tm *time, time_t seconds[2])
{
	struct tm copy = *time;

	copy.tm_isdst = -1;
	seconds[0] = seconds[1] = mktime(&copy);
	for (int is_summer = 0; is_summer < 2; is_summer++) {
		time_t moment;

		copy = *time;
		copy.tm_isdst = is_summer;
		moment = mktime(&copy);
		if (copy.tm_hour != time->tm_hour || copy.tm_min != time->tm_min)
			continue;
		seconds[0] = moment < seconds[0] ? moment : seconds[0];
		seconds[1] = moment > seconds[1] ? moment : seconds[1];
	}
}

static uint64_t ns_of(time_t seconds, uint64_t fraction_ns)
{
	return seconds < 0 ? 0 : seconds * BILLION + fraction_ns;
}

bool wall_clock_parse(const char *word, uint64_t after_ns, uint64_t *ns)
{
	struct tm time = { 0 };
	const char *rest = strptime(word, "%Y-%m-%d", &time);
	const int day = time.tm_mday;
	uint64_t fraction_ns = 0;
	time_t seconds[2];
	long offset = 0;

	if (!rest)
		return parse_age(word, ns);
	if (*rest == 'T' || *rest == ' ')
		rest = take_time(rest + 1, &time, &fraction_ns);
	if (!rest || (*rest && !parse_zone(rest, &offset)))
		return false;
	seconds[0] = seconds[1] = timegm(&time) - offset;
	if (!*rest)
		local_moments(&time, seconds);
	*ns = ns_of(seconds[ns_of(seconds[0], fraction_ns) <= after_ns], fraction_ns);
	/* timegm() takes February 30 for a day in March. */
	return time.tm_mday == day && (double)seconds[1] < LATEST_SECONDS;
}

bool wall_clock_parse_time_of_day(const char *word, uint64_t near_ns, bool after, uint64_t *ns)
{
	const time_t near = (time_t)(near_ns / BILLION);

	for (int days = 0; days < 2; days++) {
		uint64_t fraction_ns = 0;
		time_t seconds[2];
		const char *rest;
		struct tm time;

		rest = take_time(word, localtime_r(&near, &time), &fraction_ns);
		if (!rest || *rest)
			return false;
		time.tm_mday += after ? days : -days;
		local_moments(&time, seconds);
		for (int i = 0; i < 2; i++) {
			*ns = ns_of(seconds[after ? i : 1 - i], fraction_ns);
			if ((*ns > near_ns) == after)
				return true;
		}
	}
	return true;
}
