// SPDX-License-Identifier: GPL-2.0-only
#include <kunit/test.h>
#include <linux/module.h>
#include <linux/prandom.h>

#include "pmu/selection.c"
#include "pmu/total.h"

#define SECOND 1000000000ULL

/* As netdata and the HWCPipe exporter open them. */
static const struct socstat_pmu_event expected_events[] = {
	{ "cycles", 0, 0 }, { "ref_cycles", 0, 9 }, { "instructions", 0, 1 },
	{ "branch_instructions", 0, 4 }, { "branch_misses", 0, 5 },
	{ "cache_references", 0, 2 }, { "cache_misses", 0, 3 }, { "bus_cycles", 0, 6 },
	{ "stalled_cycles_frontend", 0, 7 }, { "stalled_cycles_backend", 0, 8 },
	{ "migrations", 1, 4 }, { "alignment_faults", 1, 7 }, { "emulation_faults", 1, 8 },
	{ "l1d_read_accesses", 3, 0x0 }, { "l1d_read_misses", 3, 0x10000 },
	{ "l1d_write_accesses", 3, 0x100 }, { "l1d_write_misses", 3, 0x10100 },
	{ "l1d_prefetches", 3, 0x200 },
	{ "l1i_read_accesses", 3, 0x1 }, { "l1i_read_misses", 3, 0x10001 },
	{ "ll_read_accesses", 3, 0x2 }, { "ll_read_misses", 3, 0x10002 },
	{ "ll_write_accesses", 3, 0x102 }, { "ll_write_misses", 3, 0x10102 },
	{ "dtlb_read_accesses", 3, 0x3 }, { "dtlb_read_misses", 3, 0x10003 },
	{ "dtlb_write_accesses", 3, 0x103 }, { "dtlb_write_misses", 3, 0x10103 },
	{ "itlb_read_accesses", 3, 0x4 }, { "itlb_read_misses", 3, 0x10004 },
	{ "bpu_read_accesses", 3, 0x5 },
	{ "l1_accesses", 4, 0x04 }, { "instr_retired", 4, 0x08 }, { "l2_accesses", 4, 0x16 },
	{ "l3_accesses", 4, 0x2b }, { "bus_reads", 4, 0x60 }, { "bus_writes", 4, 0x61 },
	{ "mem_reads", 4, 0x66 }, { "mem_writes", 4, 0x67 }, { "ase_spec", 4, 0x74 },
	{ "vfp_spec", 4, 0x75 }, { "crypto_spec", 4, 0x77 },
};

static void each_name_selects_its_type_and_config(struct kunit *test)
{
	struct socstat_pmu_selection selection = SOCSTAT_PMU_DEFAULT;
	const struct socstat_pmu_event *want, *got;

	KUNIT_EXPECT_EQ(test, ARRAY_SIZE(expected_events), SOCSTAT_PMU_NAMED);
	for (want = expected_events; want < expected_events + SOCSTAT_PMU_NAMED; want++) {
		KUNIT_ASSERT_EQ_MSG(test, socstat_pmu_parse(&selection, want->name), 0, "%s",
				    want->name);
		KUNIT_ASSERT_EQ(test, bitmap_weight(selection.wanted, SOCSTAT_PMU_SLOTS), 1);
		got = &socstat_pmu_events[find_first_bit(selection.wanted, SOCSTAT_PMU_SLOTS)];
		KUNIT_EXPECT_EQ_MSG(test, got->type, want->type, "%s", want->name);
		KUNIT_EXPECT_EQ_MSG(test, got->config, want->config, "%s", want->name);
	}
}

static const char *text_of(struct kunit *test, const struct socstat_pmu_selection *selection)
{
	char *page = kunit_kzalloc(test, PAGE_SIZE, GFP_KERNEL);

	KUNIT_ASSERT_NOT_ERR_OR_NULL(test, page);
	socstat_pmu_format(selection, page);
	return strim(page);
}

static void lists_are_read_as_people_type_them(struct kunit *test)
{
	static const char *const lists[][2] = {
		{ "none\n", "none" },
		{ " cache-misses, cycles\tcycles\r\n", "cycles,cache_misses" },
		{ "r01B r0x1b,rffffffffffffffff,", "r1b,rffffffffffffffff" },
		{ "r1b,hwcpipe",
		  "cycles,instructions,cache_references,cache_misses,branch_instructions,branch_misses,r1b"
		},
	};
	struct socstat_pmu_selection selection = SOCSTAT_PMU_DEFAULT;
	size_t i;

	for (i = 0; i < ARRAY_SIZE(lists); i++) {
		KUNIT_EXPECT_EQ(test, socstat_pmu_parse(&selection, lists[i][0]), 0);
		KUNIT_EXPECT_STREQ(test, text_of(test, &selection), lists[i][1]);
	}
}

static void a_wrong_word_changes_nothing(struct kunit *test)
{
	static const char *const lists[] = {
		"", ",\n", "r", "r-1", "rxyz", "r10000000000000000", "cycle", "all,cyclesx",
		"r11,nothing", "stalled_cycles_frontend_",
	};
	struct socstat_pmu_selection selection = SOCSTAT_PMU_DEFAULT;
	size_t i;

	for (i = 0; i < ARRAY_SIZE(lists); i++) {
		KUNIT_EXPECT_EQ_MSG(test, socstat_pmu_parse(&selection, lists[i]), -EINVAL, "%s",
				    lists[i]);
		KUNIT_EXPECT_STREQ(test, text_of(test, &selection), "cycles,instructions");
		KUNIT_EXPECT_EQ(test, selection.slots, SOCSTAT_PMU_NAMED);
	}
}

static void numbered_events_keep_their_slots_up_to_the_limit(struct kunit *test)
{
	struct socstat_pmu_selection selection = SOCSTAT_PMU_DEFAULT;
	char word[24];
	int i;

	for (i = 0; i <= 24; i++) {
		snprintf(word, sizeof(word), "r%llx", U64_MAX - i);
		KUNIT_EXPECT_EQ(test, socstat_pmu_parse(&selection, word), i < 24 ? 0 : -ENOSPC);
	}
	KUNIT_EXPECT_EQ(test, socstat_pmu_parse(&selection, "rffffffffffffffff"), 0);
	KUNIT_EXPECT_TRUE(test, test_bit(SOCSTAT_PMU_NAMED, selection.wanted));

	/* The longest list that can be read from the parameter can be written back. */
	bitmap_fill(selection.wanted, SOCSTAT_PMU_SLOTS);
	KUNIT_EXPECT_EQ(test, socstat_pmu_parse(&selection, text_of(test, &selection)), 0);
	KUNIT_EXPECT_TRUE(test, bitmap_full(selection.wanted, SOCSTAT_PMU_SLOTS));
}

static void scaling_is_exact_at_the_64_bit_limits(struct kunit *test)
{
	/* A minute at 3 GHz, with a counter for a third of it. */
	KUNIT_EXPECT_EQ(test, socstat_pmu_scale(60 * SECOND, 60 * SECOND, 20 * SECOND),
			180 * SECOND);
	KUNIT_EXPECT_EQ(test, socstat_pmu_scale(U64_MAX - 1, U64_MAX, U64_MAX), U64_MAX - 1);
	KUNIT_EXPECT_EQ(test, socstat_pmu_scale(U64_MAX - 2, U64_MAX, U64_MAX - 1), U64_MAX - 2);
	KUNIT_EXPECT_EQ(test, socstat_pmu_scale(U64_MAX / 2, 2, 1), U64_MAX - 1);
	KUNIT_EXPECT_EQ(test, socstat_pmu_scale(U64_MAX / 2 + 1, 2, 1), U64_MAX);
	KUNIT_EXPECT_EQ(test, socstat_pmu_scale(U64_MAX, U64_MAX, 1), U64_MAX);
	KUNIT_EXPECT_EQ(test, socstat_pmu_scale(0, U64_MAX, 1), 0);
}

/* q is right if q * c <= a * b < (q + 1) * c, which the compiler can work out. */
static void scaling_agrees_with_128_bit_arithmetic(struct kunit *test)
{
#ifdef __SIZEOF_INT128__
	struct rnd_state random;
	u64 value[3], quotient;
	__uint128_t product;
	int i;

	prandom_seed_state(&random, 5);
	for (i = 0; i < 3000; i++) {
		prandom_bytes_state(&random, value, sizeof(value));
		value[i % 3] >>= prandom_u32_state(&random) % 64;
		value[2] |= 1;
		product = (__uint128_t)value[0] * value[1];
		quotient = socstat_pmu_scale(value[0], value[1], value[2]);
		KUNIT_ASSERT_TRUE(test, (__uint128_t)quotient * value[2] <= product);
		KUNIT_ASSERT_TRUE(test, quotient == U64_MAX ||
				  product - (__uint128_t)quotient * value[2] < value[2]);
	}
#else
	kunit_skip(test, "the compiler has no 128-bit type");
#endif
}

static void intervals_are_scaled_one_by_one(struct kunit *test)
{
	/* The count, enabled and running, as perf would give them, and our estimate. */
	static const struct {
		struct socstat_pmu_reading reading;
		u64 estimate;
	} steps[] = {
		{ { 0, 0, 0 }, 0 },
		{ { 1000, 100, 10 }, 10000 },
		/* Over its whole life, this would be 1001 * 200 / 110. */
		{ { 1001, 200, 110 }, 10001 },
		/* Time with no counter waits for the next count. */
		{ { 1001, 500, 110 }, 10001 },
		{ { 1051, 600, 210 }, 10201 },
		{ { 1052, 700, 310 }, 10202 },
		{ { U64_MAX / 2, U64_MAX, 311 }, U64_MAX },
		{ { U64_MAX, U64_MAX, 311 }, U64_MAX },
	};
	struct socstat_pmu_total total = {};
	size_t i;

	for (i = 1; i < ARRAY_SIZE(steps); i++) {
		socstat_pmu_total_add(&total, &steps[i - 1].reading, &steps[i].reading);
		KUNIT_EXPECT_EQ(test, total.estimate, steps[i].estimate);
		KUNIT_EXPECT_EQ(test, memcmp(&total.sum, &steps[i].reading, sizeof(total.sum)), 0);
	}
}

static struct kunit_case cases[] = {
	KUNIT_CASE(each_name_selects_its_type_and_config),
	KUNIT_CASE(lists_are_read_as_people_type_them),
	KUNIT_CASE(a_wrong_word_changes_nothing),
	KUNIT_CASE(numbered_events_keep_their_slots_up_to_the_limit),
	KUNIT_CASE(scaling_is_exact_at_the_64_bit_limits),
	KUNIT_CASE(scaling_agrees_with_128_bit_arithmetic),
	KUNIT_CASE(intervals_are_scaled_one_by_one),
	{}
};

static struct kunit_suite suite = { .name = "socstat_pmu", .test_cases = cases };
kunit_test_suite(suite);

MODULE_DESCRIPTION("Tests of the CPU events and their arithmetic");
MODULE_LICENSE("GPL");
