// SPDX-License-Identifier: GPL-2.0-only
#include <arpa/inet.h>
#include <strings.h>
#include <event2/bufferevent.h>
#include <event2/keyvalq_struct.h>

#include "http/http.h"

#define NAME_SIZE 256

union address {
	struct sockaddr any;
	struct sockaddr_in v4;
	struct sockaddr_in6 v6;
};

struct search {
	union address reached; /* the server's end of the connection */
	bool is_bound;
};

static union address address_of(evutil_socket_t fd)
{
	union address address;
	socklen_t length = sizeof(address);

	memset(&address, 0, sizeof(address));
	getsockname(fd, &address.any, &length);
	return address;
}

static bool is_loopback(const union address *address)
{
	const struct in6_addr *v6 = &address->v6.sin6_addr;

	if (address->any.sa_family == AF_INET)
		return ntohl(address->v4.sin_addr.s_addr) >> 24 == IN_LOOPBACKNET;
	return address->any.sa_family == AF_INET6 &&
	       (IN6_IS_ADDR_LOOPBACK(v6) ||
		(IN6_IS_ADDR_V4MAPPED(v6) && v6->s6_addr[12] == IN_LOOPBACKNET));
}

static void compare_listener(struct evhttp_bound_socket *bound, void *context)
{
	const union address address = address_of(evhttp_bound_socket_get_fd(bound));
	struct search *search = context;

	search->is_bound |= !evutil_sockaddr_cmp(&address.any, &search->reached.any, true);
}

/* A socket for every interface is not such a one: the whole network may ask it, by any name. */
static bool came_to_loopback_socket(struct evhttp_request *request)
{
	struct evhttp_connection *connection = evhttp_request_get_connection(request);
	struct search search = { .reached = address_of(bufferevent_getfd(
					 evhttp_connection_get_bufferevent(connection))) };

	if (is_loopback(&search.reached))
		evhttp_foreach_bound_socket(evhttp_connection_get_server(connection),
					    compare_listener, &search);
	return search.is_bound;
}

/* The name in NAME[.][:PORT] or [IPV6][:PORT]. It is empty if @host has neither form. */
static void take_name(char name[NAME_SIZE], const char *host)
{
	const bool bracketed = *host == '[';
	const char *start = host + bracketed;
	size_t length = strcspn(start, bracketed ? "]" : ":");
	const char *port = start + length + (start[length] == ']');

	if (length >= NAME_SIZE ||
	    (*port && (*port != ':' || port[1 + strspn(port + 1, "0123456789")])))
		length = 0;
	length -= length && start[length - 1] == '.';
	*(char *)mempcpy(name, start, length) = '\0';
}

static bool is_among(const char *name, const struct words *hosts)
{
	char known[NAME_SIZE];

	for (size_t i = 0; i < hosts->count; i++) {
		take_name(known, hosts->items[i]);
		if (*known && !strcasecmp(name, known))
			return true;
	}
	return false;
}

/* No name server is asked about an address, so nobody can rebind one. */
static bool is_ours(const char *host, const struct hosts *hosts)
{
	struct in6_addr address;
	char name[NAME_SIZE];

	take_name(name, host);
	return inet_pton(AF_INET, name, &address) > 0 || inet_pton(AF_INET6, name, &address) > 0 ||
	       !strcasecmp(name, "localhost") || is_among(name, &hosts->addresses) ||
	       is_among(name, &hosts->allowed);
}

void hosts_check_flags(const struct hosts *hosts)
{
	char name[NAME_SIZE];

	for (size_t i = 0; i < hosts->allowed.count; i++) {
		take_name(name, hosts->allowed.items[i]);
		if (!*name || strpbrk(name, "/*, "))
			die_of_usage(
				"--web.allow-host takes one name, such as board-7.example.com, not '%s'",
				hosts->allowed.items[i]);
	}
}

bool hosts_admit(const struct hosts *hosts, struct evhttp_request *request)
{
	const char *target = evhttp_uri_get_host(evhttp_request_get_evhttp_uri(request));
	const struct evkeyval *header = evhttp_request_get_input_headers(request)->tqh_first;
	bool is_foreign = target && !is_ours(target, hosts);

	/* A client that sends none is no browser. */
	for (; header; header = header->next.tqe_next)
		is_foreign |= !strcasecmp(header->key, "Host") && *header->value &&
			      !is_ours(header->value, hosts);
	return !is_foreign || !came_to_loopback_socket(request);
}
