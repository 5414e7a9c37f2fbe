// SPDX-License-Identifier: GPL-2.0-only
/*
 * failing-load FILE PARAMETERS FIRST STEP: load socstat with its FIRST
 * allocation failing, then with the one STEP later, until a load has no more.
 * A load that survives is read and unloaded; one that fails must leave nothing.
 */
#include <err.h>
#include <fcntl.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

static int open_or_die(const char *path, int flags)
{
	int fd = open(path, flags);

	if (fd < 0)
		err(1, "%s", path);
	return fd;
}

static void fail_nth(int control, long nth)
{
	char text[32];

	if (write(control, text, sprintf(text, "%ld", nth)) < 0)
		err(1, "fail-nth");
}

static bool was_reached(int control)
{
	char first;

	return pread(control, &first, 1, 0) == 1 && first == '0';
}

static void read_and_unload(long nth)
{
	static char text[1 << 16];
	int snapshot = open("/dev/socstat", O_RDONLY);

	if (snapshot < 0 || read(snapshot, text, sizeof(text)) <= 0)
		err(1, "after allocation %ld failed, the snapshot", nth);
	close(snapshot);
	if (syscall(SYS_delete_module, "socstat", 0))
		err(1, "after allocation %ld failed, the unload", nth);
}

int main(int argc, char **argv)
{
	int control, module, refused = 0, survived = 0;
	bool reached = true, loaded;

	if (argc != 5)
		errx(2, "usage: failing-load FILE PARAMETERS FIRST STEP");
	control = open_or_die("/proc/thread-self/fail-nth", O_RDWR);
	module = open_or_die(argv[1], O_RDONLY);

	for (long nth = strtol(argv[3], NULL, 10); reached; nth += strtol(argv[4], NULL, 10)) {
		fail_nth(control, nth);
		loaded = !syscall(SYS_finit_module, module, argv[2], 0);
		reached = was_reached(control);
		fail_nth(control, 0);

		if (loaded)
			read_and_unload(nth);
		else if (!reached)
			errx(1, "a load failed with no fault injected");
		if (!access("/sys/kernel/socstat", F_OK) || !access("/dev/socstat", F_OK))
			errx(1, "allocation %ld left files behind", nth);
		refused += !loaded;
		survived += loaded && reached;
	}
	printf("%d refused, %d survived\n", refused, survived);
	return 0;
}
