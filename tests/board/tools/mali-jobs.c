// SPDX-License-Identifier: GPL-2.0-only
/*
 * mali-jobs NAME STEP...: a program called NAME that gives panfrost jobs, for
 * board_mali_jobs.c. It does these steps in turn:
 *
 *   fragment=MS, vertex=MS   submit a job of that length to that slot
 *   hang                     submit one that never ends
 *   wait                     until every job is done
 *   sleep=MS
 *   share=MS                 a child keeps the device open for that long. panfrost uses
 *                            freed memory if it is closed with a job on the GPU
 *   fdinfo                   print the nanoseconds that the driver has counted
 */
#include <err.h>
#include <fcntl.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <unistd.h>

struct submit {
	uint64_t job, in_syncs;
	uint32_t in_sync_count, out_sync;
	uint64_t buffers;
	uint32_t buffer_count, is_fragment;
};

struct wait {
	uint64_t handles;
	int64_t until_ns;
	uint32_t count, flags, first, padding;
};

#define SUBMIT _IOW('d', 0x40, struct submit)
#define SYNC_CREATE _IOWR('d', 0xbf, uint32_t[2])
#define SYNC_WAIT _IOWR('d', 0xc3, struct wait)

#define SIGNALED 1
#define WAIT_ALL 1
#define SLOTS 2

static int gpu;
static uint32_t last_jobs[SLOTS];

static void submit(uint64_t us, uint32_t is_fragment)
{
	struct submit request = { .job = us,
				  .out_sync = last_jobs[is_fragment],
				  .is_fragment = is_fragment };

	if (ioctl(gpu, SUBMIT, &request))
		err(1, "submit");
}

static void wait_for_all(void)
{
	struct wait request = { .handles = (uintptr_t)last_jobs,
				.until_ns = INT64_MAX,
				.count = SLOTS,
				.flags = WAIT_ALL };

	if (ioctl(gpu, SYNC_WAIT, &request))
		err(1, "wait");
}

static void print_fdinfo(void)
{
	unsigned long long ns = 0;
	char line[128];
	FILE *info;

	snprintf(line, sizeof(line), "/proc/self/fdinfo/%d", gpu);
	info = fopen(line, "r");
	if (!info)
		err(1, "%s", line);
	while (fgets(line, sizeof(line), info))
		if (!strncmp(line, "drm-engine-", strlen("drm-engine-")))
			ns += strtoull(strchr(line, ':') + 1, NULL, 10);
	fclose(info);
	printf("%llu\n", ns);
}

static void share(uint64_t us)
{
	if (!fork()) {
		usleep(us);
		_exit(0);
	}
}

static void do_step(const char *step)
{
	const char *value = strchr(step, '=');
	const uint64_t us = value ? 1000 * strtoull(value + 1, NULL, 10) : 0;

	if (!strcmp(step, "fdinfo"))
		print_fdinfo();
	else if (!strcmp(step, "wait"))
		wait_for_all();
	else if (!strcmp(step, "hang"))
		submit(UINT32_MAX, 1);
	else if (!strncmp(step, "share", strlen("share")))
		share(us);
	else if (*step == 's')
		usleep(us);
	else
		submit(us, *step == 'f');
}

int main(int argc, char **argv)
{
	gpu = open("/dev/dri/renderD128", O_RDWR);
	if (argc < 2 || gpu < 0 || prctl(PR_SET_NAME, argv[1]))
		err(1, "can't start");
	for (int slot = 0; slot < SLOTS; slot++) {
		uint32_t sync[2] = { 0, SIGNALED };

		if (ioctl(gpu, SYNC_CREATE, sync))
			err(1, "can't create a sync object");
		last_jobs[slot] = sync[0];
	}
	for (int i = 2; i < argc; i++)
		do_step(argv[i]);
	return 0;
}
