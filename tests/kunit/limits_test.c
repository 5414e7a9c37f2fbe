// SPDX-License-Identifier: GPL-2.0-only
#include <kunit/test.h>
#include <linux/module.h>

#include "clock/limits.h"

/* devfreq allows a table in falling order. */
static struct socstat_range range_of(u64 floor, u64 limit)
{
	struct socstat_range range = SOCSTAT_EMPTY_RANGE;
	u64 rate;

	for (rate = 400; rate; rate -= 100)
		socstat_range_add(&range, rate, floor, limit);
	socstat_range_close(&range);
	return range;
}

static void bounds_move_inward_to_a_rate_of_the_table(struct kunit *test)
{
	static const struct {
		u64 asked_floor, asked_limit, floor, limit;
	} cases[] = {
		{ 0, U64_MAX, 100, 400 },
		{ 200, 300, 200, 300 },
		{ 101, 399, 200, 300 },
		{ 0, 50, 100, 100 },
		{ 900, U64_MAX, 400, 400 },
		{ 400, 200, 200, 200 },
		{ 210, 290, 200, 200 },
	};
	struct socstat_range range;
	size_t i;

	for (i = 0; i < ARRAY_SIZE(cases); i++) {
		range = range_of(cases[i].asked_floor, cases[i].asked_limit);
		KUNIT_EXPECT_EQ_MSG(test, range.floor, cases[i].floor, "case %zu", i);
		KUNIT_EXPECT_EQ_MSG(test, range.limit, cases[i].limit, "case %zu", i);
		KUNIT_EXPECT_EQ(test, range.bottom, 100);
		KUNIT_EXPECT_EQ(test, range.top, 400);
	}
}

static void an_unknown_rate_is_at_neither_bound(struct kunit *test)
{
	struct socstat_limits limits = { .range = range_of(200, 300) };

	socstat_limits_charge(&limits, SOCSTAT_RATE_UNKNOWN, 1);
	socstat_limits_charge(&limits, 200, 10);
	socstat_limits_charge(&limits, 300, 100);

	KUNIT_EXPECT_EQ(test, limits.capped_ns, 111);
	KUNIT_EXPECT_EQ(test, limits.floored_ns, 111);
	KUNIT_EXPECT_EQ(test, limits.at_floor_ns, 10);
	KUNIT_EXPECT_EQ(test, limits.at_limit_ns, 100);
}

static struct kunit_case limits_cases[] = {
	KUNIT_CASE(bounds_move_inward_to_a_rate_of_the_table),
	KUNIT_CASE(an_unknown_rate_is_at_neither_bound),
	{}
};

static struct kunit_suite limits_suite = {
	.name = "socstat-limits",
	.test_cases = limits_cases,
};

kunit_test_suite(limits_suite);

MODULE_DESCRIPTION("Tests of the arithmetic of limits");
MODULE_LICENSE("GPL");
