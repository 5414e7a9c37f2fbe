// SPDX-License-Identifier: GPL-2.0-only
/* Serves the page, and the routes that it asks. */
#include <errno.h>
#include <stdio.h>
#include <event2/event.h>
#include <event2/keyvalq_struct.h>

#include "http/routes.h"
#include "model/interval.h"
#include "output/json.h"
#include "output/output.h"
#include "page/document.h"

#define READINGS_MAX 4
/* A browser may let a hidden tab ask only once a minute. */
#define KEPT_SECONDS 90

/* The last reading that each of a few clients was given. One that is free is zeroed. */
static struct model readings[READINGS_MAX];
static struct event *expiry; /* pending only while a reading is kept */

static void forget_readings(evutil_socket_t unused, short what, void *context)
{
	(void)unused;
	(void)what;
	(void)context;
	for (size_t i = 0; i < READINGS_MAX; i++)
		model_free(&readings[i]);
}

/* The reading taken at @since; else a free place; else the oldest reading. */
static struct model *choose(struct number since)
{
	struct model *oldest = readings;

	for (size_t i = 0; i < READINGS_MAX; i++) {
		struct model *kept = &readings[i];

		if (since.known && kept->session && kept->boottime_ns.value == since.value)
			return kept;
		if (kept->boottime_ns.value < oldest->boottime_ns.value)
			oldest = kept;
	}
	return oldest;
}

/*
 * Fills a zeroed @interval with what grew from the reading taken at boot time @since until
 * @now, which it takes over. If that reading is no longer kept, the interval starts at another
 * one, or with the session; so it does if @since is not known.
 */
static void advance(struct evhttp_request *request, struct model *interval, struct number since,
		    struct model *now)
{
	struct event_base *base =
		evhttp_connection_get_base(evhttp_request_get_connection(request));
	struct model *before = choose(since);

	/* A file can be replaced by an older one of the same session. */
	if (!since.known || !interval_is_forward(before, now))
		model_free(before);
	interval_advance(interval, before, now);
	model_free(before);
	*before = *now;
	if (!expiry)
		expiry = allocated(evtimer_new(base, forget_readings, NULL));
	evtimer_add(expiry, &(struct timeval){ .tv_sec = KEPT_SECONDS });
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

int json_finish(struct text *body, const struct error *error)
{
	if (error)
		json_add_string(body, "error", error->text);
	text_add(body, "}\n");
	return error ? HTTP_SERVUNAVAIL : HTTP_OK;
}

static void reply_json(struct evhttp_request *request, struct text *body, const struct error *error)
{
	reply(request, json_finish(body, error), JSON, body);
}

static bool send_figures(struct routes *routes, struct evhttp_request *request, uint64_t asked_ns)
{
	struct model now = { 0 }, interval = { 0 };
	struct number since = { 0 };
	struct text body = { 0 };
	char digits[DIGITS_SIZE];
	enum outcome outcome;
	struct error error;

	if (!parse_parameter(request, "since", &since)) {
		refuse(request, HTTP_BADREQUEST, "Give since= the cursor of an earlier reply.");
		return true;
	}
	outcome = routes_read_whole(routes, asked_ns, &now, &error);
	if (outcome == OUTCOME_LATER)
		return false;
	text_add(&body, "{");
	json_add_bool(&body, "has_history", routes->recording);
	json_add_bool(&body, "is_recording",
		      routes->recording && routes->recording == routes->input.file);
	if (outcome == OUTCOME_FAILED) {
		reply_json(request, &body, &error);
		return true;
	}
	/* A string, because JavaScript's numbers lose digits after 104 days. */
	json_add_string(&body, "cursor", spell_u64(digits, now.boottime_ns.value));
	json_add_time_zone(&body, &now);
	document_write_present(&body, &now, &routes->selection);
	advance(request, &interval, since, &now);
	figure_list_write_json(&body, &interval, &routes->selection, true);
	model_free(&interval);
	reply_json(request, &body, NULL);
	return true;
}

static void send_findings(struct routes *routes, struct evhttp_request *request)
{
	struct findings findings = { 0 };
	struct model model = { 0 };
	struct text body = { 0 };
	struct error error;
	const bool done = routes_read(routes, &model, &error);

	text_add(&body, "{");
	if (done) {
		findings_list(&findings, &model);
		finding_list_write_report(&body, &model, &findings);
	}
	findings_free(&findings);
	model_free(&model);
	reply_json(request, &body, done ? NULL : &error);
}

static bool send_history(struct routes *routes, struct evhttp_request *request, uint64_t asked_ns)
{
	struct number since = { 0 }, until = { 0 };

	if (!parse_parameter(request, "since", &since) ||
	    !parse_parameter(request, "until", &until) || until.value <= since.value ||
	    until.value - since.value > HISTORY_SECONDS_MAX || until.value > UINT64_MAX / BILLION) {
		refuse(request, HTTP_BADREQUEST,
		       "Give since= and until= in seconds since 1970, at most a day apart.");
		return true;
	}
	return worker_answer(routes, request,
			     &(struct task){ "", since.value * BILLION, until.value * BILLION },
			     asked_ns);
}

static bool send_segment(struct routes *routes, struct evhttp_request *request, const char *name,
			 uint64_t asked_ns)
{
	struct task task = { 0 };
	struct text body = { 0 };

	snprintf(task.segment, sizeof(task.segment), "%s", name);
	if (*name)
		return worker_answer(routes, request, &task, asked_ns);
	if (segments_write_list(&body, routes->recording))
		reply(request, HTTP_OK, PLAIN_TEXT, &body);
	else
		refuse(request, HTTP_SERVUNAVAIL, "cannot read the recording: %s", strerror(errno));
	return true;
}

static void send_page(struct evhttp_request *request)
{
	struct text body = { 0 };

	evhttp_add_header(evhttp_request_get_output_headers(request), "Content-Security-Policy",
			  PAGE_POLICY "; connect-src 'self'");
	document_write(&body);
	reply(request, HTTP_OK, "text/html; charset=utf-8", &body);
}

bool page_answer(struct routes *routes, struct evhttp_request *request, const char *path,
		 uint64_t asked_ns)
{
	const bool is_segment = !strncmp(path, RECORDING_PATH, strlen(RECORDING_PATH));
	const bool is_history = !strcmp(path, "/history.json");

	if (!strcmp(path, "/figures.json"))
		return send_figures(routes, request, asked_ns);
	if (is_segment && routes->recording)
		return send_segment(routes, request, path + strlen(RECORDING_PATH), asked_ns);
	if (is_history && routes->recording)
		return send_history(routes, request, asked_ns);
	if (is_segment || is_history)
		refuse(request, HTTP_NOTFOUND,
		       "There is no recording; start the server with --record FOLDER.");
	else if (!strcmp(path, "/why.json"))
		send_findings(routes, request);
	else if (!strcmp(path, "/"))
		send_page(request);
	else
		refuse(request, HTTP_NOTFOUND, "Not found. Try /, %s or " JSON_PATH ".",
		       routes->metrics_path);
	return true;
}
