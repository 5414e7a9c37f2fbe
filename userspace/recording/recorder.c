// SPDX-License-Identifier: GPL-2.0-only
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <signal.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "model/snapshot.h"
#include "recording/format.h"
#include "recording/recording.h"

/* Damage loses the samples up to the next whole one. A whole one takes about six of the others. */
#define SAMPLES_FOR_EACH_WHOLE 60
#define SYNC_NS (60 * BILLION)
/* The oldest samples go a segment at a time, so a segment is a small part of the whole. */
#define SEGMENTS_MIN 8
#define SEGMENT_BYTES_MAX (1 << 20)

struct recorder {
	const char *folder;
	uint64_t interval_ns, keep_bytes;
	int folder_fd; /* locked */
	int fd; /* of @segment; -1 if there is none */
	struct segment segment;
	uint64_t all_bytes;
	struct text last; /* the last sample in @segment; empty if the next must be whole */
	unsigned int edited; /* samples since the last whole one */
	uint64_t synced_ns;
	bool failing;
};

/* Removes the oldest segments until @bytes more fit. Returns the highest number in use. */
static uint64_t make_room(struct recorder *recorder, uint64_t bytes)
{
	struct segments segments = { 0 };
	struct pool pool = { 0 };
	uint64_t highest = 0;

	segments_list(recorder->folder, &pool, &segments);
	recorder->all_bytes = 0;
	foreach(const struct segment *, segment, &segments) {
		recorder->all_bytes += segment->bytes;
		highest = segment->number;
	}
	foreach(const struct segment *, segment, &segments)
		if (recorder->all_bytes + bytes > recorder->keep_bytes &&
		    (recorder->fd < 0 || segment->number != recorder->segment.number) &&
		    !unlinkat(recorder->folder_fd, segment->name, 0))
			recorder->all_bytes -= segment->bytes;
	pool_free(&pool);
	return highest;
}

struct recorder *recorder_open(const char *folder, uint64_t interval_ns, uint64_t keep_bytes)
{
	struct recorder *recorder;
	int fd = -1;

	if (!mkdir(folder, 0777) || errno == EEXIST)
		fd = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
	if (fd < 0 || access(folder, W_OK))
		die("cannot record in %s: %s", folder, strerror(errno));
	if (flock(fd, LOCK_EX | LOCK_NB) && errno == EWOULDBLOCK)
		die("another socstat is recording in %s", folder);
	/* A limit on the size of files must fail a write, and not end the program. */
	signal(SIGXFSZ, SIG_IGN);
	recorder = allocated(malloc(sizeof(*recorder)));
	*recorder = (struct recorder){ .folder = folder,
				       .interval_ns = interval_ns,
				       .keep_bytes = keep_bytes,
				       .folder_fd = fd,
				       .fd = -1 };
	return recorder;
}

static void close_segment(struct recorder *recorder)
{
	if (recorder->fd >= 0) {
		fdatasync(recorder->fd);
		close(recorder->fd);
	}
	recorder->fd = -1;
	recorder->last.length = 0;
}

static bool belongs_in_segment(const struct recorder *recorder, uint64_t seconds)
{
	const struct segment *segment = &recorder->segment;
	struct stat file;

	/* Someone may have removed the file, to make room on a full disk. */
	return recorder->fd >= 0 && !fstat(recorder->fd, &file) && file.st_nlink &&
	       seconds - segment->start_seconds < SEGMENT_SECONDS &&
	       segment->bytes < recorder->keep_bytes / SEGMENTS_MIN &&
	       segment->bytes < SEGMENT_BYTES_MAX;
}

/* The samples may hold counters, which are not for every user. */
static bool open_segment(struct recorder *recorder, uint64_t seconds)
{
	recorder->segment = segment_new(make_room(recorder, 0) + 1, seconds);
	recorder->fd = openat(recorder->folder_fd, recorder->segment.name,
			      O_WRONLY | O_CREAT | O_EXCL | O_APPEND | O_CLOEXEC, 0640);
	recorder->synced_ns = monotonic_ns();
	if (recorder->fd >= 0)
		fsync(recorder->folder_fd);
	return recorder->fd >= 0;
}

static void encode(struct recorder *recorder, struct text *member, struct text *sample)
{
	struct text plain = { 0 };

	if (!recorder->last.length || ++recorder->edited == SAMPLES_FOR_EACH_WHOLE) {
		text_printf(&plain, RECORDING_MAGIC "%d %" PRIu64 "\n", RECORDING_FORMAT,
			    recorder->interval_ns);
		recorder->last.length = 0;
		recorder->edited = 0;
	}
	edits_write(&plain, text_string(&recorder->last), text_string(sample));
	gzip_write(member, &plain, GZIP_SMALL);
	text_free(&plain);
}

static bool append(struct recorder *recorder, const struct text *member)
{
	const uint64_t now = monotonic_ns();

	errno = EFBIG;
	if (member->length > recorder->keep_bytes / 2)
		return false;
	if (recorder->all_bytes + member->length > recorder->keep_bytes)
		make_room(recorder, member->length);
	if (!file_write(recorder->fd, member)) {
		const int cause = errno;

		if (ftruncate(recorder->fd, (off_t)recorder->segment.bytes))
			close_segment(recorder);
		errno = cause;
		return false;
	}
	recorder->segment.bytes += member->length;
	recorder->all_bytes += member->length;
	/* If this waited for the next sample, one would be unsynced for longer than that. */
	if (now + recorder->interval_ns - recorder->synced_ns < SYNC_NS)
		return true;
	recorder->synced_ns = now;
	return !fdatasync(recorder->fd) || errno == EINVAL;
}

void recorder_add(struct recorder *recorder, const struct model *model)
{
	const uint64_t seconds = model->wall_clock_ns.value / BILLION;
	struct text sample = { 0 }, member = { 0 };
	bool done = belongs_in_segment(recorder, seconds);

	if (!done) {
		close_segment(recorder);
		done = open_segment(recorder, seconds);
	}
	snapshot_write(&sample, model);
	if (done) {
		encode(recorder, &member, &sample);
		errno = EFBIG;
		done = sample.length < SAMPLE_BYTES_MAX && append(recorder, &member);
	}
	if (!done && !recorder->failing)
		note("cannot record in %s: %s; the older samples are kept", recorder->folder,
		     errno == EFBIG ?
			     "a sample is too large for --keep, or for the limit on files" :
			     strerror(errno));
	else if (done && recorder->failing)
		note("recording again");
	recorder->failing = !done;

	text_free(&member);
	text_free(&recorder->last);
	if (done)
		recorder->last = sample;
	else
		text_free(&sample);
}

void recorder_close(struct recorder *recorder)
{
	close_segment(recorder);
	close(recorder->folder_fd);
	text_free(&recorder->last);
	free(recorder);
}
