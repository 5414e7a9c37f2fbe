// SPDX-License-Identifier: GPL-2.0-only
#include <linux/sort.h>

#include "clock/reading.h"

static void read_names(struct socstat_clock_reading *reading, struct socstat_clock *clock)
{
	/* Pairs with the release in note_parent(). */
	const char *parent = smp_load_acquire(&clock->parent_name);
	const char *label = socstat_clock_label(clock);

	reading->source = socstat_clock_class_name(clock->clock_class);
	reading->name = socstat_escape(reading->escaped_name, sizeof(reading->escaped_name),
				       clock->name);
	if (parent)
		reading->parent = socstat_escape(reading->escaped_parent,
						 sizeof(reading->escaped_parent), parent);
	reading->unit = clock->in_hz ? "hz" : "raw";
	if (clock->clock_class == SOCSTAT_CPUFREQ)
		reading->cpus = label;
	else
		reading->label = label;
}

static void read_rate_times(struct socstat_clock_reading *reading,
			    const struct socstat_rate_times *times)
{
	const struct socstat_bucket *rates = &times->buckets[SOCSTAT_BUCKET_FIRST_RATE];
	u64 rate = socstat_rate_times_rate(times);
	unsigned int i;

	reading->rate = socstat_known_if(rate != SOCSTAT_RATE_UNKNOWN, rate);
	reading->transitions = socstat_known(times->transitions);
	reading->total_ns = socstat_known(socstat_rate_times_total(times));
	reading->other_ns = socstat_known(times->buckets[SOCSTAT_BUCKET_OTHER].ns);
	reading->unknown_ns = socstat_known(times->buckets[SOCSTAT_BUCKET_UNKNOWN].ns);
	/* Few clocks have these sums, and the others need no records or series of zeros. */
	if (reading->other_ns.value)
		reading->other_cycles = socstat_known_cycles(&times->cycles[SOCSTAT_SUM_OTHER]);
	if (times->bins.span) {
		reading->bin_width = socstat_known(socstat_bin_width(&times->bins));
		reading->binned_cycles = socstat_known_cycles(&times->cycles[SOCSTAT_SUM_BINS]);
	}

	reading->rate_count = times->end - SOCSTAT_BUCKET_FIRST_RATE;
	for (i = 0; i < reading->rate_count; i++)
		reading->rates[i] = (struct socstat_rate_reading){
			.rate = rates[i].rate,
			.residency_ns = socstat_known(rates[i].ns),
		};
}

static const char *owner_now(const struct socstat_limits *limits, enum socstat_bound bound)
{
	if (!limits->range.top)
		return NULL;
	return socstat_range_is_narrowed(&limits->range, bound) ?
		       socstat_owner_name(limits->causes->owners[bound]) : SOCSTAT_NO_OWNER;
}

static void read_causes(struct socstat_clock_reading *reading, const struct socstat_limits *limits)
{
	const struct socstat_causes *causes = limits->causes;

	reading->limit_owner = owner_now(limits, SOCSTAT_LIMIT);
	reading->floor_owner = owner_now(limits, SOCSTAT_FLOOR);
	reading->times_capped = socstat_known(causes->times_capped);
	reading->other_limit_ns = socstat_known_if(causes->other_limit_ns, causes->other_limit_ns);
	reading->throttled_ns = socstat_known_if(causes->reports_throttling, causes->throttled_ns);
	reading->load_observed_ns =
		socstat_known_if(causes->load.observed_ns, causes->load.observed_ns);
	reading->load_busy_ns = socstat_known_if(causes->load.observed_ns, causes->load.busy_ns);
	reading->causes = *causes;
}

static void read_limits(struct socstat_clock_reading *reading, const struct socstat_limits *limits)
{
	/* With no rate at all, a zero would say that the clock never reached its bounds. */
	bool had_rate = reading->rate.known || reading->unknown_ns.value < reading->total_ns.value;

	if (limits->range.top) {
		reading->top_rate = socstat_known(limits->range.top);
		reading->limit = socstat_known(limits->range.limit);
		reading->floor = socstat_known(limits->range.floor);
	}
	reading->capped_ns = socstat_known(limits->capped_ns);
	reading->at_limit_ns = socstat_known_if(had_rate, limits->at_limit_ns);
	reading->floored_ns = socstat_known(limits->floored_ns);
	reading->at_floor_ns = socstat_known_if(had_rate, limits->at_floor_ns);
	if (limits->causes)
		read_causes(reading, limits);
}

static void read_scaling(struct socstat_clock_reading *reading, const struct socstat_clock *clock)
{
	const struct socstat_scaling *scaling = &clock->scaling;

	if (clock->clock_class == SOCSTAT_CPUFREQ)
		reading->offline_ns =
			socstat_known(socstat_offline_ns(&scaling->offline, &clock->times));
	else if (scaling->has_runtime_pm)
		reading->runtime_suspended_ns = socstat_known(scaling->runtime_suspended_ns);
	if (!READ_ONCE(clock->limits_unknown))
		read_limits(reading, &scaling->limits);
}

static void read_active_sums(struct socstat_clock_reading *reading,
			     const struct socstat_activity *activity)
{
	if (reading->bin_width.known) {
		reading->binned_active_cycles =
			socstat_known_cycles(&activity->sums[SOCSTAT_SUM_BINS].active);
		reading->binned_busy_cycles =
			socstat_known_cycles(&activity->sums[SOCSTAT_SUM_BINS].busy);
	}
	if (!reading->other_ns.value)
		return;
	reading->other_active_ns = socstat_known(activity->buckets[SOCSTAT_BUCKET_OTHER].active_ns);
	reading->other_active_cycles =
		socstat_known_cycles(&activity->sums[SOCSTAT_SUM_OTHER].active);
	if (!reading->cpus)
		return;
	reading->other_busy_ns = socstat_known(activity->buckets[SOCSTAT_BUCKET_OTHER].busy_ns);
	reading->other_busy_cycles = socstat_known_cycles(&activity->sums[SOCSTAT_SUM_OTHER].busy);
}

static void read_activity(struct socstat_clock_reading *reading, const struct socstat_clock *clock)
{
	const struct socstat_activity *activity = clock->activity;
	u64 active_ns = 0, busy_ns = 0;
	unsigned int i, bucket;

	/* Until the state has been seen, zero would say that the clock was never active. */
	if (!activity->known && !activity->observed_ns)
		return;
	for (bucket = 0; bucket < clock->times.end; bucket++) {
		active_ns += activity->buckets[bucket].active_ns;
		busy_ns += activity->buckets[bucket].busy_ns;
	}
	reading->active = socstat_known_if(activity->known, activity->users > 0);
	reading->observed_ns = socstat_known(activity->observed_ns);
	reading->active_ns = socstat_known(active_ns);
	reading->busy_ns = socstat_known(busy_ns);
	read_active_sums(reading, activity);

	for (i = 0; i < reading->rate_count; i++) {
		struct socstat_rate_reading *rate = &reading->rates[i];

		bucket = SOCSTAT_BUCKET_FIRST_RATE + i;
		rate->active_residency_ns = socstat_known(activity->buckets[bucket].active_ns);
		rate->busy_residency_ns = socstat_known(activity->buckets[bucket].busy_ns);
	}
}

static void read_gate(struct socstat_clock_reading *reading,
		      const struct socstat_activity *activity)
{
	reading->enabled_for_ns =
		socstat_known(activity->users ? activity->observed_ns - activity->changed_ns : 0);
	reading->never_disabled = socstat_known(activity->was_enabled && !activity->was_disabled);
}

static int compare_rates(const void *left, const void *right)
{
	const struct socstat_rate_reading *a = left, *b = right;

	return (a->rate > b->rate) - (a->rate < b->rate);
}

void socstat_clock_read(struct socstat_clock *clock, struct socstat_clock_reading *reading)
{
	void (*refresh)(struct socstat_clock *clock) = READ_ONCE(clock->refresh);
	unsigned long flags;

	memset(reading, 0, sizeof(*reading));
	read_names(reading, clock);
	if (refresh)
		refresh(clock);

	raw_spin_lock_irqsave(&clock->lock, flags);
	socstat_clock_charge(clock);
	read_rate_times(reading, &clock->times);
	if (socstat_clock_has_limits(clock))
		read_scaling(reading, clock);
	if (clock->activity && socstat_clock_can_be_active(clock))
		read_activity(reading, clock);
	if (clock->clock_class == SOCSTAT_CLK && reading->active.known)
		read_gate(reading, clock->activity);
	raw_spin_unlock_irqrestore(&clock->lock, flags);

	sort(reading->rates, reading->rate_count, sizeof(reading->rates[0]), compare_rates, NULL);
	if (reading->times_capped.known)
		sort(reading->causes.limits, reading->causes.limit_count,
		     sizeof(reading->causes.limits[0]), socstat_compare_buckets, NULL);
}

bool socstat_owner_read(const struct socstat_clock_reading *reading, u8 owner,
			struct socstat_owner_reading *row)
{
	u64 capped_ns, floored_ns;

	if (!reading->times_capped.known)
		return false;
	capped_ns = reading->causes.held_ns[SOCSTAT_LIMIT][owner];
	floored_ns = reading->causes.held_ns[SOCSTAT_FLOOR][owner];
	if (!capped_ns && !floored_ns)
		return false;
	*row = (struct socstat_owner_reading){
		.name = socstat_owner_name(owner),
		.capped_by_ns = socstat_known(capped_ns),
		.floored_by_ns = socstat_known(floored_ns),
		.limit_cycles = socstat_known_cycles(&reading->causes.limit_cycles[owner]),
	};
	if (reading->causes.loads[owner].observed_ns) {
		row->capped_observed_ns = socstat_known(reading->causes.loads[owner].observed_ns);
		row->capped_active_ns = socstat_known(reading->causes.loads[owner].time.active_ns);
		row->capped_busy_ns = socstat_known(reading->causes.loads[owner].time.busy_ns);
	}
	return true;
}

bool socstat_governor_read(const struct socstat_clock_reading *reading, unsigned int index,
			   struct socstat_governor_reading *row)
{
	const typeof(*reading->causes.governors) *governor = &reading->causes.governors[index + 1];

	if (!reading->times_capped.known || index + 1 == SOCSTAT_GOVERNORS || !*governor->name)
		return false;
	row->name = socstat_escape(row->escaped_name, sizeof(row->escaped_name), governor->name);
	row->governor_ns = socstat_known(governor->ns);
	return true;
}

bool socstat_limit_read(const struct socstat_clock_reading *reading, unsigned int index,
			struct socstat_limit_reading *row)
{
	if (!reading->times_capped.known || index >= reading->causes.limit_count)
		return false;
	*row = (struct socstat_limit_reading){
		.rate = reading->causes.limits[index].rate,
		.limit_ns = socstat_known(reading->causes.limits[index].ns),
	};
	return true;
}
