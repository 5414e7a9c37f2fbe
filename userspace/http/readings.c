// SPDX-License-Identifier: GPL-2.0-only
#include "http/readings.h"

#include <stdlib.h>

#include "model/interval.h"

#define READINGS_MAX 4
/* A browser may let a hidden tab ask only once a minute. */
#define KEPT_SECONDS 90

struct readings {
	struct model kept[READINGS_MAX]; /* zeroed while free */
	struct event *expiry; /* pending only while a reading is kept */
};

static void forget_all(evutil_socket_t unused, short what, void *context)
{
	struct readings *readings = context;

	(void)unused;
	(void)what;
	for (size_t i = 0; i < READINGS_MAX; i++)
		model_free(&readings->kept[i]);
}

struct readings *readings_new(struct event_base *base)
{
	struct readings *readings = allocated(calloc(1, sizeof(*readings)));

	readings->expiry = allocated(evtimer_new(base, forget_all, readings));
	return readings;
}

void readings_free(struct readings *readings)
{
	forget_all(-1, 0, readings);
	event_free(readings->expiry);
	free(readings);
}

/* The reading taken at @since; else a free place; else the oldest reading. */
static struct model *choose(struct readings *readings, struct number since)
{
	struct model *oldest = readings->kept;

	for (size_t i = 0; i < READINGS_MAX; i++) {
		struct model *kept = &readings->kept[i];

		if (since.known && kept->session && kept->boottime_ns.value == since.value)
			return kept;
		if (kept->boottime_ns.value < oldest->boottime_ns.value)
			oldest = kept;
	}
	return oldest;
}

void readings_advance(struct readings *readings, struct model *interval, struct number since,
		      struct model *now)
{
	const struct timeval timeout = { .tv_sec = KEPT_SECONDS };
	struct model *before = choose(readings, since);

	/* A file can be replaced by an older one of the same session. */
	if (!since.known || !interval_is_forward(before, now))
		model_free(before);
	interval_advance(interval, before, now);

	model_free(before);
	*before = *now;
	*now = (struct model){ 0 };
	evtimer_add(readings->expiry, &timeout);
}
