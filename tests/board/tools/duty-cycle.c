// SPDX-License-Identifier: GPL-2.0-only
/* duty-cycle PERCENT MILLISECONDS: keep a CPU busy for that share of the time. */
#include <err.h>
#include <stdlib.h>
#include <time.h>

#define NS_PER_MS 1000000LL
#define NS_PER_S 1000000000LL
#define PERIOD_NS (40 * NS_PER_MS)

static long long now(void)
{
	struct timespec time;

	clock_gettime(CLOCK_MONOTONIC, &time);
	return time.tv_sec * NS_PER_S + time.tv_nsec;
}

static void spin_until(long long end)
{
	/* Reading the time is slow to emulate, and so is memory. */
	while (now() < end)
		for (int i = 0; i < 600; i++)
			__asm__ volatile("");
}

int main(int argc, char **argv)
{
	long long start = now();
	long long busy_ns, end;
	struct timespec next;

	if (argc != 3)
		errx(2, "usage: duty-cycle PERCENT MILLISECONDS");
	busy_ns = PERIOD_NS * strtol(argv[1], NULL, 10) / 100;
	end = start + strtol(argv[2], NULL, 10) * NS_PER_MS;

	while (start < end) {
		spin_until(start + busy_ns);
		start += PERIOD_NS;
		next.tv_sec = start / NS_PER_S;
		next.tv_nsec = start % NS_PER_S;
		clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &next, NULL);
	}
	return 0;
}
