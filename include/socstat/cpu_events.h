/* SPDX-License-Identifier: GPL-2.0-only */
/* The CPU events that have a name. Shared with the reader. */
#ifndef SOCSTAT_PMU_EVENTS_H
#define SOCSTAT_PMU_EVENTS_H

/* Reads of a CPU's counters that are this close together get the same values. */
#define SOCSTAT_PMU_REFRESH_MS 100

#define SOCSTAT_PMU_CACHE(cache, op, result) \
	(PERF_COUNT_HW_CACHE_##cache | PERF_COUNT_HW_CACHE_OP_##op << 8 | \
	 PERF_COUNT_HW_CACHE_RESULT_##result << 16)

/*
 * X(name, type, config, help, hwcpipe_name, hwcpipe_help). The name is the
 * sysfs file, the snapshot's EVENT, and the middle of socstat_cpu_NAME_total.
 * Type and config are those of <linux/perf_event.h>; the raw ones are event
 * numbers of Arm's PMUv3. The last two are the HWCPipe exporter's family and
 * its help, or NULL.
 */
#define SOCSTAT_PMU_EVENTS(X) \
	X("cycles", PERF_TYPE_HARDWARE, PERF_COUNT_HW_CPU_CYCLES, \
	  "Cycles in which the core was clocked.", \
	  "hwcpipe_cpu_cycles", \
	  "ARM HWCPipe Counter. Number of CPU cycles. Unit cycles.") \
	X("instructions", PERF_TYPE_HARDWARE, PERF_COUNT_HW_INSTRUCTIONS, \
	  "Instructions retired.", \
	  "hwcpipe_cpu_instructions", \
	  "ARM HWCPipe Counter. Number of CPU instructions. Unit instructions.") \
	X("cache_references", PERF_TYPE_HARDWARE, PERF_COUNT_HW_CACHE_REFERENCES, \
	  "Cache accesses; on Arm, of the L1 data cache.", \
	  "hwcpipe_cpu_cache_references", \
	  "ARM HWCPipe Counter. Number of cache references. Unit references.") \
	X("cache_misses", PERF_TYPE_HARDWARE, PERF_COUNT_HW_CACHE_MISSES, \
	  "Cache misses; on Arm, of the L1 data cache.", \
	  "hwcpipe_cpu_cache_misses", \
	  "ARM HWCPipe Counter. Number of cache misses. Unit misses.") \
	X("branch_instructions", PERF_TYPE_HARDWARE, PERF_COUNT_HW_BRANCH_INSTRUCTIONS, \
	  "Branches retired.", \
	  "hwcpipe_cpu_branch_instructions", \
	  "ARM HWCPipe Counter. Number of branch instructions. Unit instructions.") \
	X("branch_misses", PERF_TYPE_HARDWARE, PERF_COUNT_HW_BRANCH_MISSES, \
	  "Branches that were mispredicted.", \
	  "hwcpipe_cpu_branch_misses", \
	  "ARM HWCPipe Counter. Number of branch misses. Unit misses.") \
	X("bus_cycles", PERF_TYPE_HARDWARE, PERF_COUNT_HW_BUS_CYCLES, \
	  "Cycles of the bus that the core is on.", NULL, NULL) \
	X("stalled_cycles_frontend", PERF_TYPE_HARDWARE, PERF_COUNT_HW_STALLED_CYCLES_FRONTEND, \
	  "Cycles with no instruction ready to issue.", NULL, NULL) \
	X("stalled_cycles_backend", PERF_TYPE_HARDWARE, PERF_COUNT_HW_STALLED_CYCLES_BACKEND, \
	  "Cycles in which a ready instruction could not issue.", NULL, NULL) \
	X("ref_cycles", PERF_TYPE_HARDWARE, PERF_COUNT_HW_REF_CPU_CYCLES, \
	  "Cycles of a reference clock that ignores frequency scaling.", NULL, NULL) \
	X("migrations", PERF_TYPE_SOFTWARE, PERF_COUNT_SW_CPU_MIGRATIONS, \
	  "Tasks that came to this CPU from another.", NULL, NULL) \
	X("alignment_faults", PERF_TYPE_SOFTWARE, PERF_COUNT_SW_ALIGNMENT_FAULTS, \
	  "Unaligned accesses that the kernel fixed up.", NULL, NULL) \
	X("emulation_faults", PERF_TYPE_SOFTWARE, PERF_COUNT_SW_EMULATION_FAULTS, \
	  "Instructions that the kernel emulated.", NULL, NULL) \
	X("l1d_read_accesses", PERF_TYPE_HW_CACHE, SOCSTAT_PMU_CACHE(L1D, READ, ACCESS), \
	  "Read lookups in the L1 data cache.", NULL, NULL) \
	X("l1d_read_misses", PERF_TYPE_HW_CACHE, SOCSTAT_PMU_CACHE(L1D, READ, MISS), \
	  "Read misses in the L1 data cache.", NULL, NULL) \
	X("l1d_write_accesses", PERF_TYPE_HW_CACHE, SOCSTAT_PMU_CACHE(L1D, WRITE, ACCESS), \
	  "Write lookups in the L1 data cache.", NULL, NULL) \
	X("l1d_write_misses", PERF_TYPE_HW_CACHE, SOCSTAT_PMU_CACHE(L1D, WRITE, MISS), \
	  "Write misses in the L1 data cache.", NULL, NULL) \
	X("l1d_prefetches", PERF_TYPE_HW_CACHE, SOCSTAT_PMU_CACHE(L1D, PREFETCH, ACCESS), \
	  "Prefetches into the L1 data cache.", NULL, NULL) \
	X("l1i_read_accesses", PERF_TYPE_HW_CACHE, SOCSTAT_PMU_CACHE(L1I, READ, ACCESS), \
	  "Read lookups in the L1 instruction cache.", NULL, NULL) \
	X("l1i_read_misses", PERF_TYPE_HW_CACHE, SOCSTAT_PMU_CACHE(L1I, READ, MISS), \
	  "Read misses in the L1 instruction cache.", NULL, NULL) \
	X("ll_read_accesses", PERF_TYPE_HW_CACHE, SOCSTAT_PMU_CACHE(LL, READ, ACCESS), \
	  "Read lookups in the last-level cache.", NULL, NULL) \
	X("ll_read_misses", PERF_TYPE_HW_CACHE, SOCSTAT_PMU_CACHE(LL, READ, MISS), \
	  "Read misses in the last-level cache.", NULL, NULL) \
	X("ll_write_accesses", PERF_TYPE_HW_CACHE, SOCSTAT_PMU_CACHE(LL, WRITE, ACCESS), \
	  "Write lookups in the last-level cache.", NULL, NULL) \
	X("ll_write_misses", PERF_TYPE_HW_CACHE, SOCSTAT_PMU_CACHE(LL, WRITE, MISS), \
	  "Write misses in the last-level cache.", NULL, NULL) \
	X("dtlb_read_accesses", PERF_TYPE_HW_CACHE, SOCSTAT_PMU_CACHE(DTLB, READ, ACCESS), \
	  "Read lookups in the data TLB.", NULL, NULL) \
	X("dtlb_read_misses", PERF_TYPE_HW_CACHE, SOCSTAT_PMU_CACHE(DTLB, READ, MISS), \
	  "Read misses in the data TLB.", NULL, NULL) \
	X("dtlb_write_accesses", PERF_TYPE_HW_CACHE, SOCSTAT_PMU_CACHE(DTLB, WRITE, ACCESS), \
	  "Write lookups in the data TLB.", NULL, NULL) \
	X("dtlb_write_misses", PERF_TYPE_HW_CACHE, SOCSTAT_PMU_CACHE(DTLB, WRITE, MISS), \
	  "Write misses in the data TLB.", NULL, NULL) \
	X("itlb_read_accesses", PERF_TYPE_HW_CACHE, SOCSTAT_PMU_CACHE(ITLB, READ, ACCESS), \
	  "Read lookups in the instruction TLB.", NULL, NULL) \
	X("itlb_read_misses", PERF_TYPE_HW_CACHE, SOCSTAT_PMU_CACHE(ITLB, READ, MISS), \
	  "Read misses in the instruction TLB.", NULL, NULL) \
	X("bpu_read_accesses", PERF_TYPE_HW_CACHE, SOCSTAT_PMU_CACHE(BPU, READ, ACCESS), \
	  "Lookups in the branch predictor.", NULL, NULL) \
	X("l1_accesses", PERF_TYPE_RAW, 0x04, \
	  "Arm's L1D_CACHE: accesses to the L1 data cache.", NULL, NULL) \
	X("instr_retired", PERF_TYPE_RAW, 0x08, \
	  "Arm's INST_RETIRED: instructions retired.", NULL, NULL) \
	X("l2_accesses", PERF_TYPE_RAW, 0x16, \
	  "Arm's L2D_CACHE: accesses to the L2 cache.", NULL, NULL) \
	X("l3_accesses", PERF_TYPE_RAW, 0x2b, \
	  "Arm's L3D_CACHE: accesses to the L3 cache.", NULL, NULL) \
	X("bus_reads", PERF_TYPE_RAW, 0x60, \
	  "Arm's BUS_ACCESS_RD: beats read from the bus.", NULL, NULL) \
	X("bus_writes", PERF_TYPE_RAW, 0x61, \
	  "Arm's BUS_ACCESS_WR: beats written to the bus.", NULL, NULL) \
	X("mem_reads", PERF_TYPE_RAW, 0x66, \
	  "Arm's MEM_ACCESS_RD: data reads.", NULL, NULL) \
	X("mem_writes", PERF_TYPE_RAW, 0x67, \
	  "Arm's MEM_ACCESS_WR: data writes.", NULL, NULL) \
	X("ase_spec", PERF_TYPE_RAW, 0x74, \
	  "Arm's ASE_SPEC: SIMD operations, speculative ones too.", NULL, NULL) \
	X("vfp_spec", PERF_TYPE_RAW, 0x75, \
	  "Arm's VFP_SPEC: floating-point operations, speculative ones too.", NULL, NULL) \
	X("crypto_spec", PERF_TYPE_RAW, 0x77, \
	  "Arm's CRYPTO_SPEC: cryptographic operations, speculative ones too.", NULL, NULL)

#endif
