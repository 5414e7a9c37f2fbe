// SPDX-License-Identifier: GPL-2.0-only
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <unistd.h>

#include "base/file.h"
#include "model/snapshot.h"
#include "recording/recording.h"
#include "recording/store.h"

#define SYNC_NS (60 * BILLION)
/* The oldest samples go a segment at a time, so a segment is a small part of the whole. */
#define SEGMENTS_MIN 8
#define SEGMENT_BYTES_MAX (1 << 20)
#define BLOCK_BYTES 4096

struct recorder {
	struct store store;
	uint64_t interval_ns;
	int fd; /* of @segment; -1 if there is none */
	struct segment segment;
	uint64_t segment_bytes_max;
	struct encoder encoder;
	uint64_t synced_ns;
	uint64_t owed_bytes; /* of new samples, before a full disk may cost old ones again */
	bool failing, has_written, has_met_full_disk;
};

struct recorder *recorder_open(const char *folder, uint64_t interval_ns, uint64_t keep_bytes)
{
	struct recorder *recorder = allocated(malloc(sizeof(*recorder)));
	struct error error;

	*recorder = (struct recorder){ .store = { .folder = folder, .keep_bytes = keep_bytes },
				       .interval_ns = interval_ns,
				       .fd = -1 };
	/* A limit on the size of files must fail a write, and not end the program. */
	signal(SIGXFSZ, SIG_IGN);
	if (!store_open(&recorder->store, &error)) {
		free(recorder);
		die("%s", error.text);
	}
	return recorder;
}

static void close_segment(struct recorder *recorder)
{
	if (recorder->fd >= 0) {
		if (!recorder->segment.bytes)
			unlinkat(recorder->store.folder_fd, recorder->segment.name, 0);
		fdatasync(recorder->fd);
		close(recorder->fd);
	}
	recorder->fd = -1;
	recorder->encoder.last.length = 0;
}

static bool belongs_in_segment(struct recorder *recorder, uint64_t seconds)
{
	struct segment *segment = &recorder->segment;
	struct stat file;

	/* Someone may have removed the file, to make room on a full disk. */
	if (recorder->fd < 0 || fstat(recorder->fd, &file) || !file.st_nlink)
		return false;
	segment->disk_bytes = disk_bytes(&file);
	return seconds - segment->start_seconds < SEGMENT_SECONDS &&
	       segment->bytes < recorder->segment_bytes_max;
}

/* The samples may hold counters, which are not for every user. */
static bool open_segment(struct recorder *recorder, uint64_t seconds)
{
	struct store *store = &recorder->store;

	store_make_room(store, NULL, store->keep_bytes);
	recorder->segment_bytes_max = store_capacity(store) / SEGMENTS_MIN;
	if (recorder->segment_bytes_max > SEGMENT_BYTES_MAX)
		recorder->segment_bytes_max = SEGMENT_BYTES_MAX;
	if (recorder->segment_bytes_max < BLOCK_BYTES)
		recorder->segment_bytes_max = BLOCK_BYTES;
	recorder->segment = segment_new(store->highest_number + 1, seconds);
	recorder->fd = openat(store->folder_fd, recorder->segment.name,
			      O_WRONLY | O_CREAT | O_EXCL | O_APPEND | O_CLOEXEC, 0640);
	recorder->synced_ns = monotonic_ns();
	if (recorder->fd >= 0)
		fsync(store->folder_fd);
	return recorder->fd >= 0;
}

static bool append(struct recorder *recorder, const struct text *member)
{
	const uint64_t open_bytes = recorder->segment.disk_bytes + member->length + BLOCK_BYTES;
	const uint64_t now = monotonic_ns();
	struct store *store = &recorder->store;

	errno = EFBIG;
	if (member->length > store->keep_bytes / 2)
		return false;
	if (store->others_bytes + open_bytes > store->keep_bytes)
		store_make_room(store, &recorder->segment,
				open_bytes < store->keep_bytes ? store->keep_bytes - open_bytes :
								 0);
	if (!file_write(recorder->fd, member)) {
		const int cause = errno;
		const bool is_whole = !ftruncate(recorder->fd, (off_t)recorder->segment.bytes);

		if (!is_whole)
			close_segment(recorder);
		errno = is_whole ? cause : EIO;
		return false;
	}
	recorder->segment.bytes += member->length;
	/* If this waited for the next sample, one would be unsynced for longer than that. */
	if (now + recorder->interval_ns - recorder->synced_ns < SYNC_NS)
		return true;
	recorder->synced_ns = now;
	if (!fdatasync(recorder->fd) || errno == EINVAL)
		return true;
	/* The sample may be in the file, so it must not be written again. */
	errno = EIO;
	return false;
}

/*
 * On a full disk the oldest samples make way. But another program may take whatever is freed, so
 * they go at most twice as fast as new ones come.
 */
static bool give_way(struct recorder *recorder, uint64_t bytes)
{
	struct store *store = &recorder->store;
	const uint64_t most_bytes = store->others_bytes > bytes ? store->others_bytes - bytes : 0;
	const int cause = errno;

	if ((cause != ENOSPC && cause != EDQUOT) || recorder->owed_bytes)
		return false;
	recorder->owed_bytes =
		store_make_room(store, recorder->fd < 0 ? NULL : &recorder->segment, most_bytes) /
		2;
	if (recorder->owed_bytes && !recorder->has_met_full_disk) {
		note("the disk of %s is full, so the oldest samples are removed before --keep is reached",
		     store->folder);
		recorder->has_met_full_disk = true;
	}
	errno = cause;
	return recorder->owed_bytes;
}

static bool write_member(struct recorder *recorder, const struct text *member, uint64_t seconds)
{
	return (recorder->fd >= 0 || open_segment(recorder, seconds)) && append(recorder, member);
}

static bool add_sample(struct recorder *recorder, struct text *sample, uint64_t seconds,
		       struct error *error)
{
	struct text member = { 0 };
	bool done;

	if (!store_is_current(&recorder->store)) {
		close_segment(recorder);
		store_close(&recorder->store);
		if (!store_open(&recorder->store, error))
			return false;
		note("%s was removed or replaced; recording there again", recorder->store.folder);
	}
	if (!belongs_in_segment(recorder, seconds))
		close_segment(recorder);
	encoder_write(&recorder->encoder, &member, text_string(sample), recorder->interval_ns);
	recorder->owed_bytes -=
		member.length < recorder->owed_bytes ? member.length : recorder->owed_bytes;
	errno = EFBIG;
	done = sample->length < SAMPLE_BYTES_MAX &&
	       (write_member(recorder, &member, seconds) ||
		(give_way(recorder, member.length + BLOCK_BYTES) &&
		 write_member(recorder, &member, seconds)));
	if (!done)
		fail(error, "cannot record in %s: %s; the older samples are kept",
		     recorder->store.folder,
		     errno == EFBIG ?
			     "a sample is too large for --keep, or for the limit on files" :
			     strerror(errno));
	text_free(&member);
	return done;
}

void recorder_add(struct recorder *recorder, const struct model *model)
{
	struct text sample = { 0 };
	struct error error;
	bool done;

	snapshot_write(&sample, model);
	done = add_sample(recorder, &sample, model->wall_clock_ns.value / BILLION, &error);
	if (!done && !recorder->failing)
		note("%s", error.text);
	else if (done && recorder->failing)
		note("recording again");
	recorder->failing = !done;
	recorder->has_written |= done;

	if (!done)
		sample.length = 0;
	encoder_keep(&recorder->encoder, &sample);
	text_free(&sample);
}

bool recorder_close(struct recorder *recorder)
{
	const bool has_written = recorder->has_written;

	close_segment(recorder);
	store_close(&recorder->store);
	text_free(&recorder->encoder.last);
	free(recorder);
	return has_written;
}
