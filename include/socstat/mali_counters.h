/* SPDX-License-Identifier: GPL-2.0-only */
/* The counters that mean the same on each Mali. Shared with the reader. */
#ifndef SOCSTAT_MALI_PORTABLE_H
#define SOCSTAT_MALI_PORTABLE_H

/*
 * X(id, name, help, hwcpipe_name, hwcpipe_help). The name is the sysfs file,
 * the snapshot's COUNTER, and the middle of socstat_gpu_NAME_total. The last
 * two are the HWCPipe exporter's family and its help, or NULL.
 */
#define SOCSTAT_MALI_PORTABLE(X) \
	X(ACTIVE_CYCLES, "active_cycles", \
	  "Cycles in which the GPU had work.", \
	  "hwcpipe_gpu_mali_gpu_active_cy", \
	  "ARM HWCPipe Counter. Number of GPU cycles. Unit cycles.") \
	X(FRAGMENT_QUEUE_ACTIVE_CYCLES, "fragment_queue_active_cycles", \
	  "Cycles in which the fragment queue had work.", \
	  "hwcpipe_gpu_mali_frag_queue_active_cy", \
	  "ARM HWCPipe Counter. Number of fragment cycles. Unit cycles.") \
	X(NON_FRAGMENT_QUEUE_ACTIVE_CYCLES, \
	  "non_fragment_queue_active_cycles", \
	  "Cycles in which the vertex and compute queues had work.", \
	  "hwcpipe_gpu_mali_non_frag_queue_active_cy", \
	  "ARM HWCPipe Counter. Number of vertex/compute cycles. Unit cycles.") \
	X(TILER_ACTIVE_CYCLES, "tiler_active_cycles", \
	  "Cycles in which the tiler had work.", \
	  "hwcpipe_gpu_mali_tiler_active_cy", \
	  "ARM HWCPipe Counter. Number of tiler cycles. Unit cycles.") \
	X(L2_READ_LOOKUPS, "l2_read_lookups", \
	  "Read lookups in the L2 cache.", \
	  "hwcpipe_gpu_mali_l2cache_rd_lookup", \
	  "ARM HWCPipe Counter. Cache read lookups. Unit lookups.") \
	X(L2_WRITE_LOOKUPS, "l2_write_lookups", \
	  "Write lookups in the L2 cache.", \
	  "hwcpipe_gpu_mali_l2cache_wr_lookup", \
	  "ARM HWCPipe Counter. Cache write lookups. Unit lookups.") \
	X(EXTERNAL_READS, "external_reads", \
	  "Read transactions on the memory bus.", \
	  "hwcpipe_gpu_mali_ext_bus_rd", \
	  "ARM HWCPipe Counter. Reads from external memory. Unit accesses.") \
	X(EXTERNAL_WRITES, "external_writes", \
	  "Write transactions on the memory bus.", \
	  "hwcpipe_gpu_mali_ext_bus_wr", \
	  "ARM HWCPipe Counter. Writes to external memory. Unit accesses.") \
	X(EXTERNAL_READ_STALL_CYCLES, "external_read_stall_cycles", \
	  "Cycles in which a read waited for the bus, over all L2 slices.", \
	  "hwcpipe_gpu_mali_ext_bus_rd_stall_cy", \
	  "ARM HWCPipe Counter. Stalls when reading from external memory. Unit stalls.") \
	X(EXTERNAL_WRITE_STALL_CYCLES, "external_write_stall_cycles", \
	  "Cycles in which a write waited for the bus, over all L2 slices.", \
	  "hwcpipe_gpu_mali_ext_bus_wr_stall_cy", \
	  "ARM HWCPipe Counter. Stalls when writing to external memory. Unit stalls.") \
	X(EXTERNAL_READ_BYTES, "external_read_bytes", \
	  "Bytes read from memory.", \
	  "hwcpipe_gpu_mali_ext_bus_rd_by", \
	  "ARM HWCPipe Counter. Bytes read to external memory. Unit B.") \
	X(EXTERNAL_WRITE_BYTES, "external_write_bytes", \
	  "Bytes written to memory.", \
	  "hwcpipe_gpu_mali_ext_bus_wr_by", \
	  "ARM HWCPipe Counter. Bytes written to external memory. Unit B.") \
	X(VERTEX_QUEUE_ACTIVE_CYCLES, "vertex_queue_active_cycles", \
	  "Cycles in which the vertex queue had work (CSF GPUs).", \
	  NULL, NULL) \
	X(COMPUTE_QUEUE_ACTIVE_CYCLES, "compute_queue_active_cycles", \
	  "Cycles in which the compute queue had work (CSF GPUs).", \
	  NULL, NULL) \
	X(FRAGMENT_JOBS, "fragment_jobs", \
	  "Fragment jobs completed.", \
	  NULL, NULL) \
	X(NON_FRAGMENT_JOBS, "non_fragment_jobs", \
	  "Vertex and compute jobs completed.", \
	  NULL, NULL) \
	X(PIXELS, "pixels", \
	  "Pixels covered by fragment tasks.", \
	  NULL, NULL) \
	X(PRIMITIVES, "primitives", \
	  "Primitives that reached the tiler.", \
	  NULL, NULL) \
	X(VISIBLE_PRIMITIVES, "visible_primitives", \
	  "Primitives left after culling.", \
	  NULL, NULL) \
	X(CULLED_PRIMITIVES, "culled_primitives", \
	  "Primitives culled or clipped away.", \
	  NULL, NULL) \
	X(TILES, "tiles", \
	  "Tiles rendered.", \
	  NULL, NULL) \
	X(UNCHANGED_TILES, "unchanged_tiles", \
	  "Tiles not written, because they had not changed.", \
	  NULL, NULL) \
	X(RASTERIZED_QUADS, "rasterized_quads", \
	  "Quads rasterized.", \
	  NULL, NULL) \
	X(EARLY_Z_TESTED_QUADS, "early_z_tested_quads", \
	  "Quads given an early depth and stencil test.", \
	  NULL, NULL) \
	X(EARLY_Z_KILLED_QUADS, "early_z_killed_quads", \
	  "Quads that failed the early depth and stencil test.", \
	  NULL, NULL) \
	X(LATE_Z_TESTED_QUADS, "late_z_tested_quads", \
	  "Quads given a late depth and stencil test.", \
	  NULL, NULL) \
	X(LATE_Z_KILLED_QUADS, "late_z_killed_quads", \
	  "Quads that failed the late depth and stencil test.", \
	  NULL, NULL) \
	X(SHADER_ACTIVE_CYCLES, "shader_active_cycles", \
	  "Cycles in which a core ran shader code, over all cores.", \
	  NULL, NULL) \
	X(SHADER_FRAGMENT_CYCLES, "shader_fragment_cycles", \
	  "Cycles in which a core had fragment work, over all cores.", \
	  NULL, NULL) \
	X(SHADER_NON_FRAGMENT_CYCLES, "shader_non_fragment_cycles", \
	  "Cycles in which a core had vertex or compute work, over all cores.", \
	  NULL, NULL) \
	X(SHADER_INSTRUCTIONS, "shader_instructions", \
	  "Arithmetic instructions issued.", \
	  NULL, NULL) \
	X(SHADER_DIVERGED_INSTRUCTIONS, "shader_diverged_instructions", \
	  "Instructions issued while a warp's threads had diverged.", \
	  NULL, NULL) \
	X(SHADER_ARITHMETIC_CYCLES, "shader_arithmetic_cycles", \
	  "Cycles of the busiest arithmetic pipe, over all cores.", \
	  NULL, NULL) \
	X(SHADER_LOAD_STORE_CYCLES, "shader_load_store_cycles", \
	  "Cycles in which the load/store unit issued, over all cores.", \
	  NULL, NULL) \
	X(SHADER_TEXTURE_CYCLES, "shader_texture_cycles", \
	  "Cycles in which the texture unit filtered, over all cores.", \
	  NULL, NULL) \
	X(READ_LATENCY_0_127_BEATS, "read_latency_0_127_beats", \
	  "Bus beats that arrived 0 to 127 cycles after their read.", \
	  NULL, NULL) \
	X(READ_LATENCY_128_191_BEATS, "read_latency_128_191_beats", \
	  "Bus beats that arrived 128 to 191 cycles after their read.", \
	  NULL, NULL) \
	X(READ_LATENCY_192_255_BEATS, "read_latency_192_255_beats", \
	  "Bus beats that arrived 192 to 255 cycles after their read.", \
	  NULL, NULL) \
	X(READ_LATENCY_256_319_BEATS, "read_latency_256_319_beats", \
	  "Bus beats that arrived 256 to 319 cycles after their read.", \
	  NULL, NULL) \
	X(READ_LATENCY_320_383_BEATS, "read_latency_320_383_beats", \
	  "Bus beats that arrived 320 to 383 cycles after their read.", \
	  NULL, NULL) \
	X(READ_LATENCY_384_UP_BEATS, "read_latency_384_up_beats", \
	  "Bus beats that arrived 384 or more cycles after their read.", \
	  NULL, NULL)

#define SOCSTAT_MALI_ID(id, ...) SOCSTAT_MALI_##id,

enum socstat_mali_portable {
	SOCSTAT_MALI_PORTABLE(SOCSTAT_MALI_ID)
	SOCSTAT_MALI_PORTABLE_COUNT
};

#endif
