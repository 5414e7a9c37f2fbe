/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * The limits that evhttp lacks: a cap on connections, a deadline for each, and a
 * bound on the memory of the replies that are being sent. Stalled clients make
 * way for new ones, so they can't shut a scraper out.
 */
#ifndef SOCSTAT_CONNECTIONS_H
#define SOCSTAT_CONNECTIONS_H

#include <event2/http.h>

#include "base/util.h"

#define REQUEST_BYTES_MAX 8192

/* It must send the reply before it returns. */
typedef void answer_request(struct evhttp_request *request, void *context);

/* @answer is called for each request, once there is room for its reply. */
struct connections *connections_limit(struct event_base *base, struct evhttp *http, size_t most,
				      uint64_t deadline_ns, answer_request *answer, void *context);

/* Call this before evhttp_free(). */
void connections_free(struct connections *connections);

#endif
