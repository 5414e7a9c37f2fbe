// SPDX-License-Identifier: GPL-2.0-only
/* Restricted totals are side channels, so the clients together see them change once a second. */
#include <event2/event.h>

#include "http/routes.h"
#include "schema/restricted.h"

#define REFRESH_NS BILLION

static void copy_model(struct model *into, const struct model *from)
{
	object_copy(&into->pool, &model_kind, into, from);
	into->backend = from->backend;
}

static uint64_t ns_until_refresh(const struct refresh *refresh, uint64_t now_ns)
{
	const uint64_t due_ns = refresh->taken_ns + REFRESH_NS;

	return refresh->reading.session && now_ns < due_ns ? due_ns - now_ns : 0;
}

/* Says in @is_new whether @model should become the refreshed reading. */
static bool read_for_client(struct routes *routes, struct model *model, bool *is_new,
			    struct error *error)
{
	struct refresh *refresh = &routes->refresh;
	const uint64_t now_ns = monotonic_ns();

	*is_new = false;
	if (!input_read_or_note(&routes->input, model, error))
		return false;
	if (routes->is_public_only) {
		model_withhold_counters(model);
	} else if (ns_until_refresh(refresh, now_ns) &&
		   !strcmp(refresh->reading.session, model->session)) {
		restricted_replace(&model->pool, &model_kind, model, &refresh->reading);
	} else {
		model_free(&refresh->reading);
		refresh->taken_ns = now_ns;
		*is_new = restricted_any(&model_kind, model);
	}
	return true;
}

bool routes_read(struct routes *routes, struct model *model, struct error *error)
{
	bool is_new;
	const bool done = read_for_client(routes, model, &is_new, error);

	if (is_new)
		copy_model(&routes->refresh.reading, model);
	return done;
}

void routes_scrape(struct routes *routes, struct text *body, enum format format)
{
	struct refresh *refresh = &routes->refresh;
	struct model model = { 0 };
	struct error error;
	bool is_new;

	/* A client that waits for the next refresh would be given this reading. */
	routes->input.is_for_metrics = !refresh->timer || !evtimer_pending(refresh->timer, NULL);
	read_for_client(routes, &model, &is_new, &error);
	routes->input.is_for_metrics = false;
	expose(body, format, &model, &routes->selection, error.text);
	if (is_new)
		refresh->reading = model;
	else
		model_free(&model);
}

static void retry(evutil_socket_t unused, short what, void *connections)
{
	(void)unused;
	(void)what;
	connections_retry(connections);
}

enum outcome routes_read_whole(struct routes *routes, uint64_t asked_ns, struct model *model,
			       struct error *error)
{
	struct refresh *refresh = &routes->refresh;
	const uint64_t wait_ns = ns_until_refresh(refresh, monotonic_ns());

	if (refresh->reading.session && !refresh->reading.is_for_metrics &&
	    refresh->taken_ns >= asked_ns) {
		copy_model(model, &refresh->reading);
		return OUTCOME_DONE;
	}
	if (!wait_ns)
		return routes_read(routes, model, error) ? OUTCOME_DONE : OUTCOME_FAILED;
	if (!refresh->timer)
		refresh->timer = allocated(evtimer_new(routes->base, retry, routes->connections));
	/* One that is pending is for requests which are older still. */
	if (!evtimer_pending(refresh->timer, NULL))
		evtimer_add(refresh->timer,
			    &(struct timeval){ .tv_usec = (suseconds_t)(wait_ns / 1000) });
	return OUTCOME_LATER;
}

void refresh_free(struct refresh *refresh)
{
	if (refresh->timer)
		event_free(refresh->timer);
	model_free(&refresh->reading);
}
