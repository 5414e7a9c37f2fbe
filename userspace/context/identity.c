// SPDX-License-Identifier: GPL-2.0-only
/* Which system this is, and where it thinks that it stands. */
#include <sys/utsname.h>
#include <time.h>

#include "base/file.h"
#include "context/context.h"

#define OS_RELEASE_BYTES_MAX 65536

/* A value may be quoted, and have backslashes, as in a shell. */
static const char *os_value(struct model *model, const char *file, const char *key)
{
	const char *at = strstr(file, key);
	char value[SYSFS_TEXT_SIZE], quote;
	size_t length = 0;

	if (!at)
		return NULL;
	at += strlen(key);
	quote = (char)(*at == '"' || *at == '\'' ? *at++ : ' ');
	for (; *at && *at != quote && *at != '\n' && *at != '\r' && length < sizeof(value) - 1;
	     at++) {
		at += *at == '\\' && quote != '\'' && at[1];
		value[length++] = *at;
	}
	value[length] = '\0';
	return length ? sysfs_escape(&model->pool, value) : NULL;
}

/* It changes only with an update, and then so does the boot. */
static void collect_os(struct model *model)
{
	static struct text file;

	if (!file.length) {
		text_add(&file, "\n");
		if (!file_read("/etc/os-release", OS_RELEASE_BYTES_MAX, &file))
			file_read("/usr/lib/os-release", OS_RELEASE_BYTES_MAX, &file);
	}
	model->os_id = os_value(model, text_string(&file), "\nID=");
	model->os_version_id = os_value(model, file.data, "\nVERSION_ID=");
	model->os_build_id = os_value(model, file.data, "\nBUILD_ID=");
	model->os_image_version = os_value(model, file.data, "\nIMAGE_VERSION=");
}

void context_collect_identity(struct model *model)
{
	const struct time_zone zone = wall_clock_zone(model->wall_clock_ns.value);
	struct utsname system;

	if (!uname(&system) && *system.nodename)
		model->host = model_name(model, system.nodename);
	model->time_zone = *zone.name ? sysfs_escape(&model->pool, zone.name) : NULL;
	model->utc_offset_seconds =
		(struct signed_number){ .value = zone.offset_seconds, .known = true };
	collect_os(model);
}
