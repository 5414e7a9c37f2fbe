// SPDX-License-Identifier: GPL-2.0-only
/*
 * A read catches up for itself. Between reads a thread does, when the ring
 * begins to fill or a device comes or goes; nothing else wakes it.
 */
#include "backend/bpf/backend.h"

#include <errno.h>
#include <linux/netlink.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <sys/socket.h>
#include <unistd.h>

#include "backend/bpf/events.h"

#define KERNEL_UEVENTS 1 /* the netlink group */

struct watch {
	pthread_mutex_t lock; /* guards the two below */
	struct event_reader reader;
	struct header header;
	int epoll, uevents, stop;
	pthread_t thread;
	bool running;
};

/* Empties the socket. Of what comes, only these can change a policy or device. */
static bool devices_changed(int uevents)
{
	static const char *const signs[] = { "/cpu", "/devfreq", "/module/", "bind@" };
	bool changed = false;
	char first_line[512];
	ssize_t length;

	while ((length = recv(uevents, first_line, sizeof(first_line) - 1, 0)) > 0) {
		first_line[length] = '\0';
		for (size_t i = 0; i < COUNT_OF(signs); i++)
			changed |= strstr(first_line, signs[i]) != NULL;
	}
	return changed || (length < 0 && errno == ENOBUFS);
}

static void catch_up(struct watch *watch, enum catch_up_cause cause)
{
	event_reader_catch_up(&watch->reader,
			      devices_changed(watch->uevents) ? CAUSE_DEVICES_CHANGED : cause);
}

static void *keep_up(void *context)
{
	struct watch *watch = context;
	struct epoll_event event;

	for (;;) {
		if (epoll_wait(watch->epoll, &event, 1, -1) < 1)
			continue;
		if (event.data.fd == watch->stop)
			return NULL;
		pthread_mutex_lock(&watch->lock);
		catch_up(watch, CAUSE_RING_FILLING);
		pthread_mutex_unlock(&watch->lock);
	}
}

static bool wait_on(const struct watch *watch, int fd, uint32_t how)
{
	struct epoll_event event = { .events = EPOLLIN | how, .data.fd = fd };

	return !epoll_ctl(watch->epoll, EPOLL_CTL_ADD, fd, &event);
}

/* A sandbox may forbid this. New devices are then found by the next read. */
static void listen_for_uevents(struct watch *watch)
{
	const struct sockaddr_nl address = { .nl_family = AF_NETLINK, .nl_groups = KERNEL_UEVENTS };

	watch->uevents = socket(AF_NETLINK, SOCK_DGRAM | SOCK_CLOEXEC | SOCK_NONBLOCK,
				NETLINK_KOBJECT_UEVENT);
	if (watch->uevents >= 0 &&
	    !bind(watch->uevents, (const struct sockaddr *)&address, sizeof(address)))
		wait_on(watch, watch->uevents, 0);
}

static bool start_thread(struct watch *watch, bool serving, struct error *error)
{
	sigset_t all, old;
	int cause;

	watch->epoll = epoll_create1(EPOLL_CLOEXEC);
	watch->stop = eventfd(0, EFD_CLOEXEC);
	/* On the edge: a ring is readable at its first event, long before we care. */
	if (!wait_on(watch, watch->stop, 0) ||
	    !wait_on(watch, watch->reader.programs.ring_fd, EPOLLET))
		return fail(error, "cannot wait for BPF events: %s", strerror(errno));
	listen_for_uevents(watch);
	catch_up(watch, CAUSE_READ);
	/* Other commands say this at their end, when more clocks have appeared. */
	if (serving)
		clock_table_note_unused_globs(&watch->reader.table);

	/* Signals are the command's business. */
	sigfillset(&all);
	pthread_sigmask(SIG_SETMASK, &all, &old);
	cause = pthread_create(&watch->thread, NULL, keep_up, watch);
	pthread_sigmask(SIG_SETMASK, &old, NULL);
	watch->running = !cause;
	return !cause || fail(error, "cannot start a thread: %s", strerror(cause));
}

static void close_watch(struct input *input)
{
	struct watch *watch = input->state;

	if (watch->running) {
		eventfd_write(watch->stop, 1);
		pthread_join(watch->thread, NULL);
	}
	if (watch->running && !input->waits_for_module)
		clock_table_note_unused_globs(&watch->reader.table);
	close(watch->uevents);
	close(watch->stop);
	close(watch->epoll);
	event_reader_close(&watch->reader);
	model_free(&watch->header.fixed);
	free(watch);
}

static bool open_watch(struct input *input, struct error *error)
{
	struct watch *watch = allocated(calloc(1, sizeof(*watch)));

	input->state = watch;
	watch->epoll = watch->uevents = watch->stop = -1;
	pthread_mutex_init(&watch->lock, NULL);

	if (event_reader_open(&watch->reader, &input->counting, error) &&
	    privileges_drop(input->runs_command, error)) {
		header_start(&watch->header);
		if (start_thread(watch, input->waits_for_module, error))
			return true;
	}
	close_watch(input);
	return false;
}

static bool read_watch(struct input *input, struct model *model, struct error *error)
{
	struct watch *watch = input->state;

	(void)error;
	pthread_mutex_lock(&watch->lock);
	catch_up(watch, CAUSE_READ);
	clock_table_fill(&watch->reader.table, watch->reader.now, model);
	header_fill(&watch->header, &watch->reader, model);
	pthread_mutex_unlock(&watch->lock);
	return true;
}

const struct backend bpf_backend = {
	.name = "bpf", .open = open_watch, .read = read_watch, .close = close_watch
};
const bool bpf_is_built_in = true;
