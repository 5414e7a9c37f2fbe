/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * The last reading that each of a few clients was given, so that its next
 * request can be answered with what grew since then.
 */
#ifndef SOCSTAT_HTTP_READINGS_H
#define SOCSTAT_HTTP_READINGS_H

#include <event2/event.h>

#include "model/model.h"

struct readings *readings_new(struct event_base *base);
void readings_free(struct readings *readings);

/*
 * Fills a zeroed @interval with what grew from the reading taken at boot time
 * @since until @now. If that reading is no longer kept, the interval starts at
 * another one, or with the session; so it does if @since is not known.
 *
 * @now is kept for the next request, and the caller's copy is left zeroed.
 */
void readings_advance(struct readings *readings, struct model *interval, struct number since,
		      struct model *now);

#endif
