// SPDX-License-Identifier: GPL-2.0-only
#include "http/connections.h"

#include <event2/bufferevent.h>
#include <event2/event.h>
#include <stdlib.h>
#include <sys/resource.h>

/* For listeners, the snapshot, and the GPU. */
#define SPARE_FILES 64

/*
 * evhttp doesn't say when it is done with a connection, so a slot holds a
 * reference of its own. The socket stays open until the slot is released.
 */
struct slot {
	struct bufferevent *socket;
	struct event *deadline;
	uint64_t serial;
};

struct connections {
	struct timeval deadline;
	uint64_t accepted;
	size_t count;
	struct slot slots[];
};

/* evhttp clears the callbacks as it lets go. */
static bool is_in_use(const struct slot *slot)
{
	bufferevent_event_cb callback = NULL;

	if (slot->socket)
		bufferevent_getcb(slot->socket, NULL, NULL, &callback, NULL);
	return callback;
}

static void release(struct slot *slot)
{
	evutil_socket_t fd;

	if (!slot->socket)
		return;
	if (is_in_use(slot))
		bufferevent_trigger_event(
			slot->socket, BEV_EVENT_READING | BEV_EVENT_TIMEOUT, 0);
	/*
	 * libevent would close it only after the whole burst of new
	 * connections, which could use up every descriptor.
	 */
	fd = bufferevent_getfd(slot->socket);
	bufferevent_setfd(slot->socket, -1);
	evutil_closesocket(fd);

	event_del(slot->deadline);
	bufferevent_decref(slot->socket);
	slot->socket = NULL;
	slot->serial = 0;
}

static void expire(evutil_socket_t fd, short what, void *slot)
{
	(void)fd;
	(void)what;
	release(slot);
}

static struct bufferevent *admit(struct event_base *base, void *context)
{
	struct connections *connections = context;
	struct slot *oldest = connections->slots;

	for (size_t i = 0; i < connections->count; i++) {
		struct slot *slot = &connections->slots[i];

		if (!is_in_use(slot))
			release(slot);
		if (slot->serial < oldest->serial)
			oldest = slot;
	}
	release(oldest);

	oldest->serial = ++connections->accepted;
	oldest->socket = allocated(
		bufferevent_socket_new(base, -1, BEV_OPT_CLOSE_ON_FREE));
	bufferevent_incref(oldest->socket);
	bufferevent_setwatermark(oldest->socket, EV_READ, 0,
				 (size_t)2 * REQUEST_BYTES_MAX);
	event_add(oldest->deadline, &connections->deadline);
	return oldest->socket;
}

struct connections *connections_limit(struct event_base *base,
				      struct evhttp *http, size_t most,
				      uint64_t deadline_ns)
{
	struct connections *connections = allocated(
		calloc(1, sizeof(*connections) + most * sizeof(struct slot)));
	struct rlimit files;

	if (!getrlimit(RLIMIT_NOFILE, &files) &&
	    files.rlim_cur < most + SPARE_FILES)
		die("%zu connections need %zu open files; raise ulimit -n, or lower --web.max-connections",
		    most, most + SPARE_FILES);

	connections->count = most;
	connections->deadline.tv_sec = (time_t)(deadline_ns / BILLION);
	connections->deadline.tv_usec =
		(suseconds_t)(deadline_ns % BILLION / 1000);
	for (size_t i = 0; i < most; i++)
		connections->slots[i].deadline = allocated(
			evtimer_new(base, expire, &connections->slots[i]));
	evhttp_set_bevcb(http, admit, connections);
	return connections;
}

void connections_free(struct connections *connections)
{
	for (size_t i = 0; i < connections->count; i++) {
		release(&connections->slots[i]);
		event_free(connections->slots[i].deadline);
	}
	free(connections);
}
