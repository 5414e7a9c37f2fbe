// SPDX-License-Identifier: GPL-2.0-only
#include <linux/ctype.h>
#include <linux/kernel.h>
#include <linux/mm.h>
#include <linux/mutex.h>

#include "core/status.h"

static const char *const state_words[] = {
	[SOCSTAT_ABSENT] = "absent",
	[SOCSTAT_OFF] = "off",
	[SOCSTAT_WORKING] = "working",
	[SOCSTAT_FAILED] = "failed",
};

static LIST_HEAD(lines);

/* Guards each line's state and reason; the list itself is fixed after load. */
static DEFINE_MUTEX(text_lock);

void socstat_status_add(struct socstat_status *status)
{
	list_add_tail(&status->node, &lines);
}

void socstat_status_set(struct socstat_status *status, enum socstat_state state,
			const char *why, ...)
{
	va_list args;
	char *c;

	mutex_lock(&text_lock);
	status->state = state;
	va_start(args, why);
	vsnprintf(status->why, sizeof(status->why), why, args);
	va_end(args);
	/* A reason may quote a name, and must stay one line of text. */
	for (c = status->why; *c; c++)
		if (!isascii(*c) || !isprint(*c))
			*c = '?';
	mutex_unlock(&text_lock);
}

size_t socstat_status_format(char *page, const char *prefix)
{
	struct socstat_status *status;
	size_t length = 0;

	list_for_each_entry(status, &lines, node) {
		if (status->refresh)
			status->refresh();
		mutex_lock(&text_lock);
		length += scnprintf(page + length, PAGE_SIZE - length,
				    "%s%s %s %s\n", prefix, status->source,
				    state_words[status->state], status->why);
		mutex_unlock(&text_lock);
	}
	return length;
}
