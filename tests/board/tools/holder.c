// SPDX-License-Identifier: GPL-2.0-only
/*
 * holder NAME SECONDS open FILE [TEXT]   a program called NAME keeps FILE open, and writes TEXT
 * holder NAME SECONDS poll HZ            it wakes that often, and does nothing
 */
#include <err.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <time.h>
#include <unistd.h>

#define NS_PER_S 1000000000L

static void wake_often(long hz, long seconds)
{
	struct timespec next;

	clock_gettime(CLOCK_MONOTONIC, &next);
	for (long i = 0; i < hz * seconds; i++) {
		next.tv_nsec += NS_PER_S / hz;
		next.tv_sec += next.tv_nsec / NS_PER_S;
		next.tv_nsec %= NS_PER_S;
		clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &next, NULL);
	}
}

int main(int argc, char **argv)
{
	long seconds;
	int fd;

	if (argc < 5 || prctl(PR_SET_NAME, argv[1]))
		errx(2, "usage: holder NAME SECONDS open FILE [TEXT] | poll HZ");
	seconds = strtol(argv[2], NULL, 10);
	if (!strcmp(argv[3], "poll")) {
		wake_often(strtol(argv[4], NULL, 10), seconds);
		return 0;
	}
	fd = open(argv[4], O_WRONLY | O_CLOEXEC);
	if (fd < 0 || (argc > 5 && write(fd, argv[5], strlen(argv[5])) < 0))
		err(1, "%s", argv[4]);
	sleep(seconds);
	return 0;
}
