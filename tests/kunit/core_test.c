// SPDX-License-Identifier: GPL-2.0-only
#include <kunit/test.h>
#include <linux/module.h>

#include "core/source.c"
#include "core/writer.c"

#define SOURCE_COUNT 40

#define ZONE_FIELDS(X) \
	X(name, NAME, "zone", 0, NULL, NULL) \
	X(label, TEXT, "zone", 0, NULL, NULL) \
	X(temperature, SIGNED, "zone", 0, NULL, NULL) \
	X(trips, TOTAL, "zone_trips", 0, NULL, NULL) \
	X(secret, TOTAL, "zone_trips", SOCSTAT_FIELD_RESTRICTED, NULL, NULL) \
	X(peak, GAUGE, "zone_value", SOCSTAT_FIELD_NAMED, NULL, NULL)

#define STEP_FIELDS(X) \
	X(id, ID, "step", 0, NULL, NULL) \
	X(time_ns, TOTAL, "step", 0, NULL, NULL)

struct thermal {
	ZONE_FIELDS(SOCSTAT_FIELD_MEMBER)
};

struct step {
	STEP_FIELDS(SOCSTAT_FIELD_MEMBER)
};

#define ZONE(...) SOCSTAT_FIELD(struct thermal, NULL, __VA_ARGS__)
#define STEP(...) SOCSTAT_FIELD(struct step, NULL, __VA_ARGS__)

static const struct socstat_field zone_fields[] = { ZONE_FIELDS(ZONE) };
static const struct socstat_field step_fields[] = { STEP_FIELDS(STEP) };
static const struct socstat_kind zone_kind = { SOCSTAT_KIND_FIELDS(zone_fields) };
static const struct socstat_kind step_kind = { SOCSTAT_KIND_FIELDS(step_fields) };

static const struct thermal full_zone = {
	.name = "soc",
	.label = "big",
	.temperature = { -5, true },
	.trips = { 0, true },
	.secret = { U64_MAX, true },
	.peak = { 90, true },
};

/* The buffer is exactly @size long, so that KASAN sees any overrun. */
static struct socstat_writer new_writer(struct kunit *test, size_t size, bool counters)
{
	struct seq_file *m = kunit_kzalloc(test, sizeof(*m), GFP_KERNEL);

	KUNIT_ASSERT_NOT_NULL(test, m);
	m->buf = kunit_kzalloc(test, size, GFP_KERNEL);
	KUNIT_ASSERT_NOT_NULL(test, m->buf);
	m->size = size;
	return (struct socstat_writer){ .m = m, .counters = counters };
}

static void write_zone_and_step(struct socstat_writer *writer, const struct thermal *zone)
{
	struct socstat_writer steps = socstat_write(writer, &zone_kind, zone);

	socstat_write(&steps, &step_kind, &(struct step){ .id = 3, .time_ns = { 7, true } });
}

static void records_start_with_the_keys_of_their_parents(struct kunit *test)
{
	struct socstat_writer writer = new_writer(test, PAGE_SIZE, true);

	write_zone_and_step(&writer, &full_zone);
	KUNIT_EXPECT_STREQ(test, writer.m->buf,
			   "zone soc big -5\n"
			   "zone_trips soc 0 18446744073709551615\n"
			   "zone_value soc peak 90\n"
			   "step soc 3 7\n");
}

static void a_restricted_value_is_a_dash_for_other_users(struct kunit *test)
{
	struct socstat_writer writer = new_writer(test, PAGE_SIZE, false);

	socstat_write(&writer, &zone_kind, &full_zone);
	KUNIT_EXPECT_STREQ(test, writer.m->buf,
			   "zone soc big -5\nzone_trips soc 0 -\nzone_value soc peak 90\n");
}

static void only_the_first_record_is_written_if_nothing_is_known(struct kunit *test)
{
	struct socstat_writer writer = new_writer(test, PAGE_SIZE, true);

	socstat_write(&writer, &zone_kind, &(struct thermal){ .name = "soc" });
	KUNIT_EXPECT_STREQ(test, writer.m->buf, "zone soc - -\n");
}

static void a_buffer_that_is_too_small_overflows_cleanly(struct kunit *test)
{
	struct socstat_writer writer = new_writer(test, PAGE_SIZE, true);
	size_t size;

	write_zone_and_step(&writer, &full_zone);
	for (size = writer.m->count; size; size--) {
		writer = new_writer(test, size, true);
		write_zone_and_step(&writer, &full_zone);
		KUNIT_EXPECT_TRUE_MSG(test, seq_has_overflowed(writer.m), "size %zu", size);
	}
}

/* Together, their status lines need more than two pages. */
static void start_many_sources(struct kunit *test)
{
	struct socstat_source *source;
	unsigned int i;

	INIT_LIST_HEAD(&all_sources);
	source_count = 0;
	for (i = 0; i < SOURCE_COUNT; i++) {
		source = kunit_kzalloc(test, sizeof(*source), GFP_KERNEL);
		KUNIT_ASSERT_NOT_NULL(test, source);
		source->name = "probe";
		socstat_sources_start(&source, 1);
		socstat_set_status(source, SOCSTAT_OFF, "%0250u", i);
	}
}

static void every_source_has_a_line_in_the_status_file(struct kunit *test)
{
	char *page = kunit_kzalloc(test, PAGE_SIZE, GFP_KERNEL);
	unsigned int i;

	KUNIT_ASSERT_NOT_NULL(test, page);
	start_many_sources(test);
	KUNIT_ASSERT_LT(test, socstat_status_show(page), PAGE_SIZE);
	for (i = 0; i < SOURCE_COUNT; i++) {
		char *line = strsep(&page, "\n");

		KUNIT_ASSERT_NOT_NULL(test, page);
		KUNIT_ASSERT_TRUE(test, strstarts(line, "probe off 000"));
		KUNIT_EXPECT_STREQ(test, line + strlen(line) - 4, "0...");
	}
	KUNIT_EXPECT_STREQ(test, page, "");
}

static void the_snapshot_has_every_status_line_in_full(struct kunit *test)
{
	struct socstat_writer writer = new_writer(test, 4 * PAGE_SIZE, true);

	start_many_sources(test);
	socstat_status_snapshot(&writer);
	KUNIT_ASSERT_EQ(test, writer.m->count,
			SOURCE_COUNT * (strlen("status probe off ") + 250 + 1));
	KUNIT_EXPECT_STREQ(test, writer.m->buf + writer.m->count - 5, "0039\n");
}

static struct kunit_case core_cases[] = {
	KUNIT_CASE(records_start_with_the_keys_of_their_parents),
	KUNIT_CASE(a_restricted_value_is_a_dash_for_other_users),
	KUNIT_CASE(only_the_first_record_is_written_if_nothing_is_known),
	KUNIT_CASE(a_buffer_that_is_too_small_overflows_cleanly),
	KUNIT_CASE(every_source_has_a_line_in_the_status_file),
	KUNIT_CASE(the_snapshot_has_every_status_line_in_full),
	{}
};

static struct kunit_suite core_suite = {
	.name = "socstat-core",
	.test_cases = core_cases,
};

kunit_test_suite(core_suite);

MODULE_DESCRIPTION("Tests of writing records and status lines");
MODULE_LICENSE("GPL");
