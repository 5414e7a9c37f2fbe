// SPDX-License-Identifier: GPL-2.0-only
#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "model/snapshot.h"
#include "model/snapshot_lines.h"
#include "socstat/version.h"

#define BYTES_MAX ((uint64_t)SNAPSHOT_GIB_MAX << 30)
#define SKIPPED_BYTES_MAX ((uint64_t)SNAPSHOT_SKIPPED_MIB_MAX << 20)

static bool explain_unreadable(const char *path, struct error *error)
{
	const int cause = error->cause = errno;

	if (cause == EACCES || cause == EPERM)
		return fail(error, "no permission to read %s; run as root, or make it readable",
			    path);
	if (cause == EFBIG)
		return fail(
			error,
			"%s is too large for a user without privileges; run as root or in the module's gid group, or count fewer clocks",
			path);
	if (cause == ESTALE && !strcmp(path, SNAPSHOT_DEVICE))
		return fail(
			error,
			"too many users without privileges are reading %s; try again, or run as root or in the module's gid group",
			path);
	if (strcmp(path, SNAPSHOT_DEVICE) != 0 ||
	    (cause != ENOENT && cause != ENODEV && cause != ENXIO))
		return fail(error, "cannot read %s: %s", path, strerror(cause));
	if (!access("/sys/kernel/socstat", F_OK))
		return fail(
			error,
			"the module is loaded, but %s is missing; mount devtmpfs, or pass the device into the container",
			path);
	return fail(error,
		    "the socstat module is not loaded (no %s); load it with: modprobe socstat",
		    path);
}

static bool check_size(const char *path, uint64_t bytes, uint64_t skipped_bytes,
		       struct error *error)
{
	if (bytes <= BYTES_MAX && skipped_bytes <= SKIPPED_BYTES_MAX)
		return true;
	error->cause = EFBIG;
	if (bytes > BYTES_MAX)
		return fail(error, "%s is larger than %d GiB, the limit for a snapshot",
			    file_title(path), SNAPSHOT_GIB_MAX);
	return fail(
		error,
		"%s is larger than %d MiB without its records, the limit for other text in a snapshot",
		file_title(path), SNAPSHOT_SKIPPED_MIB_MAX);
}

static bool read_lines(int fd, const char *path, struct snapshot_lines *lines, struct error *error)
{
	struct text text = { 0 };
	uint64_t bytes = 0;
	struct stat file;
	ssize_t length = 1;
	bool fine = fstat(fd, &file) || check_size(path, file.st_size, 0, error);

	while (fine && length) {
		length = file_read_some(fd, &text);
		if (length < 0) {
			fine = explain_unreadable(path, error);
			break;
		}
		bytes += length;
		fine = snapshot_lines_take(lines, &text, !length) &&
		       check_size(path, bytes, lines->skipped_bytes + text.length, error);
	}
	text_free(&text);
	return fine;
}

bool snapshot_read(const char *path, struct model *model, struct error *error)
{
	const int fd = file_open(path);
	struct snapshot_lines lines;
	bool done;

	if (fd < 0)
		return explain_unreadable(path, error);
	error->cause = 0;
	snapshot_lines_start(&lines, file_title(path), model, error);
	lines.is_from_module = !strcmp(path, SNAPSHOT_DEVICE);
	done = snapshot_lines_finish(&lines, read_lines(fd, path, &lines, error));
	close(fd);
	model_settle(model);
	return done;
}

/* NOLINTNEXTLINE(readability-non-const-parameter): it is written through @text. */
bool snapshot_parse(char *data, size_t length, const char *origin, struct model *model,
		    struct error *error)
{
	struct text text = { data, length, length + 1 };
	struct snapshot_lines lines;

	snapshot_lines_start(&lines, origin, model, error);
	return snapshot_lines_finish(&lines, snapshot_lines_take(&lines, &text, true));
}

void snapshot_write(struct text *out, const struct model *model)
{
	text_printf(out, "socstat %d\n", SOCSTAT_SNAPSHOT_FORMAT);
	records_write(out, &model_kind, model);
	text_add(out, "end\n");
}
