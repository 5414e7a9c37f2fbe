/* SPDX-License-Identifier: GPL-2.0-only */
/* A CPU and its counters. */
#ifndef SOCSTAT_MODEL_CPU_H
#define SOCSTAT_MODEL_CPU_H

#include "model/clock.h"
#include "socstat/cpu_fields.h"

#define MODEL_CPUS_MAX 8192 /* the most that Linux supports */

/* clang-format off */
#define IDLE_STATE_FIELDS(X)						\
	X(name, NAME, "cpu_idle", 0, "state", NULL)			\
	SINCE_BOOT_FIELD(X, "cpu_idle")					\
	X(depth, GAUGE, "cpu_idle", SOCSTAT_FIELD_REQUIRED, NULL, NULL)	\
	X(disabled, GAUGE, "cpu_idle", SOCSTAT_FIELD_REQUIRED, NULL, NULL) \
	X(time_ns, TOTAL, "cpu_idle", SOCSTAT_FIELD_REQUIRED,		\
	  "socstat_cpu_idle_seconds", "Time in the idle state since boot.") \
	X(entries, TOTAL, "cpu_idle", SOCSTAT_FIELD_REQUIRED,		\
	  "socstat_cpu_idle_entries", "Entries to the idle state since boot.")

/* A column of /proc/stat. The only one so far is "idle", which includes iowait. */
#define CPU_TIME_FIELDS(X)						\
	X(name, NAME, "cpu_time", 0, NULL, NULL)			\
	SINCE_BOOT_FIELD(X, "cpu_time")					\
	X(time_ns, TOTAL, "cpu_time", SOCSTAT_FIELD_REQUIRED, NULL, NULL)
/* clang-format on */

struct cpu {
	SOCSTAT_CPU_FIELDS(FIELD_MEMBER)
	struct set counters; /* struct cpu_counter */
	struct set idle_states; /* struct idle_state */
	struct set times; /* struct cpu_time */
};

struct cpu_counter {
	SOCSTAT_CPU_COUNTER_FIELDS(FIELD_MEMBER)
};

struct idle_state {
	IDLE_STATE_FIELDS(FIELD_MEMBER)
};

struct cpu_time {
	CPU_TIME_FIELDS(FIELD_MEMBER)
};

extern const struct kind cpu_kind, cpu_counter_kind, idle_state_kind, cpu_time_kind;

/* NULL if @cpu has no such counter. */
const struct cpu_counter *cpu_counter(const struct cpu *cpu, const char *event);

/* Whether the event had a hardware counter at all. If not, its 0 means nothing. */
static inline bool cpu_counter_ran(const struct cpu_counter *counter)
{
	return counter && counter->running_ns.value;
}

/* Whether the event had a counter for only a part of its time. */
static inline bool cpu_counter_is_scaled(const struct cpu_counter *counter)
{
	return counter->estimate.value != counter->count.value;
}

/* A cursor over the CPUs of one policy. It doesn't look at the others. */
struct policy_cpus {
	const struct set *cpus;
	const char *list; /* the ranges that are still to come */
	size_t at; /* in @cpus */
	uint64_t last; /* of the current range */
	bool in_range;
};

static inline struct policy_cpus policy_cpus(const struct model *model, const struct clock *policy)
{
	return (struct policy_cpus){ .cpus = &model->cpus, .list = policy->cpus };
}

/* NULL after the last. */
const struct cpu *policy_cpus_next(struct policy_cpus *cursor);

/* The cycles of a policy's CPUs, scaled up where they were multiplexed. */
struct number cpu_cycles_of_policy(const struct model *model, const struct clock *policy);

/* The longest time that any CPU counted @event for; any event if it is NULL. */
uint64_t cpu_window_ns(const struct model *model, const char *event);

#endif
