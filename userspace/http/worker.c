// SPDX-License-Identifier: GPL-2.0-only
/* Reads the recording for one request at a time, in a thread, so that no scrape or sample waits. */
#include <errno.h>
#include <pthread.h>
#include <sys/eventfd.h>
#include <sys/resource.h>
#include <unistd.h>
#include <event2/event.h>

#include "base/file.h"
#include "page/history.h"
#include "http/routes.h"
#include "recording/format.h"

#define NICENESS 10
#define ANSWER_KEPT_SECONDS 5
/* A page that shows a day asks again every 12 minutes. */
#define DIGESTS_KEPT_SECONDS 1800

struct answer {
	struct task task;
	uint64_t done_ns; /* 0 if there is none */
	int code;
	struct text body, packed;
};

/* While @is_running, the thread alone uses @source and @next. */
struct worker {
	struct connections *connections;
	struct history_source source;
	struct answer last, next;
	pthread_t thread;
	bool is_running;
	_Atomic bool is_cancelled;
	int done_fd; /* an eventfd */
	struct event *done, *answer_expiry, *digests_expiry;
};

static void answer_free(struct answer *answer)
{
	text_free(&answer->body);
	text_free(&answer->packed);
	answer->done_ns = 0;
}

static void write_history(struct worker *worker, struct answer *answer)
{
	const struct period period = { known(answer->task.since_ns), known(answer->task.until_ns) };
	struct error error;
	bool done;

	text_add(&answer->body, "{");
	done = history_write_json(&answer->body, &worker->source, period, NULL, &error);
	answer->code = json_finish(&answer->body, done ? NULL : &error);
	gzip_write(&answer->packed, &answer->body, GZIP_FAST);
}

static void write_segment(struct worker *worker, struct answer *answer)
{
	struct error error;

	answer->code = HTTP_OK;
	if (segment_copy(worker->source.folder, answer->task.segment, worker->source.is_public_only,
			 &answer->body, &error))
		return;
	answer->code = error.cause == ENOENT ? HTTP_NOTFOUND : HTTP_SERVUNAVAIL;
	answer->body.length = 0;
	text_printf(&answer->body, "%s\n", error.text);
}

static void *work(void *context)
{
	struct worker *worker = context;

	/* On Linux this is for the calling thread alone. */
	setpriority(PRIO_PROCESS, 0, NICENESS);
	/* A client must not be able to fill the log. It sees a damaged part as a gap. */
	notes_mute(true);
	if (*worker->next.task.segment)
		write_segment(worker, &worker->next);
	else
		write_history(worker, &worker->next);
	eventfd_write(worker->done_fd, 1);
	return NULL;
}

static void on_done(evutil_socket_t fd, short what, void *context)
{
	struct worker *worker = context;
	eventfd_t count;

	(void)what;
	eventfd_read(fd, &count);
	pthread_join(worker->thread, NULL);
	worker->is_running = false;
	answer_free(&worker->last);
	worker->last = worker->next;
	worker->last.done_ns = monotonic_ns();
	worker->next = (struct answer){ 0 };
	evtimer_add(worker->answer_expiry, &(struct timeval){ .tv_sec = ANSWER_KEPT_SECONDS });
	evtimer_add(worker->digests_expiry, &(struct timeval){ .tv_sec = DIGESTS_KEPT_SECONDS });
	connections_retry(worker->connections);
}

static void expire_answer(evutil_socket_t unused, short what, void *worker)
{
	(void)unused;
	(void)what;
	answer_free(&((struct worker *)worker)->last);
}

static void expire_digests(evutil_socket_t unused, short what, void *worker)
{
	(void)unused;
	(void)what;
	history_source_forget(&((struct worker *)worker)->source);
}

static struct worker *worker_new(const struct routes *routes)
{
	struct worker *worker = allocated(calloc(1, sizeof(*worker)));

	worker->connections = routes->connections;
	worker->source = (struct history_source){ .folder = routes->recording,
						  .selection = &routes->selection,
						  .power_tables = &routes->input.power_tables,
						  .is_public_only = routes->is_public_only,
						  .is_cancelled = &worker->is_cancelled };
	worker->done_fd = eventfd(0, EFD_CLOEXEC);
	if (worker->done_fd < 0)
		die("cannot start reading the recording: %s", strerror(errno));
	worker->done = allocated(
		event_new(routes->base, worker->done_fd, EV_READ | EV_PERSIST, on_done, worker));
	worker->answer_expiry = allocated(evtimer_new(routes->base, expire_answer, worker));
	worker->digests_expiry = allocated(evtimer_new(routes->base, expire_digests, worker));
	event_add(worker->done, NULL);
	return worker;
}

static bool answers(const struct answer *answer, const struct task *task, uint64_t asked_ns)
{
	return answer->done_ns >= asked_ns && answer->task.since_ns == task->since_ns &&
	       answer->task.until_ns == task->until_ns &&
	       !strcmp(answer->task.segment, task->segment);
}

bool worker_answer(struct routes *routes, struct evhttp_request *request, const struct task *task,
		   uint64_t asked_ns)
{
	struct worker *worker = routes->worker = routes->worker ?: worker_new(routes);
	const struct answer *last = &worker->last;

	if (answers(last, task, asked_ns)) {
		reply_prepared(request, last->code,
			       !*task->segment	     ? JSON :
			       last->code == HTTP_OK ? "application/gzip" :
						       PLAIN_TEXT,
			       &last->body, &last->packed);
		return true;
	}
	if (worker->is_running)
		return false;
	worker->next.task = *task;
	worker->is_running = !pthread_create(&worker->thread, NULL, work, worker);
	if (worker->is_running)
		evtimer_del(worker->digests_expiry);
	else
		refuse(request, HTTP_SERVUNAVAIL, "The server can't start a thread.");
	return !worker->is_running;
}

void worker_free(struct worker *worker)
{
	worker->is_cancelled = true;
	if (worker->is_running)
		pthread_join(worker->thread, NULL);
	answer_free(&worker->last);
	answer_free(&worker->next);
	history_source_forget(&worker->source);
	event_free(worker->done);
	event_free(worker->answer_expiry);
	event_free(worker->digests_expiry);
	close(worker->done_fd);
	free(worker);
}
