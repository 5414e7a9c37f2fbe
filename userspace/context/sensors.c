// SPDX-License-Identifier: GPL-2.0-only
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "context/context.h"

#define ONE_SENSOR_MS 500
#define ALL_SENSORS_NS (2 * BILLION)
#define STUCK_MAX 16

#ifndef SYS_close_range
#define SYS_close_range 436 /* on every architecture; older C libraries lack it */
#endif

/* Children that were killed inside a driver. Their devices are skipped until they exit. */
static struct stuck {
	pid_t child; /* 0 if this entry is free */
	char folder[256];
} stuck[STUCK_MAX];

union result {
	char bytes[PIPE_BUF];
	uint64_t alignment;
};

/* Returns a free entry, or NULL. */
static struct stuck *reap_stuck(void)
{
	struct stuck *free_entry = NULL;

	for (struct stuck *entry = stuck; entry < stuck + STUCK_MAX; entry++) {
		if (entry->child && waitpid(entry->child, NULL, WNOHANG))
			entry->child = 0;
		if (!entry->child)
			free_entry = entry;
	}
	return free_entry;
}

static bool is_stuck(const struct sysfs_device *device)
{
	for (size_t i = 0; i < STUCK_MAX; i++)
		if (stuck[i].child && !strcmp(stuck[i].folder, device->folder))
			return true;
	return false;
}

static _Noreturn void run_child(const struct sensor_job *job, size_t at, int out)
{
	union result result;

	/* It may outlive us, and must not keep a port, a lock or a user's pipe open. */
	dup2(out, 0);
	syscall(SYS_close_range, 1, ~0U, 0);
	for (; at < job->devices->count; at++) {
		if (is_stuck(job->devices->items[at]))
			continue;
		memset(&result, 0, job->result_size);
		job->read(job->devices->items[at], &result, job->context);
		if (write(0, &result, job->result_size) < 0)
			break;
	}
	_exit(0);
}

static bool receive(int in, union result *result, size_t size)
{
	struct pollfd waiting = { .fd = in, .events = POLLIN };
	int ready;

	do {
		ready = poll(&waiting, 1, ONE_SENSOR_MS);
	} while (ready < 0 && errno == EINTR);
	return ready > 0 && read(in, result, size) == (ssize_t)size;
}

/* Takes the results from @at on. Returns the place of the first that didn't come. */
static size_t take_results(const struct sensor_job *job, size_t at, int in, uint64_t deadline)
{
	union result result;

	for (; at < job->devices->count; at++) {
		if (is_stuck(job->devices->items[at]))
			continue;
		if (monotonic_ns() > deadline || !receive(in, &result, job->result_size))
			break;
		job->take(job->devices->items[at], &result, job->context);
	}
	return at;
}

static void read_all(const struct sensor_job *job)
{
	const uint64_t deadline = monotonic_ns() + ALL_SENSORS_NS;
	const size_t count = job->devices->count;

	for (size_t at = 0; at < count && monotonic_ns() < deadline; at++) {
		struct stuck *entry = reap_stuck();
		const struct sysfs_device *device;
		int ends[2];
		pid_t child;

		if (!entry || pipe2(ends, O_CLOEXEC))
			return;
		child = fork();
		if (!child)
			run_child(job, at, ends[1]);
		close(ends[1]);
		if (child > 0)
			at = take_results(job, at, ends[0], deadline);
		close(ends[0]);
		if (child < 0)
			return;
		kill(child, SIGKILL);
		if (at == count) {
			waitpid(child, NULL, 0);
			return;
		}
		device = job->devices->items[at];
		entry->child = child;
		snprintf(entry->folder, sizeof(entry->folder), "%s", device->folder);
	}
}

void sensors_read(const struct sensor_job *job)
{
	static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER; /* guards stuck[] */

	if (!job->devices->count)
		return;
	pthread_mutex_lock(&lock);
	read_all(job);
	pthread_mutex_unlock(&lock);
}
