// SPDX-License-Identifier: GPL-2.0-only
#include "recording/store.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "recording/recording.h"

/* Only its owner can open it, and so lock it. Anyone who can list a folder can lock that. */
#define LOCK_NAME ".recorder"
#define LOCK_START "socstat-recorder 1\nkeep_bytes "
#define KEEP_DEFAULT (64 << 20)

static uint64_t disk_bytes_of(int fd)
{
	struct stat file;

	return fstat(fd, &file) ? 0 : disk_bytes(&file);
}

uint64_t store_make_room(struct store *store, const struct segment *open, uint64_t most_bytes)
{
	struct segments segments = { 0 };
	struct pool pool = { 0 };
	uint64_t freed = 0;

	segments_list(store->folder, &pool, &segments);
	store->others_bytes = disk_bytes_of(store->folder_fd) + disk_bytes_of(store->lock_fd);
	store->highest_number = 0;
	foreach(const struct segment *, segment, &segments) {
		if (!open || strcmp(segment->name, open->name) != 0)
			store->others_bytes += segment->disk_bytes;
		store->highest_number = segment->number;
	}
	foreach(const struct segment *, segment, &segments) {
		if (store->others_bytes <= most_bytes ||
		    (open && !strcmp(segment->name, open->name)))
			continue;
		if (!segment_was_recorded(store->folder_fd, segment)) {
			store->others_bytes -= segment->disk_bytes;
		} else if (!unlinkat(store->folder_fd, segment->name, 0)) {
			store->others_bytes -= segment->disk_bytes;
			freed += segment->disk_bytes;
		}
	}
	pool_free(&pool);
	return freed;
}

uint64_t store_capacity(const struct store *store)
{
	struct statvfs disk;
	uint64_t bytes;

	if (fstatvfs(store->folder_fd, &disk) || !disk.f_blocks)
		return store->keep_bytes;
	bytes = store->others_bytes + (uint64_t)disk.f_bavail * disk.f_frsize;
	return bytes < store->keep_bytes ? bytes : store->keep_bytes;
}

static uint64_t remembered_keep_bytes(const struct store *store)
{
	char text[64] = "";

	if (pread(store->lock_fd, text, sizeof(text) - 1, 0) < 0 ||
	    strncmp(text, LOCK_START, strlen(LOCK_START)) != 0)
		return 0;
	return strtoull(text + strlen(LOCK_START), NULL, 10);
}

/* Only the user's own --keep may make a recording smaller than it is. */
static void settle_size(struct store *store)
{
	const uint64_t remembered = remembered_keep_bytes(store);
	const bool is_given = store->keep_bytes;

	store_make_room(store, NULL, UINT64_MAX);
	if (!is_given && remembered >= RECORDER_KEEP_MIN)
		store->keep_bytes = remembered;
	else if (!is_given)
		store->keep_bytes = KEEP_DEFAULT;
	if (!is_given && store->others_bytes > store->keep_bytes)
		store->keep_bytes = ((store->others_bytes >> 20) + 2) << 20;

	if (!is_given && store->keep_bytes != KEEP_DEFAULT)
		note("keeping up to %" PRIu64 "K in %s, as before; --keep changes that",
		     store->keep_bytes >> 10, store->folder);
	else if (store->others_bytes > store->keep_bytes)
		note("%s takes %" PRIu64 "K, so its oldest samples are removed to fit --keep",
		     store->folder, store->others_bytes >> 10);
	/* If the disk is full, the next start goes by the recording's size. */
	if (store->keep_bytes != remembered && !ftruncate(store->lock_fd, 0))
		dprintf(store->lock_fd, LOCK_START "%" PRIu64 "\n", store->keep_bytes);
}

bool store_open(struct store *store, struct error *error)
{
	store->folder_fd = store->lock_fd = -1;
	if (!mkdir(store->folder, 0777) || errno == EEXIST)
		store->folder_fd = open(store->folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
	if (store->folder_fd >= 0 && !access(store->folder, W_OK))
		store->lock_fd = openat(store->folder_fd, LOCK_NAME,
					O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0600);
	if (store->lock_fd < 0) {
		fail(error, "cannot record in %s: %s", store->folder, strerror(errno));
	} else if (flock(store->lock_fd, LOCK_EX | LOCK_NB) && errno == EWOULDBLOCK) {
		fail(error, "another socstat is recording in %s", store->folder);
	} else {
		settle_size(store);
		return true;
	}
	store_close(store);
	return false;
}

void store_close(struct store *store)
{
	if (store->lock_fd >= 0)
		close(store->lock_fd);
	if (store->folder_fd >= 0)
		close(store->folder_fd);
	store->folder_fd = store->lock_fd = -1;
}

bool store_is_current(const struct store *store)
{
	struct stat named, folder, lock;

	return store->lock_fd >= 0 && !stat(store->folder, &named) &&
	       !fstat(store->folder_fd, &folder) && named.st_dev == folder.st_dev &&
	       named.st_ino == folder.st_ino && !fstat(store->lock_fd, &lock) && lock.st_nlink;
}
