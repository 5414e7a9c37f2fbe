// SPDX-License-Identifier: GPL-2.0-only
/* Counter dumps from a stock kbase, through kinstr_prfcnt or the older vinstr. */
#include <errno.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/util.h"
#include "sampler/kbase_abi.h"
#include "sampler/kbase_replies.h"
#include "socstat/kbase_properties.h"

/* kbase's properties and its list of counters are each under 1 KiB. */
#define MAX_REPLY_BYTES 8192
#define VINSTR_MIN_BUFFERS 2
#define VINSTR_MAX_VALUES 64
#define DUMP_TIMEOUT_MS 1000
/* Counters enabled just after the first open has loaded the firmware stay dead. */
#define FIRMWARE_SETTLE_NS (BILLION / 10)

/* The ABI version of a release, for each of kbase's two families of GPUs. */
struct release {
	struct kbase_version job_manager, csf;
};

/* Some ABI 10 drivers have today's ioctls beside the legacy ones. */
static const struct release first_usable = { { 10, 0 }, { 1, 0 } };
/* The counter virtualizer came, and a client no longer keeps the GPU powered. */
static const struct release r16 = { { 11, 13 }, { 1, 0 } };
/* kinstr_prfcnt can list its counters. */
static const struct release r36 = { { 11, 34 }, { 1, 10 } };
/* Arm's own library trusts the samples of kinstr_prfcnt. */
static const struct release r42 = { { 11, 37 }, { 1, 17 } };
/* vinstr is gone. */
static const struct release r45 = { { 11, 40 }, { 1, 21 } };

struct kbase {
	struct kbase_version version;
	bool csf;
	bool use_kinstr;
	struct kinstr_layout layout;
	uint32_t vinstr_layout;
	uint32_t vinstr_buffers;

	/* From start to stop. */
	int fd;
	struct kbase_reply mapping;
	bool lost_counts;
};

static int refused(struct gpu_device *device, const char *step)
{
	return gpu_problem(device, errno, "kbase won't %s: %s", step, strerror(errno));
}

static int understood(struct gpu_device *device, const char *flaw)
{
	return flaw ? gpu_problem(device, EPROTO, "can't use kbase: %s", flaw) : 0;
}

static bool is_at_least(const struct kbase *kbase, struct release release)
{
	struct kbase_version wanted = kbase->csf ? release.csf : release.job_manager;

	if (kbase->version.major != wanted.major)
		return kbase->version.major > wanted.major;
	return kbase->version.minor >= wanted.minor;
}

/*
 * Each family refuses the other's ioctl. Offered version 0.0, kbase replies with
 * its own. A driver that has only the legacy ioctls lets the call succeed, and
 * writes a small error code over the major number.
 */
static int shake_hands(struct gpu_device *device, struct kbase *kbase)
{
	uint32_t flags = KBASE_FLAG_MONITOR;

	kbase->csf = ioctl(device->fd, KBASE_VERSION_JM, &kbase->version);
	if (kbase->csf && ioctl(device->fd, KBASE_VERSION_CSF, &kbase->version))
		return refused(device, "tell its version, so it may be too old");
	if (!is_at_least(kbase, first_usable))
		return understood(device, "it is too old, with only the legacy ioctls");
	if (ioctl(device->fd, KBASE_SET_FLAGS, &flags))
		return refused(device, "make a context");
	return 0;
}

static int identify(struct gpu_device *device)
{
	uint8_t stream[MAX_REPLY_BYTES];
	struct kbase_properties_request request = {
		.address = (uintptr_t)stream,
		.bytes = sizeof(stream),
	};
	int bytes = ioctl(device->fd, KBASE_GET_PROPERTIES, &request);

	if (bytes < 0)
		return refused(device, "describe the GPU");
	if ((size_t)bytes > sizeof(stream) ||
	    !socstat_kbase_identify(stream, bytes, &device->identity))
		return understood(device, "its properties describe no GPU");
	return 0;
}

/* Asked first with no buffer, kbase gives the sizes that it then insists on. */
static int list_counters(struct gpu_device *device, struct kinstr_layout *layout)
{
	struct kinstr_list request = { 0 };
	uint8_t items[MAX_REPLY_BYTES] = { 0 };
	struct kbase_reply list = { .data = items };

	if (ioctl(device->fd, KBASE_KINSTR_LIST, &request))
		return refused(device, "list its counters");
	if ((uint64_t)request.item_count * request.item_bytes > sizeof(items))
		return understood(device, "its list of counters is too long");
	list.item_bytes = request.item_bytes;
	list.bytes = request.item_count * list.item_bytes;

	request.address = (uintptr_t)items;
	if (ioctl(device->fd, KBASE_KINSTR_LIST, &request))
		return refused(device, "list its counters");
	return understood(device, kinstr_read_layout(list, layout));
}

static int probe(struct gpu_device *device)
{
	struct kbase found = { .fd = -1, .vinstr_buffers = VINSTR_MIN_BUFFERS };
	int error;

	error = shake_hands(device, &found);
	if (!error)
		error = identify(device);
	if (error)
		return error;

	/* Before r42, use kinstr_prfcnt only if vinstr would cut blocks short. */
	if (is_at_least(&found, r36) && !list_counters(device, &found.layout))
		found.use_kinstr = is_at_least(&found, r42) ||
				   found.layout.values[SOCSTAT_MALI_SHADER] > VINSTR_MAX_VALUES;
	else if (is_at_least(&found, r45))
		return -EPROTO; /* list_counters() has noted the problem. */

	device->keeps_awake = !is_at_least(&found, r16);
	if (found.csf)
		sleep_ns(FIRMWARE_SETTLE_NS);
	device->state = allocated(malloc(sizeof(found)));
	*(struct kbase *)device->state = found;
	return 0;
}

static int map_samples(struct gpu_device *device, size_t bytes)
{
	struct kbase *kbase = device->state;
	void *data = mmap(NULL, bytes, PROT_READ, MAP_PRIVATE, kbase->fd, 0);

	if (data == MAP_FAILED)
		return refused(device, "map its samples");
	kbase->mapping.data = data;
	kbase->mapping.bytes = bytes;
	return 0;
}

static int command_kinstr(const struct kbase *kbase, uint16_t code)
{
	struct kinstr_command command = { .code = code };

	return ioctl(kbase->fd, KINSTR_COMMAND, &command);
}

static int start_kinstr(struct gpu_device *device)
{
	/* The mode, each type of block, and the end. */
	struct kinstr_request requests[1 + SOCSTAT_MALI_BLOCK_TYPES + 1] = {
		{ .type = KINSTR_REQUEST_MODE },
	};
	union kinstr_setup setup = {
		.in.item_count = COUNT_OF(requests),
		.in.item_bytes = sizeof(requests[0]),
		.in.address = (uintptr_t)requests,
	};
	struct kbase *kbase = device->state;

	for (int type = 0; type < SOCSTAT_MALI_BLOCK_TYPES; type++)
		requests[1 + type] = (struct kinstr_request){
			.type = KINSTR_REQUEST_ENABLE,
			.block_type = type,
			.set = KINSTR_PRIMARY_SET,
			.mask = { UINT64_MAX, UINT64_MAX },
		};
	kbase->fd = ioctl(device->fd, KBASE_KINSTR_SETUP, &setup);
	if (kbase->fd < 0 || command_kinstr(kbase, KINSTR_START))
		return refused(device, "start kinstr_prfcnt");
	kbase->mapping.item_bytes = setup.out.item_bytes;
	return map_samples(device, setup.out.mapping_bytes);
}

static void stop(struct gpu_device *device)
{
	struct kbase *kbase = device->state;

	if (kbase->mapping.data)
		munmap((void *)kbase->mapping.data, kbase->mapping.bytes);
	if (kbase->fd >= 0)
		close(kbase->fd);
	kbase->mapping = (struct kbase_reply){ 0 };
	kbase->fd = -1;
	kbase->lost_counts = false;
}

static int open_vinstr(struct gpu_device *device, uint32_t *buffer_bytes)
{
	struct kbase *kbase = device->state;
	struct vinstr_setup setup = {
		.buffer_count = kbase->vinstr_buffers,
		.enable = { UINT32_MAX, UINT32_MAX, UINT32_MAX, UINT32_MAX },
	};

	kbase->fd = ioctl(device->fd, KBASE_VINSTR_SETUP, &setup);
	if (kbase->fd < 0 || ioctl(kbase->fd, VINSTR_GET_LAYOUT, &kbase->vinstr_layout) ||
	    ioctl(kbase->fd, VINSTR_GET_BUFFER_BYTES, buffer_bytes))
		return refused(device, "start vinstr");
	/*
	 * Before r16, a client that joins another one gets no counts until the
	 * next dump or clear. Its first dump would look like an idle GPU's.
	 */
	if (!is_at_least(kbase, r16) && ioctl(kbase->fd, VINSTR_CLEAR, NULL))
		return refused(device, "clear its counters");
	return 0;
}

/*
 * Before r31, vinstr refuses a mapping that is longer than its buffers, and
 * mmap() rounds the length up to whole pages. So the buffers must fill whole
 * pages exactly. kbase takes them from contiguous memory, so start with few, and
 * double the number until it accepts the mapping.
 */
static int start_vinstr(struct gpu_device *device)
{
	struct kbase *kbase = device->state;
	uint32_t bytes = 0;

	for (; kbase->vinstr_buffers <= VINSTR_MAX_BUFFERS; kbase->vinstr_buffers *= 2) {
		int error = open_vinstr(device, &bytes);

		if (error)
			return error;
		error = map_samples(device, (size_t)bytes * kbase->vinstr_buffers);
		if (error != -EINVAL)
			return error;
		stop(device);
	}
	return gpu_problem(
		device, EINVAL,
		"kbase won't map its samples: before r31 they must fill whole pages, and %d buffers of %u bytes don't; use a kernel with 4 KiB pages, or a newer kbase",
		VINSTR_MAX_BUFFERS, bytes);
}

static int start(struct gpu_device *device)
{
	const struct kbase *kbase = device->state;
	int error;

	if (kbase->layout.other_set)
		return 0;
	error = kbase->use_kinstr ? start_kinstr(device) : start_vinstr(device);
	if (error)
		stop(device);
	return error;
}

/* Taking a buffer from vinstr's empty ring makes the kernel WARN. */
static int await_sample(const struct kbase *kbase)
{
	struct pollfd ready = { .fd = kbase->fd, .events = POLLIN };
	int count = poll(&ready, 1, DUMP_TIMEOUT_MS);

	if (count > 0 && (ready.revents & POLLIN))
		return 0;
	if (count >= 0)
		errno = ETIMEDOUT;
	return -1;
}

static int dump_kinstr(struct gpu_device *device, struct gpu_dump *dump)
{
	const struct kbase *kbase = device->state;
	struct kinstr_ticket ticket;
	const char *flaw;

	if (command_kinstr(kbase, KINSTR_SAMPLE) || await_sample(kbase) ||
	    ioctl(kbase->fd, KINSTR_GET_SAMPLE, &ticket))
		return refused(device, "give a sample");
	flaw = kinstr_read_sample(kbase->mapping, ticket.offset, &kbase->layout, &device->identity,
				  dump);
	if (ioctl(kbase->fd, KINSTR_PUT_SAMPLE, &ticket))
		return refused(device, "take a sample back");
	return understood(device, flaw);
}

static int dump_vinstr(struct gpu_device *device, struct gpu_dump *dump)
{
	const struct kbase *kbase = device->state;
	struct kbase_reply sample = kbase->mapping;
	struct vinstr_buffer buffer;
	const char *flaw;

	/*
	 * kbase recovers from these errors by itself. Before r16 it gives EAGAIN
	 * during a GPU reset and in protected mode.
	 */
	if (ioctl(kbase->fd, VINSTR_DUMP, NULL)) {
		dump->kind = SOCSTAT_FEED_DUMP_FAILED;
		if (errno == EIO || errno == EAGAIN)
			return 0;
		return refused(device, "give a sample");
	}
	if (await_sample(kbase) || ioctl(kbase->fd, VINSTR_GET_BUFFER, &buffer))
		return refused(device, "give a sample");
	if (buffer.index >= kbase->vinstr_buffers)
		return understood(device, "a sample lies outside its buffer");

	sample.bytes /= kbase->vinstr_buffers;
	sample.data += buffer.index * sample.bytes;
	flaw = vinstr_read_sample(sample, kbase->vinstr_layout, &device->identity, dump);
	if (ioctl(kbase->fd, VINSTR_PUT_BUFFER, &buffer))
		return refused(device, "take a sample back");
	return understood(device, flaw);
}

static int take_dump(struct gpu_device *device, struct gpu_dump *dump)
{
	struct kbase *kbase = device->state;
	bool follows_failure = kbase->lost_counts;
	int error;

	if (kbase->layout.other_set) {
		dump->kind = SOCSTAT_FEED_OTHER_SET;
		return 0;
	}
	error = kbase->use_kinstr ? dump_kinstr(device, dump) : dump_vinstr(device, dump);

	/* The first dump after a failure holds counts of an unknown stretch. */
	kbase->lost_counts = dump->kind == SOCSTAT_FEED_DUMP_FAILED;
	if (follows_failure)
		dump->kind = SOCSTAT_FEED_DUMP_FAILED;
	return error;
}

static void forget(struct gpu_device *device)
{
	free(device->state);
	device->state = NULL;
}

const struct gpu_driver gpu_kbase_driver = {
	.nodes = "/dev/mali[0-9]*",
	.probe = probe,
	.start = start,
	.dump = take_dump,
	.stop = stop,
	.remove = forget,
};
