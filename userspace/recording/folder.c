// SPDX-License-Identifier: GPL-2.0-only
/* Finds the segments of a recording among the user's own files, and reads one. */
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "recording/format.h"
#include "recording/recording.h"

#define SEGMENT_BYTES_LIMIT (64 << 20)
#define SEARCHED_BYTES (2 << 20)
/* From here up, a name such as 20261230-120000.gz is more likely to be a date. */
#define NUMBER_LIKE_A_DATE 1000000

struct segment segment_new(uint64_t number, uint64_t start_seconds)
{
	struct segment segment = { .number = number, .start_seconds = start_seconds };

	snprintf(segment.name, sizeof(segment.name), "%08" PRIu64 "-%" PRIu64 ".gz", number,
		 start_seconds);
	return segment;
}

bool segment_parse_name(const char *name, struct segment *segment)
{
	char *end;
	const uint64_t number = strtoull(name, &end, 10);

	*segment = segment_new(number, *end ? strtoull(end + 1, NULL, 10) : 0);
	return !strcmp(segment->name, name);
}

static bool is_server(const char *folder)
{
	return remote_list_segments && is_remote(folder);
}

static bool find_stamp(int folder_fd, const char *name, struct stamp *stamp)
{
	const int fd = openat(folder_fd, name, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
	struct text data = { 0 };
	bool found = false;

	if (fd < 0)
		return false;
	/* The first part will do, unless it is damaged. */
	if (file_read_some(fd, &data) > 0)
		found = samples_find_stamp(data.data, data.length, stamp);
	while (!found && data.length < SEARCHED_BYTES && file_read_some(fd, &data) > 0)
		;
	found = found || samples_find_stamp(data.data, data.length, stamp);
	text_free(&data);
	close(fd);
	return found;
}

bool recording_is_segment(const char *path)
{
	struct stamp stamp;

	return find_stamp(AT_FDCWD, path, &stamp);
}

bool segment_was_recorded(int folder_fd, const struct segment *segment)
{
	struct stamp stamp;

	/* A power cut may leave an empty one. */
	if (segment->number < NUMBER_LIKE_A_DATE)
		return !segment->bytes || find_stamp(folder_fd, segment->name, &stamp);
	return find_stamp(folder_fd, segment->name, &stamp) &&
	       stamp.wall_ns / BILLION - segment->start_seconds < SEGMENT_SECONDS;
}

uint64_t disk_bytes(const struct stat *file)
{
	const uint64_t bytes = (uint64_t)file->st_blocks * 512;

	return bytes > (uint64_t)file->st_size ? bytes : (uint64_t)file->st_size;
}

static int by_number(const void *left, const void *right)
{
	const struct segment *a = left, *b = right;

	if (a->number != b->number)
		return a->number < b->number ? -1 : 1;
	return strcmp(a->name, b->name);
}

bool segments_list(const char *folder, struct pool *pool, struct segments *segments)
{
	static const struct set_type type = { sizeof(struct segment), SIZE_MAX, by_number };
	DIR *listing = opendir(folder);
	const struct dirent *entry;

	if (!listing && is_server(folder)) {
		remote_list_segments(folder, pool, segments);
		return true;
	}
	if (!listing)
		return errno == ENOTDIR &&
		       set_add(pool, as_set(segments), &type, &(struct segment){ 0 });
	while ((entry = readdir(listing))) {
		struct segment segment;
		struct stat file;

		if (!segment_parse_name(entry->d_name, &segment) ||
		    fstatat(dirfd(listing), entry->d_name, &file, 0) || !S_ISREG(file.st_mode))
			continue;
		segment.bytes = file.st_size;
		segment.disk_bytes = disk_bytes(&file);
		if (segment.number < NUMBER_LIKE_A_DATE ||
		    segment_was_recorded(dirfd(listing), &segment))
			set_add(pool, as_set(segments), &type, &segment);
	}
	closedir(listing);
	return true;
}

bool segment_read(const char *folder, const struct segment *segment, take_sample *take,
		  void *context, struct error *error)
{
	struct text path = { 0 }, data = { 0 };
	bool done = true;

	text_printf(&path, "%s%s%s", folder, *segment->name ? "/" : "", segment->name);
	text_string(&path);
	if (is_server(folder))
		remote_read_segment(folder, segment, &data);
	if (is_server(folder) || file_read(path.data, SEGMENT_BYTES_LIMIT, &data))
		done = samples_read(data.data, data.length, path.data, take, context, error);
	else if (errno == EACCES)
		done = fail(error,
			    "no permission to read %s; run as root, or as the recorder's user",
			    path.data);
	else if (errno != ENOENT) /* the recorder removes old segments */
		note("cannot read %s: %s; its samples are skipped", path.data, strerror(errno));
	text_free(&path);
	text_free(&data);
	return done;
}
