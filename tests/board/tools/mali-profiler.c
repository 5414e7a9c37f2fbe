// SPDX-License-Identifier: GPL-2.0-only
/* Another user of panfrost's counters. Does its arguments' steps in turn. */
#include <err.h>
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

#include <linux/userfaultfd.h>

/* DRM pads a short argument with zeros, so these fit every kernel's panfrost. */
#define SUBMIT _IOW('d', 0x40, uint64_t)
#define PERFCNT_ENABLE _IOW('d', 0x46, uint32_t[2])
#define PERFCNT_DUMP _IOW('d', 0x47, uint64_t)

#define BUFFER_BYTES 32768
#define PAGE_BYTES 4096
#define BLOCK_BYTES 256

static int gpu;
static long rounds;
static atomic_bool finished;

static void *new_buffer(void)
{
	void *buffer = mmap(NULL, BUFFER_BYTES, PROT_READ | PROT_WRITE,
			    MAP_PRIVATE | MAP_ANONYMOUS | MAP_POPULATE, -1, 0);

	if (buffer == MAP_FAILED)
		err(1, "mmap");
	return buffer;
}

static int set_enable(bool enable, long set)
{
	uint32_t request[2] = { enable, set };

	return ioctl(gpu, PERFCNT_ENABLE, request);
}

static int dump_into(void *buffer)
{
	uint64_t address = (uintptr_t)buffer;

	return ioctl(gpu, PERFCNT_DUMP, &address);
}

static void *dump_rounds(void *buffer)
{
	for (long i = 0; i < rounds; i++)
		if (dump_into(buffer))
			err(1, "dump");
	return NULL;
}

static void dump_from_two_threads(void *one, void *other)
{
	pthread_t thread;

	pthread_create(&thread, NULL, dump_rounds, other);
	dump_rounds(one);
	pthread_join(thread, NULL);
}

static void *take_buffer_away(void *buffer)
{
	while (!finished) {
		mprotect(buffer, BUFFER_BYTES, PROT_NONE);
		usleep(300);
		mprotect(buffer, BUFFER_BYTES, PROT_READ | PROT_WRITE);
		usleep(700);
	}
	return NULL;
}

/* Prints how many of the dumps succeeded. */
static void dump_into_vanishing(void *buffer)
{
	pthread_t thread;
	long done = 0;

	pthread_create(&thread, NULL, take_buffer_away, buffer);
	for (long i = 0; i < rounds; i++)
		done += !dump_into(buffer);
	finished = true;
	pthread_join(thread, NULL);
	printf("%ld\n", done);
}

struct trap {
	int faults;
	char *buffer;
	bool unmap;
};

static void *spring_trap(void *argument)
{
	const struct trap *trap = argument;
	struct uffd_msg fault;

	if (read(trap->faults, &fault, sizeof(fault)) < 0)
		err(1, "waiting for the fault");
	if (trap->unmap)
		munmap(trap->buffer, PAGE_BYTES);
	else
		memset(trap->buffer, 0xff, PAGE_BYTES);
	/* This lets the driver go on. */
	close(trap->faults);
	return NULL;
}

/*
 * The dump's first block lands in one page, and the driver then faults on the
 * next. While it waits, the first page is unmapped or overwritten: so that comes
 * after the driver's write and before the hook's read, every time.
 */
static int dump_into_trap(bool unmap)
{
	struct trap trap = { (int)syscall(SYS_userfaultfd, O_CLOEXEC), new_buffer(), unmap };
	char *second_page = trap.buffer + PAGE_BYTES;
	struct uffdio_api api = { .api = UFFD_API };
	struct uffdio_register range = {
		.range = { (uintptr_t)second_page, PAGE_BYTES },
		.mode = UFFDIO_REGISTER_MODE_MISSING,
	};
	pthread_t thread;

	if (ioctl(trap.faults, UFFDIO_API, &api) || ioctl(trap.faults, UFFDIO_REGISTER, &range) ||
	    madvise(second_page, PAGE_BYTES, MADV_DONTNEED))
		err(1, "userfaultfd");
	pthread_create(&thread, NULL, spring_trap, &trap);
	if (dump_into(second_page - BLOCK_BYTES))
		err(1, "dump");
	return pthread_join(thread, NULL);
}

/* The model runs no jobs, so this one times out and panfrost resets the GPU. */
static int hang_a_job(void)
{
	uint64_t job_address = 0x1000;

	return ioctl(gpu, SUBMIT, &job_address);
}

/* Prints this thread's least time for one dump. */
static void time_dumps(void *buffer)
{
	long least = -1;

	for (long i = 0; i < rounds; i++) {
		struct timespec before, after;
		long ns;

		clock_gettime(CLOCK_THREAD_CPUTIME_ID, &before);
		if (dump_into(buffer))
			err(1, "dump");
		clock_gettime(CLOCK_THREAD_CPUTIME_ID, &after);
		ns = (after.tv_sec - before.tv_sec) * 1000000000 + after.tv_nsec - before.tv_nsec;
		if (least < 0 || ns < least)
			least = ns;
	}
	printf("%ld\n", least);
}

static int step(const char *name, const char *argument, void *buffer)
{
	rounds = strtol(argument, NULL, 0);

	if (!strcmp(name, "enable"))
		return set_enable(true, rounds);
	if (!strcmp(name, "disable"))
		return set_enable(false, 0);
	if (!strcmp(name, "hang"))
		return hang_a_job();
	if (!strcmp(name, "dump-to-nowhere"))
		return dump_into(NULL) && errno == EFAULT ? 0 : -1;
	if (!strcmp(name, "unmap-midway"))
		return dump_into_trap(true);
	if (!strcmp(name, "overwrite-midway"))
		return dump_into_trap(false);
	if (!strcmp(name, "run")) {
		fflush(stdout);
		// NOLINTNEXTLINE(cert-env33-c): the test's own script
		if (system(argument))
			errx(1, "failed: %s", argument);
	} else if (!strcmp(name, "dump")) {
		dump_rounds(buffer);
	} else if (!strcmp(name, "two-buffers")) {
		dump_from_two_threads(buffer, new_buffer());
	} else if (!strcmp(name, "one-buffer")) {
		dump_from_two_threads(buffer, buffer);
	} else if (!strcmp(name, "vanishing")) {
		dump_into_vanishing(buffer);
	} else if (!strcmp(name, "time")) {
		time_dumps(buffer);
	} else {
		errx(2, "unknown step %s", name);
	}
	return 0;
}

/* A step is NAME, or NAME=ARGUMENT. */
int main(int argc, char **argv)
{
	void *buffer = new_buffer();

	gpu = open("/dev/dri/renderD128", O_RDWR | O_CLOEXEC);
	if (gpu < 0)
		err(1, "open");
	for (int i = 1; i < argc; i++) {
		char *argument = argv[i];
		const char *name = strsep(&argument, "=");

		if (step(name, argument ? argument : "0", buffer))
			err(1, "%s", name);
	}
	return 0;
}
