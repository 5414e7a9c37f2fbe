/* SPDX-License-Identifier: GPL-2.0-only */
/* The sources of Mali dumps, and the functions that they call to add to a GPU's totals. */
#ifndef SOCSTAT_MALI_SOURCE_H
#define SOCSTAT_MALI_SOURCE_H

#include <linux/types.h>

#include "core/source.h"
#include "socstat/feed_uapi.h"

/* A v4 GPU has a tiler beside each L2; the others have one. */
#define SOCSTAT_MALI_MAX_BLOCKS \
	(1 + 2 * SOCSTAT_MALI_MAX_SLICES + SOCSTAT_MALI_MAX_CORES)

/* Which source a GPU's dumps come from. A GPU has one source at a time. */
enum socstat_mali_via {
	SOCSTAT_VIA_NONE,
	SOCSTAT_VIA_FEED,
	SOCSTAT_VIA_PANFROST,
	SOCSTAT_VIA_KBASE,
};

extern struct socstat_source socstat_panfrost_source;
extern struct socstat_source socstat_panthor_source;
extern struct socstat_source socstat_jobs_source;
extern struct socstat_source socstat_kbase_source;
extern struct socstat_source socstat_feed_source;

/*
 * Ask each bridged GPU for a dump, and wait briefly for it. Call this with no
 * lock held, before totals are read. It is safe while the source isn't running.
 */
void socstat_kbase_update_totals(void);

/* Likewise for their busy time, which it asks for at most twice a second. */
void socstat_kbase_update_busy(void);

/* Lives until the module unloads, after every source has stopped. */
struct socstat_mali_gpu;

/**
 * struct socstat_mali_block - one block's growth since the last sample
 * @type: which kind of block
 * @count: how many values, the four of the header included. More than the
 *	GPU's block holds is fine
 * @values: u32 or u64, aligned
 */
struct socstat_mali_block {
	enum socstat_mali_block_type type;
	unsigned int count;
	const void *values;
};

/**
 * struct socstat_mali_sample - one dump, of the primary counter set
 * @blocks: in any order, exactly those that the GPU has: the front end, the
 *	tiler, each L2 slice, and each core in the mask but none of its holes
 * @block_count: how many
 * @wide: the values are u64, not u32
 * @covered_ns: how long the counters had been counting
 */
struct socstat_mali_sample {
	const struct socstat_mali_block *blocks;
	unsigned int block_count;
	bool wide;
	u64 covered_ns;
};

/*
 * Start counting a GPU through @via. @device is dev_name() of the GPU's own
 * device: with the same name and product it gets its old number and totals
 * back. A source in the kernel takes over from the feed. May sleep.
 *
 * Returns the GPU, or ERR_PTR() of -EBUSY (another source has it), -EOPNOTSUPP
 * (unknown product), -EINVAL (impossible identity), -ENOSPC or -ENOMEM.
 */
struct socstat_mali_gpu *
socstat_mali_attach(const char *device,
		    const struct socstat_mali_identity *identity,
		    enum socstat_mali_via via);

/* These find or create a GPU in the same way, but take none of its dumps. @model may be NULL. */
struct socstat_mali_gpu *socstat_mali_get(const char *device,
					  const struct socstat_mali_identity *identity);
struct socstat_mali_gpu *socstat_mali_get_without_counters(const char *device, const char *model);

/*
 * The functions that take @via from here on are for tasks, so a probe uses a
 * struct socstat_dump_queue instead. They do nothing unless the GPU is attached
 * through @via.
 */
void socstat_mali_detach(struct socstat_mali_gpu *gpu,
			 enum socstat_mali_via via);

/*
 * Add all of a sample, or none of it. Returns 0, or -EBUSY if another source has
 * the GPU. It counts an error and returns -EMSGSIZE if blocks are missing, extra
 * or short, and -ERANGE for a value that no GPU could have counted.
 */
int socstat_mali_add(struct socstat_mali_gpu *gpu, enum socstat_mali_via via,
		     const struct socstat_mali_sample *sample);

/*
 * The same for a buffer as the hardware writes it, aligned for u32. It also
 * returns -ESTALE if the dump shows work but equals the previous one, which
 * happens after a GPU reset. @end_ns is when the dump was taken.
 */
int socstat_mali_add_dump(struct socstat_mali_gpu *gpu,
			  enum socstat_mali_via via, const void *dump,
			  size_t bytes, u64 covered_ns, u64 end_ns);

/* The size of such a buffer. It can't change while the caller has the GPU. */
size_t socstat_mali_dump_bytes(const struct socstat_mali_gpu *gpu);

/* So many dumps failed, or the source refused them. */
void socstat_mali_count_errors(struct socstat_mali_gpu *gpu, enum socstat_mali_via via,
			       unsigned int count);

/* For a status line: "mali0", and what one of the errors above means. */
const char *socstat_mali_name(const struct socstat_mali_gpu *gpu);
const char *socstat_mali_explain(int error);

#endif
