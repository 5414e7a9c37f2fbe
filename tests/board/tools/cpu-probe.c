// SPDX-License-Identifier: GPL-2.0-only
/*
 * Known work for the CPU counters, and a second opinion from perf itself.
 *
 *   loop CPU N   Run N instructions there. Print what socstat counted, as
 *                instructions and cycles, and then what perf counted.
 *   hop N        Move from CPU 0 to CPU 1 and back, N times.
 *   share MS     Ask for all of CPU 0's counters for that long. Print the
 *                least percentage of the time that one of them ran.
 *   seize MS     Likewise, but pinned.
 */
#define _GNU_SOURCE
#include <err.h>
#include <linux/perf_event.h>
#include <sched.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "socstat/cpu_events.h"

/* The emulated cores have the cycle counter and six more. */
#define COUNTERS 7

/* Armv7 counts perf's cycles on one counter only, but this event on any. */
#if defined(__arm__)
#define SECOND_CYCLES PERF_TYPE_RAW, 0x11
#else
#define SECOND_CYCLES CYCLES
#endif
#define CYCLES PERF_TYPE_HARDWARE, PERF_COUNT_HW_CPU_CYCLES
#define INSTRUCTIONS PERF_TYPE_HARDWARE, PERF_COUNT_HW_INSTRUCTIONS

struct reading {
	unsigned long long count, enabled_ns, running_ns;
};

static void move_to(int cpu)
{
	cpu_set_t set;

	CPU_ZERO(&set);
	CPU_SET(cpu, &set);
	if (sched_setaffinity(0, sizeof(set), &set))
		err(1, "CPU %d", cpu);
}

static int open_perf(int cpu, int type, int config, bool pinned)
{
	struct perf_event_attr attr = {
		.size = sizeof(attr),
		.type = type,
		.config = config,
		.pinned = pinned,
		.read_format = PERF_FORMAT_TOTAL_TIME_ENABLED | PERF_FORMAT_TOTAL_TIME_RUNNING,
	};
	long fd = syscall(SYS_perf_event_open, &attr, -1, cpu, -1, 0);

	if (fd < 0)
		err(1, "perf_event_open");
	return (int)fd;
}

static struct reading read_perf(int fd)
{
	struct reading reading;

	if (read(fd, &reading, sizeof(reading)) != sizeof(reading))
		errx(1, "perf's counter can't be read");
	return reading;
}

static unsigned long long read_socstat(int cpu, const char *event)
{
	char text[80];
	FILE *file;

	snprintf(text, sizeof(text), "/sys/kernel/socstat/cpu/cpu%d/%s", cpu, event);
	file = fopen(text, "re");
	if (!file || !fgets(text, sizeof(text), file))
		err(1, "%s", event);
	fclose(file);
	return strtoull(text, NULL, 10);
}

static void run_instructions(long count)
{
	long turns = count / 2;

#if defined(__x86_64__)
	__asm__ volatile("1: dec %0; jnz 1b" : "+r"(turns) : : "cc");
#else
	__asm__ volatile("1: subs %0, %0, #1; bne 1b" : "+r"(turns) : : "cc");
#endif
}

static void loop(int cpu, long count)
{
	int instructions = open_perf(cpu, INSTRUCTIONS, false);
	int cycles = open_perf(cpu, SECOND_CYCLES, false);
	unsigned long long at[2][4];

	move_to(cpu);
	for (int i = 0; i < 2; i++) {
		if (i)
			run_instructions(count);
		usleep(SOCSTAT_PMU_REFRESH_MS * 1000);
		at[i][0] = read_socstat(cpu, "instructions");
		at[i][1] = read_socstat(cpu, "cycles");
		at[i][2] = read_perf(instructions).count;
		at[i][3] = read_perf(cycles).count;
	}
	for (int i = 0; i < 4; i++)
		printf("%llu\n", at[1][i] - at[0][i]);
}

static void fill(bool pinned, long milliseconds)
{
	unsigned long long least = 100;
	int fds[COUNTERS];

	fds[0] = open_perf(0, CYCLES, pinned);
	for (int i = 1; i < COUNTERS; i++)
		fds[i] = open_perf(0, INSTRUCTIONS, pinned);
	usleep(milliseconds * 1000);
	for (int i = 0; i < COUNTERS; i++) {
		struct reading got = read_perf(fds[i]);

		if (100 * got.running_ns / got.enabled_ns < least)
			least = 100 * got.running_ns / got.enabled_ns;
	}
	printf("%llu\n", least);
}

int main(int argc, char **argv)
{
	long number = argc > 2 ? strtol(argv[2], NULL, 10) : 0;

	if (argc == 4 && !strcmp(argv[1], "loop")) {
		loop((int)number, strtol(argv[3], NULL, 10));
	} else if (argc == 3 && !strcmp(argv[1], "hop")) {
		for (long i = 0; i <= 2 * number; i++)
			move_to((int)(i % 2));
	} else if (argc == 3 && !strcmp(argv[1], "share")) {
		fill(false, number);
	} else if (argc == 3 && !strcmp(argv[1], "seize")) {
		fill(true, number);
	} else {
		errx(2, "usage: cpu-probe loop CPU N | hop N | share MS | seize MS");
	}
	return 0;
}
