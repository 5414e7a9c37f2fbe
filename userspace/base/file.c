// SPDX-License-Identifier: GPL-2.0-only
#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define READ_SIZE 65536

ssize_t file_read_some(int fd, struct text *text)
{
	ssize_t length;

	do {
		length = read(fd, text_room(text, READ_SIZE), READ_SIZE);
	} while (length < 0 && errno == EINTR);
	if (length > 0)
		text->length += length;
	return length;
}

static bool read_all(int fd, size_t limit, struct text *text)
{
	for (;;) {
		const ssize_t length = file_read_some(fd, text);

		if (length <= 0)
			return !length;
		if (text->length > limit) {
			errno = EFBIG;
			return false;
		}
	}
}

int file_open(const char *path)
{
	return strcmp(path, "-") ? open(path, O_RDONLY | O_CLOEXEC) :
				   fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0);
}

const char *file_title(const char *path)
{
	return strcmp(path, "-") ? path : "standard input";
}

bool file_read(const char *path, size_t limit, struct text *text)
{
	const int fd = file_open(path);
	bool done;

	if (fd < 0)
		return false;
	done = read_all(fd, limit, text);
	close(fd);
	return done;
}

bool file_write(int fd, const struct text *text)
{
	for (size_t done = 0; done < text->length;) {
		ssize_t length = write(fd, text->data + done, text->length - done);

		if (length >= 0)
			done += length;
		else if (errno != EINTR)
			return false;
	}
	return true;
}

/* A rename is only as durable as the folder that records it. */
static bool sync_folder_of(const char *path)
{
	char *copy = allocated(strdup(path));
	int fd = open(dirname(copy), O_RDONLY | O_CLOEXEC);
	bool done = fd < 0 || !fsync(fd) || errno == EINVAL;

	if (fd >= 0)
		close(fd);
	free(copy);
	return done;
}

/* Waits for the lock on @fd, and says whether @path is still that file. */
static bool lock_if_current(int fd, const char *path)
{
	struct stat opened, named;

	/* Where a file system has no locks, only one writer may run at a time. */
	(void)flock(fd, LOCK_EX);
	return !fstat(fd, &opened) && !lstat(path, &named) && opened.st_ino == named.st_ino;
}

/*
 * Creates @path, and holds a lock on it until it is closed. If the file exists,
 * this waits for its writer, or removes it if that writer was killed.
 */
static int create_locked(const char *path, mode_t mode)
{
	for (;;) {
		int fd = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode | S_IRUSR);
		const bool created = fd >= 0;
		bool current, stuck;

		if (!created && errno != EEXIST)
			return -1;
		if (!created)
			fd = open(path, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
		if (fd < 0 && errno == ENOENT)
			continue;
		if (fd < 0)
			return -1;
		current = lock_if_current(fd, path);
		if (current && created)
			return fd;
		stuck = current && unlink(path);
		close(fd);
		if (stuck)
			return -1;
	}
}

static bool replace_regular(const char *path, mode_t mode, const struct text *text)
{
	struct text name = { 0 };
	bool done = false;
	int fd;

	/*
	 * The name is fixed, so that the next run finds what a killed one left.
	 * Its suffix keeps a textfile collector, which reads *.prom, away.
	 */
	text_printf(&name, "%s.socstat-new", path);
	fd = create_locked(text_string(&name), mode);
	if (fd >= 0) {
		/* Some file systems, such as FAT, have no modes to set. */
		(void)fchmod(fd, mode);
		done = file_write(fd, text) && !fsync(fd) && !rename(name.data, path);
		if (!done)
			unlink(name.data);
		close(fd);
	}
	text_free(&name);
	return done && sync_folder_of(path);
}

static bool write_in_place(const char *path, const struct text *text)
{
	int fd = open(path, O_WRONLY | O_CLOEXEC);
	bool done = fd >= 0 && file_write(fd, text);

	if (fd >= 0)
		close(fd);
	return done;
}

/* Standard output or error, if it is redirected to @file; else -1. */
static int own_stream(const struct stat *file)
{
	struct stat stream;

	for (int fd = STDOUT_FILENO; fd <= STDERR_FILENO; fd++)
		if (!fstat(fd, &stream) && stream.st_dev == file->st_dev &&
		    stream.st_ino == file->st_ino)
			return fd;
	return -1;
}

bool file_replace(const char *path, const struct text *text, enum readers readers,
		  struct error *error)
{
	const mode_t allowed = readers == READERS_ANY ? 0777 : 0700;
	mode_t mask = umask(0);
	struct stat old;
	bool done;

	umask(mask);
	if (stat(path, &old)) {
		done = replace_regular(path, 0666 & allowed & ~mask, text);
	} else if (own_stream(&old) >= 0) {
		done = file_write(own_stream(&old), text);
	} else if (S_ISREG(old.st_mode)) {
		/* Replace the file that a link names, and not the link. */
		char *target = realpath(path, NULL);
		const mode_t mode = old.st_mode & (old.st_mode & S_IRWXO ? allowed : 0777);

		done = target && replace_regular(target, mode, text);
		free(target);
	} else {
		/* A rename would do away with a pipe, or with /dev/null. */
		done = write_in_place(path, text);
	}
	return done || fail(error, "cannot write %s: %s", path, strerror(errno));
}

void file_check_replaceable(const char *path)
{
	char *copy = allocated(realpath(path, NULL) ?: strdup(path));
	struct stat old;
	const bool exists = !stat(path, &old);
	const bool renames = !exists || (S_ISREG(old.st_mode) && own_stream(&old) < 0);

	if (exists && S_ISDIR(old.st_mode))
		die("cannot write %s: %s", path, strerror(EISDIR));
	if (renames && access(dirname(copy), W_OK))
		die("cannot write %s: %s", path, strerror(errno));
	free(copy);
}

void print_text(struct text *text)
{
	if (!file_write(STDOUT_FILENO, text))
		die("cannot write to standard output: %s", strerror(errno));
	text_free(text);
}

static bool is_standard_output(const char *path)
{
	return !path || !strcmp(path, "-");
}

void output_check(const char *path)
{
	if (!is_standard_output(path))
		file_check_replaceable(path);
}

void output_text_for(enum readers readers, const char *path, struct text *text)
{
	struct error error;

	if (is_standard_output(path))
		print_text(text);
	else if (!file_replace(path, text, readers, &error))
		die("%s", error.text);
	text_free(text);
}
