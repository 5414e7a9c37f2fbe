/* SPDX-License-Identifier: GPL-2.0-only */
/* Sampling one GPU: when to take its counters, dump them, and let go. */
#ifndef SOCSTAT_GPU_SESSION_H
#define SOCSTAT_GPU_SESSION_H

#include "sampler/driver.h"
#include "sampler/mode.h"
#include "sampler/module.h"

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

uint64_t gpu_now_ns(void);

/* False unless @node is one of the driver's GPUs. Opens nothing. */
bool gpu_session_init(struct gpu_session *session, const struct gpu_driver *driver,
		      const char *node, enum gpu_sample_mode mode);

/* Dump if counting, or else try to start; sets due_ns. @dump is scratch. */
void gpu_session_step(struct gpu_session *session, struct gpu_dump *dump);

/* Let go of the counters and the node. A later step takes them again. */
void gpu_session_close(struct gpu_session *session);

#endif
