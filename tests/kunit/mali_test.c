// SPDX-License-Identifier: GPL-2.0-only
#include <kunit/test.h>
#include <linux/module.h>

#include "mali/dump.c"
#include "mali/gpu.c"
#include "mali/counter_map.c"
#include "mali/table.c"

#define BUS_OF_32_BYTES (8 << 24)
#define MAX_PICTURE 20
#define ABSENT U64_MAX

/*
 * A picture of a dump has a letter for each block: the Front end, a Tiler, a
 * Memory slice, a Shader core, or a dot for one that holds garbage.
 */
#define V4 "SS.STM.F"
#define V5 "FTMMSS.S"
#define CORE_MASK 0xb

/* Some counters' indices, from Arm's specifications; 0 if there is none. */
static const struct layout_case {
	const char *model;
	u32 product_id;
	const char *picture;
	unsigned int words;
	u8 active, tasks, tiler, lookups, read_beats, tiles, texture;
	unsigned int task_pixels;
} layout_cases[] = {
	{ "Mali-T600", 0x6956, V4, 64, 6, 9, 45, 33, 31, 20, 42, 256 },
	{ "Mali-T620", 0x0620, V4, 64, 6, 9, 45, 33, 31, 20, 42, 256 },
	{ "Mali-T720", 0x0720, V4, 64, 4, 7, 22, 0, 5, 15, 29, 256 },
	{ "Mali-T760", 0x0750, V5, 64, 6, 9, 45, 33, 31, 20, 42, 1024 },
	{ "Mali-T830", 0x0830, V5, 64, 6, 9, 22, 33, 31, 20, 42, 1024 },
	{ "Mali-T880", 0x0880, V5, 64, 6, 9, 45, 33, 31, 20, 42, 1024 },
	{ "Mali-G72", 0x6221, V5, 64, 6, 9, 4, 26, 32, 18, 40, 1024 },
	{ "Mali-G31", 0x7093, V5, 64, 6, 9, 4, 26, 32, 18, 43, 1024 },
	{ "Mali-G51", 0x7090, V5, 64, 6, 9, 4, 26, 32, 18, 43, 1024 },
	{ "Mali-G52", 0x7212, V5, 64, 6, 9, 4, 26, 32, 18, 43, 1024 },
	{ "Mali-G76", 0x7211, V5, 64, 6, 9, 4, 26, 32, 18, 43, 1024 },
	{ "Mali-G57", 0x9091, V5, 64, 6, 9, 4, 26, 32, 18, 39, 1024 },
	{ "Mali-G78", 0x9202, V5, 64, 6, 9, 4, 26, 32, 18, 39, 1024 },
	{ "Mali-G610", 0xa867, V5, 64, 4, 34, 4, 26, 32, 18, 39, 1024 },
	/* Not word 4, because of its erratum. */
	{ "Mali-G715", 0xb8a2, V5, 128, 6, 34, 4, 26, 32, 18, 39, 1024 },
	{ "Mali-G720", 0xc870, V5, 128, 4, 34, 4, 26, 32, 18, 39, 4096 },
	{ "Mali-G725", 0xd000, V5, 128, 4, 50, 4, 26, 32, 18, 39, 4096 },
	{ "Mali-G1-Pro", 0xe003, V5, 128, 4, 50, 4, 26, 32, 18, 39, 4096 },
};

struct bench {
	struct socstat_mali_gpu *gpu;
	const char *picture;
	unsigned int words;
	u32 dump[MAX_PICTURE * SOCSTAT_MALI_MAX_VALUES];
};

static int publish_nothing(struct socstat_mali_gpu *gpu)
{
	return 0;
}

static int set_up(struct kunit *test)
{
	socstat_mali_gpus_init(publish_nothing);
	test->priv = kunit_kzalloc(test, sizeof(struct bench), GFP_KERNEL);
	return test->priv ? 0 : -ENOMEM;
}

static void tear_down(struct kunit *test)
{
	socstat_mali_gpus_exit();
}

static struct socstat_mali_identity identity_of(u32 product_id)
{
	return (struct socstat_mali_identity){
		.product_id = product_id,
		.l2_features = BUS_OF_32_BYTES,
		.core_mask = CORE_MASK,
		.l2_present = 1,
		.l2_slices = 2,
	};
}

/* No two words of the dump are alike, and any two add up to more than 2^32. */
static struct bench *attach_as(struct kunit *test, struct socstat_mali_identity identity,
			       const char *picture, unsigned int words)
{
	struct bench *bench = test->priv;
	unsigned int i;

	bench->gpu = socstat_mali_attach("gpu", &identity, SOCSTAT_VIA_KBASE);
	KUNIT_ASSERT_NOT_ERR_OR_NULL(test, bench->gpu);
	bench->picture = picture;
	bench->words = words;
	for (i = 0; i < ARRAY_SIZE(bench->dump); i++)
		bench->dump[i] = 0x80000000 + i * i;
	return bench;
}

static struct bench *attach(struct kunit *test, u32 product_id, unsigned int words)
{
	return attach_as(test, identity_of(product_id), V5, words);
}

static size_t bytes_of(const struct bench *bench)
{
	return strlen(bench->picture) * bench->words * sizeof(u32);
}

static int add(struct bench *bench)
{
	return socstat_mali_add_dump(bench->gpu, SOCSTAT_VIA_KBASE, bench->dump,
				     bytes_of(bench), 1000, 5000);
}

static u64 dumped(const struct bench *bench, char letter, unsigned int index)
{
	unsigned int place;
	u64 sum = 0;

	for (place = 0; bench->picture[place]; place++)
		if (bench->picture[place] == letter)
			sum += bench->dump[place * bench->words + index];
	return index ? sum : ABSENT;
}

static u64 portable_total(const struct bench *bench, enum socstat_mali_portable id)
{
	struct socstat_mali_gpu *gpu = bench->gpu;

	if (!socstat_mali_map_has(&gpu->map, id, socstat_mali_describe(gpu).bus_bytes))
		return ABSENT;
	return gpu->totals[SOCSTAT_MALI_FIRST_PORTABLE + id];
}

static u64 raw_total(const struct bench *bench, const char *name)
{
	unsigned int i;

	for (i = 0; i < bench->gpu->map.raw_count; i++)
		if (!strcmp(bench->gpu->map.raw[i]->name, name))
			return bench->gpu->totals[SOCSTAT_MALI_FIRST_RAW + i];
	return ABSENT;
}

#define EXPECT_PORTABLE(id, value) \
	KUNIT_EXPECT_EQ(test, portable_total(bench, SOCSTAT_MALI_##id), (u64)(value))
#define EXPECT_TOTAL(id, value) \
	KUNIT_EXPECT_EQ(test, bench->gpu->totals[SOCSTAT_MALI_##id], (u64)(value))

static void name_layout(const struct layout_case *layout, char *name)
{
	strscpy(name, layout->model, KUNIT_PARAM_DESC_SIZE);
}

KUNIT_ARRAY_PARAM(layout, layout_cases, name_layout);

static void decodes_a_dump(struct kunit *test)
{
	const struct layout_case *layout = test->param_value;
	struct bench *bench = attach_as(test, identity_of(layout->product_id),
					layout->picture, layout->words);

	KUNIT_EXPECT_STREQ(test, bench->gpu->map.product->model, layout->model);
	KUNIT_EXPECT_EQ(test, socstat_mali_dump_bytes(bench->gpu), bytes_of(bench));
	KUNIT_ASSERT_EQ(test, add(bench), 0);

	EXPECT_PORTABLE(ACTIVE_CYCLES, dumped(bench, 'F', layout->active));
	EXPECT_PORTABLE(PIXELS, dumped(bench, 'F', layout->tasks) * layout->task_pixels);
	EXPECT_PORTABLE(TILER_ACTIVE_CYCLES, dumped(bench, 'T', layout->tiler));
	EXPECT_PORTABLE(L2_READ_LOOKUPS, dumped(bench, 'M', layout->lookups));
	EXPECT_PORTABLE(EXTERNAL_READ_BYTES, dumped(bench, 'M', layout->read_beats) * 32);
	EXPECT_PORTABLE(TILES, dumped(bench, 'S', layout->tiles));
	EXPECT_PORTABLE(SHADER_TEXTURE_CYCLES, dumped(bench, 'S', layout->texture));
	KUNIT_EXPECT_EQ(test, raw_total(bench, "FRAG_ACTIVE"), dumped(bench, 'S', 4));
}

static void every_layout_has_a_case(struct kunit *test)
{
	u32 layouts = 0;
	unsigned int i;

	for (i = 0; i < ARRAY_SIZE(layout_cases); i++)
		layouts |= BIT(socstat_mali_find_product(layout_cases[i].product_id)->layout);
	KUNIT_EXPECT_EQ(test, layouts, LAYOUTS_ALL);
}

/* A row that broke this would read the wrong block or past it, or make a file twice. */
static void each_word_and_name_is_used_once_and_inside_its_block(struct kunit *test)
{
	const struct socstat_mali_counter *row, *earlier;

	for (row = socstat_mali_counters; row->name; row++) {
		KUNIT_EXPECT_TRUE(test, !row[1].name || row->block <= row[1].block);
		KUNIT_EXPECT_GE(test, row->index, 4);
		KUNIT_EXPECT_LT(test, row->index, row->layouts & ~LAYOUTS_128_WORDS ? 64 : 128);
		for (earlier = socstat_mali_counters; earlier < row; earlier++)
			if ((earlier->layouts & row->layouts) &&
			    (!strcmp(earlier->name, row->name) ||
			     (earlier->block == row->block && earlier->index == row->index)))
				KUNIT_FAIL(test, "%s clashes with %s", row->name, earlier->name);
	}
}

static void a_second_v4_core_group_has_no_front_end(struct kunit *test)
{
	struct socstat_mali_identity identity = identity_of(0x0620);
	struct bench *bench;

	identity.core_mask = 0x3f;
	identity.l2_present = 0x11;
	bench = attach_as(test, identity, "SSSSTM.FSS..TM..", 64);
	KUNIT_ASSERT_EQ(test, add(bench), 0);
	EXPECT_PORTABLE(ACTIVE_CYCLES, dumped(bench, 'F', 6));
	EXPECT_PORTABLE(EXTERNAL_READS, dumped(bench, 'M', 48));
	EXPECT_PORTABLE(TILES, dumped(bench, 'S', 20));
}

static void shifted_counters_are_scaled(struct kunit *test)
{
	struct bench *bench = attach(test, 0xd000, 128);

	KUNIT_ASSERT_EQ(test, add(bench), 0);
	KUNIT_EXPECT_EQ(test, raw_total(bench, "FRAG_SHADER_THREADS"), 4 * dumped(bench, 'S', 69));
	KUNIT_EXPECT_EQ(test, raw_total(bench, "VCACHE_HIT"), 16 * dumped(bench, 'T', 26));
}

/* On a G710, each queue's "active" is followed six words on by its "blocked". */
static void csf_queues_stand_in_for_job_slots_and_never_underflow(struct kunit *test)
{
	struct bench *bench = attach(test, 0xa002, 64);
	u32 *front_end = bench->dump, *slice = bench->dump + 2 * 64;

	memset(bench->dump, 0, sizeof(bench->dump));
	front_end[32] = 900;
	front_end[38] = 200;
	front_end[16] = 50;
	front_end[22] = 51;
	front_end[24] = 30;
	front_end[30] = 10;
	slice[32] = 5;
	slice[37] = 6;
	KUNIT_ASSERT_EQ(test, add(bench), 0);
	EXPECT_PORTABLE(FRAGMENT_QUEUE_ACTIVE_CYCLES, 700);
	EXPECT_PORTABLE(VERTEX_QUEUE_ACTIVE_CYCLES, 0);
	EXPECT_PORTABLE(COMPUTE_QUEUE_ACTIVE_CYCLES, 20);
	EXPECT_PORTABLE(NON_FRAGMENT_QUEUE_ACTIVE_CYCLES, 20);
	EXPECT_PORTABLE(READ_LATENCY_384_UP_BEATS, 0);
}

static void wide_blocks_count_in_any_order_and_all_or_none(struct kunit *test)
{
	static const u8 types[] = { SHADER, MEMORY, SHADER, FRONT, MEMORY, TILER, SHADER };
	struct bench *bench = attach(test, 0xa002, 64);
	struct socstat_mali_block blocks[ARRAY_SIZE(types)];
	struct socstat_mali_sample sample = { blocks, ARRAY_SIZE(blocks), true, 1000 };
	u64 *values = kunit_kcalloc(test, ARRAY_SIZE(types) * 64, sizeof(u64), GFP_KERNEL);
	unsigned int i;

	KUNIT_ASSERT_NOT_ERR_OR_NULL(test, values);
	for (i = 0; i < ARRAY_SIZE(types); i++) {
		blocks[i] = (struct socstat_mali_block){ types[i], 64, values + i * 64 };
		values[i * 64 + 4] = BIT_ULL(33 + i);
	}
	KUNIT_EXPECT_EQ(test, socstat_mali_add(bench->gpu, SOCSTAT_VIA_KBASE, &sample), 0);

	/* These two would add up to nothing. */
	values[0 * 64 + 18] = BIT_ULL(63);
	values[2 * 64 + 18] = BIT_ULL(63);
	KUNIT_EXPECT_EQ(test, socstat_mali_add(bench->gpu, SOCSTAT_VIA_KBASE, &sample), -ERANGE);
	blocks[0].type = MEMORY;
	KUNIT_EXPECT_EQ(test, socstat_mali_add(bench->gpu, SOCSTAT_VIA_KBASE, &sample), -EMSGSIZE);

	EXPECT_PORTABLE(ACTIVE_CYCLES, BIT_ULL(36));
	EXPECT_PORTABLE(SHADER_FRAGMENT_CYCLES, BIT_ULL(33) + BIT_ULL(35) + BIT_ULL(39));
	EXPECT_TOTAL(SAMPLES, 1);
	EXPECT_TOTAL(SAMPLED_NS, 1000);
	EXPECT_TOTAL(ERRORS, 2);
}

static void a_short_dump_adds_nothing(struct kunit *test)
{
	struct bench *bench = attach(test, 0x7212, 64);

	KUNIT_EXPECT_EQ(test, socstat_mali_add_dump(bench->gpu, SOCSTAT_VIA_KBASE, bench->dump,
						    bytes_of(bench) - 1, 1000, 5000), -EMSGSIZE);
	EXPECT_PORTABLE(ACTIVE_CYCLES, 0);
	EXPECT_TOTAL(SAMPLES, 0);
	EXPECT_TOTAL(ERRORS, 1);
}

static void only_a_counter_can_be_saturated(struct kunit *test)
{
	struct bench *bench = attach(test, 0x7212, 64);

	bench->dump[2] = U32_MAX; /* in a header */
	bench->dump[6 * 64 + 4] = U32_MAX; /* in the hole */
	bench->dump[4 * 64 + 4] = U32_MAX;
	bench->dump[7 * 64 + 4] = U32_MAX;
	bench->dump[6] = U32_MAX;
	KUNIT_ASSERT_EQ(test, add(bench), 0);
	EXPECT_TOTAL(SATURATED, 3);
	EXPECT_PORTABLE(ACTIVE_CYCLES, U32_MAX);
}

static void a_repeated_dump_is_stale_unless_idle_or_newly_stamped(struct kunit *test)
{
	struct bench *bench = attach(test, 0x7212, 64);

	KUNIT_EXPECT_EQ(test, add(bench), 0);
	KUNIT_EXPECT_EQ(test, add(bench), -ESTALE);
	KUNIT_EXPECT_EQ(test, add(bench), -ESTALE);
	bench->dump[0]++;
	KUNIT_EXPECT_EQ(test, add(bench), 0);
	EXPECT_PORTABLE(ACTIVE_CYCLES, 2 * dumped(bench, 'F', 6));

	memset(bench->dump, 0, sizeof(bench->dump));
	KUNIT_EXPECT_EQ(test, add(bench), 0);
	KUNIT_EXPECT_EQ(test, add(bench), 0);
}

static void a_full_total_stays_full(struct kunit *test)
{
	struct bench *bench = attach(test, 0x7212, 64);

	bench->gpu->totals[SOCSTAT_MALI_FIRST_RAW] = U64_MAX - 1;
	KUNIT_ASSERT_EQ(test, add(bench), 0);
	EXPECT_TOTAL(FIRST_RAW, U64_MAX);
}

static void bytes_are_absent_while_the_bus_width_is_unknown(struct kunit *test)
{
	struct socstat_mali_identity identity = identity_of(0x7212);
	struct bench *bench;

	identity.l2_features = 0;
	bench = attach_as(test, identity, V5, 64);
	KUNIT_ASSERT_EQ(test, add(bench), 0);
	EXPECT_PORTABLE(EXTERNAL_READ_BYTES, ABSENT);
	EXPECT_PORTABLE(EXTERNAL_READS, dumped(bench, 'M', 29));
}

static int attach_error(struct socstat_mali_identity identity, enum socstat_mali_via via)
{
	return PTR_ERR_OR_ZERO(socstat_mali_attach("gpu", &identity, via));
}

static unsigned int publish_calls;

static int publish_fails_once(struct socstat_mali_gpu *gpu)
{
	return publish_calls++ ? 0 : -ENOMEM;
}

static void a_failed_publish_is_tried_again_until_it_succeeds(struct kunit *test)
{
	struct socstat_mali_identity no_width = identity_of(0x7212);

	no_width.l2_features = 0;
	KUNIT_ASSERT_EQ(test, attach_error(no_width, SOCSTAT_VIA_FEED), 0);
	socstat_mali_gpus_init(publish_fails_once);
	KUNIT_EXPECT_EQ(test, attach_error(identity_of(0x7212), SOCSTAT_VIA_FEED), -ENOMEM);
	KUNIT_EXPECT_EQ(test, attach_error(identity_of(0x7212), SOCSTAT_VIA_FEED), 0);
	KUNIT_EXPECT_EQ(test, attach_error(identity_of(0x7212), SOCSTAT_VIA_FEED), 0);
	KUNIT_EXPECT_EQ(test, publish_calls, 2);
}

static void products_are_never_guessed(struct kunit *test)
{
	static const u32 unknown[] = { 0, 0x0621, 0x7004, 0xf000, 0x17212 };
	struct socstat_mali_identity five_cores_in_a_group = identity_of(0x0620);
	unsigned int i;

	for (i = 0; i < ARRAY_SIZE(unknown); i++)
		KUNIT_EXPECT_EQ(test, attach_error(identity_of(unknown[i]), SOCSTAT_VIA_FEED),
				-EOPNOTSUPP);
	five_cores_in_a_group.core_mask = 0x1f;
	KUNIT_EXPECT_EQ(test, attach_error(five_cores_in_a_group, SOCSTAT_VIA_FEED), -EINVAL);
	/* panfrost's own id for it. */
	KUNIT_EXPECT_STREQ(test, socstat_mali_find_product(0x0600)->model, "Mali-T600");
}

static void one_way_has_a_gpu_at_a_time(struct kunit *test)
{
	struct bench *bench = attach(test, 0x7212, 64);

	KUNIT_EXPECT_EQ(test, attach_error(identity_of(0x7212), SOCSTAT_VIA_FEED), -EBUSY);
	KUNIT_EXPECT_EQ(test, attach_error(identity_of(0x7212), SOCSTAT_VIA_PANFROST), -EBUSY);
	socstat_mali_detach(bench->gpu, SOCSTAT_VIA_KBASE);
	KUNIT_EXPECT_EQ(test, attach_error(identity_of(0x7212), SOCSTAT_VIA_FEED), 0);
	KUNIT_EXPECT_EQ(test, add(bench), -EBUSY);
	EXPECT_TOTAL(SAMPLES, 0);
	KUNIT_EXPECT_FALSE(test, socstat_mali_gpu_at(1));
}

static struct kunit_case mali_cases[] = {
	KUNIT_CASE_PARAM(decodes_a_dump, layout_gen_params),
	KUNIT_CASE(every_layout_has_a_case),
	KUNIT_CASE(each_word_and_name_is_used_once_and_inside_its_block),
	KUNIT_CASE(a_second_v4_core_group_has_no_front_end),
	KUNIT_CASE(shifted_counters_are_scaled),
	KUNIT_CASE(csf_queues_stand_in_for_job_slots_and_never_underflow),
	KUNIT_CASE(wide_blocks_count_in_any_order_and_all_or_none),
	KUNIT_CASE(a_short_dump_adds_nothing),
	KUNIT_CASE(only_a_counter_can_be_saturated),
	KUNIT_CASE(a_repeated_dump_is_stale_unless_idle_or_newly_stamped),
	KUNIT_CASE(a_full_total_stays_full),
	KUNIT_CASE(bytes_are_absent_while_the_bus_width_is_unknown),
	KUNIT_CASE(a_failed_publish_is_tried_again_until_it_succeeds),
	KUNIT_CASE(products_are_never_guessed),
	KUNIT_CASE(one_way_has_a_gpu_at_a_time),
	{}
};

static struct kunit_suite mali_suite = {
	.name = "socstat-mali",
	.init = set_up,
	.exit = tear_down,
	.test_cases = mali_cases,
};

kunit_test_suite(mali_suite);

MODULE_DESCRIPTION("Tests of decoding and totalling Mali dumps");
MODULE_LICENSE("GPL");
