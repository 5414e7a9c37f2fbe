// SPDX-License-Identifier: GPL-2.0-only
/* socstat serve: the metrics over HTTP. */
#include <malloc.h>
#include <signal.h>
#include <event2/event.h>

#include "backend/bpf/backend.h"
#include "cmd/commands.h"
#include "http/http.h"
#include "http/routes.h"
#include "sampler/sampler.h"

#define KEPT_BYTES (1 << 20)
#define DEFAULT_ADDRESS "127.0.0.1:9998"

struct server {
	bool inherit_sockets;
	size_t most_connections;
	uint64_t deadline_ns;
	int sampling;
	struct recording recording;
	struct routes routes;
};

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

static void record_sample(evutil_socket_t unused, short what, void *context)
{
	struct server *server = context;

	(void)unused;
	(void)what;
	recording_sample(&server->recording, &server->routes.input,
			 server->routes.selection.gpu_raw);
}

static struct event *record_often(struct server *server, struct event_base *base)
{
	const uint64_t ns = server->recording.interval_ns;
	const struct timeval interval = { (time_t)(ns / BILLION),
					  (suseconds_t)(ns % BILLION / 1000) };
	struct event *timer = allocated(event_new(base, -1, EV_PERSIST, record_sample, server));

	event_add(timer, &interval);
	record_sample(-1, 0, server);
	return timer;
}

/* Its failures come back to us, and are explained then. */
static void log_fatal_only(int severity, const char *message)
{
	if (severity == EVENT_LOG_ERR)
		note("%s", message);
}

static void parse_flags(struct server *server, int argc, char **argv)
{
	struct hosts *hosts = &server->routes.hosts;
	const char *most_connections = "128", *timeout = "10s";
	const struct flag flags[] = {
		{ "web.listen-address", "ADDRESS",
		  "HOST:PORT, [IPV6]:PORT, or :PORT for every interface. Repeatable.\n"
		  "      The default is " DEFAULT_ADDRESS ".",
		  .words = &hosts->addresses },
		{ "web.allow-host", "NAME",
		  "On loopback, answer for this host too, as from a proxy. Repeatable.",
		  .words = &hosts->allowed },
		{ "web.public-only", NULL,
		  "Serve no counters, cgroups or programs: only what any user may read.",
		  .given = &server->routes.is_public_only },
		{ "web.systemd-socket", NULL, "Listen on the sockets that systemd passes instead.",
		  .given = &server->inherit_sockets },
		{ "web.telemetry-path", "PATH", "Where the metrics are. The default is /metrics.",
		  .text = &server->routes.metrics_path },
		{ "web.max-connections", "N",
		  "Past N the oldest connection is closed. The default is 128.",
		  .text = &most_connections },
		{ "web.read-timeout", "TIME",
		  "The limit for one request and its reply. The default is 10s.",
		  .text = &timeout },
		{ "record", "FOLDER",
		  "Record there too, as 'socstat record' does, so that the page has a past.",
		  .text = &server->recording.folder },
		RECORDING_FLAGS(&server->recording),
		SAMPLING_FLAG(&server->sampling),
		SELECTION_FLAGS(&server->routes.selection),
		COUNTING_FLAGS(&server->routes.input.counting),
		INPUT_FLAGS(&server->routes.input),
		{ 0 },
	};
	const struct usage usage = {
		.synopsis = "serve [OPTIONS]",
		.summary = page_answer ? "Serve /metrics, " JSON_PATH " and a live page at /." :
					 "Serve /metrics and " JSON_PATH ".",
		.examples =
			"  socstat serve --gpu.sample\n"
			"  socstat serve --web.listen-address=:9998 --residency.include '*freq/*'\n",
		.flags = flags,
	};

	flags_parse(argc, argv, &usage);
	server->most_connections = flags_count("--web.max-connections", most_connections, 10000);
	server->deadline_ns = flags_duration_ns("--web.read-timeout", timeout);
	if (server->routes.metrics_path[0] != '/' ||
	    !strcmp(server->routes.metrics_path, JSON_PATH))
		die_of_usage("--web.telemetry-path must start with /, and can't be " JSON_PATH);
	hosts_check_flags(hosts);
	if (!hosts->addresses.count)
		hosts->addresses = (struct words){ { DEFAULT_ADDRESS }, 1 };
	if (server->recording.folder && !recording_start)
		die_of_usage("--record" NOT_LINKED);
	else if (server->recording.folder)
		recording_start(&server->recording, &server->routes.input);
	else if (server->recording.interval || server->recording.keep)
		die_of_usage("--interval and --keep need --record");
	server->routes.recording = is_recording(server->routes.input.file) ?
					   server->routes.input.file :
					   server->recording.folder;
}

static struct evhttp *open_http(struct server *server, struct event_base *base)
{
	const struct words *addresses = &server->routes.hosts.addresses;
	struct evhttp *http = allocated(evhttp_new(base));

	evhttp_set_max_headers_size(http, REQUEST_BYTES_MAX);
	evhttp_set_max_body_size(http, REQUEST_BYTES_MAX);
	/* routes_answer() refuses the rest with 405, where evhttp would say 501. */
	evhttp_set_allowed_methods(http, UINT16_MAX);
	if (server->inherit_sockets)
		listen_on_inherited(http);
	else
		for (size_t i = 0; i < addresses->count; i++)
			listen_on(base, http, addresses->items[i]);
	listen_configure(http);
	return http;
}

/* glibc would give a scrape's memory back to the kernel, and fault it in again at the next. */
static void keep_freed_memory(void)
{
#ifdef M_TRIM_THRESHOLD
	mallopt(M_TRIM_THRESHOLD, KEPT_BYTES);
	mallopt(M_MMAP_THRESHOLD, KEPT_BYTES);
#endif
}

int serve_main(int argc, char **argv)
{
	struct server server = { .routes.metrics_path = "/metrics",
				 .routes.selection.skips_steady = true,
				 .routes.input.watching = true,
				 .routes.input.waits_for_module = true,
				 .sampling = SAMPLING_OFF };
	struct input *input = &server.routes.input;
	struct event *interrupt, *terminate, *timer = NULL;
	struct gpu_sampler *sampler;
	struct model model = { 0 };
	struct event_base *base;
	struct evhttp *http;

	parse_flags(&server, argc, argv);

	keep_freed_memory();
	signal(SIGPIPE, SIG_IGN);
	event_set_log_callback(log_fatal_only);
	base = allocated(event_base_new());
	interrupt = stop_on(base, SIGINT);
	terminate = stop_on(base, SIGTERM);
	http = open_http(&server, base);
	server.routes.base = base;
	server.routes.connections =
		connections_limit(base, http, server.most_connections, server.deadline_ns,
				  routes_answer, &server.routes);
	/* After binding, which may need a capability that BPF then drops. */
	if (input_open(input, &model))
		selection_note_unused(&server.routes.selection, &model);
	listen_announce(http, server.routes.metrics_path);
	sampler = sampling_start(server.sampling, input);
	if (server.sampling == SAMPLING_OFF && !input->file && input->backend != &bpf_backend)
		sampling_hint(&model);
	model_free(&model);
	if (server.recording.folder)
		timer = record_often(&server, base);

	event_base_dispatch(base);

	if (timer) {
		record_sample(-1, 0, &server);
		event_free(timer);
		recording_stop(&server.recording);
	}
	gpu_sampler_stop(sampler);
	if (server.routes.worker)
		worker_free(server.routes.worker);
	refresh_free(&server.routes.refresh);
	connections_free(server.routes.connections);
	evhttp_free(http);
	event_free(terminate);
	event_free(interrupt);
	event_base_free(base);
	input_close(input);
	return EXIT_SUCCESS;
}
