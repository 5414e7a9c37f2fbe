// SPDX-License-Identifier: GPL-2.0-only
#include "subjects/clock/clock.h"

#define CLOCK_ROW(...) FIELD_ROW(struct clock, __VA_ARGS__)
#define RATE_ROW(...) FIELD_ROW(struct rate, __VA_ARGS__)
#define OWNER_ROW(...) FIELD_ROW(struct owner, __VA_ARGS__)
#define POWER_ROW(...) FIELD_ROW(struct power, __VA_ARGS__)
#define LIMIT_ROW(...) FIELD_ROW(struct limit, __VA_ARGS__)
#define GOVERNOR_ROW(...) FIELD_ROW(struct governor, __VA_ARGS__)

static const struct field owner_fields[] = { SOCSTAT_OWNER_FIELDS(OWNER_ROW) };
static const struct field limit_fields[] = { SOCSTAT_LIMIT_FIELDS(LIMIT_ROW) };
static const struct field power_fields[] = { SOCSTAT_POWER_FIELDS(POWER_ROW) };
static const struct field governor_fields[] = { SOCSTAT_GOVERNOR_FIELDS(GOVERNOR_ROW) };
static const struct field clock_fields[] = { CLOCK_FIELDS(CLOCK_ROW) };
static const struct field rate_fields[] = { SOCSTAT_RATE_FIELDS(RATE_ROW) };

/* A power table is the user's word that this clk matters. */
static bool is_implied(const void *object)
{
	const struct clock *clock = object;

	return clock->is_derived && !clock->powers.count;
}

/* The counters of a steady clk would say no more than these two gauges do. */
static bool has_series(const void *object, const struct field *field)
{
	const struct clock *clock = object;

	if (!clock_is_steady(clock) || clock->powers.count)
		return true;
	return clock->active.value && field &&
	       (field->offset == offsetof(struct clock, active) ||
		field->offset == offsetof(struct clock, rate));
}

const struct kind clock_kind = {
	KIND_FIELDS(struct clock, clock_fields),
	.parent = &model_kind,
	KIND_CHILDREN(&rate_kind, &power_kind, &owner_kind, &limit_kind, &governor_kind),
	.limit = MODEL_CLOCKS_MAX,
	.has_series = has_series,
	.is_implied = is_implied,
};

const struct kind rate_kind = {
	KIND_FIELDS(struct rate, rate_fields),
	KIND_PARENT(&clock_kind, struct clock, rates),
	.limit = MODEL_ITEMS_MAX,
	.selected = clock_rates_selected,
};

const struct kind owner_kind = {
	KIND_FIELDS(struct owner, owner_fields),
	KIND_PARENT(&clock_kind, struct clock, owners),
	.limit = MODEL_ITEMS_MAX,
};

const struct kind limit_kind = {
	KIND_FIELDS(struct limit, limit_fields),
	KIND_PARENT(&clock_kind, struct clock, limits),
	.limit = MODEL_ITEMS_MAX,
	.selected = clock_rates_selected,
};

const struct kind governor_kind = {
	KIND_FIELDS(struct governor, governor_fields),
	KIND_PARENT(&clock_kind, struct clock, governors),
	.limit = MODEL_ITEMS_MAX,
};

const struct kind power_kind = {
	KIND_FIELDS(struct power, power_fields),
	KIND_PARENT(&clock_kind, struct clock, powers),
	.limit = MODEL_ITEMS_MAX,
	.transient = true,
};

const struct clock *model_clock(const struct model *model, const char *source, const char *name)
{
	return find_object(clock, model, .source = source, .name = name);
}

bool clock_rates_selected(const struct selection *selection, const void *clock)
{
	const struct clock *key = clock;

	return (selection->rates.include.count || !clock_is_steady(key)) &&
	       clock_filter_passes(&selection->rates, key->source, key->name, NULL);
}

bool clock_has_time(const struct clock *clock, enum rate_time which)
{
	if (which == RATE_TIME_ACTIVE)
		return clock->active_ns.known;
	if (which == RATE_TIME_BUSY)
		return clock->cpus && clock->busy_ns.known;
	return true;
}

bool clock_is_governed(const struct clock *clock)
{
	return !strcmp(clock->source, "cpufreq") || !strcmp(clock->source, "devfreq");
}

/* A sum of sessions is marked as its last one is, so the totals must agree. */
bool clock_is_steady(const struct clock *clock)
{
	return clock->steady.value && !clock->transitions.value && clock->rates.count <= 1 &&
	       clock->active_ns.value == (clock->active.value ? clock->observed_ns.value : 0);
}

struct clock_sums clock_sums(const struct clock *clock, enum rate_time which)
{
	if (which == RATE_TIME_ACTIVE)
		return (struct clock_sums){ clock->binned_active_cycles, clock->other_active_cycles,
					    clock->other_active_ns };
	if (which == RATE_TIME_BUSY)
		return (struct clock_sums){ clock->binned_busy_cycles, clock->other_busy_cycles,
					    clock->other_busy_ns };
	return (struct clock_sums){ clock->binned_cycles, clock->other_cycles, clock->other_ns };
}

void clocks_note_unused(const struct selection *selection, const struct model *model)
{
	struct used_globs used = { 0 };

	foreach(const struct clock *, clock, objects_of(clock, model))
		clock_filter_passes(&selection->rates, clock->source, clock->name, &used);
	clock_filter_note_unused(&selection->rates, &used, "residency");
}
