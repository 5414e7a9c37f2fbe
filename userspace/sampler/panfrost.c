// SPDX-License-Identifier: GPL-2.0-only
/* Counter dumps from panfrost, the mainline driver. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/utsname.h>

#include "sampler/driver.h"
#include "socstat/panfrost_cores.h"

/* The driver's ABI, spelled out so that no DRM headers are needed. */
struct param_request {
	uint32_t param, pad;
	uint64_t value;
};

struct enable_request {
	uint32_t enable, counter_set;
};

/* The form of Linux 7.3.8. DRM lets an older driver ignore its second half. */
struct dump_request {
	uint64_t address;
	uint32_t state, pad;
};

#define GET_PARAM _IOWR('d', 0x44, struct param_request)
#define PERFCNT_ENABLE _IOW('d', 0x46, struct enable_request)
#define PERFCNT_DUMP _IOWR('d', 0x47, struct dump_request)

enum param {
	PRODUCT_ID = 0,
	SHADER_PRESENT = 2,
	L2_PRESENT = 4,
	L2_FEATURES = 8,
	MEM_FEATURES = 11,
	PARAM_COUNT
};

#define BLOCK_BYTES 256
#define V4_GROUP_BLOCKS 8

/*
 * The ioctl takes no length. This is enough for either of the driver's layouts,
 * and the module knows which of them it is.
 */
static size_t dump_bytes(const struct socstat_mali_identity *identity)
{
	size_t v4 = V4_GROUP_BLOCKS * (size_t)__builtin_popcountll(identity->l2_present);
	size_t v5 = 2 + identity->l2_slices + 64 - __builtin_clzll(identity->core_mask | 1);

	return BLOCK_BYTES * (v4 > v5 ? v4 : v5);
}

static unsigned int running_kernel_version(void)
{
	struct utsname system;
	unsigned long major;
	char *dot;

	uname(&system);
	major = strtoul(system.release, &dot, 10);
	return KERNEL_VERSION(major, strtoul(dot + 1, NULL, 10), 0);
}

static int probe(struct gpu_device *device)
{
	uint64_t values[PARAM_COUNT];

	for (uint32_t param = 0; param < PARAM_COUNT; param++) {
		struct param_request request = { .param = param };

		if (ioctl(device->fd, GET_PARAM, &request))
			return gpu_problem(device, errno, "panfrost won't describe it: %s",
					   strerror(errno));
		values[param] = request.value;
	}
	device->identity = (struct socstat_mali_identity){
		.product_id = values[PRODUCT_ID],
		.l2_features = values[L2_FEATURES],
		.core_mask = values[SHADER_PRESENT],
		.l2_present = values[L2_PRESENT],
		.l2_slices = ((values[MEM_FEATURES] >> 8) & 0xf) + 1,
	};
	if (dump_bytes(&device->identity) > GPU_DUMP_MAX_BYTES)
		return gpu_problem(device, E2BIG, "its dumps are too big");
	/* Only after that check: the driver still writes every group's blocks. */
	socstat_panfrost_drop_unused_cores(&device->identity, running_kernel_version());
	return 0;
}

static int explain(struct gpu_device *device, const char *step)
{
	if (errno == ENOSYS)
		return gpu_problem(
			device, errno,
			"panfrost's counters are switched off; to allow them, which taints the kernel: echo 1 > /sys/module/panfrost/parameters/unstable_ioctls");
	if (errno == EBUSY)
		return gpu_problem(device, errno,
				   "another process has the counters; waiting for it to finish");
	return gpu_problem(device, errno, "can't %s the counters: %s", step, strerror(errno));
}

static int start(struct gpu_device *device)
{
	struct enable_request request = { .enable = 1 };

	if (ioctl(device->fd, PERFCNT_ENABLE, &request))
		return explain(device, "enable");
	return 0;
}

static int take_dump(struct gpu_device *device, struct gpu_dump *dump)
{
	struct dump_request request = { .address = (uintptr_t)dump->payload };

	if (ioctl(device->fd, PERFCNT_DUMP, &request))
		return explain(device, "dump");
	if (request.state) {
		/* A reset lost part of the counts. */
		dump->kind = SOCSTAT_FEED_DUMP_FAILED;
		return 0;
	}
	dump->kind = SOCSTAT_FEED_RAW_DUMP;
	dump->bytes = dump_bytes(&device->identity);
	return 0;
}

/* If this fails, closing the node does the same. */
static void stop(struct gpu_device *device)
{
	struct enable_request request = { .enable = 0 };

	ioctl(device->fd, PERFCNT_ENABLE, &request);
}

const struct gpu_driver gpu_panfrost_driver = {
	.nodes = "/dev/dri/renderD*",
	.bound_to = "panfrost",
	.exclusive = true,
	.probe = probe,
	.start = start,
	.dump = take_dump,
	.stop = stop,
};
