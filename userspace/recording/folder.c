// SPDX-License-Identifier: GPL-2.0-only
#include <dirent.h>
#include <inttypes.h>
#include <stdio.h>
#include <sys/stat.h>

#include "recording/format.h"

struct segment segment_new(uint64_t number, uint64_t start_seconds)
{
	struct segment segment = { .number = number, .start_seconds = start_seconds };

	snprintf(segment.name, sizeof(segment.name), "%08" PRIu64 "-%" PRIu64 ".gz", number,
		 start_seconds);
	return segment;
}

static int by_number(const void *left, const void *right)
{
	const struct segment *a = left, *b = right;

	if (a->number != b->number)
		return a->number < b->number ? -1 : 1;
	return strcmp(a->name, b->name);
}

/* Any other file in the folder is the user's, and is neither read nor removed. */
bool segments_list(const char *folder, struct pool *pool, struct segments *segments)
{
	static const struct set_type type = { sizeof(struct segment), SIZE_MAX, by_number };
	DIR *listing = opendir(folder);
	const struct dirent *entry;

	if (!listing)
		return false;
	while ((entry = readdir(listing))) {
		struct segment segment;
		struct stat file;
		uint64_t number;
		char *end;

		number = strtoull(entry->d_name, &end, 10);
		segment = segment_new(number, *end ? strtoull(end + 1, NULL, 10) : 0);
		if (strcmp(segment.name, entry->d_name) != 0 ||
		    fstatat(dirfd(listing), entry->d_name, &file, 0) || !S_ISREG(file.st_mode))
			continue;
		segment.bytes = file.st_size;
		set_add(pool, as_set(segments), &type, &segment);
	}
	closedir(listing);
	return true;
}
