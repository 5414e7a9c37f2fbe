// SPDX-License-Identifier: GPL-2.0-only
/*
 * The guest's first process: runs each NUL-ended script that arrives on a
 * serial port, and answers with its status and output. A piece that ends in
 * \1 is only the start of a script, and gets an empty answer.
 */
#define _GNU_SOURCE
#include <err.h>
#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

/* Not a pipe: a script may leave a process behind that goes on writing. */
static int make_output(void)
{
	int fd = memfd_create("output", MFD_CLOEXEC);

	if (fd < 0)
		err(1, "memfd_create");
	return fd;
}

static int run(const char *script, int out, int errors)
{
	pid_t child = fork();
	pid_t ended;
	int status;

	if (child < 0)
		err(1, "fork");
	if (!child) {
		dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
		dup2(out, STDOUT_FILENO);
		dup2(errors, STDERR_FILENO);
		execl("/bin/sh", "sh", "-ec", script, NULL);
		err(127, "/bin/sh");
	}
	do {
		ended = wait(&status);
		if (ended < 0)
			err(1, "wait");
	} while (ended != child);
	return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

static void send_output(FILE *port, int fd, long size)
{
	void *bytes;

	if (size) {
		bytes = mmap(NULL, size, PROT_READ, MAP_SHARED, fd, 0);
		if (bytes == MAP_FAILED || fwrite(bytes, size, 1, port) != 1)
			err(1, "sending output");
		munmap(bytes, size);
	}
	close(fd);
}

/* The port's file appears a moment before its driver lets anyone open it. */
static int open_port(const char *path)
{
	int fd;

	while ((fd = open(path, O_RDWR | O_CLOEXEC)) < 0)
		usleep(10000);
	return fd;
}

/* On Linux 7.3 the port never reconnects after a suspend, until it is probed again. */
static void reconnect(int port, const char *path)
{
	struct pollfd state = { .fd = port };
	int out, fd;

	if (poll(&state, 1, 0) <= 0)
		return;
	out = make_output();
	dup3(out, port, O_CLOEXEC);
	run("cd /sys/bus/virtio/drivers/virtio_console; echo virtio* | tee unbind bind", out, out);
	close(out);
	fd = open_port(path);
	dup3(fd, port, O_CLOEXEC);
	close(fd);
}

static void answer(FILE *port, const char *path, const char *script)
{
	int out = make_output();
	int errors = make_output();
	int status = run(script, out, errors);
	long out_size = lseek(out, 0, SEEK_CUR);
	long errors_size = lseek(errors, 0, SEEK_CUR);

	if (*script)
		reconnect(fileno(port), path);
	if (fprintf(port, "%d %ld %ld\n", status, out_size, errors_size) < 0)
		err(1, "sending the status");
	send_output(port, out, out_size);
	send_output(port, errors, errors_size);
	if (fflush(port))
		err(1, "sending the answer");
}

static void take_piece(FILE *port, const char *path, const char *piece)
{
	static char *script;
	char *start = script, *last;

	if (asprintf(&script, "%s%s", start ?: "", piece) < 0)
		err(1, "asprintf");
	free(start);
	last = strrchr(script, '\1');
	if (last && !last[1]) {
		*last = '\0';
		if (fputs("0 0 0\n", port) < 0 || fflush(port))
			err(1, "sending the answer");
		return;
	}
	answer(port, path, script);
	*script = '\0';
}

int main(int argc, char **argv)
{
	char *script = NULL;
	size_t size = 0;
	FILE *from, *to;
	int port;

	if (argc != 2)
		errx(2, "usage: board-agent PORT");
	port = open_port(argv[1]);
	from = fdopen(port, "r");
	to = fdopen(port, "w");
	if (!from || !to)
		err(1, "%s", argv[1]);

	/* The host waits for one answer to learn that the guest is up. */
	answer(to, argv[1], "");
	for (;;) {
		if (getdelim(&script, &size, '\0', from) > 0) {
			take_piece(to, argv[1], script);
			continue;
		}
		/* The port reads as ended until it reconnects after a suspend. */
		clearerr(from);
		usleep(10000);
	}
}
