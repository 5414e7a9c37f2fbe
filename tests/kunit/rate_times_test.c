// SPDX-License-Identifier: GPL-2.0-only
#include <kunit/test.h>
#include <linux/module.h>
#include <linux/prandom.h>

#include "clock/activity.h"

#define MS 1000000ULL

static struct socstat_rate_times *start_with_few(struct kunit *test, u64 now)
{
	struct socstat_rate_times *times = kunit_kzalloc(test, sizeof(*times), GFP_KERNEL);

	KUNIT_ASSERT_NOT_ERR_OR_NULL(test, times);
	socstat_rate_times_start(times, now);
	return times;
}

static void add_table(struct kunit *test, struct socstat_rate_times *times)
{
	struct socstat_rate_table *table = kunit_kzalloc(test, sizeof(*table), GFP_KERNEL);

	KUNIT_ASSERT_NOT_ERR_OR_NULL(test, table);
	socstat_rate_times_use_table(times, table);
}

static struct socstat_rate_times *start(struct kunit *test, u64 now)
{
	struct socstat_rate_times *times = start_with_few(test, now);

	add_table(test, times);
	return times;
}

/* A plain search, which owes nothing to the socstat_rate_times's index. */
static u64 ns_at(const struct socstat_rate_times *times, u64 rate)
{
	u64 ns = 0;
	u32 i;

	for (i = SOCSTAT_BUCKET_FIRST_RATE; i < times->end; i++)
		if (times->buckets[i].rate == rate)
			ns += times->buckets[i].ns;
	return ns;
}

static u64 percent_at(const struct socstat_rate_times *times, u64 rate)
{
	return div64_u64(100 * ns_at(times, rate), socstat_rate_times_total(times));
}

/* The events of Perfetto's android_dvfs test, and the shares that it expects. */
static void gives_perfettos_shares(struct kunit *test)
{
	struct socstat_rate_times *domain = start(test, 200001 * MS);
	struct socstat_rate_times *bus = start(test, 200002 * MS);

	socstat_rate_times_set(domain, 200001 * MS, 400000);
	socstat_rate_times_set(bus, 200002 * MS, 1014000);
	socstat_rate_times_set(domain, 200003 * MS, 1024000);
	socstat_rate_times_set(domain, 200004 * MS, 553000);
	socstat_rate_times_set(bus, 200005 * MS, 2028000);
	socstat_rate_times_set(domain, 200006 * MS, 553000);
	socstat_rate_times_charge(bus, 200006 * MS);

	KUNIT_EXPECT_EQ(test, percent_at(bus, 1014000), 75);
	KUNIT_EXPECT_EQ(test, percent_at(bus, 2028000), 25);
	KUNIT_EXPECT_EQ(test, percent_at(domain, 400000), 40);
	KUNIT_EXPECT_EQ(test, percent_at(domain, 553000), 40);
	KUNIT_EXPECT_EQ(test, percent_at(domain, 1024000), 20);
	KUNIT_EXPECT_EQ(test, ns_at(bus, 1014000), 3 * MS);
	KUNIT_EXPECT_EQ(test, domain->transitions, 2);
}

/* A reader on a CPU whose clock is ahead has shown 100; the writer's says 90. */
static void a_lagging_clock_takes_nothing_back(struct kunit *test)
{
	struct socstat_rate_times *times = start(test, 0);

	socstat_rate_times_set(times, 0, 1);
	socstat_rate_times_charge(times, 100);
	socstat_rate_times_set(times, 90, 2);
	socstat_rate_times_charge(times, 150);

	KUNIT_EXPECT_EQ(test, ns_at(times, 1), 100);
	KUNIT_EXPECT_EQ(test, ns_at(times, 2), 50);
}

static void rates_are_64_bits_wide_and_may_be_zero(struct kunit *test)
{
	struct socstat_rate_times *times = start(test, 0);

	socstat_rate_times_set(times, 0, 0);
	socstat_rate_times_set(times, 10, 1ULL << 32);
	socstat_rate_times_charge(times, 30);

	KUNIT_EXPECT_EQ(test, ns_at(times, 0), 10);
	KUNIT_EXPECT_EQ(test, ns_at(times, 1ULL << 32), 20);
}

static void a_pause_charges_nothing_but_keeps_the_last_rate(struct kunit *test)
{
	struct socstat_rate_times *times = start(test, 0);

	socstat_rate_times_set(times, 0, 1);
	socstat_rate_times_pause(times, 10);
	socstat_rate_times_set(times, 500, 2);
	socstat_rate_times_charge(times, 600);
	socstat_rate_times_resume(times, 1000);
	socstat_rate_times_charge(times, 1005);

	KUNIT_EXPECT_EQ(test, ns_at(times, 1), 10);
	KUNIT_EXPECT_EQ(test, ns_at(times, 2), 5);
}

static void a_table_takes_over_the_few_rates_and_has_room_for_more(struct kunit *test)
{
	struct socstat_rate_times *times = start_with_few(test, 0);
	u64 rate;

	/* 10 ns at each of the rates 0 to 5, twice. The table comes in between. */
	for (rate = 0; rate < 6; rate++)
		socstat_rate_times_set(times, 10 * rate, rate);
	add_table(test, times);
	for (rate = 0; rate < 6; rate++)
		socstat_rate_times_set(times, 60 + 10 * rate, rate);
	socstat_rate_times_charge(times, 120);

	for (rate = 0; rate < 6; rate++)
		KUNIT_EXPECT_EQ(test, ns_at(times, rate), rate < 4 ? 20ULL : 10ULL);
	KUNIT_EXPECT_EQ(test, times->end - SOCSTAT_BUCKET_FIRST_RATE, 6);
	KUNIT_EXPECT_EQ(test, times->buckets[SOCSTAT_BUCKET_OTHER].ns, 20ULL);
	KUNIT_EXPECT_EQ(test, times->cycles[SOCSTAT_SUM_OTHER].low, 4 * 10 + 5 * 10ULL);
}

static void changes_of_users_reach_the_bucket_that_was_open(struct kunit *test)
{
	struct socstat_activity *activity = kunit_kzalloc(test, sizeof(*activity), GFP_KERNEL);
	struct socstat_active_time buckets[SOCSTAT_FEW_BUCKETS] = {};
	struct socstat_rate_times *times = start(test, 0);
	const u32 first = SOCSTAT_BUCKET_FIRST_RATE;

	KUNIT_ASSERT_NOT_ERR_OR_NULL(test, activity);
	activity->buckets = buckets;
	activity->known = true;
	socstat_rate_times_set(times, 0, 1000);
	socstat_activity_set_users(activity, times, 10, 1);
	socstat_activity_set_users(activity, times, 30, 3);
	socstat_activity_set_users(activity, times, 25, 2); /* from a CPU whose clock lags */
	socstat_activity_charge(activity, times, socstat_rate_times_charge(times, 70));

	socstat_rate_times_switch(times, 2000);
	socstat_activity_charge(activity, times, socstat_rate_times_charge(times, 75));
	socstat_rate_times_pause(times, 75);
	socstat_activity_set_users(activity, times, 500, 1);
	socstat_rate_times_resume(times, 1000);
	socstat_activity_set_users(activity, times, 1003, 0);
	socstat_activity_charge(activity, times, socstat_rate_times_charge(times, 1010));

	KUNIT_EXPECT_EQ(test, activity->buckets[first].active_ns, 60ULL);
	KUNIT_EXPECT_EQ(test, activity->buckets[first].busy_ns, 20 + 2 * 40ULL);
	KUNIT_EXPECT_EQ(test, activity->buckets[first + 1].active_ns, 5 + 3ULL);
	KUNIT_EXPECT_EQ(test, activity->buckets[first + 1].busy_ns, 2 * 5 + 3ULL);
	KUNIT_EXPECT_EQ(test, activity->observed_ns, 85ULL);
}

#define MODEL_RATES 90

/* Counts one nanosecond at a time: too slow for a product, too plain to be wrong. */
struct model {
	u64 ns[MODEL_RATES], unknown_ns, elapsed_ns;
	int order[MODEL_RATES], seen; /* order: 1 for the first rate seen, and so on */
	int rate; /* -1: unknown */
	bool paused;
};

static void model_tick(struct model *model)
{
	if (model->paused)
		return;
	model->elapsed_ns++;
	if (model->rate < 0)
		model->unknown_ns++;
	else
		model->ns[model->rate]++;
}

static u64 hz_of(int rate)
{
	return rate * 100000000ULL;
}

static void random_event(struct socstat_rate_times *times, struct model *model, u64 now,
			 struct rnd_state *random, u32 rates)
{
	switch (prandom_u32_state(random) % 16) {
	case 0:
		socstat_rate_times_set_unknown(times, now);
		model->rate = -1;
		break;
	case 1:
		socstat_rate_times_pause(times, now);
		model->paused = true;
		break;
	case 2 ... 4:
		socstat_rate_times_resume(times, now);
		model->paused = false;
		break;
	case 5 ... 7:
		socstat_rate_times_charge(times, now - prandom_u32_state(random) % 50);
		break;
	default:
		model->rate = prandom_u32_state(random) % rates;
		if (!model->order[model->rate])
			model->order[model->rate] = ++model->seen;
		socstat_rate_times_set(times, now, hz_of(model->rate));
	}
}

static void compare(struct kunit *test, struct socstat_rate_times *times, struct model *model)
{
	u64 other_ns = 0;
	int rate;

	for (rate = 0; rate < MODEL_RATES; rate++) {
		if (model->order[rate] > 64)
			other_ns += model->ns[rate];
		else
			KUNIT_ASSERT_EQ(test, ns_at(times, hz_of(rate)), model->ns[rate]);
	}
	KUNIT_ASSERT_EQ(test, times->buckets[SOCSTAT_BUCKET_OTHER].ns, other_ns);
	KUNIT_ASSERT_EQ(test, times->buckets[SOCSTAT_BUCKET_UNKNOWN].ns, model->unknown_ns);
	KUNIT_ASSERT_EQ(test, socstat_rate_times_total(times), model->elapsed_ns);
}

static void any_events_sum_to_the_elapsed_time(struct kunit *test)
{
	struct model *model = kunit_kmalloc(test, sizeof(*model), GFP_KERNEL);
	struct socstat_rate_times *times;
	struct rnd_state random;
	u32 seed, event, gap;
	u64 now;

	KUNIT_ASSERT_NOT_ERR_OR_NULL(test, model);
	for (seed = 1; seed <= MODEL_RATES; seed++) {
		prandom_seed_state(&random, seed);
		memset(model, 0, sizeof(*model));
		model->rate = -1;
		now = 1000;
		times = start(test, now);
		for (event = 0; event < 600; event++) {
			random_event(times, model, now, &random, seed);
			for (gap = prandom_u32_state(&random) % 8; gap; gap--, now++)
				model_tick(model);
		}
		socstat_rate_times_charge(times, now);
		compare(test, times, model);
	}
}

static void cycles_are_exact_past_64_bits(struct kunit *test)
{
	struct socstat_cycles sum = {};
	u32 billionths;
	u64 whole;

	/* 5,940,000,001 Hz for a year and 7 ns, and then 3 Hz for half a second. */
	socstat_cycles_add(&sum, 5940000001ULL, 31536000000000007ULL);
	socstat_cycles_add(&sum, 3, 500 * MS);
	KUNIT_ASSERT_TRUE(test, socstat_cycles_split(&sum, &whole, &billionths));
	KUNIT_EXPECT_EQ(test, whole, 187323840031536043ULL);
	KUNIT_EXPECT_EQ(test, billionths, 80000007U);

	socstat_cycles_add(&sum, U64_MAX, 1000 * MS);
	KUNIT_EXPECT_FALSE(test, socstat_cycles_split(&sum, &whole, &billionths));
}

static void bins_have_room_for_boost_and_other_time_beyond(struct kunit *test)
{
	struct socstat_bins bins = socstat_bins_between(1000000000, 3400000000);
	struct socstat_rate_times *times = start(test, 0);
	u64 mhz;

	/* One nanosecond at each MHz. The bins are 100 MHz wide, from 950 to 4150 MHz. */
	times->bins = bins;
	socstat_rate_times_list_bins(times);
	for (mhz = 0; mhz < 5000; mhz++)
		socstat_rate_times_set(times, mhz, mhz * 1000000);
	socstat_rate_times_charge(times, mhz);

	KUNIT_EXPECT_EQ(test, times->end - SOCSTAT_BUCKET_FIRST_RATE, 32);
	for (mhz = 1000; mhz <= 4100; mhz += 100)
		KUNIT_EXPECT_EQ(test, ns_at(times, mhz * 1000000), 100ULL);
	KUNIT_EXPECT_EQ(test, times->buckets[SOCSTAT_BUCKET_OTHER].ns, 1800ULL);
	KUNIT_EXPECT_EQ(test, times->cycles[SOCSTAT_SUM_BINS].low,
			(950 + 4149) * 1600 * 1000000ULL);
}

static struct kunit_case rate_times_cases[] = {
	KUNIT_CASE(gives_perfettos_shares),
	KUNIT_CASE(a_lagging_clock_takes_nothing_back),
	KUNIT_CASE(rates_are_64_bits_wide_and_may_be_zero),
	KUNIT_CASE(a_pause_charges_nothing_but_keeps_the_last_rate),
	KUNIT_CASE(a_table_takes_over_the_few_rates_and_has_room_for_more),
	KUNIT_CASE(changes_of_users_reach_the_bucket_that_was_open),
	KUNIT_CASE(cycles_are_exact_past_64_bits),
	KUNIT_CASE(bins_have_room_for_boost_and_other_time_beyond),
	KUNIT_CASE(any_events_sum_to_the_elapsed_time),
	{}
};

static struct kunit_suite rate_times_suite = {
	.name = "socstat-rate-times",
	.test_cases = rate_times_cases,
};

kunit_test_suite(rate_times_suite);

MODULE_DESCRIPTION("Tests of the residency arithmetic");
MODULE_LICENSE("GPL");
