// SPDX-License-Identifier: GPL-2.0-only
#include <netdb.h>
#include <signal.h>
#include <stdio.h>
#include <event2/buffer.h>
#include <event2/event.h>
#include <event2/http.h>

#include "backend/backend.h"
#include "base/file.h"
#include "model/snapshot.h"

#define DEADLINE_SECONDS 5
/* A segment may have to wait for a day's history. */
#define SEGMENT_DEADLINE_SECONDS 300
#define BYTES_MAX (64 << 20)
#define HEADERS_MAX 65536
#define HTTP_PORT 80

struct exchange {
	const char *route; /* as in /snapshot */
	int seconds; /* the deadline */
	struct event_base *base;
	bool ended, too_long, has_begun;
	char encoding[32]; /* empty for none */
	int status; /* 0 if there was no answer in HTTP */
	struct text body;
};

static struct evhttp_uri *parse_url(const char *url)
{
	struct text whole = { 0 };
	struct evhttp_uri *uri;

	text_printf(&whole, "%s%s", strstr(url, "://") ? "" : "http://", url);
	uri = evhttp_uri_parse(text_string(&whole));
	text_free(&whole);
	return uri;
}

static struct evhttp_uri *parse_fit_url(const char *url)
{
	struct evhttp_uri *uri = parse_url(url);
	const bool fit = uri && evhttp_uri_get_scheme(uri) &&
			 !strcasecmp(evhttp_uri_get_scheme(uri), "http") &&
			 evhttp_uri_get_host(uri) && *evhttp_uri_get_host(uri) &&
			 !evhttp_uri_get_userinfo(uri);

	if (fit)
		return uri;
	if (uri)
		evhttp_uri_free(uri);
	die_of_usage("a server is given as http://HOST:PORT; socstat has no TLS or logins");
}

static void on_error(enum evhttp_request_error cause, void *context)
{
	((struct exchange *)context)->too_long = cause == EVREQ_HTTP_DATA_TOO_LONG;
}

static int on_headers(struct evhttp_request *request, void *context)
{
	const char *encoding =
		evhttp_find_header(evhttp_request_get_input_headers(request), "Content-Encoding");
	struct exchange *exchange = context;

	exchange->has_begun = true;
	if (encoding && strcasecmp(encoding, "identity") != 0)
		snprintf(exchange->encoding, sizeof(exchange->encoding), "%s", encoding);
	return 0;
}

static void on_reply(struct evhttp_request *request, void *context)
{
	struct exchange *exchange = context;
	struct evbuffer *body;
	size_t length;

	exchange->ended = true;
	event_base_loopbreak(exchange->base);
	if (!request)
		return;
	body = evhttp_request_get_input_buffer(request);
	length = evbuffer_get_length(body);
	exchange->status = evhttp_request_get_response_code(request);
	evbuffer_remove(body, text_room(&exchange->body, length), length);
	exchange->body.length = length;
}

/* Users paste the address of the page or of the metrics. What is before that is a proxy's prefix. */
static void add_path(struct text *path, const char *given, const char *route)
{
	const char *last = strrchr(given, '/');
	const bool is_route =
		last && (!last[1] || !strcmp(last, "/metrics") || !strcmp(last, "/snapshot"));

	text_printf(path, "%.*s%s", (int)(is_route ? (size_t)(last - given) : strlen(given)), given,
		    route);
}

static void fetch_from(const struct evhttp_uri *uri, const char *address, struct exchange *exchange)
{
	const int port = evhttp_uri_get_port(uri) < 0 ? HTTP_PORT : evhttp_uri_get_port(uri);
	struct evhttp_request *request = allocated(evhttp_request_new(on_reply, exchange));
	struct evkeyvalq *headers = evhttp_request_get_output_headers(request);
	struct text authority = { 0 }, path = { 0 };
	struct evhttp_connection *connection;

	connection = allocated(evhttp_connection_base_new(exchange->base, NULL, address, port));
	evhttp_connection_set_max_headers_size(connection, HEADERS_MAX);
	evhttp_connection_set_max_body_size(connection, BYTES_MAX);
	evhttp_request_set_error_cb(request, on_error);
	evhttp_request_set_header_cb(request, on_headers);
	text_printf(&authority, "%s:%d", evhttp_uri_get_host(uri), port);
	evhttp_add_header(headers, "Host", text_string(&authority));
	evhttp_add_header(headers, "Accept-Encoding", "gzip");
	add_path(&path, evhttp_uri_get_path(uri), exchange->route);

	exchange->ended = false;
	exchange->ended |=
		evhttp_make_request(connection, request, EVHTTP_REQ_GET, text_string(&path)) != 0;
	if (!exchange->ended)
		event_base_dispatch(exchange->base);
	evhttp_connection_free(connection);
	text_free(&authority);
	text_free(&path);
}

/* libevent would try only the first address of a name, such as localhost's ::1. */
static void fetch(const struct evhttp_uri *uri, struct exchange *exchange)
{
	const char *host = evhttp_uri_get_host(uri), *bare = host + (*host == '[');
	char *name = allocated(strndup(bare, strcspn(bare, "]"))), address[NI_MAXHOST];
	struct addrinfo *all;

	if (getaddrinfo(name, NULL, &(struct addrinfo){ .ai_socktype = SOCK_STREAM }, &all))
		all = NULL;
	exchange->base = allocated(event_base_new());
	event_base_loopexit(exchange->base, &(struct timeval){ .tv_sec = exchange->seconds });
	exchange->ended = true;
	for (const struct addrinfo *one = all; one && exchange->ended; one = one->ai_next) {
		if (!getnameinfo(one->ai_addr, one->ai_addrlen, address, sizeof(address), NULL, 0,
				 NI_NUMERICHOST))
			fetch_from(uri, address, exchange);
		if (exchange->has_begun || exchange->too_long)
			break;
	}
	event_base_free(exchange->base);
	if (all)
		freeaddrinfo(all);
	free(name);
}

static bool unpack(struct text *body)
{
	struct text plain = { 0 };
	size_t used;
	const bool done =
		gzip_read(&plain, body->data, body->length, BYTES_MAX, &used) == GZIP_DONE;

	text_free(body);
	*body = plain;
	return done;
}

static bool check_reply(const char *url, struct exchange *exchange, struct error *error)
{
	struct text *body = &exchange->body;
	const char *text = text_string(body);

	if (!exchange->ended)
		return fail(error,
			    "%s gave no whole answer in %d s; the board or the link may be down",
			    url, exchange->seconds);
	if (exchange->too_long)
		return fail(error, "%s sent more than %d MiB; is it socstat?", url,
			    BYTES_MAX >> 20);
	if (!exchange->status && exchange->has_begun)
		return fail(error, "the reply of %s was cut off; the link or the server went down",
			    url);
	if (!exchange->status)
		return fail(
			error,
			"cannot reach %s, or it doesn't answer in HTTP; is 'socstat serve' listening at that address?",
			url);
	if (exchange->status == HTTP_SERVUNAVAIL)
		return fail(error, "%s can't give its totals: %.*s", url,
			    (int)strcspn(text, "\r\n"), text);
	if (exchange->status == HTTP_FORBIDDEN_HOST && strstr(text, "--web.allow-host"))
		return fail(error, "%s refuses that name; start it with --web.allow-host", url);
	if (exchange->status != HTTP_OK)
		return fail(error, "%s answered %d when asked for %s; is it socstat?", url,
			    exchange->status, exchange->route);
	if (*exchange->encoding && strcasecmp(exchange->encoding, "gzip") != 0 &&
	    strcasecmp(exchange->encoding, "x-gzip") != 0)
		return fail(error,
			    "%s sent a reply in the encoding %s, but socstat reads only gzip", url,
			    exchange->encoding);
	if (*exchange->encoding && !unpack(body))
		return fail(error, "%s sent a reply that is damaged, or larger than %d MiB", url,
			    BYTES_MAX >> 20);
	return true;
}

/* Its failures come back to us, and are explained then. */
static void log_nothing(int severity, const char *message)
{
	(void)severity;
	(void)message;
}

static bool ask(const char *url, struct exchange *exchange, struct error *error)
{
	struct evhttp_uri *uri = parse_fit_url(url);
	/* Only for now, since a command that we run would inherit it. */
	void (*before)(int) = signal(SIGPIPE, SIG_IGN);

	event_set_log_callback(log_nothing);
	fetch(uri, exchange);
	signal(SIGPIPE, before);
	evhttp_uri_free(uri);
	return check_reply(url, exchange, error);
}

static bool read_remote(struct input *input, struct model *model, struct error *error)
{
	struct exchange exchange = { .route = "/snapshot", .seconds = DEADLINE_SECONDS };
	const char *url = input->file;
	struct text *body = &exchange.body;
	const bool done =
		ask(url, &exchange, error) &&
		(strstr(text_string(body), "socstat ") ?
			 snapshot_parse(body->data, body->length, url, model, error) :
			 fail(error, "%s sent something other than a snapshot; is it socstat?",
			      url));

	model_settle(model);
	text_free(body);
	return done;
}

/* It has the name of a file's, so that every output is the same as from a saved snapshot. */
const struct backend remote_backend = { .name = "file", .read = read_remote };

void remote_list_segments(const char *url, struct pool *pool, struct segments *segments)
{
	struct exchange exchange = { .route = RECORDING_PATH, .seconds = DEADLINE_SECONDS };
	struct error error;
	const bool done =
		ask(url, &exchange, &error) &&
		(segments_parse_list(text_string(&exchange.body), pool, segments) ||
		 fail(&error, "%s sent something other than a list of segments; is it socstat?",
		      url));

	text_free(&exchange.body);
	if (exchange.status == HTTP_NOTFOUND)
		die("%s has no recording; start it with --record FOLDER, from release 0.2.0 on",
		    url);
	if (!done)
		die("%s", error.text);
}

void remote_read_segment(const char *url, const struct segment *segment, struct text *data)
{
	char route[sizeof(RECORDING_PATH) + sizeof(segment->name)];
	struct exchange exchange = { .route = route, .seconds = SEGMENT_DEADLINE_SECONDS };
	struct error error;

	snprintf(route, sizeof(route), RECORDING_PATH "%s", segment_public_name(segment));
	if (ask(url, &exchange, &error)) {
		*data = exchange.body;
		return;
	}
	text_free(&exchange.body);
	if (exchange.status != HTTP_NOTFOUND)
		die("%s", error.text);
}
