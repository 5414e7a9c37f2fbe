/* SPDX-License-Identifier: GPL-2.0-only */
/* A clock, and its time at each rate. */
#ifndef SOCSTAT_SUBJECTS_CLOCK_CLOCK_H
#define SOCSTAT_SUBJECTS_CLOCK_CLOCK_H

#include "figures/promql.h"
#include "output/tables.h"
#include "socstat/clock_fields.h"

#define MODEL_CLOCKS_MAX 65536

/* clang-format off */
#define CLOCK_FIELDS(X)							\
	SOCSTAT_CLOCK_FIELDS(X)						\
	X(steady, GAUGE, "clock_steady", 0, NULL, NULL)
/* clang-format on */

struct clock {
	CLOCK_FIELDS(FIELD_MEMBER)
	bool is_derived; /* from a struct clk in the same reading */
	SET_OF(struct rate) rates;
	SET_OF(struct owner) owners;
	SET_OF(struct limit) limits;
	SET_OF(struct power) powers;
	SET_OF(struct governor) governors;
};

struct rate {
	SOCSTAT_RATE_FIELDS(FIELD_MEMBER)
};

struct owner {
	SOCSTAT_OWNER_FIELDS(FIELD_MEMBER)
};

struct limit {
	SOCSTAT_LIMIT_FIELDS(FIELD_MEMBER)
};

struct power {
	SOCSTAT_POWER_FIELDS(FIELD_MEMBER)
};

struct governor {
	SOCSTAT_GOVERNOR_FIELDS(FIELD_MEMBER)
};

extern const struct kind clock_kind, rate_kind, owner_kind, limit_kind, power_kind, governor_kind;

const struct clock *model_clock(const struct model *model, const char *source, const char *name);

/* If not, its rates are a vendor's values, kept as they were sent. */
static inline bool clock_in_hz(const struct clock *clock)
{
	return clock->unit && !strcmp(clock->unit, "hz");
}

static inline enum unit clock_unit(const struct clock *clock)
{
	return clock_in_hz(clock) ? UNIT_HERTZ : UNIT_RAW_RATE;
}

/* Takes a clock's limit_owner or floor_owner. NULL unless someone holds it now. */
static inline const char *owner_now(const char *owner)
{
	return owner && strcmp(owner, SOCSTAT_NO_OWNER) != 0 ? owner : NULL;
}

/* Whether the user wants @clock broken down by rate. */
bool clock_rates_selected(const struct selection *selection, const void *clock);

/* Names each glob of @selection that matches no clock of @model. */
void clocks_note_unused(const struct selection *selection, const struct model *model);

/* The times that a clock has for each rate. */
enum rate_time {
	RATE_TIME_ALL,
	RATE_TIME_ACTIVE,
	RATE_TIME_BUSY, /* active time, summed over a policy's CPUs */
};

static inline struct number rate_time_ns(const struct rate *rate, enum rate_time which)
{
	if (which == RATE_TIME_ALL)
		return rate->residency_ns;
	return which == RATE_TIME_ACTIVE ? rate->active_residency_ns : rate->busy_residency_ns;
}

/* Every clock has the first. Only a cpufreq policy has the last. */
bool clock_has_time(const struct clock *clock, enum rate_time which);

/* Whether it is a cpufreq policy or a devfreq device. */
bool clock_is_governed(const struct clock *clock);

/* Whether it is a clk that has had no event. */
bool clock_is_steady(const struct clock *clock);

/* The exact sums for the time that is not listed under its exact rate. */
struct clock_sums {
	struct number binned_cycles; /* for a clock that has a bin_width */
	struct number other_cycles;
	struct number other_ns;
};

struct clock_sums clock_sums(const struct clock *clock, enum rate_time which);

/* The mean rate over all of the time, or over the active or the busy time. */
double clock_mean(const struct clock *clock, enum rate_time over);

/* A bin is listed by its centre. */
static inline bool clock_rate_is_top(const struct clock *clock, uint64_t rate)
{
	return rate + clock->bin_width.value / 2 >= clock->top_rate.value;
}

/* Not known unless the clock has a top rate. */
struct number clock_time_at_top(const struct clock *clock, enum rate_time which);

/* How many CPUs a policy has, less those that are known to be offline. 0 for any other clock. */
unsigned int clock_cpus_online(const struct model *model, const struct clock *policy);

/* @ns as a share of all of the clock's time. */
double clock_share(const struct clock *clock, struct number ns);

struct clock_figures {
	struct figure mean, changes, at_rate, at_other_rates, at_unknown_rate;
	struct figure at_top, active, load, active_at_rate, mean_while_active;
	struct figure capped, capped_by_owner, capped_at_rate, at_limit, floored, floored_by_owner,
		at_floor, throttled, runtime_suspended, offline, governed_by_governor;
	struct figure requested, delivered, delivered_per_requested, energy, power,
		energy_of_no_cgroup;
};

extern const struct clock_figures clock_figures;
extern const struct subject_type clock_subjects;
extern const struct drawing clock_drawing;

struct coverage clock_coverage(const struct result *result);
struct coverage clock_listing_coverage(const struct model *model, const char *glob);

/*
 * One physical clock may be counted twice: as a policy or a device, and as the
 * clk under it. A snapshot doesn't say which, so this looks for the same history.
 */
const struct clock *clock_leader_in(const struct model *model, const struct clock *clock);

/* The same for two models, as a name. It is the leader of a struct subject_type. */
const char *clock_leader(const struct subject *const twins[2], const struct model models[2],
			 struct pool *pool);

/* Ends a row of top with the mean rate and the cap of @clock, which may be NULL. */
void clock_end_top_row(struct view *view, const struct clock *clock);

/* Each clock's time at each rate, and its share of that clock's whole time. */
void shares_write_table(struct screen *screen, const struct model *model,
			const struct selection *selection);
void shares_write_tsv(struct text *out, const struct model *model,
		      const struct selection *selection);

/* Perfetto's android_dvfs metric, as JSON. */
void shares_write_perfetto(struct text *out, const struct model *model,
			   const struct selection *selection);

/* clang-format off */
#define SCRAPES(name, labels) "count_over_time(socstat_" name "_total" labels "[5m])"

/*
 * A clock's mean rate, where @cycles and @time end the names of its totals. The
 * series of its other cycles appears with its first other time, so there is no
 * mean until that series spans the window.
 */
#define MEAN_WHERE(cycles, time, labels)				\
	"((" RATE_WHERE("clock_" cycles, labels) " + " RATE_WHERE("clock_other_" cycles, labels) ")\n" \
	"  / (" RATE_WHERE("clock_known_" time, labels) " + " RATE_WHERE("clock_other_" time, labels) " > 0)\n" \
	"  and " SCRAPES("clock_other_" cycles, labels) " == " SCRAPES("clock_" cycles, labels) "\n" \
	"  or " RATIO(RATE_WHERE("clock_" cycles, labels), RATE_WHERE("clock_known_" time, labels)) "\n" \
	"  unless socstat_clock_other_" cycles "_total" labels ")"
/* clang-format on */

#endif
