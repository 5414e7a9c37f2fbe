/* SPDX-License-Identifier: GPL-2.0-only */
/* The server's listening sockets. Each call ends the program if it fails. */
#ifndef SOCSTAT_LISTEN_H
#define SOCSTAT_LISTEN_H

#include <event2/http.h>

/* @address is HOST:PORT, [IPV6]:PORT, or :PORT for every interface. */
void listen_on(struct event_base *base, struct evhttp *http, const char *address);

/* Takes over the sockets of a systemd socket unit. */
void listen_on_inherited(struct evhttp *http);

/* Once all are open: bounds their buffers, and handles a failure to accept. */
void listen_configure(struct evhttp *http);

/* Says on standard error where @path is served. */
void listen_announce(struct evhttp *http, const char *path);

#endif
