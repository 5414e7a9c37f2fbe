// SPDX-License-Identifier: GPL-2.0-only
#include <kunit/test.h>
#include <linux/module.h>

#include "clock/filter.c"

static int set_up(struct kunit *test)
{
	exclude[0] = "clk/*1";
	exclude_count = 1;
	verdict_count = 0;
	return socstat_filter_init();
}

static void tear_down(struct kunit *test)
{
	socstat_filter_exit();
}

static void a_name_is_matched_only_once_in_a_class(struct kunit *test)
{
	KUNIT_EXPECT_FALSE(test, socstat_filter_admits(SOCSTAT_CLK, "pll1"));
	KUNIT_EXPECT_TRUE(test, socstat_filter_admits(SOCSTAT_DEVFREQ, "pll1"));

	/* Matching again would now give the opposite answers. */
	exclude[0] = "devfreq/*";
	KUNIT_EXPECT_FALSE(test, socstat_filter_admits(SOCSTAT_CLK, "pll1"));
	KUNIT_EXPECT_TRUE(test, socstat_filter_admits(SOCSTAT_DEVFREQ, "pll1"));
}

static void names_that_find_the_cache_full_get_the_right_answer(struct kunit *test)
{
	unsigned int i;
	char name[16];

	for (i = 0; i < 4 * VERDICTS_MAX; i++) {
		unsigned int number = i % (2 * VERDICTS_MAX);

		snprintf(name, sizeof(name), "pll%u", number);
		KUNIT_ASSERT_EQ(test, socstat_filter_admits(SOCSTAT_CLK, name), number % 10 != 1);
	}
}

static struct kunit_case filter_cases[] = {
	KUNIT_CASE(a_name_is_matched_only_once_in_a_class),
	KUNIT_CASE(names_that_find_the_cache_full_get_the_right_answer),
	{}
};

static struct kunit_suite filter_suite = {
	.name = "socstat-filter",
	.init = set_up,
	.exit = tear_down,
	.test_cases = filter_cases,
};

kunit_test_suite(filter_suite);

MODULE_DESCRIPTION("Tests of the include and exclude parameters");
MODULE_LICENSE("GPL");
