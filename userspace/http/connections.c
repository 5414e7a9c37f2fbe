// SPDX-License-Identifier: GPL-2.0-only
#include <linux/sockios.h>
#include <sys/ioctl.h>
#include <sys/resource.h>
#include <event2/buffer.h>
#include <event2/bufferevent.h>
#include <event2/event.h>

#include "http/http.h"

/* For listeners, the snapshot, and the GPU. */
#define SPARE_FILES 64
/* A request waits while this many replies are being sent, unless they are small. */
#define REPLIES_MAX 2
#define SMALL_REPLIES_BYTES (1 << 20)
/* While a request waits, a client that takes no byte for this long is dropped. */
#define STALL_MICROSECONDS 500000

/*
 * evhttp doesn't say when it is done with a connection, so a slot holds a
 * reference of its own. The socket stays open until the slot is released.
 */
struct slot {
	struct bufferevent *socket;
	struct event *deadline;
	uint64_t serial;
	struct evhttp_request *waiting; /* for room for its reply, or for a retry */
	uint64_t asked_ns;
	bool was_deferred, awaits_retry;
	size_t reply_bytes;
	size_t unread_bytes; /* of the reply, at the last look for stalls */
};

struct connections {
	struct timeval deadline;
	answer_request *answer;
	void *context;
	struct event *resume, *stall_check;
	uint64_t accepted;
	size_t count;
	struct slot slots[];
};

/*
 * evhttp's close callback can only be set once a request has been read, so it misses a client
 * that leaves before that. The one sign in every case is that evhttp clears the socket's callbacks.
 */
static bool is_in_use(const struct slot *slot)
{
	bufferevent_event_cb callback = NULL;

	if (slot->socket)
		bufferevent_getcb(slot->socket, NULL, NULL, &callback, NULL);
	return callback;
}

static size_t unsent_bytes(const struct slot *slot)
{
	return slot->socket ? evbuffer_get_length(bufferevent_get_output(slot->socket)) : 0;
}

/* The socket would keep the reply until libevent frees it, and the kernel for longer. */
static void discard_reply(const struct slot *slot)
{
	const struct linger reset = { .l_onoff = 1 };
	struct evbuffer *output = bufferevent_get_output(slot->socket);

	setsockopt(bufferevent_getfd(slot->socket), SOL_SOCKET, SO_LINGER, &reset, sizeof(reset));
	evbuffer_unfreeze(output, 1);
	evbuffer_drain(output, SIZE_MAX);
}

static void release(struct slot *slot)
{
	evutil_socket_t fd;

	if (!slot->socket)
		return;
	if (is_in_use(slot))
		bufferevent_trigger_event(slot->socket, BEV_EVENT_READING | BEV_EVENT_TIMEOUT, 0);
	/* evhttp leaves a request that has had no answer to us. */
	if (slot->waiting)
		evhttp_request_free(slot->waiting);
	if (unsent_bytes(slot))
		discard_reply(slot);
	/*
	 * libevent would close it only after the whole burst of new
	 * connections, which could use up every descriptor.
	 */
	fd = bufferevent_getfd(slot->socket);
	bufferevent_setfd(slot->socket, -1);
	evutil_closesocket(fd);

	event_del(slot->deadline);
	bufferevent_decref(slot->socket);
	*slot = (struct slot){ .deadline = slot->deadline };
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
	oldest->socket = allocated(bufferevent_socket_new(base, -1, BEV_OPT_CLOSE_ON_FREE));
	bufferevent_incref(oldest->socket);
	bufferevent_setwatermark(oldest->socket, EV_READ, 0, (size_t)2 * REQUEST_BYTES_MAX);
	event_add(oldest->deadline, &connections->deadline);
	return oldest->socket;
}

/* Deferred requests have a room of their own, so that their replies never hold up a scrape. */
static bool has_room_for_reply(const struct connections *connections, bool deferred)
{
	size_t replies = 0, bytes = 0;

	for (size_t i = 0; i < connections->count; i++) {
		const struct slot *slot = &connections->slots[i];

		if (unsent_bytes(slot) && slot->was_deferred == deferred) {
			replies++;
			bytes += slot->reply_bytes;
		}
	}
	return replies < REPLIES_MAX || bytes < SMALL_REPLIES_BYTES;
}

/*
 * The newest goes first, or a scraper would wait behind every stalled client. Of deferred
 * requests it is the oldest, or two clients that keep asking would starve a third.
 */
static struct slot *next_waiting(struct connections *connections, bool deferred)
{
	struct slot *next = NULL;

	for (size_t i = 0; i < connections->count; i++) {
		struct slot *slot = &connections->slots[i];

		if (!is_in_use(slot))
			release(slot);
		if (slot->waiting && !slot->awaits_retry && slot->was_deferred == deferred &&
		    (!next || (slot->serial < next->serial) == deferred))
			next = slot;
	}
	return next;
}

static void on_reply_sent(struct evhttp_request *request, void *context)
{
	const struct connections *connections = context;

	(void)request;
	event_active(connections->resume, 0, 0);
}

static void answer_slot(struct connections *connections, struct slot *slot)
{
	evhttp_request_set_on_complete_cb(slot->waiting, on_reply_sent, connections);
	if (!connections->answer(slot->waiting, slot->asked_ns, connections->context)) {
		slot->was_deferred = slot->awaits_retry = true;
		event_del(slot->deadline);
		return;
	}
	slot->waiting = NULL;
	slot->reply_bytes = unsent_bytes(slot);
	slot->unread_bytes = SIZE_MAX;
	if (slot->was_deferred)
		event_add(slot->deadline, &connections->deadline);
}

static void answer_waiting(evutil_socket_t unused, short what, void *context)
{
	const struct timeval stall = { .tv_usec = STALL_MICROSECONDS };
	struct connections *connections = context;
	struct slot *slot;

	(void)unused;
	(void)what;
	for (int deferred = 0; deferred < 2; deferred++) {
		while ((slot = next_waiting(connections, deferred)) &&
		       has_room_for_reply(connections, deferred))
			answer_slot(connections, slot);
		if (slot && !evtimer_pending(connections->stall_check, NULL))
			evtimer_add(connections->stall_check, &stall);
	}
}

void connections_retry(struct connections *connections)
{
	for (size_t i = 0; i < connections->count; i++)
		connections->slots[i].awaits_retry = false;
	event_active(connections->resume, 0, 0);
}

static void drop_stalled(evutil_socket_t unused, short what, void *context)
{
	struct connections *connections = context;

	if (!next_waiting(connections, false) && !next_waiting(connections, true))
		return;
	for (size_t i = 0; i < connections->count; i++) {
		struct slot *slot = &connections->slots[i];
		size_t unread = unsent_bytes(slot);
		int in_kernel = 0;

		if (!unread)
			continue;
		ioctl(bufferevent_getfd(slot->socket), SIOCOUTQ, &in_kernel);
		unread += in_kernel;
		if (unread == slot->unread_bytes)
			release(slot);
		else
			slot->unread_bytes = unread;
	}
	answer_waiting(unused, what, context);
}

static void on_request(struct evhttp_request *request, void *context)
{
	const struct bufferevent *socket =
		evhttp_connection_get_bufferevent(evhttp_request_get_connection(request));
	struct connections *connections = context;

	for (size_t i = 0; i < connections->count; i++) {
		if (connections->slots[i].socket == socket) {
			connections->slots[i].waiting = request;
			connections->slots[i].asked_ns = monotonic_ns();
		}
	}
	answer_waiting(-1, 0, connections);
}

struct connections *connections_limit(struct event_base *base, struct evhttp *http, size_t most,
				      uint64_t deadline_ns, answer_request *answer, void *context)
{
	struct connections *connections =
		allocated(calloc(1, sizeof(*connections) + most * sizeof(struct slot)));
	struct rlimit files;

	if (!getrlimit(RLIMIT_NOFILE, &files) && files.rlim_cur < most + SPARE_FILES)
		die("%zu connections need %zu open files; raise ulimit -n, or lower --web.max-connections",
		    most, most + SPARE_FILES);

	connections->answer = answer;
	connections->context = context;
	connections->resume = allocated(evtimer_new(base, answer_waiting, connections));
	connections->stall_check = allocated(evtimer_new(base, drop_stalled, connections));
	connections->count = most;
	connections->deadline.tv_sec = (time_t)(deadline_ns / BILLION);
	connections->deadline.tv_usec = (suseconds_t)(deadline_ns % BILLION / 1000);
	for (size_t i = 0; i < most; i++)
		connections->slots[i].deadline =
			allocated(evtimer_new(base, expire, &connections->slots[i]));
	evhttp_set_bevcb(http, admit, connections);
	evhttp_set_gencb(http, on_request, connections);
	return connections;
}

void connections_free(struct connections *connections)
{
	for (size_t i = 0; i < connections->count; i++) {
		release(&connections->slots[i]);
		event_free(connections->slots[i].deadline);
	}
	event_free(connections->resume);
	event_free(connections->stall_check);
	free(connections);
}
