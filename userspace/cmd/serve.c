// SPDX-License-Identifier: GPL-2.0-only
/* socstat serve: the metrics over HTTP. */
#include <event2/buffer.h>
#include <event2/event.h>
#include <malloc.h>
#include <signal.h>
#include <stdlib.h>

#include "http/accept.h"
#include "backend/bpf/backend.h"
#include "cmd/commands.h"
#include "cmd/common_flags.h"
#include "http/connections.h"
#include "http/listen.h"
#include "http/page.h"
#include "cmd/sampling.h"
#include "model/snapshot.h"

#define DEFAULT_ADDRESS "127.0.0.1:9998"
#define HEAP_KEPT (16 << 20)
#define JSON_PATH "/metrics.json"
#define PLAIN_TEXT "text/plain; charset=utf-8"

struct server {
	struct words addresses;
	bool inherit_sockets;
	const char *metrics_path;
	size_t most_connections;
	uint64_t deadline_ns;
	struct selection selection;
	struct input input;
	int sampling;
	bool down; /* the last read failed */
};

static void free_body(const void *body, size_t length, void *unused)
{
	(void)length;
	(void)unused;
	free((void *)body);
}

/* Takes over @body. */
static void reply(struct evhttp_request *request, int code, const char *type,
		  struct text *body)
{
	struct evkeyvalq *headers = evhttp_request_get_output_headers(request);
	char digits[DIGITS_SIZE];

	evhttp_add_header(headers, "Content-Type", type);
	evhttp_add_header(headers, "Content-Length",
			  spell_u64(digits, body->length));
	evhttp_add_header(headers, "Cache-Control", "no-store");
	evhttp_add_header(headers, "X-Content-Type-Options", "nosniff");
	/* With one request to a connection, its deadline is the request's. */
	evhttp_add_header(headers, "Connection", "close");

	/* evhttp would send a body even for HEAD. */
	if (evhttp_request_get_command(request) == EVHTTP_REQ_HEAD ||
	    evbuffer_add_reference(evhttp_request_get_output_buffer(request),
				   body->data, body->length, free_body, NULL))
		text_free(body);
	evhttp_send_reply(request, code, NULL, NULL);
}

static void scrape(struct server *server, struct evhttp_request *request,
		   enum format format)
{
	static const char *const types[] = {
		[FORMAT_OPENMETRICS] =
			"application/openmetrics-text; version=1.0.0; charset=utf-8",
		[FORMAT_PROMETHEUS] =
			"text/plain; version=0.0.4; charset=utf-8",
		[FORMAT_JSON] = "application/json",
	};
	struct model model = { 0 };
	struct text body = { 0 };
	struct error error;
	bool down = !input_read(&server->input, &model, &error);

	if (down != server->down)
		note("%s", down ? error.text : "the totals can be read again");
	server->down = down;

	expose(&body, format, &model, &server->selection, error.text);
	model_free(&model);
	reply(request, HTTP_OK, types[format], &body);
}

/* With no /dev/socstat, this is how a one-shot command gets at the totals. */
static void send_snapshot(struct server *server, struct evhttp_request *request)
{
	struct model model = { 0 };
	struct text body = { 0 };
	struct error error;
	bool done = input_read(&server->input, &model, &error);

	if (done)
		snapshot_write(&body, &model);
	model_free(&model);
	reply(request, done ? HTTP_OK : HTTP_SERVUNAVAIL, PLAIN_TEXT, &body);
}

static void route(struct evhttp_request *request, void *context)
{
	struct evkeyvalq *headers = evhttp_request_get_output_headers(request);
	const char *path =
		evhttp_uri_get_path(evhttp_request_get_evhttp_uri(request));
	struct server *server = context;
	struct text body = { 0 };

	if (!path)
		path = "";
	if (!(evhttp_request_get_command(request) &
	      (EVHTTP_REQ_GET | EVHTTP_REQ_HEAD))) {
		evhttp_add_header(headers, "Allow", "GET, HEAD");
		text_add(&body, "Only GET and HEAD are served.\n");
		reply(request, HTTP_BADMETHOD, PLAIN_TEXT, &body);
	} else if (!strcmp(path, server->metrics_path)) {
		evhttp_add_header(headers, "Vary", "Accept");
		scrape(server, request,
		       accept_format(evhttp_find_header(
			       evhttp_request_get_input_headers(request),
			       "Accept")));
	} else if (!strcmp(path, JSON_PATH)) {
		scrape(server, request, FORMAT_JSON);
	} else if (!strcmp(path, "/snapshot") &&
		   server->input.backend == &bpf_backend) {
		send_snapshot(server, request);
	} else if (!strcmp(path, "/")) {
		evhttp_add_header(headers, "Content-Security-Policy",
				  PAGE_POLICY);
		text_add(&body, page_html);
		reply(request, HTTP_OK, "text/html; charset=utf-8", &body);
	} else {
		text_printf(&body, "Not found. Try /, %s or " JSON_PATH ".\n",
			    server->metrics_path);
		reply(request, HTTP_NOTFOUND, PLAIN_TEXT, &body);
	}
}

static void stop(evutil_socket_t number, short what, void *base)
{
	(void)number;
	(void)what;
	event_base_loopbreak(base);
}

static struct event *stop_on(struct event_base *base, int number)
{
	struct event *event = allocated(evsignal_new(base, number, stop, base));

	event_add(event, NULL);
	return event;
}

/* Its failures come back to us, and are explained then. */
static void log_fatal_only(int severity, const char *message)
{
	if (severity == EVENT_LOG_ERR)
		note("%s", message);
}

static void parse_flags(struct server *server, int argc, char **argv)
{
	const char *most_connections = "128", *timeout = "10s";
	const struct flag flags[] = {
		{ "web.listen-address", "ADDRESS",
		  "HOST:PORT, [IPV6]:PORT, or :PORT for every interface. Repeatable.\n"
		  "      The default is " DEFAULT_ADDRESS ".",
		  .words = &server->addresses },
		{ "web.systemd-socket", NULL,
		  "Listen on the sockets that systemd passes instead.",
		  .given = &server->inherit_sockets },
		{ "web.telemetry-path", "PATH",
		  "Where the metrics are. The default is /metrics.",
		  .text = &server->metrics_path },
		{ "web.max-connections", "N",
		  "Past N the oldest connection is closed. The default is 128.",
		  .text = &most_connections },
		{ "web.read-timeout", "TIME",
		  "The limit for one request and its reply. The default is 10s.",
		  .text = &timeout },
		SAMPLING_FLAG(&server->sampling),
		SELECTION_FLAGS(&server->selection),
		COUNTING_FLAGS(&server->input.counting),
		INPUT_FLAGS(&server->input),
		{ 0 },
	};
	const struct usage usage = {
		.synopsis = "serve [OPTIONS]",
		.summary =
			"Serve /metrics, " JSON_PATH " and a live page at /.",
		.examples =
			"  socstat serve --gpu.sample\n"
			"  socstat serve --web.listen-address=:9998 --residency.include '*freq/*'\n",
		.flags = flags,
	};

	flags_parse(argc, argv, &usage);
	server->most_connections =
		flags_count("--web.max-connections", most_connections, 10000);
	server->deadline_ns = flags_duration_ns("--web.read-timeout", timeout);
	if (server->metrics_path[0] != '/' ||
	    !strcmp(server->metrics_path, JSON_PATH))
		die_of_usage(
			"--web.telemetry-path must start with /, and can't be " JSON_PATH);
	if (!server->addresses.count)
		server->addresses = (struct words){ { DEFAULT_ADDRESS }, 1 };
}

static struct evhttp *open_http(struct server *server, struct event_base *base)
{
	struct evhttp *http = allocated(evhttp_new(base));

	evhttp_set_max_headers_size(http, REQUEST_BYTES_MAX);
	evhttp_set_max_body_size(http, REQUEST_BYTES_MAX);
	/* route() refuses the rest with 405, where evhttp would say 501. */
	evhttp_set_allowed_methods(http, UINT16_MAX);
	evhttp_set_gencb(http, route, server);
	if (server->inherit_sockets)
		listen_on_inherited(http);
	else
		for (size_t i = 0; i < server->addresses.count; i++)
			listen_on(base, http, server->addresses.items[i]);
	return http;
}

/* Else glibc gives a scrape's memory back, and the next faults it in again. */
static void keep_heap(void)
{
#ifdef __GLIBC__
	mallopt(M_MMAP_THRESHOLD, HEAP_KEPT);
	mallopt(M_TRIM_THRESHOLD, HEAP_KEPT);
#endif
}

int serve_main(int argc, char **argv)
{
	struct server server = { .metrics_path = "/metrics",
				 .input.watching = true,
				 .input.waits_for_module = true,
				 .sampling = SAMPLING_OFF };
	struct event *interrupt, *terminate;
	struct connections *connections;
	struct gpu_sampler *sampler;
	struct model model = { 0 };
	struct event_base *base;
	struct evhttp *http;

	parse_flags(&server, argc, argv);

	signal(SIGPIPE, SIG_IGN);
	event_set_log_callback(log_fatal_only);
	base = allocated(event_base_new());
	interrupt = stop_on(base, SIGINT);
	terminate = stop_on(base, SIGTERM);
	http = open_http(&server, base);
	connections = connections_limit(base, http, server.most_connections,
					server.deadline_ns);
	/* After binding, which may need a capability that BPF then drops. */
	server.down = !input_open(&server.input, &model);
	keep_heap();
	listen_announce(http, server.metrics_path);
	sampler = sampling_start(server.sampling, &server.input);
	if (server.sampling == SAMPLING_OFF && !server.input.file &&
	    server.input.backend != &bpf_backend)
		sampling_hint(&model);
	model_free(&model);

	event_base_dispatch(base);

	gpu_sampler_stop(sampler);
	evhttp_free(http);
	connections_free(connections);
	event_free(terminate);
	event_free(interrupt);
	event_base_free(base);
	input_close(&server.input);
	return EXIT_SUCCESS;
}
