/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * A board's totals at one moment. Every back end fills this, and every output
 * reads only this.
 *
 * Names are in the escaped spelling, and each set is sorted and has no
 * repeats. The calls below see to both, whatever they are given. A string that
 * is not known is NULL.
 */
#ifndef SOCSTAT_MODEL_H
#define SOCSTAT_MODEL_H

#include "base/set.h"

#define MODEL_CLOCKS_MAX 65536
#define MODEL_ITEMS_MAX 4096 /* in any other one set */

/* A zeroed number is one that is not known, which is not the same as 0. */
struct number {
	uint64_t value;
	bool known;
};

static inline struct number known(uint64_t value)
{
	return (struct number){ value, true };
}

/*
 * In each list of values the totals come first. They only grow, and they are
 * what an interval subtracts; the rest describe the present.
 */
enum rate_value {
	RATE_NS,
	RATE_ACTIVE_NS,
	RATE_BUSY_NS, /* active time, summed over a policy's CPUs */
	RATE_TOTALS,
};

struct rate {
	uint64_t rate;
	struct number values[RATE_TOTALS];
};

enum clock_value {
	CLOCK_TRANSITIONS,
	CLOCK_TOTAL_NS,
	CLOCK_OTHER_NS,
	CLOCK_UNKNOWN_NS,
	CLOCK_CAPPED_NS,
	CLOCK_AT_LIMIT_NS,
	CLOCK_FLOORED_NS,
	CLOCK_AT_FLOOR_NS,
	CLOCK_RUNTIME_SUSPENDED_NS,
	CLOCK_OBSERVED_NS, /* for which it is known whether it was active */
	CLOCK_ACTIVE_NS,
	CLOCK_BUSY_NS,
	CLOCK_TOTALS,
	CLOCK_RATE = CLOCK_TOTALS,
	CLOCK_TOP_RATE,
	CLOCK_LIMIT,
	CLOCK_FLOOR,
	CLOCK_ACTIVE,
	CLOCK_VALUES,
};

struct clock {
	const char *source;
	const char *name;
	bool in_hz; /* else a vendor's value, kept as it was sent */
	const char *cpus;
	const char *label;
	struct number values[CLOCK_VALUES];
	struct set rates; /* struct rate */
};

/* Only a CPU's counters have more than the count. */
enum counter_value {
	COUNTER_COUNT,
	COUNTER_ENABLED_NS,
	COUNTER_RUNNING_NS,
	COUNTER_ESTIMATE,
	COUNTER_TOTALS,
};

struct counter {
	const char *name;
	struct number values[COUNTER_TOTALS];
};

enum gpu_value {
	GPU_SAMPLES,
	GPU_SAMPLED_NS,
	GPU_ERRORS,
	GPU_SATURATED,
	GPU_TOTALS,
	GPU_LAST_SAMPLE_NS = GPU_TOTALS,
	GPU_CORES,
	GPU_L2_SLICES,
	GPU_BUS_BYTES,
	GPU_VALUES,
};

struct gpu {
	const char *name;
	const char *product;
	const char *via;
	const char *device;
	struct number values[GPU_VALUES];
	struct set counters; /* struct counter: the portable ones */
	struct set raw; /* struct counter: under Arm's names */
};

struct cpu {
	uint64_t id;
	const char *core_type;
	struct number online;
	struct set counters; /* struct counter */
};

struct status {
	const char *source;
	const char *state; /* working, off, absent or failed */
	const char *why; /* printable ASCII */
};

enum model_value {
	MODEL_SUSPENDED_NS,
	MODEL_TOTALS,
	MODEL_MONOTONIC_NS = MODEL_TOTALS,
	MODEL_BOOTTIME_NS,
	MODEL_LOADED_NS,
	MODEL_VALUES,
};

/* Starts zeroed. A back end sets @session, and the boot and load times. */
struct model {
	const char *backend;
	const char *session;
	const char *module;
	const char *boot_id;
	const char *kernel;
	const char *board;
	bool withheld; /* GPU and CPU counters, for want of permission */
	struct number values[MODEL_VALUES];
	struct set statuses; /* struct status */
	struct set dropped; /* struct counter, named after the source */
	struct set clocks; /* struct clock */
	struct set gpus; /* struct gpu */
	struct set cpus; /* struct cpu */
	struct pool pool;
};

/*
 * The model's own copy of an escaped name. Any byte that should have been
 * escaped, and wasn't, is now. Pass a raw name through socstat_escape() first.
 */
const char *model_name(struct model *model, const char *escaped);

/* Each copies its strings, and returns NULL for a repeat or past the limit. */
struct status *model_add_status(struct model *model, const char *source,
				const char *state, const char *why);
struct clock *model_add_clock(struct model *model, const char *source,
			      const char *name);
struct rate *model_add_rate(struct model *model, struct clock *clock,
			    uint64_t rate);
struct gpu *model_add_gpu(struct model *model, const char *name);
struct cpu *model_add_cpu(struct model *model, uint64_t id);
struct counter *model_add_counter(struct model *model, struct set *counters,
				  const char *name);

struct clock *model_clock(const struct model *model, const char *source,
			  const char *name);
struct rate *model_rate(const struct clock *clock, uint64_t rate);
struct gpu *model_gpu(const struct model *model, const char *name);
struct cpu *model_cpu(const struct model *model, uint64_t id);
struct counter *model_counter(const struct set *counters, const char *name);

/* The devfreq clock that drives @gpu, or NULL. */
const struct clock *model_gpu_clock(const struct model *model,
				    const struct gpu *gpu);

bool model_clock_drives(const struct clock *clock, const struct cpu *cpu);

/* The cycles of a policy's CPUs, scaled up where they were multiplexed. */
struct number model_delivered_cycles(const struct model *model,
				     const struct clock *clock);

/* The time that the totals cover, any time suspended included. */
struct number model_elapsed_ns(const struct model *model);

/* For a description, such as the board's: undoes the escapes that can print. */
char *model_unescape(char *out, size_t size, const char *escaped);

/* Leaves @model zeroed, and fit to fill again. */
void model_free(struct model *model);

#endif
