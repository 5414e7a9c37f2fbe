// SPDX-License-Identifier: GPL-2.0-only
#include "http/routes.h"

#include <event2/buffer.h>
#include <event2/keyvalq_struct.h>

#include "base/file.h"
#include "http/http.h"
#include "model/snapshot.h"

#define PLAIN_TEXT "text/plain; charset=utf-8"

static void free_body(const void *body, size_t length, void *unused)
{
	(void)length;
	(void)unused;
	free((void *)body);
}

static void compress_if_asked(struct evhttp_request *request, struct text *body)
{
	struct evkeyvalq *headers = evhttp_request_get_output_headers(request);
	struct text packed = { 0 };

	evhttp_add_header(headers, "Vary", "Accept-Encoding");
	if (!accept_gzip(evhttp_find_header(evhttp_request_get_input_headers(request),
					    "Accept-Encoding")))
		return;
	evhttp_add_header(headers, "Content-Encoding", "gzip");
	gzip_write(&packed, body, GZIP_FAST);
	text_free(body);
	*body = packed;
}

void reply(struct evhttp_request *request, int code, const char *type, struct text *body)
{
	struct evkeyvalq *headers = evhttp_request_get_output_headers(request);
	char digits[DIGITS_SIZE];

	if (code == HTTP_OK)
		compress_if_asked(request, body);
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

void refuse(struct evhttp_request *request, int code, const char *why)
{
	struct text body = { 0 };

	text_printf(&body, "%s\n", why);
	reply(request, code, PLAIN_TEXT, &body);
}

static void send_metrics(struct routes *routes, struct evhttp_request *request, enum format format)
{
	static const char *const types[] = {
		[FORMAT_OPENMETRICS] = "application/openmetrics-text; version=1.0.0; charset=utf-8",
		[FORMAT_PROMETHEUS] = "text/plain; version=0.0.4; charset=utf-8",
		[FORMAT_JSON] = JSON,
	};
	struct model model = { 0 };
	struct text body = { 0 };
	struct error error;

	input_read_or_note(&routes->input, &model, &error);
	expose(&body, format, &model, &routes->selection, error.text);
	model_free(&model);
	reply(request, HTTP_OK, types[format], &body);
}

static void send_snapshot(struct routes *routes, struct evhttp_request *request)
{
	struct model model = { 0 };
	struct text body = { 0 };
	struct error error;
	const bool done = input_read_or_note(&routes->input, &model, &error);

	if (done)
		snapshot_write(&body, &model);
	else
		text_printf(&body, "%s\n", error.text);
	model_free(&model);
	reply(request, done ? HTTP_OK : HTTP_SERVUNAVAIL, PLAIN_TEXT, &body);
}

void routes_answer(struct evhttp_request *request, void *context)
{
	struct evkeyvalq *headers = evhttp_request_get_output_headers(request);
	const char *path = evhttp_uri_get_path(evhttp_request_get_evhttp_uri(request));
	struct routes *routes = context;
	struct text body = { 0 };

	if (!path)
		path = "";
	if (!(evhttp_request_get_command(request) & (EVHTTP_REQ_GET | EVHTTP_REQ_HEAD))) {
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
		send_snapshot(routes, request);
	} else if (!page_answer) {
		text_printf(&body, "Not found. Try %s or " JSON_PATH ". The page" NOT_LINKED ".\n",
			    routes->metrics_path);
		reply(request, HTTP_NOTFOUND, PLAIN_TEXT, &body);
	} else if (!page_answer(routes, request, path)) {
		text_printf(&body, "Not found. Try /, %s or " JSON_PATH ".\n",
			    routes->metrics_path);
		reply(request, HTTP_NOTFOUND, PLAIN_TEXT, &body);
	}
}
