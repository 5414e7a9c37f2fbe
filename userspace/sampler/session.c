// SPDX-License-Identifier: GPL-2.0-only
#include "sampler/session.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>
#include <time.h>
#include <unistd.h>

#include "base/util.h"

/* How often to look whether a GPU has woken, or its counters are free. */
#define WATCH_PERIOD_NS (100 * GPU_MS)
/* Closing panfrost's node wakes the GPU, so a failure is not retried often. */
#define RETRY_NS (2000 * GPU_MS)
/* Busy mode lets go after this long without work, */
#define IDLE_NS (900 * GPU_MS)
/* and then gives the GPU time to suspend: panfrost waits for 50 ms. */
#define SETTLE_NS (300 * GPU_MS)
/*
 * After a reset, an old panfrost may hand out its last dump for ever. If that
 * one was idle, only enabling the counters again tells it from the truth.
 */
#define DOUBT_NS (5000 * GPU_MS)
#define SHORTEST_SLEEP_NS (10 * GPU_MS)

/* Preemption between the reads makes it err the way that the caller allows. */
static uint64_t slept_at_least_ns(void)
{
	uint64_t boot = clock_ns(CLOCK_BOOTTIME), now = monotonic_ns();

	return boot > now ? boot - now : 0;
}

static uint64_t slept_at_most_ns(void)
{
	uint64_t now = monotonic_ns();

	return clock_ns(CLOCK_BOOTTIME) - now;
}

/* The last part of where @folder/@link leads; false if it leads nowhere. */
static bool link_name(const char *folder, const char *link, char *name, size_t size)
{
	char path[PATH_MAX], target[PATH_MAX];

	snprintf(path, sizeof(path), "%s/%s", folder, link);
	if (!realpath(path, target))
		return false;
	snprintf(name, size, "%s", strrchr(target, '/') + 1);
	return true;
}

bool gpu_session_init(struct gpu_session *session, const struct gpu_driver *driver,
		      const char *node, enum gpu_sample_mode mode)
{
	struct gpu_device *device = &session->device;
	char bound_to[NAME_MAX + 1];
	struct stat status;

	if (stat(node, &status) || !S_ISCHR(status.st_mode))
		return false;
	*session = (struct gpu_session){ .driver = driver, .mode = mode };
	snprintf(session->sysfs, sizeof(session->sysfs), "/sys/dev/char/%u:%u/device",
		 major(status.st_rdev), minor(status.st_rdev));
	if (driver->bound_to && (!link_name(session->sysfs, "driver", bound_to, sizeof(bound_to)) ||
				 strcmp(bound_to, driver->bound_to) != 0))
		return false;

	device->fd = -1;
	device->keeps_awake = driver->exclusive;
	snprintf(device->node, sizeof(device->node), "%s", node);
	if (!link_name(session->sysfs, ".", device->name, sizeof(device->name)))
		snprintf(device->name, sizeof(device->name), "%s", strrchr(node, '/') + 1);
	return true;
}

static void show_problem(struct gpu_session *session)
{
	const struct gpu_device *device = &session->device;

	session->had_problem = true;
	if (!strcmp(session->shown, device->problem))
		return;
	memcpy(session->shown, device->problem, sizeof(session->shown));
	note("%s: %s", device->node, device->problem);
}

static void stop_counting(struct gpu_session *session)
{
	if (session->counting)
		session->driver->stop(&session->device);
	session->counting = false;
}

void gpu_session_close(struct gpu_session *session)
{
	struct gpu_device *device = &session->device;

	if (device->fd < 0)
		return;
	stop_counting(session);
	if (session->driver->remove)
		session->driver->remove(device);
	close(device->fd);
	device->fd = -1;
}

static uint64_t close_for(struct gpu_session *session, uint64_t wait_ns)
{
	gpu_session_close(session);
	return wait_ns;
}

static int open_device(struct gpu_session *session)
{
	struct gpu_device *device = &session->device;
	int error;

	device->fd = open(device->node, O_RDWR | O_CLOEXEC);
	if (device->fd < 0)
		return gpu_problem(device, errno, "can't open it: %s%s", strerror(errno),
				   errno == EACCES ? "; run as root, or join its group" : "");
	/* kbase serves any number, but the module refuses dumps that overlap. */
	if (!session->driver->exclusive && flock(device->fd, LOCK_EX | LOCK_NB))
		error = gpu_problem(device, EBUSY, "another socstat samples it; waiting");
	else
		error = session->driver->probe(device);
	if (error) {
		close(device->fd);
		device->fd = -1;
	}
	return error;
}

/* -EBUSY if the kernel counts this GPU itself. */
static int feed(struct gpu_session *session, struct gpu_dump *dump, uint64_t end_ns)
{
	if (session->view.in_kernel)
		return -EBUSY;
	return gpu_module_feed(&session->device, dump, session->since_ns, end_ns);
}

static bool follows_work(const struct gpu_session *session)
{
	return session->mode == GPU_SAMPLE_BUSY && session->device.keeps_awake;
}

static bool is_suspended(const struct gpu_session *session)
{
	char line[32];

	gpu_read_line(session->sysfs, "power/runtime_status", line, sizeof(line));
	return !strcmp(line, "suspended");
}

/* The hook needs someone to ask for dumps; the bridge asks for its own. */
static bool is_needless(const struct gpu_session *session, bool in_kernel)
{
	return in_kernel && !session->driver->exclusive;
}

/* This and the next return how long to wait before another step. */
static uint64_t try_to_start(struct gpu_session *session, struct gpu_dump *dump)
{
	int error;

	if (follows_work(session) && session->device.fd < 0 && is_suspended(session))
		return WATCH_PERIOD_NS;
	session->view = gpu_module_view(&session->device);
	if (is_needless(session, session->view.in_kernel))
		return close_for(session, RETRY_NS);

	if (session->device.fd < 0 && open_device(session))
		goto failed;
	dump->kind = SOCSTAT_FEED_HELLO;
	dump->bytes = 0;
	error = feed(session, dump, 0);
	if (is_needless(session, error == -EBUSY))
		return close_for(session, RETRY_NS);
	if (error && error != -EBUSY)
		goto failed;

	session->slept_ns = slept_at_most_ns();
	error = session->driver->start(&session->device);
	if (error == -EBUSY) {
		show_problem(session);
		return WATCH_PERIOD_NS;
	}
	if (error)
		goto failed;

	/* Another owner's last dumps are not ours to judge. */
	session->view = gpu_module_view(&session->device);
	session->counting = true;
	session->since_ns = session->worked_ns = monotonic_ns();
	return GPU_DUMP_PERIOD_NS;

failed:
	show_problem(session);
	return close_for(session, RETRY_NS);
}

static uint64_t restart(struct gpu_session *session, struct gpu_dump *dump)
{
	stop_counting(session);
	return try_to_start(session, dump);
}

/*
 * Decide whether to keep counters that hold the GPU awake. In busy mode, let go
 * of an idle GPU. Restart exclusive counters if a reset may have stopped them.
 */
static uint64_t review(struct gpu_session *session, struct gpu_dump *dump)
{
	bool exclusive = session->driver->exclusive;
	struct gpu_view before = session->view;
	uint64_t idle_ns;

	session->view = gpu_module_view(&session->device);
	if (exclusive && session->view.errors != before.errors)
		return restart(session, dump);

	if (session->view.queue_cycles != before.queue_cycles)
		session->worked_ns = session->since_ns;
	idle_ns = session->since_ns - session->worked_ns;
	if (follows_work(session) && idle_ns >= IDLE_NS)
		return close_for(session, SETTLE_NS);
	if (exclusive && idle_ns >= DOUBT_NS)
		return restart(session, dump);
	return GPU_DUMP_PERIOD_NS;
}

static uint64_t take_dump(struct gpu_session *session, struct gpu_dump *dump)
{
	int dump_error, error;
	uint64_t now;

	/* Resuming resets the GPU. */
	if (session->driver->exclusive &&
	    slept_at_least_ns() > session->slept_ns + SHORTEST_SLEEP_NS)
		return restart(session, dump);

	dump->kind = SOCSTAT_FEED_DUMP_FAILED;
	dump->bytes = 0;
	dump_error = session->driver->dump(&session->device, dump);
	now = monotonic_ns();
	if (dump_error) {
		show_problem(session);
		dump->kind = SOCSTAT_FEED_DUMP_FAILED;
	}
	if (dump->kind != SOCSTAT_FEED_RAW_DUMP && dump->kind != SOCSTAT_FEED_BLOCKS)
		dump->bytes = 0;

	error = feed(session, dump, now);
	session->since_ns = now;
	if (error && error != -EBUSY)
		show_problem(session);
	else if (!dump_error)
		session->shown[0] = '\0'; /* If it comes back, that is news. */

	if (dump_error)
		return close_for(session, WATCH_PERIOD_NS);
	if (is_needless(session, error == -EBUSY))
		return close_for(session, RETRY_NS);
	if (session->device.keeps_awake)
		return review(session, dump);
	return GPU_DUMP_PERIOD_NS;
}

void gpu_session_step(struct gpu_session *session, struct gpu_dump *dump)
{
	uint64_t wait_ns =
		session->counting ? take_dump(session, dump) : try_to_start(session, dump);

	session->due_ns = monotonic_ns() + wait_ns;
}
