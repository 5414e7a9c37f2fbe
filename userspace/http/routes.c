// SPDX-License-Identifier: GPL-2.0-only
#include "http/routes.h"

#include <event2/buffer.h>
#include <event2/keyvalq_struct.h>

#include "base/file.h"
#include "model/snapshot.h"

static void free_body(const void *body, size_t length, void *unused)
{
	(void)length;
	(void)unused;
	free((void *)body);
}

/* If so, the reply is marked as compressed. */
static bool choose_gzip(struct evhttp_request *request, int code)
{
	struct evkeyvalq *headers = evhttp_request_get_output_headers(request);

	if (code != HTTP_OK)
		return false;
	evhttp_add_header(headers, "Vary", "Accept-Encoding");
	if (!accept_gzip(evhttp_find_header(evhttp_request_get_input_headers(request),
					    "Accept-Encoding")))
		return false;
	evhttp_add_header(headers, "Content-Encoding", "gzip");
	return true;
}

static void send_body(struct evhttp_request *request, int code, const char *type, struct text *body)
{
	struct evkeyvalq *headers = evhttp_request_get_output_headers(request);
	char digits[DIGITS_SIZE];

	evhttp_add_header(headers, "Content-Type", type);
	evhttp_add_header(headers, "Content-Length", spell_u64(digits, body->length));
	evhttp_add_header(headers, "Cache-Control", "no-store");
	evhttp_add_header(headers, "X-Content-Type-Options", "nosniff");
	/* With one request to a connection, its deadline is the request's. */
	evhttp_add_header(headers, "Connection", "close");

	/* evhttp would send a body even for HEAD. */
	if (evhttp_request_get_command(request) == EVHTTP_REQ_HEAD ||
	    evbuffer_add_reference(evhttp_request_get_output_buffer(request), body->data,
				   body->length, free_body, NULL))
		text_free(body);
	evhttp_send_reply(request, code, NULL, NULL);
}

void reply(struct evhttp_request *request, int code, const char *type, struct text *body)
{
	struct text packed = { 0 };

	if (choose_gzip(request, code)) {
		gzip_write(&packed, body, GZIP_FAST);
		text_free(body);
		body = &packed;
	}
	send_body(request, code, type, body);
}

void reply_prepared(struct evhttp_request *request, int code, const char *type,
		    const struct text *body, const struct text *packed)
{
	struct text copy = { 0 };

	if (packed->length && choose_gzip(request, code))
		body = packed;
	if (body->length)
		text_add_bytes(&copy, body->data, body->length);
	send_body(request, code, type, &copy);
}

void refuse(struct evhttp_request *request, int code, const char *format, ...)
{
	struct text body = { 0 };
	va_list arguments;
	char *why;

	va_start(arguments, format);
	why = format_string(format, arguments);
	va_end(arguments);
	text_printf(&body, "%s\n", why);
	free(why);
	reply(request, code, PLAIN_TEXT, &body);
}

static void send_metrics(struct routes *routes, struct evhttp_request *request, enum format format)
{
	static const char *const types[] = {
		[FORMAT_OPENMETRICS] = "application/openmetrics-text; version=1.0.0; charset=utf-8",
		[FORMAT_PROMETHEUS] = "text/plain; version=0.0.4; charset=utf-8",
		[FORMAT_JSON] = JSON,
	};
	struct text body = { 0 };

	routes_scrape(routes, &body, format);
	reply(request, HTTP_OK, types[format], &body);
}

static bool send_snapshot(struct routes *routes, struct evhttp_request *request, uint64_t asked_ns)
{
	struct model model = { 0 };
	struct text body = { 0 };
	struct error error;
	const enum outcome outcome = routes_read_whole(routes, asked_ns, &model, &error);

	if (outcome == OUTCOME_DONE) {
		snapshot_write(&body, &model);
		model_free(&model);
		reply(request, HTTP_OK, PLAIN_TEXT, &body);
	} else if (outcome == OUTCOME_FAILED) {
		refuse(request, HTTP_SERVUNAVAIL, "%s", error.text);
	}
	return outcome != OUTCOME_LATER;
}

bool routes_answer(struct evhttp_request *request, uint64_t asked_ns, void *context)
{
	struct evkeyvalq *headers = evhttp_request_get_output_headers(request);
	const char *path = evhttp_uri_get_path(evhttp_request_get_evhttp_uri(request));
	struct routes *routes = context;

	if (!path)
		path = "";
	if (!hosts_admit(&routes->hosts, request)) {
		refuse(request, HTTP_FORBIDDEN_HOST,
		       "On loopback, ask for localhost or an address; or give this host's name to --web.allow-host.");
	} else if (!(evhttp_request_get_command(request) & (EVHTTP_REQ_GET | EVHTTP_REQ_HEAD))) {
		evhttp_add_header(headers, "Allow", "GET, HEAD");
		refuse(request, HTTP_BADMETHOD, "Only GET and HEAD are served.");
	} else if (!strcmp(path, routes->metrics_path)) {
		evhttp_add_header(headers, "Vary", "Accept");
		send_metrics(routes, request,
			     accept_format(evhttp_find_header(
				     evhttp_request_get_input_headers(request), "Accept")));
	} else if (!strcmp(path, JSON_PATH)) {
		send_metrics(routes, request, FORMAT_JSON);
	} else if (!strcmp(path, "/snapshot")) {
		return send_snapshot(routes, request, asked_ns);
	} else if (page_answer) {
		return page_answer(routes, request, path, asked_ns);
	} else {
		refuse(request, HTTP_NOTFOUND,
		       "Not found. Try %s or " JSON_PATH ". The page" NOT_LINKED ".",
		       routes->metrics_path);
	}
	return true;
}
