/* SPDX-License-Identifier: GPL-2.0-only */
/* Stands in for kbase's block types, which were renumbered in r38. */
#ifndef BOARD_KBASE_HWCNT_GPU_H
#define BOARD_KBASE_HWCNT_GPU_H

enum {
	KBASE_HWCNT_GPU_V5_BLOCK_TYPE_PERF_FE = RELEASE < 38 ? 1 : 0,
	KBASE_HWCNT_GPU_V5_BLOCK_TYPE_PERF_TILER = 4,
	KBASE_HWCNT_GPU_V5_BLOCK_TYPE_PERF_SC = RELEASE < 38 ? 5 : 6,
	KBASE_HWCNT_GPU_V5_BLOCK_TYPE_PERF_MEMSYS = RELEASE < 38 ? 8 : 10,
};

#endif
