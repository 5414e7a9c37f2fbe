// SPDX-License-Identifier: GPL-2.0-only
#include "model/snapshot.h"

#include <errno.h>
#include <unistd.h>

#include "base/file.h"

static bool explain_unreadable(const char *path, struct error *error)
{
	const int cause = errno;

	if (cause == EFBIG)
		return fail(
			error,
			"%s is larger than %d MiB, the limit for a snapshot; follow fewer clocks",
			path, SNAPSHOT_MIB_MAX);
	if (cause == EACCES || cause == EPERM)
		return fail(
			error,
			"no permission to read %s; run as root, or make it readable",
			path);
	if (strcmp(path, SNAPSHOT_DEVICE) != 0 ||
	    (cause != ENOENT && cause != ENODEV && cause != ENXIO))
		return fail(error, "cannot read %s: %s", path, strerror(cause));
	if (!access("/sys/kernel/socstat", F_OK))
		return fail(
			error,
			"the module is loaded, but %s is missing; mount devtmpfs, or pass the device into the container",
			path);
	return fail(
		error,
		"the socstat module is not loaded (no %s); load it with: modprobe socstat",
		path);
}

bool snapshot_read(const char *path, struct model *model, struct error *error)
{
	struct text text = { 0 };
	bool done;

	if (file_read(path, (size_t)SNAPSHOT_MIB_MAX << 20, &text))
		done = snapshot_parse(text_string(&text), text.length,
				      strcmp(path, "-") ? path :
							  "standard input",
				      model, error);
	else
		done = explain_unreadable(path, error);
	text_free(&text);
	return done;
}
