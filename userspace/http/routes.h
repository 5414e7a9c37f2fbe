/* SPDX-License-Identifier: GPL-2.0-only */
/* What the server answers at each path. */
#ifndef SOCSTAT_HTTP_ROUTES_H
#define SOCSTAT_HTTP_ROUTES_H

#include <event2/http.h>

#include "backend/backend.h"
#include "http/http.h"

#define JSON "application/json"
#define PLAIN_TEXT "text/plain; charset=utf-8"
#define JSON_PATH "/metrics.json"

/* The last reading that had restricted totals. */
struct refresh {
	struct model reading;
	uint64_t taken_ns;
	struct event *timer;
};

void refresh_free(struct refresh *refresh);

struct routes {
	const char *metrics_path;
	struct selection selection;
	struct input input;
	const char *recording; /* the folder that the page looks back in, or NULL */
	struct hosts hosts;
	bool is_public_only;

	struct event_base *base;
	struct connections *connections;
	struct refresh refresh;
	struct worker *worker;
};

enum outcome {
	OUTCOME_DONE,
	OUTCOME_FAILED,
	OUTCOME_LATER, /* defer the request; it will be retried */
};

/* Fills a zeroed @model for a client, at once. Its restricted totals may be a second old. */
bool routes_read(struct routes *routes, struct model *model, struct error *error);

/* Likewise, and writes its metrics. */
void routes_scrape(struct routes *routes, struct text *body, enum format format);

/* Like the first, for a client that subtracts readings: all is of one moment, after @asked_ns. */
enum outcome routes_read_whole(struct routes *routes, uint64_t asked_ns, struct model *model,
			       struct error *error);

/* @context is the struct routes. */
answer_request routes_answer;

/* Likewise for the page, and for what it asks. It refuses any other @path. */
OPTIONAL bool page_answer(struct routes *routes, struct evhttp_request *request, const char *path,
			  uint64_t asked_ns);

/* Takes over @body. */
void reply(struct evhttp_request *request, int code, const char *type, struct text *body);
PRINTF(3, 4) void refuse(struct evhttp_request *request, int code, const char *format, ...);

/* Copies @body, or @packed if that is its gzip and the client takes it. */
void reply_prepared(struct evhttp_request *request, int code, const char *type,
		    const struct text *body, const struct text *packed);

/* Closes the object in @body, and returns the status. @error is NULL if all went well. */
int json_finish(struct text *body, const struct error *error);

/* What needs the recording to be read: a segment by its public name, or else a history. */
struct task {
	char segment[48];
	uint64_t since_ns, until_ns;
};

/* As an answer_request. The first call makes @routes->worker. */
bool worker_answer(struct routes *routes, struct evhttp_request *request, const struct task *task,
		   uint64_t asked_ns);
OPTIONAL void worker_free(struct worker *worker);

#endif
