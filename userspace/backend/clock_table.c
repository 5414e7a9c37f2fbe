// SPDX-License-Identifier: GPL-2.0-only
#include "backend/clock_table.h"

#include <strings.h>

#include "socstat/escape.h"
#include "subjects/clock/clock.h"

#define CLOCKS_MAX 16384
#define ESCAPED_NAME_SIZE SOCSTAT_ESCAPED_SIZE(SOCSTAT_NAME_MAX)

static uint64_t hertz_in(const char *unit)
{
	static const char *const units[] = { "raw", "hz", "khz", "mhz", NULL };
	static const uint64_t hertz[] = { 0, 1, 1000, 1000000 };

	for (size_t i = 0; units[i]; i++)
		if (!strcasecmp(unit, units[i]))
			return hertz[i];
	return hertz[flags_choose("unit", unit, units)];
}

void clock_table_init(struct clock_table *table, const struct counting *counting,
		      size_t default_limit)
{
	*table = (struct clock_table){ .filter = &counting->filter, .limit = default_limit };
	if (counting->max_clocks)
		table->limit = flags_count("--clock.max", counting->max_clocks, CLOCKS_MAX);
	if (counting->vendor_unit)
		table->vendor_hz = hertz_in(counting->vendor_unit);
	table->clocks = allocated(calloc(table->limit, sizeof(*table->clocks)));
}

void clock_table_free(struct clock_table *table)
{
	for (size_t i = 0; i < table->count; i++)
		text_free(&table->clocks[i].cpus);
	free(table->clocks);
}

static size_t chain_of(const char *name)
{
	uint32_t hash = 0;

	while (*name)
		hash = hash * 31 + (unsigned char)*name++;
	return hash % CLOCK_TABLE_CHAINS;
}

struct clock_entry *clock_table_find(const struct clock_table *table,
				     enum socstat_clock_class clock_class, const char *name)
{
	struct clock_entry *clock = table->chains[chain_of(name)];

	while (clock && (clock->clock_class != clock_class || strcmp(clock->name, name) != 0))
		clock = clock->next;
	return clock;
}

static bool admits(struct clock_table *table, enum socstat_clock_class clock_class,
		   const char *name)
{
	char escaped[ESCAPED_NAME_SIZE];

	return clock_filter_passes(table->filter, socstat_clock_class_name(clock_class),
				   socstat_escape(escaped, sizeof(escaped), name),
				   &table->used_globs);
}

void clock_table_note_unused_globs(const struct clock_table *table)
{
	clock_filter_note_unused(table->filter, &table->used_globs, "clock");
}

struct clock_entry *clock_table_get(struct clock_table *table, enum socstat_clock_class clock_class,
				    const char *name, uint64_t now)
{
	struct clock_entry *clock = clock_table_find(table, clock_class, name);
	struct clock_entry **chain;

	if (clock || !admits(table, clock_class, name))
		return clock;
	if (strlen(name) > SOCSTAT_NAME_MAX ||
	    !socstat_class_has_room(clock_class, table->limit, table->count,
				    table->count_of[clock_class])) {
		table->dropped[clock_class]++;
		return NULL;
	}

	chain = &table->chains[chain_of(name)];
	clock = &table->clocks[table->count];
	memcpy(clock->name, name, strlen(name) + 1);
	clock->clock_class = clock_class;
	clock->slot = table->count++;
	clock->next = *chain;
	*chain = clock;
	table->count_of[clock_class]++;
	socstat_rate_times_start(&clock->times, now);
	socstat_rate_times_use_table(&clock->times, &clock->rates);
	if (table->paused)
		socstat_rate_times_pause(&clock->times, now);
	return clock;
}

void clock_entry_set_rate(struct clock_entry *clock, uint64_t now, uint64_t rate)
{
	if (!clock)
		return;
	if (rate == SOCSTAT_RATE_UNKNOWN) {
		socstat_rate_times_set_unknown(&clock->times, now);
		return;
	}
	socstat_rate_times_set(&clock->times, now, rate);
	clock->set_ns = now;
}

struct clock_entry *clock_table_set_vendor(struct clock_table *table, const char *name,
					   uint64_t now, uint32_t value)
{
	struct clock_entry *clock = clock_table_get(table, SOCSTAT_VENDOR, name, now);

	clock_entry_set_rate(clock, now, table->vendor_hz ? value * table->vendor_hz : value);
	return clock;
}

void clock_entry_add_rate(struct clock_entry *clock, uint64_t rate)
{
	socstat_rate_times_add_rate(&clock->times, rate);
	if (rate > clock->top_rate)
		clock->top_rate = rate;
}

void clock_entry_add_cpu(struct clock_entry *clock, unsigned int cpu)
{
	char *const start = text_string(&clock->cpus);
	const char *joint = *start ? "," : "";
	char *last = start + clock->cpus.length;

	while (last > start && last[-1] != ',' && last[-1] != '-')
		last--;
	if (*last && strtoul(last, NULL, 10) + 1 == cpu) {
		joint = "-";
		if (last > start && last[-1] == '-')
			clock->cpus.length = last - 1 - start;
	}
	text_printf(&clock->cpus, "%s%u", joint, cpu);
}

void clock_entry_set_offline(struct clock_entry *clock, uint64_t now, bool offline)
{
	socstat_rate_times_charge(&clock->times, now);
	socstat_offline_set(&clock->offline, &clock->times, offline);
	clock->follows_hotplug = true;
}

void clock_table_set_unknown(struct clock_table *table, enum socstat_clock_class clock_class,
			     uint64_t now)
{
	for (size_t i = 0; i < table->count; i++)
		if (table->clocks[i].clock_class == clock_class)
			socstat_rate_times_set_unknown(&table->clocks[i].times, now);
}

void clock_table_set_asleep(struct clock_table *table, uint64_t now, bool asleep)
{
	if (asleep == table->paused)
		return;
	table->paused = asleep;
	if (asleep)
		table->paused_at = now;
	else if (now > table->paused_at)
		table->paused_ns += now - table->paused_at;

	for (size_t i = 0; i < table->count; i++) {
		if (asleep)
			socstat_rate_times_pause(&table->clocks[i].times, now);
		else
			socstat_rate_times_resume(&table->clocks[i].times, now);
	}
}

static struct number to_cycles(const struct socstat_cycles *sum)
{
	struct number number = { 0 };

	number.known = socstat_cycles_split(sum, &number.value, &number.billionths);
	return number;
}

static void fill_clock(const struct clock_table *table, struct clock_entry *from,
		       struct model *model)
{
	const struct socstat_rate_times *times = &from->times;
	const struct socstat_bucket *buckets = times->buckets;
	char name[ESCAPED_NAME_SIZE];
	const struct clock key = {
		.source = socstat_clock_class_name(from->clock_class),
		.name = socstat_escape(name, sizeof(name), from->name),
	};
	struct clock *clock = object_add(&model->pool, &clock_kind, model, &key);

	clock->unit = from->clock_class != SOCSTAT_VENDOR || table->vendor_hz ? "hz" : "raw";
	if (from->cpus.length)
		clock->cpus = model_name(model, text_string(&from->cpus));
	if (from->top_rate)
		clock->top_rate = known(from->top_rate);
	if (socstat_rate_times_rate(times) != SOCSTAT_RATE_UNKNOWN)
		clock->rate = known(times->rate);
	clock->transitions = known(times->transitions);
	clock->total_ns = known(socstat_rate_times_total(times));
	clock->other_ns = known(buckets[SOCSTAT_BUCKET_OTHER].ns);
	clock->unknown_ns = known(buckets[SOCSTAT_BUCKET_UNKNOWN].ns);
	if (clock->other_ns.value)
		clock->other_cycles = to_cycles(&times->cycles[SOCSTAT_SUM_OTHER]);
	if (times->bins.span) {
		clock->bin_width = known(socstat_bin_width(&times->bins));
		clock->binned_cycles = to_cycles(&times->cycles[SOCSTAT_SUM_BINS]);
	}
	if (from->follows_hotplug)
		clock->offline_ns = known(socstat_offline_ns(&from->offline, times));
	for (size_t i = SOCSTAT_BUCKET_FIRST_RATE; i < times->end; i++) {
		struct rate *rate = object_add(&model->pool, &rate_kind, clock,
					       &(struct rate){ .rate = buckets[i].rate });

		rate->residency_ns = known(buckets[i].ns);
	}
}

void clock_table_fill(struct clock_table *table, uint64_t now, struct model *model)
{
	for (size_t i = 0; i < SOCSTAT_CLOCK_CLASSES; i++) {
		struct dropped *dropped =
			object_add(&model->pool, &dropped_kind, model,
				   &(struct dropped){ .source = socstat_clock_class_name(i) });

		dropped->events = known(table->dropped[i]);
	}

	for (size_t i = 0; i < table->count; i++) {
		socstat_rate_times_charge(&table->clocks[i].times, now);
		if (!table->clocks[i].hidden)
			fill_clock(table, &table->clocks[i], model);
	}
}
