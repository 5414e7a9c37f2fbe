/* SPDX-License-Identifier: GPL-2.0-only */
/* The server: its sockets, its limits, and what clients accept. */
#ifndef SOCSTAT_HTTP_HTTP_H
#define SOCSTAT_HTTP_HTTP_H

#include <event2/http.h>

#include "base/flags.h"
#include "output/exposition.h"

/* The server's listening sockets. Each call ends the program if it fails. */

/* @address is HOST:PORT, [IPV6]:PORT, or :PORT for every interface. */
void listen_on(struct event_base *base, struct evhttp *http, const char *address);

/* Takes over the sockets of a systemd socket unit. */
void listen_on_inherited(struct evhttp *http);

/* Once all are open: bounds their buffers, and handles a failure to accept. */
void listen_configure(struct evhttp *http);

/* Says on standard error where @path is served. */
void listen_announce(struct evhttp *http, const char *path);

/*
 * A web page can point a name of its own at 127.0.0.1, and then read what is served there.
 * Its requests have that name as their Host.
 */

struct hosts {
	struct words addresses; /* to listen on */
	struct words allowed;
};

/* Ends the program if one of @hosts->allowed is no name. */
void hosts_check_flags(const struct hosts *hosts);

/* False for a request to a loopback socket by a name that is not among @hosts. */
bool hosts_admit(const struct hosts *hosts, struct evhttp_request *request);

/*
 * The limits that evhttp lacks: a cap on connections, a deadline for each, and a
 * bound on the memory of the replies that are being sent. Stalled clients make
 * way for new ones, so they can't shut a scraper out.
 */

#define REQUEST_BYTES_MAX 8192

/*
 * Sends the reply to a request that came at @asked_ns, by the monotonic clock. Or it returns
 * false to defer the request, which then has no deadline until it is answered.
 */
typedef bool answer_request(struct evhttp_request *request, uint64_t asked_ns, void *context);

/* @answer is called for each request, once there is room for its reply. */
struct connections *connections_limit(struct event_base *base, struct evhttp *http, size_t most,
				      uint64_t deadline_ns, answer_request *answer, void *context);

/* Has @answer called again for each deferred request, the oldest first. */
void connections_retry(struct connections *connections);

/* Call this before evhttp_free(). */
void connections_free(struct connections *connections);

/*
 * The text format that an Accept header, which may be NULL, weighs highest.
 * With no match it is Prometheus' own: a refusal would help no scraper.
 */
enum format accept_format(const char *header);

/* Whether an Accept-Encoding header, which may be NULL, asks for gzip. */
bool accept_gzip(const char *header);

#endif
