// SPDX-License-Identifier: GPL-2.0-only
#include <linux/bug.h>
#include <linux/kernel.h>
#include <linux/string.h>

#include "mali/counter_map.h"

/* A term applies to those of its layouts that have its raw counter. */
struct term {
	const char *raw;
	u32 layouts;
	s16 factor;
	u8 sum;
};

#define TERM(sum, factor, raw, layouts) { raw, layouts, factor, SOCSTAT_MALI_##sum }
#define ADD(sum, raw) TERM(sum, 1, raw, LAYOUTS_ALL)
#define SUBTRACT(sum, raw) TERM(sum, -1, raw, LAYOUTS_ALL)

static const struct term terms[] = {
	/* An erratum makes GPU_ACTIVE useless on the G715 and G615. */
	TERM(ACTIVE_CYCLES, 1, "GPU_ACTIVE", ~ON(G715)),
	TERM(ACTIVE_CYCLES, 1, "GPU_ITER_ACTIVE", ON(G715)),

	/* A CSF queue is "active" even while it waits for a core. */
	ADD(FRAGMENT_QUEUE_ACTIVE_CYCLES, "JS0_ACTIVE"),
	ADD(FRAGMENT_QUEUE_ACTIVE_CYCLES, "ITER_FRAG_ACTIVE"),
	SUBTRACT(FRAGMENT_QUEUE_ACTIVE_CYCLES, "ITER_FRAG_READY_BLOCKED"),
	ADD(NON_FRAGMENT_QUEUE_ACTIVE_CYCLES, "JS1_ACTIVE"),
	ADD(VERTEX_QUEUE_ACTIVE_CYCLES, "ITER_TILER_ACTIVE"),
	SUBTRACT(VERTEX_QUEUE_ACTIVE_CYCLES, "ITER_TILER_READY_BLOCKED"),
	ADD(COMPUTE_QUEUE_ACTIVE_CYCLES, "ITER_COMP_ACTIVE"),
	SUBTRACT(COMPUTE_QUEUE_ACTIVE_CYCLES, "ITER_COMP_READY_BLOCKED"),
	ADD(FRAGMENT_JOBS, "JS0_JOBS"),
	ADD(FRAGMENT_JOBS, "ITER_FRAG_JOB_COMPLETED"),
	ADD(NON_FRAGMENT_JOBS, "JS1_JOBS"),
	ADD(NON_FRAGMENT_JOBS, "ITER_TILER_JOB_COMPLETED"),
	ADD(NON_FRAGMENT_JOBS, "ITER_COMP_JOB_COMPLETED"),
	TERM(PIXELS, 16 * 16, "JS0_TASKS", SPAN(T720, T620)),
	TERM(PIXELS, 32 * 32, "JS0_TASKS", FROM(T760)),
	TERM(PIXELS, 32 * 32, "ITER_FRAG_TASK_COMPLETED", SPAN(G710, G715)),
	TERM(PIXELS, 64 * 64, "ITER_FRAG_TASK_COMPLETED", FROM(G720)),

	ADD(TILER_ACTIVE_CYCLES, "TI_ACTIVE"),
	ADD(TILER_ACTIVE_CYCLES, "TILER_ACTIVE"),
	ADD(VISIBLE_PRIMITIVES, "TI_PRIM_VISIBLE"),
	ADD(VISIBLE_PRIMITIVES, "PRIM_VISIBLE"),
	ADD(CULLED_PRIMITIVES, "TI_PRIM_CULLED"),
	ADD(CULLED_PRIMITIVES, "TI_PRIM_CLIPPED"),
	ADD(CULLED_PRIMITIVES, "PRIM_CULLED"),
	ADD(CULLED_PRIMITIVES, "PRIM_CLIPPED"),
	ADD(CULLED_PRIMITIVES, "PRIM_SAT_CULLED"),
	ADD(CULLED_PRIMITIVES, "PRIM_FACE_CULLED"),
	ADD(CULLED_PRIMITIVES, "PRIM_FRUSTUM_CULLED"),
	ADD(CULLED_PRIMITIVES, "PRIM_SAMPLE_CULLED"),
	ADD(CULLED_PRIMITIVES, "PRIM_SCISSOR_CULLED"),

	ADD(L2_READ_LOOKUPS, "L2_READ_LOOKUP"),
	ADD(L2_WRITE_LOOKUPS, "L2_WRITE_LOOKUP"),
	ADD(EXTERNAL_READS, "L2_EXT_READ"),
	ADD(EXTERNAL_WRITES, "L2_EXT_WRITE"),
	ADD(EXTERNAL_READ_STALL_CYCLES, "L2_EXT_AR_STALL"),
	ADD(EXTERNAL_WRITE_STALL_CYCLES, "L2_EXT_W_STALL"),
	ADD(EXTERNAL_READ_BYTES, "L2_EXT_READ_BEAT"),
	ADD(EXTERNAL_READ_BYTES, "L2_EXT_READ_BEATS"),
	ADD(EXTERNAL_WRITE_BYTES, "L2_EXT_WRITE_BEAT"),
	ADD(EXTERNAL_WRITE_BYTES, "L2_EXT_WRITE_BEATS"),
	ADD(READ_LATENCY_0_127_BEATS, "L2_EXT_RRESP_0_127"),
	ADD(READ_LATENCY_128_191_BEATS, "L2_EXT_RRESP_128_191"),
	ADD(READ_LATENCY_192_255_BEATS, "L2_EXT_RRESP_192_255"),
	ADD(READ_LATENCY_256_319_BEATS, "L2_EXT_RRESP_256_319"),
	ADD(READ_LATENCY_320_383_BEATS, "L2_EXT_RRESP_320_383"),
	TERM(READ_LATENCY_384_UP_BEATS, 1, "L2_EXT_READ_BEATS", FROM(G71)),
	SUBTRACT(READ_LATENCY_384_UP_BEATS, "L2_EXT_RRESP_0_127"),
	SUBTRACT(READ_LATENCY_384_UP_BEATS, "L2_EXT_RRESP_128_191"),
	SUBTRACT(READ_LATENCY_384_UP_BEATS, "L2_EXT_RRESP_192_255"),
	SUBTRACT(READ_LATENCY_384_UP_BEATS, "L2_EXT_RRESP_256_319"),
	SUBTRACT(READ_LATENCY_384_UP_BEATS, "L2_EXT_RRESP_320_383"),

	ADD(TILES, "FRAG_NUM_TILES"),
	ADD(TILES, "FRAG_PTILES"),
	ADD(UNCHANGED_TILES, "FRAG_TRANS_ELIM"),
	ADD(RASTERIZED_QUADS, "FRAG_QUADS_RAST"),
	ADD(EARLY_Z_TESTED_QUADS, "FRAG_QUADS_EZS_TEST"),
	ADD(EARLY_Z_KILLED_QUADS, "FRAG_QUADS_EZS_KILLED"),
	ADD(EARLY_Z_KILLED_QUADS, "FRAG_QUADS_EZS_KILL"),
	/* Midgard's late tests count threads, not quads, so it has none. */
	ADD(LATE_Z_TESTED_QUADS, "FRAG_LZS_TEST"),
	ADD(LATE_Z_KILLED_QUADS, "FRAG_LZS_KILL"),
	ADD(SHADER_ACTIVE_CYCLES, "TRIPIPE_ACTIVE"),
	ADD(SHADER_ACTIVE_CYCLES, "EXEC_CORE_ACTIVE"),
	ADD(SHADER_FRAGMENT_CYCLES, "FRAG_ACTIVE"),
	ADD(SHADER_NON_FRAGMENT_CYCLES, "COMPUTE_ACTIVE"),
	ADD(SHADER_INSTRUCTIONS, "EXEC_INSTR_COUNT"),
	ADD(SHADER_DIVERGED_INSTRUCTIONS, "EXEC_INSTR_DIVERGED"),
	ADD(SHADER_ARITHMETIC_CYCLES, "ARITH_WORDS"),
	ADD(SHADER_ARITHMETIC_CYCLES, "EXEC_INSTR_COUNT"),
	ADD(FMA, "EXEC_INSTR_FMA"),
	ADD(CVT, "EXEC_INSTR_CVT"),
	ADD(SFU, "EXEC_INSTR_SFU"),
	ADD(SLOT_1, "EXEC_INSTR_SLOT_1"),
	ADD(SHADER_LOAD_STORE_CYCLES, "LS_ISSUES"),
	ADD(SHADER_LOAD_STORE_CYCLES, "LS_MEM_READ_FULL"),
	ADD(SHADER_LOAD_STORE_CYCLES, "LS_MEM_READ_SHORT"),
	ADD(SHADER_LOAD_STORE_CYCLES, "LS_MEM_WRITE_FULL"),
	ADD(SHADER_LOAD_STORE_CYCLES, "LS_MEM_WRITE_SHORT"),
	ADD(SHADER_LOAD_STORE_CYCLES, "LS_MEM_ATOMIC"),
	ADD(SHADER_TEXTURE_CYCLES, "TEX_ISSUES"),
	ADD(SHADER_TEXTURE_CYCLES, "TEX_COORD_ISSUE"),
	ADD(SHADER_TEXTURE_CYCLES, "TEX_FILT_NUM_OPERATIONS"),
};

static_assert(ARRAY_SIZE(terms) <= SOCSTAT_MALI_MAX_TERMS);

static void add_term(struct socstat_mali_counter_map *map, const struct term *term)
{
	unsigned int raw;

	for (raw = 0; raw < map->raw_count; raw++) {
		if (strcmp(map->raw[raw]->name, term->raw))
			continue;
		map->terms[map->term_count].raw = raw;
		map->terms[map->term_count].sum = term->sum;
		map->terms[map->term_count].factor = term->factor;
		map->term_count++;
		__set_bit(term->sum, map->has);
		return;
	}
}

void socstat_mali_map_init(struct socstat_mali_counter_map *map,
			   const struct socstat_mali_product *product)
{
	const struct socstat_mali_counter *counter;
	unsigned int i;

	memset(map, 0, sizeof(*map));
	map->product = product;

	for (counter = socstat_mali_counters; counter->name; counter++) {
		if (!socstat_mali_is(product, counter->layouts) ||
		    WARN_ON_ONCE(map->raw_count == SOCSTAT_MALI_MAX_RAW))
			continue;
		map->raw[map->raw_count++] = counter;
		map->raw_in_block[counter->block]++;
	}

	for (i = 0; i < ARRAY_SIZE(terms); i++)
		if (socstat_mali_is(product, terms[i].layouts))
			add_term(map, &terms[i]);

	/* These are made of other sums, in socstat_mali_map_apply(). */
	__set_bit(SOCSTAT_MALI_PRIMITIVES, map->has);
	__set_bit(SOCSTAT_MALI_NON_FRAGMENT_QUEUE_ACTIVE_CYCLES, map->has);
	if (test_bit(SOCSTAT_MALI_FMA, map->has)) {
		__set_bit(SOCSTAT_MALI_SHADER_INSTRUCTIONS, map->has);
		__set_bit(SOCSTAT_MALI_SHADER_ARITHMETIC_CYCLES, map->has);
	}
}

bool socstat_mali_map_has(const struct socstat_mali_counter_map *map,
			  enum socstat_mali_portable id,
			  unsigned int bus_bytes)
{
	if (!bus_bytes && (id == SOCSTAT_MALI_EXTERNAL_READ_BYTES ||
			   id == SOCSTAT_MALI_EXTERNAL_WRITE_BYTES))
		return false;
	return test_bit(id, map->has);
}

/* From Valhall on there are three pipes, which share issue slots as follows. */
static s64 arithmetic_cycles(const struct socstat_mali_product *product,
			     const s64 *sums)
{
	s64 fma = sums[SOCSTAT_MALI_FMA], cvt = sums[SOCSTAT_MALI_CVT];
	s64 sfu = sums[SOCSTAT_MALI_SFU], slot_1 = sums[SOCSTAT_MALI_SLOT_1];
	s64 issue;

	if (socstat_mali_is(product, SPAN(G77, G78)))
		issue = max(fma, cvt);
	else if (socstat_mali_is(product, ON(G710)))
		issue = fma + cvt + sfu;
	else if (socstat_mali_is(product, SPAN(G715, G720)))
		issue = cvt + sfu + ((fma - min(fma, cvt + sfu)) >> 1);
	else
		issue = max(fma + cvt + sfu - slot_1, slot_1);
	return max(issue, 4 * sfu);
}

void socstat_mali_map_apply(const struct socstat_mali_counter_map *map,
			    unsigned int bus_bytes, const u64 *raw,
			    s64 sums[SOCSTAT_MALI_SUM_COUNT])
{
	unsigned int i;

	memset(sums, 0, SOCSTAT_MALI_SUM_COUNT * sizeof(*sums));
	for (i = 0; i < map->term_count; i++)
		sums[map->terms[i].sum] +=
			(s64)raw[map->terms[i].raw] * map->terms[i].factor;

	/* Two counters are not latched at one instant, so either may lead. */
	for (i = 0; i < SOCSTAT_MALI_PORTABLE_COUNT; i++)
		sums[i] = max_t(s64, sums[i], 0);

	sums[SOCSTAT_MALI_EXTERNAL_READ_BYTES] *= bus_bytes;
	sums[SOCSTAT_MALI_EXTERNAL_WRITE_BYTES] *= bus_bytes;
	sums[SOCSTAT_MALI_PRIMITIVES] = sums[SOCSTAT_MALI_VISIBLE_PRIMITIVES] +
					sums[SOCSTAT_MALI_CULLED_PRIMITIVES];
	sums[SOCSTAT_MALI_NON_FRAGMENT_QUEUE_ACTIVE_CYCLES] +=
		sums[SOCSTAT_MALI_VERTEX_QUEUE_ACTIVE_CYCLES] +
		sums[SOCSTAT_MALI_COMPUTE_QUEUE_ACTIVE_CYCLES];
	if (test_bit(SOCSTAT_MALI_FMA, map->has)) {
		sums[SOCSTAT_MALI_SHADER_INSTRUCTIONS] =
			sums[SOCSTAT_MALI_FMA] + sums[SOCSTAT_MALI_CVT] +
			sums[SOCSTAT_MALI_SFU];
		sums[SOCSTAT_MALI_SHADER_ARITHMETIC_CYCLES] =
			arithmetic_cycles(map->product, sums);
	}
}
