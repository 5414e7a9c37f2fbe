/* SPDX-License-Identifier: GPL-2.0-only */
/* What the server answers at each path. */
#ifndef SOCSTAT_HTTP_ROUTES_H
#define SOCSTAT_HTTP_ROUTES_H

#include <event2/http.h>

#include "backend/backend.h"

#define JSON "application/json"
#define JSON_PATH "/metrics.json"

struct routes {
	const char *metrics_path;
	struct selection selection;
	struct input input;
	const char *recording; /* the folder that the page looks back in, or NULL */
};

/* Answers one request. @context is the struct routes. */
void routes_answer(struct evhttp_request *request, void *context);

/* Answers for the page, and for what it asks. False if @path is none of those. */
OPTIONAL bool page_answer(struct routes *routes, struct evhttp_request *request, const char *path);

/* Takes over @body. */
void reply(struct evhttp_request *request, int code, const char *type, struct text *body);
void refuse(struct evhttp_request *request, int code, const char *why);

/* A window of a recording as columns of figures, for the page to draw. */

/* It is read while the server answers nobody else. */
#define HISTORY_SECONDS_MAX 86400

/*
 * Adds members to a JSON object: points, series, episodes, findings, warnings and gaps.
 * Both ends of @period must be known.
 */
bool history_write_json(struct text *out, const char *folder, struct period period,
			const struct selection *selection, struct error *error);

#endif
