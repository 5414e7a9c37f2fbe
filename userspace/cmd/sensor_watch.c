// SPDX-License-Identifier: GPL-2.0-only
#include <poll.h>
#include <sys/eventfd.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cmd/window.h"
#include "context/context.h"

#define PERIOD_MS 1000
/* If a source could not be read for longer than this, that time is not observed. */
#define READINGS_APART_MAX_NS (10 * BILLION)

static void add_reading(struct sensor_watch *watch, const struct model *reading)
{
	const uint64_t ns = monotonic_ns() - watch->last_ns;

	watch->last_ns += ns;
	if (ns > READINGS_APART_MAX_NS)
		watch->peaks.ns += ns;
	peaks_add(&watch->peaks, reading, ns > READINGS_APART_MAX_NS ? 0 : ns);
}

/* Of this board, only the sensors are read. */
static void take_reading(struct sensor_watch *watch)
{
	struct model reading = { 0 };
	struct error error;

	if (!watch->input->file)
		context_read_sensors(&reading);
	if (!watch->input->file || input_read(watch->input, &reading, &error))
		add_reading(watch, &reading);
	model_free(&reading);
}

static void *keep_reading(void *context)
{
	struct sensor_watch *watch = context;
	struct pollfd stop = { .fd = watch->stop, .events = POLLIN };

	notes_mute(true);
	if (!watch->input->file)
		take_reading(watch);
	while (peaks_are_in(&watch->peaks.seen) && poll(&stop, 1, PERIOD_MS) <= 0)
		take_reading(watch);
	return NULL;
}

/* A pipe would give up its next snapshot, and a recording is slow to read. */
static bool can_be_polled(const char *source)
{
	struct stat file;

	return stat(source, &file) || S_ISREG(file.st_mode);
}

void sensor_watch_start(struct sensor_watch *watch, struct input *input, const struct model *first)
{
	*watch = (struct sensor_watch){ .input = input, .last_ns = monotonic_ns() };
	if (input->file) {
		peaks_add(&watch->peaks, first, 0);
		if (!peaks_are_in(first) || !can_be_polled(input->file))
			return;
	}
	watch->stop = eventfd(0, EFD_CLOEXEC);
	if (watch->stop < 0 || pthread_create(&watch->thread, NULL, keep_reading, watch))
		die("cannot start reading the sensors");
	watch->is_running = true;
}

static void stop(struct sensor_watch *watch)
{
	if (!watch->is_running)
		return;
	eventfd_write(watch->stop, 1);
	pthread_join(watch->thread, NULL);
	close(watch->stop);
	watch->is_running = false;
}

bool sensor_watch_finish(struct sensor_watch *watch, struct model *last, struct error *error)
{
	struct input *input = watch->input;
	bool done;

	/* This board's totals don't wait for a slow sensor. A source has one reader at a time. */
	if (input->file)
		stop(watch);
	done = input_read(input, last, error);
	stop(watch);
	if (done && !input->file)
		context_read_sensors(last);
	add_reading(watch, last);
	return done;
}
