// SPDX-License-Identifier: GPL-2.0-only
#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "sampler/session.h"
#include "socstat/escape.h"

#define ROOT "/sys/kernel/socstat"
#define FEED_DEVICE "/dev/" SOCSTAT_FEED_NAME

_Static_assert(offsetof(struct gpu_dump, payload) ==
		       offsetof(struct gpu_dump, header) + sizeof(struct socstat_feed_header),
	       "the payload must follow the header");

char *gpu_read_line(const char *folder, const char *file, char *line, size_t size)
{
	char path[PATH_MAX];
	FILE *stream;

	snprintf(path, sizeof(path), "%s/%s", folder, file);
	stream = fopen(path, "re");
	if (!stream || !fgets(line, (int)size, stream))
		line[0] = '\0';
	if (stream)
		fclose(stream);
	line[strcspn(line, "\n")] = '\0';
	return line;
}

static uint64_t read_number(const char *folder, const char *file, int base)
{
	char line[32];

	return strtoull(gpu_read_line(folder, file, line, sizeof(line)), NULL, base);
}

uint64_t gpu_module_session(void)
{
	return read_number(ROOT, "session", 16);
}

struct gpu_view gpu_module_view(const struct gpu_device *device)
{
	char name[SOCSTAT_ESCAPED_SIZE(sizeof(device->name))];
	char line[sizeof(name)];
	struct gpu_view view = { 0 };
	glob_t found;

	if (glob(ROOT "/gpu/mali*", 0, NULL, &found))
		return view;
	socstat_escape(name, sizeof(name), device->name);
	for (size_t i = 0; i < found.gl_pathc; i++) {
		const char *folder = found.gl_pathv[i];

		gpu_read_line(folder, "device_name", line, sizeof(line));
		if (strcmp(line, name) != 0)
			continue;
		gpu_read_line(folder, "via", line, sizeof(line));
		view.in_kernel |= !strcmp(line, "panfrost") || !strcmp(line, "kbase");
		view.errors += read_number(folder, "errors", 10);
		view.queue_cycles += read_number(folder, "fragment_queue_active_cycles", 10) +
				     read_number(folder, "non_fragment_queue_active_cycles", 10);
	}
	globfree(&found);
	return view;
}

int gpu_module_feed(struct gpu_device *device, struct gpu_dump *dump, uint64_t start_ns,
		    uint64_t end_ns)
{
	const char *message = (const char *)dump + offsetof(struct gpu_dump, header);
	int error = 0, feed = open(FEED_DEVICE, O_WRONLY | O_CLOEXEC);

	if (feed < 0)
		return gpu_problem(
			device, errno, "can't open " FEED_DEVICE ": %s%s", strerror(errno),
			errno == EACCES ? "; run as root, or give this user that file" : "");

	dump->header = (struct socstat_feed_header){
		.version = SOCSTAT_FEED_VERSION,
		.kind = dump->kind,
		.identity = device->identity,
		.start_ns = start_ns,
		.end_ns = end_ns,
	};
	memcpy(dump->header.device, device->name, sizeof(device->name));
	if (write(feed, message, sizeof(dump->header) + dump->bytes) < 0)
		error = errno;
	close(feed);

	if (!error || error == EALREADY)
		return 0;
	if (error == EBUSY)
		return -EBUSY;
	if (error == EOPNOTSUPP)
		return gpu_problem(device, error, "the module doesn't know product %#x",
				   device->identity.product_id);
	return gpu_problem(device, error, "the module refused a dump (%s); see " ROOT "/status",
			   strerror(error));
}
