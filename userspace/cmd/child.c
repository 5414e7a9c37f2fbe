// SPDX-License-Identifier: GPL-2.0-only
#include <errno.h>
#include <spawn.h>
#include <sys/wait.h>

#include "cmd/window.h"

#define EXIT_CANNOT_RUN 126
#define EXIT_NOT_FOUND 127
#define EXIT_SIGNAL 128

void child_prepare(struct child *child)
{
	static const int numbers[] = { SIGCHLD, SIGHUP, SIGINT, SIGQUIT, SIGTERM };

	sigemptyset(&child->awaited);
	for (size_t i = 0; i < COUNT_OF(numbers); i++)
		sigaddset(&child->awaited, numbers[i]);
	signal(SIGCHLD, SIG_DFL);
	sigprocmask(SIG_BLOCK, &child->awaited, &child->inherited);
}

static pid_t spawn(const struct child *child, char **command)
{
	posix_spawnattr_t attributes;
	pid_t pid;
	int cause;

	posix_spawnattr_init(&attributes);
	posix_spawnattr_setsigmask(&attributes, &child->inherited);
	posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
	cause = posix_spawnp(&pid, command[0], NULL, &attributes, command, environ);
	posix_spawnattr_destroy(&attributes);
	if (cause) {
		die_with(cause == ENOENT ? EXIT_NOT_FOUND : EXIT_CANNOT_RUN, "cannot run %s: %s",
			 command[0], strerror(cause));
	}
	return pid;
}

/* A signal ends the command, and not us: a run cut short is still reported. */
int child_run(const struct child *child, char **command)
{
	const pid_t pid = spawn(child, command);
	siginfo_t info;
	int status = 0;

	while (!waitpid(pid, &status, WNOHANG)) {
		int number = sigwaitinfo(&child->awaited, &info);

		/* A terminal's signals have reached the command already. */
		if (number > 0 && number != SIGCHLD && info.si_code != SI_KERNEL)
			kill(pid, number);
	}
	return WIFSIGNALED(status) ? EXIT_SIGNAL + WTERMSIG(status) : WEXITSTATUS(status);
}
