/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * A cap on connections and a deadline for each, which evhttp lacks. At the cap
 * the oldest makes way for the new one, so stalled clients can't shut a
 * scraper out.
 */
#ifndef SOCSTAT_CONNECTIONS_H
#define SOCSTAT_CONNECTIONS_H

#include <event2/http.h>

#include "base/util.h"

#define REQUEST_BYTES_MAX 8192

struct connections *connections_limit(struct event_base *base,
				      struct evhttp *http, size_t most,
				      uint64_t deadline_ns);

/* After evhttp_free(). */
void connections_free(struct connections *connections);

#endif
