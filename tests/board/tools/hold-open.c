// SPDX-License-Identifier: GPL-2.0-only
/*
 * hold-open UID COUNT COMMAND: open /dev/socstat so many times as that user, and
 * read one byte from each. Run COMMAND as root while they are open. Then read the
 * rest of each, and print how many were whole, and how many failed with ESTALE.
 */
#define _GNU_SOURCE
#include <err.h>
#include <errno.h>
#include <fcntl.h>
#include <grp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define COUNT_MAX 1000

static char text[1 << 22];

int main(int argc, char **argv)
{
	int fds[COUNT_MAX], whole = 0, stale = 0;
	unsigned long id, count;

	if (argc != 4)
		errx(2, "usage: hold-open UID COUNT COMMAND");
	id = strtoul(argv[1], NULL, 10);
	count = strtoul(argv[2], NULL, 10);
	if (count > COUNT_MAX || setgroups(0, NULL) || setegid(id) || seteuid(id))
		errx(2, "too many, or not root");
	for (size_t i = 0; i < count; i++) {
		fds[i] = open("/dev/socstat", O_RDONLY | O_CLOEXEC);
		if (fds[i] < 0 || read(fds[i], text, 1) != 1)
			err(1, "open %zu", i);
	}
	/* NOLINTNEXTLINE(cert-env33-c): running it is the purpose. */
	if (seteuid(0) || setegid(0) || system(argv[3]))
		errx(1, "the command failed");

	for (size_t i = 0; i < count; i++) {
		const ssize_t length = read(fds[i], text, sizeof(text));

		if (length > 4 && !memcmp(text + length - 4, "end\n", 4))
			whole++;
		else if (length < 0 && errno == ESTALE)
			stale++;
		else
			errx(1, "open %zu was cut short in silence", i);
	}
	printf("%d %d\n", whole, stale);
	return 0;
}
