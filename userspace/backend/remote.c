// SPDX-License-Identifier: GPL-2.0-only
#include <netdb.h>
#include <signal.h>
#include <event2/buffer.h>
#include <event2/event.h>
#include <event2/http.h>

#include "backend/backend.h"
#include "base/file.h"
#include "model/snapshot.h"

#define DEADLINE_SECONDS 5
#define BYTES_MAX (64 << 20)
#define HEADERS_MAX 65536
#define HTTP_PORT 80

struct exchange {
	struct event_base *base;
	bool ended, too_long, is_packed;
	int status; /* 0 if there was no answer in HTTP */
	struct text body;
};

static bool check_url(struct input *input, struct error *error)
{
	const char *url = input->file;
	struct evhttp_uri *uri = evhttp_uri_parse(url);
	const bool fit = uri && !strncmp(url, "http:", strlen("http:")) &&
			 evhttp_uri_get_host(uri) && *evhttp_uri_get_host(uri) &&
			 !evhttp_uri_get_userinfo(uri);

	(void)error;
	if (uri)
		evhttp_uri_free(uri);
	if (!fit)
		die_of_usage("a server is given as http://HOST:PORT; socstat has no TLS or logins");
	return true;
}

static void on_error(enum evhttp_request_error cause, void *context)
{
	((struct exchange *)context)->too_long = cause == EVREQ_HTTP_DATA_TOO_LONG;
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
	exchange->is_packed =
		evhttp_find_header(evhttp_request_get_input_headers(request), "Content-Encoding");
	evbuffer_remove(body, text_room(&exchange->body, length), length);
	exchange->body.length = length;
}

/* Users paste the address of the page or of the metrics. What is before that is a proxy's prefix. */
static void add_path(struct text *path, const char *given)
{
	const char *last = strrchr(given, '/');
	const bool is_route =
		last && (!last[1] || !strcmp(last, "/metrics") || !strcmp(last, "/snapshot"));

	text_printf(path, "%.*s/snapshot", (int)(is_route ? (size_t)(last - given) : strlen(given)),
		    given);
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
	text_printf(&authority, "%s:%d", evhttp_uri_get_host(uri), port);
	evhttp_add_header(headers, "Host", text_string(&authority));
	evhttp_add_header(headers, "Accept-Encoding", "gzip");
	add_path(&path, evhttp_uri_get_path(uri));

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
	struct addrinfo *all = NULL;

	getaddrinfo(name, NULL, &(struct addrinfo){ .ai_socktype = SOCK_STREAM }, &all);
	exchange->base = allocated(event_base_new());
	event_base_loopexit(exchange->base, &(struct timeval){ .tv_sec = DEADLINE_SECONDS });
	exchange->ended = true;
	for (const struct addrinfo *one = all; one && exchange->ended; one = one->ai_next) {
		if (!getnameinfo(one->ai_addr, one->ai_addrlen, address, sizeof(address), NULL, 0,
				 NI_NUMERICHOST))
			fetch_from(uri, address, exchange);
		if (exchange->status || exchange->too_long)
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

static bool take_reply(const char *url, struct exchange *exchange, struct model *model,
		       struct error *error)
{
	struct text *body = &exchange->body;
	const char *text = text_string(body);

	if (!exchange->ended)
		return fail(error,
			    "%s gave no whole answer in %d s; the board or the link may be down",
			    url, DEADLINE_SECONDS);
	if (exchange->too_long)
		return fail(error, "%s sent more than %d MiB; is it socstat?", url,
			    BYTES_MAX >> 20);
	if (!exchange->status)
		return fail(
			error,
			"cannot reach %s, or it doesn't answer in HTTP; is 'socstat serve' listening at that address?",
			url);
	if (exchange->status == HTTP_SERVUNAVAIL)
		return fail(error, "%s can't give its totals: %.*s", url,
			    (int)strcspn(text, "\r\n"), text);
	if (exchange->status != HTTP_OK)
		return fail(error, "%s answered %d when asked for a snapshot; is it socstat?", url,
			    exchange->status);
	if (exchange->is_packed && !unpack(body))
		return fail(error, "%s sent a reply that is damaged, or larger than %d MiB", url,
			    BYTES_MAX >> 20);
	if (!strstr(text_string(body), "socstat "))
		return fail(error, "%s sent something other than a snapshot; is it socstat?", url);
	return snapshot_parse(body->data, body->length, url, model, error);
}

/* Its failures come back to us, and are explained then. */
static void log_nothing(int severity, const char *message)
{
	(void)severity;
	(void)message;
}

static bool read_remote(struct input *input, struct model *model, struct error *error)
{
	const char *url = input->file;
	struct evhttp_uri *uri = allocated(evhttp_uri_parse(url));
	/* Only for now, since a command that we run would inherit it. */
	void (*before)(int) = signal(SIGPIPE, SIG_IGN);
	struct exchange exchange = { 0 };
	bool done;

	event_set_log_callback(log_nothing);
	fetch(uri, &exchange);
	signal(SIGPIPE, before);
	done = take_reply(url, &exchange, model, error);
	model_settle(model);
	text_free(&exchange.body);
	evhttp_uri_free(uri);
	return done;
}

/* It has the name of a file's, so that every output is the same as from a saved snapshot. */
const struct backend remote_backend = { .name = "file", .open = check_url, .read = read_remote };
