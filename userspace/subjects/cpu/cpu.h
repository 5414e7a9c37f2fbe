/* SPDX-License-Identifier: GPL-2.0-only */
/* A CPU and its counters. */
#ifndef SOCSTAT_SUBJECTS_CPU_CPU_H
#define SOCSTAT_SUBJECTS_CPU_CPU_H

#include "socstat/cpu_fields.h"
#include "subjects/clock/clock.h"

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
	  "socstat_cpu_idle_entries", "Entries to the idle state since boot.") \
	X(latency_us, GAUGE, "cpu_idle_latency", 0, NULL, NULL)

/* A column of /proc/stat. The only one so far is "idle", which includes iowait. */
#define CPU_TIME_FIELDS(X)						\
	X(name, NAME, "cpu_time", 0, NULL, NULL)			\
	SINCE_BOOT_FIELD(X, "cpu_time")					\
	X(time_ns, TOTAL, "cpu_time", SOCSTAT_FIELD_REQUIRED, NULL, NULL)
/* clang-format on */

struct cpu {
	SOCSTAT_CPU_FIELDS(FIELD_MEMBER)
	SET_OF(struct cpu_counter) counters;
	SET_OF(struct idle_state) idle_states;
	SET_OF(struct cpu_time) times;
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
	return (struct policy_cpus){ .cpus = kind_objects(&cpu_kind, model), .list = policy->cpus };
}

/* NULL after the last. */
const struct cpu *policy_cpus_next(struct policy_cpus *cursor);

/* The cycles of a policy's CPUs, scaled up where they were multiplexed. */
struct number cpu_cycles_of_policy(const struct model *model, const struct clock *policy);

/* The longest time that any CPU counted @event for; any event if it is NULL. */
uint64_t cpu_window_ns(const struct model *model, const char *event);

/* Whether it is given by its number: r, and then that in hex. */
bool cpu_event_is_raw(const char *event);

/* The collect method of cpu_kind. */
void collect_idle(struct model *model, bool watching);

/*
 * The kernel adds a spell to its idle state when it ends, so a window gets all of one that began
 * earlier, and none of one that goes on. This is the share of the window by which that shows.
 */
double idle_misplaced(const struct model *model, const struct cpu *cpu);

/* The share of the time awake for which @cpu was idle. NAN if that was not read. */
double cpu_idle_share(const struct model *model, const struct cpu *cpu);

/* The busy shares of a policy's online CPUs, by their idle time. NAN if none was read. */
struct policy_load {
	double mean, busiest;
};

struct policy_load policy_load(const struct model *model, const struct clock *policy);

/* The object of a subject of core_type_subjects. The last two have one object for each name that any of the CPUs has. */
struct core_type {
	const char *name;
	SET_OF(const struct cpu) cpus;
	SET_OF(const struct cpu_counter) events;
	SET_OF(const struct idle_state) idle_states;
};

struct core_type_figures {
	struct figure ipc, cache_misses, branch_misses, event, idle_in_state, entries_to_state;
};

extern const struct core_type_figures core_type_figures;
extern const struct subject_type core_type_subjects;
extern const struct drawing core_type_drawing;

#endif
