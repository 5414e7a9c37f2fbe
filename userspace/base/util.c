// SPDX-License-Identifier: GPL-2.0-only
#include "base/util.h"

#include <ctype.h>
#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>

static struct {
	FILE *stream;
	char *text;
	size_t length;
} held;

static _Thread_local bool is_muted;

PRINTF(2, 0)
static void compose(struct error *error, const char *format, va_list arguments)
{
	vsnprintf(error->text, sizeof(error->text), format, arguments);
	/* Messages quote their input, which must not steer the terminal. */
	for (char *c = error->text; *c; c++)
		if (iscntrl((unsigned char)*c))
			*c = '?';
}

PRINTF(2, 0)
static void say(FILE *stream, const char *format, va_list arguments)
{
	struct error message;

	compose(&message, format, arguments);
	fprintf(stream, "%s%s\n", stream == stderr ? "socstat: " : "", message.text);
}

void notes_hold(void)
{
	held.stream = allocated(open_memstream(&held.text, &held.length));
}

char *notes_release(void)
{
	if (!held.stream)
		return NULL;
	fclose(held.stream);
	held.stream = NULL;
	return held.text;
}

bool notes_mute(bool muted)
{
	const bool before = is_muted;

	is_muted = muted;
	return before;
}

bool fail(struct error *error, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	compose(error, format, arguments);
	va_end(arguments);
	return false;
}

void note(const char *format, ...)
{
	va_list arguments;

	if (is_muted)
		return;
	va_start(arguments, format);
	say(held.stream ? held.stream : stderr, format, arguments);
	va_end(arguments);
}

void die_with(int status, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	say(stderr, format, arguments);
	va_end(arguments);
	exit(status);
}

void *allocated(void *memory)
{
	if (!memory)
		die("out of memory");
	return memory;
}

uint64_t clock_ns(clockid_t clock)
{
	struct timespec now;

	clock_gettime(clock, &now);
	return (uint64_t)now.tv_sec * BILLION + now.tv_nsec;
}

void sleep_ns(uint64_t ns)
{
	struct timespec left = { .tv_sec = (time_t)(ns / BILLION),
				 .tv_nsec = (long)(ns % BILLION) };

	while (nanosleep(&left, &left) && errno == EINTR)
		;
}

bool parse_u64(const char *digits, uint64_t *value)
{
	uint64_t sum = 0;

	do {
		const unsigned int digit = (unsigned char)*digits - '0';

		if (digit > 9 || (sum >= UINT64_MAX / 10 && sum > (UINT64_MAX - digit) / 10))
			return false;
		sum = 10 * sum + digit;
	} while (*++digits);
	*value = sum;
	return true;
}

void start_background(void *(*run)(void *unused), const char *purpose)
{
	sigset_t all, before;
	pthread_t thread;

	sigfillset(&all);
	pthread_sigmask(SIG_SETMASK, &all, &before);
	if (pthread_create(&thread, NULL, run, NULL) || pthread_detach(thread))
		die("cannot start %s", purpose);
	pthread_sigmask(SIG_SETMASK, &before, NULL);
}
