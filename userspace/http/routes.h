/* SPDX-License-Identifier: GPL-2.0-only */
/* What the server answers at each path. */
#ifndef SOCSTAT_HTTP_ROUTES_H
#define SOCSTAT_HTTP_ROUTES_H

#include <event2/http.h>

#include "backend/input.h"
#include "http/readings.h"
#include "model/selection.h"

#define JSON_PATH "/metrics.json"

struct routes {
	const char *metrics_path;
	struct selection selection;
	struct input input;
	struct readings *readings;
	const char *recording; /* the folder that the page looks back in, or NULL */
};

/* Answers one request. @context is the struct routes. */
void routes_answer(struct evhttp_request *request, void *context);

#endif
