/* SPDX-License-Identifier: GPL-2.0-only */
/* Reading kbase's replies. These trust no byte, and make no system call. */
#ifndef SOCSTAT_GPU_KBASE_REPLIES_H
#define SOCSTAT_GPU_KBASE_REPLIES_H

#include "sampler/driver.h"

struct kbase_reply {
	const uint8_t *data;
	size_t bytes;
	size_t item_bytes; /* of kinstr_prfcnt's lists */
};

/* What kinstr_prfcnt offers, by enum socstat_mali_block_type. */
struct kinstr_layout {
	bool other_set;
	unsigned int instances[SOCSTAT_MALI_BLOCK_TYPES];
	unsigned int values[SOCSTAT_MALI_BLOCK_TYPES];
};

/* Each returns NULL, or what is wrong with the reply. */

const char *kinstr_read_layout(struct kbase_reply list, struct kinstr_layout *layout);

/*
 * Fill an empty dump from the sample at @offset of the whole mapping. A sample
 * that kbase marks as failed, or as of another set, gives a dump of that kind.
 */
const char *kinstr_read_sample(struct kbase_reply mapping, uint64_t offset,
			       const struct kinstr_layout *layout,
			       const struct socstat_mali_identity *identity, struct gpu_dump *dump);

/* @layout is vinstr's number for it: 4 or 5. */
const char *vinstr_read_sample(struct kbase_reply buffer, uint32_t layout,
			       const struct socstat_mali_identity *identity, struct gpu_dump *dump);

#endif
