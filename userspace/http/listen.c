// SPDX-License-Identifier: GPL-2.0-only
#include <errno.h>
#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <unistd.h>
#include <event2/event.h>
#include <event2/listener.h>

#include "http/http.h"

#define FIRST_INHERITED_FD 3
#define BACKLOG 1024
#define RETRY_MICROSECONDS 250000
#define COMPLAINT_PERIOD_NS (60 * BILLION)
/* Without this, the kernel buffers megabytes for each client that doesn't read. */
#define UNSENT_BYTES_MAX 131072

/* Returns 0, or an errno. */
static int bind_one(struct event_base *base, struct evhttp *http, const struct addrinfo *address,
		    bool alone)
{
	unsigned int flags = LEV_OPT_REUSEABLE | LEV_OPT_CLOSE_ON_FREE | LEV_OPT_CLOSE_ON_EXEC;
	struct evconnlistener *listener;

	/* Beside an IPv4 socket, the IPv6 one must keep to its own family. */
	if (address->ai_family == AF_INET6 && !alone)
		flags |= LEV_OPT_BIND_IPV6ONLY;
	listener = evconnlistener_new_bind(base, NULL, NULL, flags, BACKLOG, address->ai_addr,
					   (int)address->ai_addrlen);
	if (!listener)
		return errno;
	allocated(evhttp_bind_listener(http, listener));
	return 0;
}

static _Noreturn void explain(const char *address, int cause)
{
	const char *fix = "choose another with --web.listen-address";

	if (cause == EADDRINUSE)
		fix = "stop the program that has the port, or choose another with --web.listen-address";
	else if (cause == EACCES)
		fix = "choose a port above 1023 with --web.listen-address";
	die("cannot listen on %s: %s; %s", address, strerror(cause), fix);
}

static struct addrinfo *resolve(const char *address)
{
	const struct addrinfo hints = { .ai_flags = AI_PASSIVE | AI_NUMERICSERV,
					.ai_socktype = SOCK_STREAM };
	const char *colon = strrchr(address, ':');
	bool bracketed = colon && address[0] == '[' && colon[-1] == ']';
	struct addrinfo *list;
	uint64_t port;
	char *host;
	int status;

	if (!colon || !parse_u64(colon + 1, &port) || port > UINT16_MAX ||
	    (!bracketed && strchr(address, ':') != colon))
		die_of_usage(
			"'%s' is not an address to listen on; write HOST:PORT, [IPV6]:PORT, or :PORT for every interface",
			address);
	host = allocated(bracketed ? strndup(address + 1, colon - address - 2) :
				     strndup(address, colon - address));
	status = getaddrinfo(*host ? host : NULL, colon + 1, &hints, &list);
	free(host);
	if (status)
		die("cannot listen on %s: %s", address, gai_strerror(status));
	return list;
}

void listen_on(struct event_base *base, struct evhttp *http, const char *address)
{
	struct addrinfo *list = resolve(address);
	bool bound = false;
	int cause = 0;

	for (struct addrinfo *each = list; each; each = each->ai_next) {
		cause = bind_one(base, http, each, !list->ai_next);
		bound |= !cause;
		/* A board without IPv6 still has the name's other addresses. */
		if (cause && cause != EAFNOSUPPORT && cause != EADDRNOTAVAIL)
			explain(address, cause);
	}
	freeaddrinfo(list);
	if (!bound)
		explain(address, cause);
}

static uint64_t number_from_environment(const char *name)
{
	const char *digits = getenv(name);
	uint64_t value;

	return digits && parse_u64(digits, &value) ? value : 0;
}

void listen_on_inherited(struct evhttp *http)
{
	uint64_t count = number_from_environment("LISTEN_FDS");

	if (!count || number_from_environment("LISTEN_PID") != (uint64_t)getpid())
		die("systemd passed no socket; start socstat from a socket unit, or leave out --web.systemd-socket");
	for (int fd = FIRST_INHERITED_FD; count--; fd++)
		if (evutil_make_socket_nonblocking(fd) || evhttp_accept_socket(http, fd))
			die("cannot listen on the socket from systemd: %s", strerror(errno));
}

static void resume_accepting(evutil_socket_t unused, short what, void *listener)
{
	(void)unused;
	(void)what;
	evconnlistener_enable(listener);
}

/* The connection is still queued, so trying again at once would spin. */
static void on_accept_error(struct evconnlistener *listener, void *unused)
{
	static uint64_t quiet_until_ns;
	const struct timeval delay = { .tv_usec = RETRY_MICROSECONDS };
	const int cause = errno;

	(void)unused;
	if (monotonic_ns() >= quiet_until_ns) {
		quiet_until_ns = monotonic_ns() + COMPLAINT_PERIOD_NS;
		note("cannot accept a connection: %s; trying again", strerror(cause));
	}
	if (!event_base_once(evconnlistener_get_base(listener), -1, EV_TIMEOUT, resume_accepting,
			     listener, &delay))
		evconnlistener_disable(listener);
}

static void configure(struct evhttp_bound_socket *bound, void *unused)
{
	const int most = UNSENT_BYTES_MAX;

	(void)unused;
	/* Connections inherit it. It fails for a Unix socket, whose buffer is small anyway. */
	setsockopt(evhttp_bound_socket_get_fd(bound), IPPROTO_TCP, TCP_NOTSENT_LOWAT, &most,
		   sizeof(most));
	evconnlistener_set_error_cb(evhttp_bound_socket_get_listener(bound), on_accept_error);
}

void listen_configure(struct evhttp *http)
{
	evhttp_foreach_bound_socket(http, configure, NULL);
}

static void announce(struct evhttp_bound_socket *bound, void *path)
{
	struct sockaddr_storage address = { 0 };
	socklen_t length = sizeof(address);
	char host[NI_MAXHOST], port[NI_MAXSERV];
	bool is_ipv6;

	if (getsockname(evhttp_bound_socket_get_fd(bound), (struct sockaddr *)&address, &length) ||
	    getnameinfo((struct sockaddr *)&address, length, host, sizeof(host), port, sizeof(port),
			NI_NUMERICHOST | NI_NUMERICSERV))
		return;
	is_ipv6 = address.ss_family == AF_INET6;
	note("serving http://%s%s%s:%s%s", is_ipv6 ? "[" : "", host, is_ipv6 ? "]" : "", port,
	     (const char *)path);
}

void listen_announce(struct evhttp *http, const char *path)
{
	evhttp_foreach_bound_socket(http, announce, (void *)path);
}
