/* SPDX-License-Identifier: GPL-2.0-only */
/* The part of kbase's user ABI that gives counters. No distribution ships it. */
#ifndef SOCSTAT_GPU_KBASE_ABI_H
#define SOCSTAT_GPU_KBASE_ABI_H

#include <stdint.h>
#include <sys/ioctl.h>

/* On /dev/maliN. */

struct kbase_version {
	uint16_t major, minor;
};

struct kbase_properties_request {
	uint64_t address;
	uint32_t bytes, flags;
};

struct vinstr_setup {
	uint32_t buffer_count;
	uint32_t enable[4];
};

struct kinstr_list {
	uint32_t item_bytes, item_count;
	uint64_t address;
};

union kinstr_setup {
	struct {
		uint32_t item_count, item_bytes;
		uint64_t address;
	} in;
	struct {
		uint32_t item_bytes, mapping_bytes;
	} out;
};

#define KBASE_VERSION_JM _IOWR(0x80, 0, struct kbase_version)
#define KBASE_VERSION_CSF _IOWR(0x80, 52, struct kbase_version)
#define KBASE_SET_FLAGS _IOW(0x80, 1, uint32_t)
#define KBASE_GET_PROPERTIES _IOW(0x80, 3, struct kbase_properties_request)
#define KBASE_VINSTR_SETUP _IOW(0x80, 8, struct vinstr_setup)
#define KBASE_KINSTR_LIST _IOWR(0x80, 56, struct kinstr_list)
#define KBASE_KINSTR_SETUP _IOWR(0x80, 57, union kinstr_setup)

#define KBASE_FLAG_MONITOR 2
/* The number of buffers must also be a power of two. */
#define VINSTR_MAX_BUFFERS 32

/* On vinstr's descriptor. */

struct vinstr_buffer {
	uint64_t timestamp;
	uint32_t event, index;
};

#define VINSTR_GET_LAYOUT _IOR(0xbe, 0x00, uint32_t)
#define VINSTR_GET_BUFFER_BYTES _IOR(0xbe, 0x01, uint32_t)
#define VINSTR_DUMP _IOW(0xbe, 0x10, uint32_t)
#define VINSTR_CLEAR _IOW(0xbe, 0x11, uint32_t)
#define VINSTR_GET_BUFFER _IOR(0xbe, 0x20, struct vinstr_buffer)
#define VINSTR_PUT_BUFFER _IOW(0xbe, 0x21, struct vinstr_buffer)

/* On kinstr_prfcnt's descriptor. */

struct kinstr_command {
	uint16_t code, pad[3];
	uint64_t user_data;
};

struct kinstr_ticket {
	uint64_t sequence, offset;
};

#define KINSTR_COMMAND _IOW(0xbf, 0x00, struct kinstr_command)
#define KINSTR_GET_SAMPLE _IOR(0xbf, 0x01, struct kinstr_ticket)
#define KINSTR_PUT_SAMPLE _IOW(0xbf, 0x10, struct kinstr_ticket)

#define KINSTR_START 1
#define KINSTR_SAMPLE 3

/* kinstr_prfcnt's lists: what it offers, what is asked of it, and a sample. */

enum kinstr_item_type {
	KINSTR_END = 0,
	KINSTR_OFFER_BLOCK = 0,
	KINSTR_REQUEST_MODE = 0x1000,
	KINSTR_REQUEST_ENABLE = 0x1001,
	KINSTR_SAMPLE_HEAD = 0x2000,
	KINSTR_SAMPLE_BLOCK = 0x2002,
};

#define KINSTR_PRIMARY_SET 0
#define KINSTR_SAMPLE_FAILED (1U << 30)

struct kinstr_offer {
	uint16_t type, version;
	uint32_t pad;
	uint8_t block_type, set;
	uint16_t pad2, instances, values;
	uint64_t mask[2];
};

/* With no fields set, a mode request is for manual sampling. */
struct kinstr_request {
	uint16_t type, version;
	uint32_t pad;
	uint8_t block_type, set, pad2[6];
	uint64_t mask[2];
};

struct kinstr_sample_item {
	uint16_t type, version;
	uint32_t pad;
	union {
		struct {
			uint64_t start_ns, end_ns, sequence, user_data;
			uint32_t flags, pad;
		} head;
		struct {
			uint8_t type, index, set, pad;
			uint32_t state;
			uint32_t offset; /* from the start of the mapping */
		} block;
	};
};

#endif
