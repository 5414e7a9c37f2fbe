// SPDX-License-Identifier: GPL-2.0-only
#include "http/routes.h"

#include <event2/buffer.h>
#include <event2/keyvalq_struct.h>
#include <stdlib.h>

#include "base/gzip.h"
#include "base/tiny.h"
#include "http/accept.h"
#include "http/page.h"
#include "model/snapshot.h"
#include "output/figure_list.h"
#include "output/finding_list.h"
#include "output/history.h"
#include "output/json.h"
#include "output/warnings.h"

#define PLAIN_TEXT "text/plain; charset=utf-8"
#define JSON "application/json"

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

/* Takes over @body. */
static void reply(struct evhttp_request *request, int code, const char *type, struct text *body)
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

static void refuse(struct evhttp_request *request, int code, const char *why)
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

/* Leaves @number unknown if the request has no such parameter. */
static bool parse_parameter(struct evhttp_request *request, const char *name, struct number *number)
{
	const char *query = evhttp_uri_get_query(evhttp_request_get_evhttp_uri(request));
	struct evkeyvalq parameters;
	const char *value;
	bool valid;

	if (evhttp_parse_query_str(query ? query : "", &parameters))
		return false;
	value = evhttp_find_header(&parameters, name);
	number->known = value;
	valid = !value || parse_u64(value, &number->value);
	evhttp_clear_headers(&parameters);
	return valid;
}

/* Closes the object in @body, and takes it over. @error is NULL if all went well. */
static void reply_json(struct evhttp_request *request, struct text *body, const struct error *error)
{
	if (error)
		json_add_string(body, "error", error->text);
	text_add(body, "}\n");
	reply(request, error ? HTTP_SERVUNAVAIL : HTTP_OK, JSON, body);
}

static void send_figures(struct routes *routes, struct evhttp_request *request)
{
	struct model now = { 0 }, interval = { 0 };
	struct number since = { 0 };
	struct text body = { 0 };
	char digits[DIGITS_SIZE];
	struct error error;

	if (!parse_parameter(request, "since", &since)) {
		refuse(request, HTTP_BADREQUEST, "Give since= the cursor of an earlier reply.");
		return;
	}
	text_add(&body, "{");
	json_add_bool(&body, "has_history", routes->recording);
	json_add_bool(&body, "is_recording",
		      routes->recording && routes->recording == routes->input.file);
	if (!input_read_or_note(&routes->input, &now, &error)) {
		reply_json(request, &body, &error);
		return;
	}
	/* A string, because JavaScript's numbers lose digits after 104 days. */
	json_add_string(&body, "cursor", spell_u64(digits, now.boottime_ns.value));
	if (now.wall_clock_ns.known)
		json_add_u64(&body, "wall_clock_ms", now.wall_clock_ns.value / MILLION);
	expose_json_present(&body, &now, &routes->selection);
	warnings_write_json(&body, &now);
	readings_advance(routes->readings, &interval, since, &now);
	figure_list_write_json(&body, &interval, &routes->selection);
	model_free(&interval);
	reply_json(request, &body, NULL);
}

static void send_findings(struct routes *routes, struct evhttp_request *request)
{
	struct model model = { 0 };
	struct text body = { 0 };
	struct error error;
	const bool done = input_read_or_note(&routes->input, &model, &error);

	text_add(&body, "{");
	if (done)
		finding_list_write_report(&body, &model);
	model_free(&model);
	reply_json(request, &body, done ? NULL : &error);
}

static void send_history(struct routes *routes, struct evhttp_request *request)
{
	struct number since = { 0 }, until = { 0 };
	struct text body = { 0 };
	struct error error;
	bool done, was_muted;

	if (!routes->recording) {
		refuse(request, HTTP_NOTFOUND,
		       "There is no recording; start the server with --record FOLDER.");
		return;
	}
	if (!parse_parameter(request, "since", &since) ||
	    !parse_parameter(request, "until", &until) || until.value <= since.value ||
	    until.value - since.value > HISTORY_SECONDS_MAX || until.value > UINT64_MAX / BILLION) {
		refuse(request, HTTP_BADREQUEST,
		       "Give since= and until= in seconds since 1970, at most a day apart.");
		return;
	}
	text_add(&body, "{");
	/* A client must not be able to fill the log. It sees a damaged part as a gap. */
	was_muted = notes_mute(true);
	done = history_write_json(
		&body, routes->recording,
		(struct period){ known(since.value * BILLION), known(until.value * BILLION) },
		&routes->selection, &error);
	notes_mute(was_muted);
	reply_json(request, &body, done ? NULL : &error);
}

static void send_page(struct evhttp_request *request)
{
	struct text body = { 0 };

	evhttp_add_header(evhttp_request_get_output_headers(request), "Content-Security-Policy",
			  PAGE_POLICY);
	page_write(&body);
	reply(request, HTTP_OK, "text/html; charset=utf-8", &body);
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
	} else if (IS_TINY) {
		text_printf(&body, "Not found. Try %s or " JSON_PATH ". The page" NOT_IN_TINY ".\n",
			    routes->metrics_path);
		reply(request, HTTP_NOTFOUND, PLAIN_TEXT, &body);
	} else if (!strcmp(path, "/figures.json")) {
		send_figures(routes, request);
	} else if (!strcmp(path, "/why.json")) {
		send_findings(routes, request);
	} else if (!strcmp(path, "/history.json")) {
		send_history(routes, request);
	} else if (!strcmp(path, "/")) {
		send_page(request);
	} else {
		text_printf(&body, "Not found. Try /, %s or " JSON_PATH ".\n",
			    routes->metrics_path);
		reply(request, HTTP_NOTFOUND, PLAIN_TEXT, &body);
	}
}
