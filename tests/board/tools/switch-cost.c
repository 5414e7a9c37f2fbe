// SPDX-License-Identifier: GPL-2.0-only
/*
 * switch-cost CGROUP CGROUP: two processes, one in each cgroup, hand a byte back
 * and forth. Prints the nanoseconds of one switch, in the best of several rounds.
 */
#include <err.h>
#include <limits.h>
#include <sched.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

#define TRIPS 2000
#define ROUNDS 10

static void join(const char *cgroup)
{
	char path[PATH_MAX];
	FILE *procs;

	snprintf(path, sizeof(path), "%s/cgroup.procs", cgroup);
	procs = fopen(path, "w");
	if (!procs || fputs("0", procs) < 0 || fclose(procs))
		err(1, "%s", path);
}

static long long now(void)
{
	struct timespec time;

	clock_gettime(CLOCK_MONOTONIC, &time);
	return time.tv_sec * 1000000000LL + time.tv_nsec;
}

int main(int argc, char **argv)
{
	long long best = LLONG_MAX;
	int there[2], back[2];
	char byte = 0;

	if (argc != 3 || pipe(there) || pipe(back))
		errx(2, "usage: switch-cost CGROUP CGROUP");
	/* The fair scheduler takes a different path from one run to the next. */
	if (sched_setscheduler(0, SCHED_FIFO, &(struct sched_param){ .sched_priority = 1 }))
		err(1, "sched_setscheduler");
	if (!fork()) {
		close(there[1]);
		join(argv[2]);
		while (read(there[0], &byte, 1) == 1 && write(back[1], &byte, 1) == 1)
			continue;
		return 0;
	}
	close(back[1]);
	join(argv[1]);
	for (int round = 0; round < ROUNDS; round++) {
		long long ns = -now();

		for (int trip = 0; trip < TRIPS; trip++)
			if (write(there[1], &byte, 1) != 1 || read(back[0], &byte, 1) != 1)
				errx(1, "the other process has gone");
		ns += now();
		best = ns < best ? ns : best;
	}
	printf("%lld\n", best / (2LL * TRIPS));
	return 0;
}
