/* SPDX-License-Identifier: GPL-2.0-only */
/* Sampling one GPU: when to take its counters, dump them, and let go. */
#ifndef SOCSTAT_SAMPLER_SESSION_H
#define SOCSTAT_SAMPLER_SESSION_H

#include "sampler/driver.h"

/* What the sampler asks of the module, and hands to it. Nothing stays open. */

/* How the module sees one GPU. A total that can't be read is 0. */
struct gpu_view {
	bool in_kernel; /* the hook or the bridge counts it, and not the feed */
	uint64_t errors;
	uint64_t queue_cycles;
};

/* Reads a one-line file, less its newline; "" if that fails. */
char *gpu_read_line(const char *folder, const char *file, char *line, size_t size);

/* 0 while the module is not loaded. */
uint64_t gpu_module_session(void);

struct gpu_view gpu_module_view(const struct gpu_device *device);

/*
 * Send a message of the dump's kind. Returns 0, also if its time was already
 * counted; -EBUSY if the kernel counts this GPU itself; or gpu_problem().
 */
int gpu_module_feed(struct gpu_device *device, struct gpu_dump *dump, uint64_t start_ns,
		    uint64_t end_ns);

#define GPU_MS UINT64_C(1000000)
/* A 32-bit counter of cycles is full after four seconds at 1 GHz. */
#define GPU_DUMP_PERIOD_NS (500 * GPU_MS)

/* Times are CLOCK_MONOTONIC. */
struct gpu_session {
	const struct gpu_driver *driver;
	enum gpu_sample_mode mode;
	struct gpu_device device;
	char sysfs[64]; /* the device's folder */
	uint64_t due_ns; /* of the next step */

	bool counting;
	bool had_problem;
	uint64_t since_ns; /* when the counters were last cleared */
	uint64_t worked_ns; /* when the GPU was last seen to have worked */
	uint64_t slept_ns; /* the system's time asleep, at the start */
	struct gpu_view view; /* after the last dump */
	char shown[sizeof(((struct gpu_device *)0)->problem)];
};

/* False unless @node is one of the driver's GPUs. Opens nothing. */
bool gpu_session_init(struct gpu_session *session, const struct gpu_driver *driver,
		      const char *node, enum gpu_sample_mode mode);

/* Dump if counting, or else try to start; sets due_ns. @dump is scratch. */
void gpu_session_step(struct gpu_session *session, struct gpu_dump *dump);

/* Let go of the counters and the node. A later step takes them again. */
void gpu_session_close(struct gpu_session *session);

#endif
