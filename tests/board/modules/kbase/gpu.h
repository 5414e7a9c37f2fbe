/* SPDX-License-Identifier: GPL-2.0-only */
/* The GPU that board_kbase plays, for the stand-ins of kbase's interfaces. */
#ifndef BOARD_KBASE_GPU_H
#define BOARD_KBASE_GPU_H

#include <linux/device.h>

/* Numbered as in kinstr_prfcnt. */
enum { FRONT_END, TILER, MEMORY, SHADER, FIRMWARE, GROUP, BLOCK_TYPES };

struct board_kbase_gpu {
	struct device *dev;
	unsigned int release;
	bool csf;
	unsigned int set;
	unsigned int values;
	/* For each type, a bit for each block that kbase lists. */
	u64 listed[BLOCK_TYPES];
	u8 properties[128];
	u32 properties_bytes;
	u32 time_busy, time_idle; /* in 256 ns, and they wrap */
	/* When the first open loaded the firmware, and what it then calls. */
	u64 opened_ns;
	void (*first_open)(void);
};

extern struct board_kbase_gpu board_kbase_gpu;

/* Each client has its own growth since its last dump. */
struct board_kbase_client {
	bool dead; /* its dumps are all zeros */
	bool pending; /* its next dump is all zeros */
	u64 seen_work;
	u64 work, start_ns, end_ns; /* of the last dump */
};

/* Brings the two times up to date, as a governor's poll does. */
void board_kbase_query_metrics(void);

int board_kbase_join(struct board_kbase_client *client, const char *interface);
void board_kbase_leave(void);
int board_kbase_dump(struct board_kbase_client *client);

/* One block of the last dump, as u32 or u64. */
void board_kbase_fill(const struct board_kbase_client *client, unsigned int type,
		      unsigned int instance, void *values, unsigned int count, size_t value_bytes);

#endif
