// SPDX-License-Identifier: GPL-2.0-only
#include "backend/tally.h"

#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

#include "socstat/escape.h"

#define CLOCKS_MAX 16384
#define ESCAPED_NAME_SIZE SOCSTAT_ESCAPED_SIZE(SOCSTAT_NAME_MAX)

const char *const tally_source_names[TALLY_SOURCES] = {
	[TALLY_CLK] = "clk",
	[TALLY_CPUFREQ] = "cpufreq",
	[TALLY_DEVFREQ] = "devfreq",
	[TALLY_VENDOR] = "vendor",
};

static uint64_t hertz_in(const char *unit)
{
	static const char *const units[] = { "raw", "hz", "khz", "mhz", NULL };
	static const uint64_t hertz[] = { 0, 1, 1000, 1000000 };

	for (size_t i = 0; units[i]; i++)
		if (!strcasecmp(unit, units[i]))
			return hertz[i];
	return hertz[flags_choose("unit", unit, units)];
}

void tally_init(struct tally *tally, const struct counting *counting,
		size_t default_limit)
{
	*tally = (struct tally){ .filter = &counting->filter,
				 .limit = default_limit };
	if (counting->max_clocks)
		tally->limit = flags_count("--clock.max", counting->max_clocks,
					   CLOCKS_MAX);
	if (counting->vendor_unit)
		tally->vendor_hz = hertz_in(counting->vendor_unit);
	tally->clocks = allocated(calloc(tally->limit, sizeof(*tally->clocks)));
}

void tally_free(struct tally *tally)
{
	free(tally->clocks);
}

static size_t chain_of(const char *name)
{
	uint32_t hash = 0;

	while (*name)
		hash = hash * 31 + (unsigned char)*name++;
	return hash % TALLY_CHAINS;
}

struct tally_clock *tally_find(const struct tally *tally,
			       enum tally_source source, const char *name)
{
	struct tally_clock *clock = tally->chains[chain_of(name)];

	while (clock &&
	       (clock->source != source || strcmp(clock->name, name) != 0))
		clock = clock->next;
	return clock;
}

static bool admits(const struct tally *tally, enum tally_source source,
		   const char *name)
{
	char escaped[ESCAPED_NAME_SIZE];

	return clock_filter_passes(
		tally->filter, tally_source_names[source],
		socstat_escape(escaped, sizeof(escaped), name));
}

/* Vendors get half at most, and the last slots are for policies and devices. */
static bool has_room(const struct tally *tally, enum tally_source source)
{
	const bool many = source == TALLY_VENDOR || source == TALLY_CLK;

	if (source == TALLY_VENDOR &&
	    tally->count_of[source] >= tally->limit / 2)
		return false;
	return tally->count < tally->limit - (many ? tally->limit / 64 : 0);
}

struct tally_clock *tally_get(struct tally *tally, enum tally_source source,
			      const char *name, uint64_t now)
{
	struct tally_clock *clock = tally_find(tally, source, name);
	struct tally_clock **chain;

	if (clock || !admits(tally, source, name))
		return clock;
	if (strlen(name) > SOCSTAT_NAME_MAX || !has_room(tally, source)) {
		tally->dropped[source]++;
		return NULL;
	}

	chain = &tally->chains[chain_of(name)];
	clock = &tally->clocks[tally->count];
	memcpy(clock->name, name, strlen(name) + 1);
	clock->source = source;
	clock->slot = tally->count++;
	clock->next = *chain;
	*chain = clock;
	tally->count_of[source]++;
	socstat_ledger_start(&clock->ledger, now);
	if (tally->paused)
		socstat_ledger_pause(&clock->ledger, now);
	return clock;
}

void tally_set(struct tally_clock *clock, uint64_t now, uint64_t rate)
{
	if (!clock)
		return;
	if (rate == SOCSTAT_RATE_UNKNOWN) {
		socstat_ledger_lose(&clock->ledger, now);
		return;
	}
	socstat_ledger_set(&clock->ledger, now, rate);
	clock->set_ns = now;
}

struct tally_clock *tally_set_vendor(struct tally *tally, const char *name,
				     uint64_t now, uint32_t value)
{
	struct tally_clock *clock = tally_get(tally, TALLY_VENDOR, name, now);

	tally_set(clock, now,
		  tally->vendor_hz ? value * tally->vendor_hz : value);
	return clock;
}

void tally_list(struct tally_clock *clock, uint64_t rate)
{
	socstat_ledger_list(&clock->ledger, rate);
	if (rate > clock->top_rate)
		clock->top_rate = rate;
}

void tally_add_cpu(struct tally_clock *clock, unsigned int cpu)
{
	char *const start = clock->cpus, *end = start + strlen(start);
	const char *joint = *start ? "," : "";
	char *last = end;

	while (last > start && last[-1] != ',' && last[-1] != '-')
		last--;
	if (*last && strtoul(last, NULL, 10) + 1 == cpu) {
		joint = "-";
		if (last > start && last[-1] == '-')
			end = last - 1;
	}
	snprintf(end, sizeof(clock->cpus) - (end - start), "%s%u", joint, cpu);
}

void tally_lose(struct tally *tally, enum tally_source source, uint64_t now)
{
	for (size_t i = 0; i < tally->count; i++)
		if (tally->clocks[i].source == source)
			socstat_ledger_lose(&tally->clocks[i].ledger, now);
}

void tally_set_asleep(struct tally *tally, uint64_t now, bool asleep)
{
	if (asleep == tally->paused)
		return;
	tally->paused = asleep;
	if (asleep)
		tally->paused_at = now;
	else if (now > tally->paused_at)
		tally->paused_ns += now - tally->paused_at;

	for (size_t i = 0; i < tally->count; i++) {
		if (asleep)
			socstat_ledger_pause(&tally->clocks[i].ledger, now);
		else
			socstat_ledger_resume(&tally->clocks[i].ledger, now);
	}
}

static void fill_clock(const struct tally *tally,
		       const struct tally_clock *from, struct model *model)
{
	const struct socstat_ledger *ledger = &from->ledger;
	const struct socstat_bucket *buckets = ledger->buckets;
	char name[ESCAPED_NAME_SIZE];
	const struct clock key = {
		.source = tally_source_names[from->source],
		.name = socstat_escape(name, sizeof(name), from->name),
	};
	struct clock *clock =
		object_add(&model->pool, &clock_kind, model, &key);

	clock->unit =
		from->source != TALLY_VENDOR || tally->vendor_hz ? "hz" : "raw";
	if (*from->cpus)
		clock->cpus = model_name(model, from->cpus);
	if (from->top_rate)
		clock->top_rate = known(from->top_rate);
	if (socstat_ledger_rate(ledger) != SOCSTAT_RATE_UNKNOWN)
		clock->rate = known(ledger->rate);
	clock->transitions = known(ledger->transitions);
	clock->total_ns = known(socstat_ledger_total(ledger));
	clock->other_ns = known(buckets[SOCSTAT_BUCKET_OTHER].ns);
	clock->unknown_ns = known(buckets[SOCSTAT_BUCKET_UNKNOWN].ns);
	for (size_t i = SOCSTAT_BUCKET_FIRST_RATE; i < ledger->end; i++) {
		struct rate *rate =
			object_add(&model->pool, &rate_kind, clock,
				   &(struct rate){ .rate = buckets[i].rate });

		rate->residency_ns = known(buckets[i].ns);
	}
}

void tally_fill(struct tally *tally, uint64_t now, struct model *model)
{
	for (size_t i = 0; i < TALLY_SOURCES; i++) {
		struct dropped *dropped = object_add(
			&model->pool, &dropped_kind, model,
			&(struct dropped){ .source = tally_source_names[i] });

		dropped->events = known(tally->dropped[i]);
	}

	for (size_t i = 0; i < tally->count; i++) {
		socstat_ledger_charge(&tally->clocks[i].ledger, now);
		if (!tally->clocks[i].hidden)
			fill_clock(tally, &tally->clocks[i], model);
	}
}
