// SPDX-License-Identifier: GPL-2.0-only
#include <linux/ctype.h>
#include <linux/err.h>
#include <linux/kernel.h>
#include <linux/mm.h>
#include <linux/mutex.h>

#include "core/source.h"
#include "core/writer.h"
#include "socstat/system_fields.h"

#define ELLIPSIS "...\n"

struct status_reading {
	SOCSTAT_STATUS_FIELDS(SOCSTAT_FIELD_MEMBER)
	char reason[SOCSTAT_REASON_SIZE];
};

struct dropped_reading {
	SOCSTAT_DROPPED_FIELDS(SOCSTAT_FIELD_MEMBER)
};

SOCSTAT_DEFINE_WRITER(status, struct status_reading, SOCSTAT_STATUS_FIELDS)
SOCSTAT_DEFINE_WRITER(dropped, struct dropped_reading, SOCSTAT_DROPPED_FIELDS)

static const char *const state_names[] = {
	[SOCSTAT_ABSENT] = "absent",
	[SOCSTAT_OFF] = "off",
	[SOCSTAT_WORKING] = "working",
	[SOCSTAT_FAILED] = "failed",
};

/*
 * These need no lock. They change only while the module loads, and the files
 * that read them are created after that.
 */
static LIST_HEAD(all_sources);
static unsigned int source_count;

/* Guards the state and the reason of every source. */
static DEFINE_MUTEX(status_lock);

void socstat_set_status(struct socstat_source *source, enum socstat_state state,
			const char *reason, ...)
{
	va_list args;
	char *c;

	mutex_lock(&status_lock);
	source->state = state;
	va_start(args, reason);
	vsnprintf(source->reason, sizeof(source->reason), reason, args);
	va_end(args);
	/* A reason may quote a name, and must stay one line of text. */
	for (c = source->reason; *c; c++)
		if (!isascii(*c) || !isprint(*c))
			*c = '?';
	mutex_unlock(&status_lock);
}

static void start_source(struct socstat_source *source)
{
	int err = source->start ? source->start() : -ENOENT;

	WRITE_ONCE(source->running, !err);
	if (!err)
		return;
	if (err == -ENOENT && source->needs)
		socstat_set_status(source, SOCSTAT_ABSENT, "the kernel lacks %s", source->needs);
	else if (err != -ECANCELED)
		socstat_set_status(source, SOCSTAT_FAILED, "could not start: %pe", ERR_PTR(err));
}

void socstat_sources_start(struct socstat_source *const *sources, size_t count)
{
	size_t i;

	for (i = 0; i < count; i++) {
		start_source(sources[i]);
		list_add_tail(&sources[i]->node, &all_sources);
		source_count++;
	}
}

void socstat_source_restart(struct socstat_source *source)
{
	if (source->running)
		source->stop();
	start_source(source);
}

void socstat_sources_stop(struct socstat_source *const *sources, size_t count)
{
	while (count--)
		if (sources[count]->running)
			sources[count]->stop();
}

void socstat_sources_prepare(bool counters)
{
	struct socstat_source *source;

	list_for_each_entry(source, &all_sources, node)
		if (source->prepare && source->running)
			source->prepare(counters);
}

static void read_status(struct socstat_source *source, struct status_reading *reading)
{
	if (source->update_status && source->running)
		source->update_status();

	mutex_lock(&status_lock);
	reading->source = source->name;
	reading->state = state_names[source->state];
	strscpy(reading->reason, source->reason, sizeof(reading->reason));
	reading->why = reading->reason;
	mutex_unlock(&status_lock);
}

/*
 * A sysfs file holds one page. Each line may use an equal share of the room that
 * is left, so that long reasons are shortened and no source loses its line.
 */
size_t socstat_status_show(char *page)
{
	unsigned int lines_left = source_count;
	struct socstat_source *source;
	struct status_reading reading = {};
	size_t length = 0, room;

	list_for_each_entry(source, &all_sources, node) {
		read_status(source, &reading);
		room = (PAGE_SIZE - length) / lines_left--;
		length += scnprintf(page + length, room, "%s %s %s\n", reading.source,
				    reading.state, reading.why);
		if (page[length - 1] != '\n')
			memcpy(page + length - strlen(ELLIPSIS), ELLIPSIS, strlen(ELLIPSIS));
	}
	return length;
}

void socstat_write_dropped(struct socstat_writer *writer, const char *source, u64 events)
{
	const struct dropped_reading dropped = { source, socstat_known(events) };

	write_dropped(writer, &dropped);
}

void socstat_status_snapshot(struct socstat_writer *writer)
{
	struct socstat_source *source;
	struct status_reading reading = {};

	list_for_each_entry(source, &all_sources, node) {
		read_status(source, &reading);
		write_status(writer, &reading);
		if (source->dropped && reading.state != state_names[SOCSTAT_ABSENT])
			socstat_write_dropped(writer, source->name, source->dropped());
	}
}
