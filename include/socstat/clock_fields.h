/* SPDX-License-Identifier: GPL-2.0-only */
/* The fields of a clock, and of each of its rates. fields.h explains a row. */
#ifndef SOCSTAT_CLOCK_FIELDS_H
#define SOCSTAT_CLOCK_FIELDS_H

#include "socstat/fields.h"

/* Which clocks have a row's file. Every clock has that of a row with none of these. */
#define SOCSTAT_IF_POLICY SOCSTAT_FIELD_TRAIT(0)
#define SOCSTAT_IF_DEVFREQ SOCSTAT_FIELD_TRAIT(1)
#define SOCSTAT_IF_LIMITS SOCSTAT_FIELD_TRAIT(2) /* either of those */
#define SOCSTAT_IF_ACTIVITY SOCSTAT_FIELD_TRAIT(3)
#define SOCSTAT_IF_BINS SOCSTAT_FIELD_TRAIT(4)
#define SOCSTAT_IF_CPUS SOCSTAT_FIELD_TRAIT(5)
#define SOCSTAT_IF_LABEL SOCSTAT_FIELD_TRAIT(6)

#define SOCSTAT_CYCLES_NO_FILE (SOCSTAT_FIELD_FRACTION | SOCSTAT_FIELD_NO_FILE)

#define SOCSTAT_CLOCK_FIELDS(X) \
	X(source, NAME, "clock", 0, "source", NULL) \
	X(name, NAME, "clock", 0, "clock", NULL) \
	X(unit, TEXT, "clock", SOCSTAT_FIELD_REQUIRED | SOCSTAT_FIELD_NO_FILE, NULL, NULL) \
	X(rate, GAUGE, "clock", SOCSTAT_FIELD_REQUIRED, \
	  "socstat_clock_rate_hertz", \
	  "The rate at the moment of the read, which the read itself can raise. Not a mean.") \
	X(transitions, TOTAL, "clock", SOCSTAT_FIELD_REQUIRED, \
	  "socstat_clock_transitions", "Changes of rate.") \
	X(total_ns, TOTAL, "clock", SOCSTAT_FIELD_REQUIRED | SOCSTAT_FIELD_LAST, \
	  "socstat_clock_tracked_seconds", "All of the clock's time: known, other and unknown.") \
	X(other_ns, TOTAL, "clock", SOCSTAT_FIELD_REQUIRED, \
	  "socstat_clock_other_seconds", "Time at rates past the limit of the clock's table.") \
	X(unknown_ns, TOTAL, "clock", SOCSTAT_FIELD_REQUIRED, \
	  "socstat_clock_unknown_seconds", "Time at a rate that is not known.") \
	\
	X(top_rate, GAUGE, "clock_info", SOCSTAT_FIELD_NAMED | SOCSTAT_IF_LIMITS, \
	  "socstat_clock_top_rate_hertz", \
	  "The highest rate of a cpufreq policy or devfreq device.") \
	X(cpus, TEXT, "clock_info", SOCSTAT_FIELD_NAMED | SOCSTAT_IF_CPUS, NULL, NULL) \
	X(label, TEXT, "clock_info", SOCSTAT_FIELD_NAMED | SOCSTAT_IF_LABEL, NULL, NULL) \
	\
	X(limit, GAUGE, "clock_limits", SOCSTAT_FIELD_REQUIRED | SOCSTAT_IF_LIMITS, \
	  "socstat_clock_limit_hertz", "The highest rate that is allowed now.") \
	X(floor, GAUGE, "clock_limits", SOCSTAT_FIELD_REQUIRED | SOCSTAT_IF_LIMITS, \
	  "socstat_clock_floor_hertz", "The lowest rate that is allowed now.") \
	X(capped_ns, TOTAL, "clock_limits", SOCSTAT_FIELD_REQUIRED | SOCSTAT_IF_LIMITS, \
	  "socstat_clock_capped_seconds", "Time with the limit below the top rate.") \
	X(at_limit_ns, TOTAL, "clock_limits", SOCSTAT_FIELD_REQUIRED | SOCSTAT_IF_LIMITS, \
	  "socstat_clock_at_limit_seconds", "Time capped, and set to that limit.") \
	X(floored_ns, TOTAL, "clock_limits", SOCSTAT_FIELD_REQUIRED | SOCSTAT_IF_LIMITS, \
	  "socstat_clock_floored_seconds", "Time with the floor above the lowest rate.") \
	X(at_floor_ns, TOTAL, "clock_limits", SOCSTAT_FIELD_REQUIRED | SOCSTAT_IF_LIMITS, \
	  "socstat_clock_at_floor_seconds", "Time floored, and set to that floor.") \
	\
	X(runtime_suspended_ns, TOTAL, "clock_runtime_suspended", \
	  SOCSTAT_FIELD_REQUIRED | SOCSTAT_IF_DEVFREQ, \
	  "socstat_clock_runtime_suspended_seconds", \
	  "Time that a devfreq device was runtime-suspended.") \
	\
	X(active, GAUGE, "clock_activity", SOCSTAT_FIELD_REQUIRED | SOCSTAT_IF_ACTIVITY, \
	  "socstat_clock_active", \
	  "1 if the clock is enabled, or a CPU of the policy is out of idle.") \
	X(observed_ns, TOTAL, "clock_activity", SOCSTAT_FIELD_REQUIRED | SOCSTAT_IF_ACTIVITY, \
	  "socstat_clock_observed_seconds", \
	  "Time for which it is known whether the clock was active.") \
	X(active_ns, TOTAL, "clock_activity", SOCSTAT_FIELD_REQUIRED | SOCSTAT_IF_ACTIVITY, \
	  "socstat_clock_active_seconds", \
	  "Time that the clock was enabled, or a CPU of the policy out of idle.") \
	X(busy_ns, TOTAL, "clock_activity", SOCSTAT_FIELD_REQUIRED | SOCSTAT_IF_ACTIVITY, \
	  "socstat_clock_busy_seconds", "Active time, summed over a policy's CPUs.") \
	\
	X(load_observed_ns, TOTAL, "clock_load", SOCSTAT_FIELD_REQUIRED | SOCSTAT_IF_DEVFREQ, \
	  "socstat_clock_load_observed_seconds", "Time that the polls of its governor cover.") \
	X(load_busy_ns, TOTAL, "clock_load", SOCSTAT_FIELD_REQUIRED | SOCSTAT_IF_DEVFREQ, \
	  "socstat_clock_load_busy_seconds", "The part of that for which it was said to be busy.") \
	\
	X(enabled_for_ns, GAUGE, "clock_gate", SOCSTAT_FIELD_NO_FILE, NULL, NULL) \
	X(never_disabled, GAUGE, "clock_gate", SOCSTAT_FIELD_NO_FILE, NULL, NULL) \
	X(parent, TEXT, "clock_gate", SOCSTAT_FIELD_NO_FILE, NULL, NULL) \
	\
	X(offline_ns, TOTAL, "clock_offline", SOCSTAT_IF_POLICY, \
	  "socstat_clock_offline_seconds", "Time that all of a policy's CPUs were offline.") \
	\
	X(bin_width, GAUGE, "clock_bins", SOCSTAT_IF_BINS, \
	  "socstat_clock_bin_width_hertz", \
	  "The width of the bins that stand for the rates of a policy with no table.") \
	X(binned_cycles, TOTAL, "clock_bins", SOCSTAT_FIELD_FRACTION | SOCSTAT_IF_BINS, \
	  NULL, NULL) \
	X(binned_active_cycles, TOTAL, "clock_bins", SOCSTAT_CYCLES_NO_FILE, NULL, NULL) \
	X(binned_busy_cycles, TOTAL, "clock_bins", SOCSTAT_CYCLES_NO_FILE, NULL, NULL) \
	\
	X(other_cycles, TOTAL, "clock_other", SOCSTAT_FIELD_FRACTION, \
	  "socstat_clock_other_cycles", "Rate times time, over the other seconds.") \
	X(other_active_ns, TOTAL, "clock_other", SOCSTAT_FIELD_NO_FILE, \
	  "socstat_clock_other_active_seconds", "Active time at the other rates.") \
	X(other_active_cycles, TOTAL, "clock_other", SOCSTAT_CYCLES_NO_FILE, \
	  "socstat_clock_other_active_cycles", "Rate times time, over the other active seconds.") \
	X(other_busy_ns, TOTAL, "clock_other", SOCSTAT_FIELD_NO_FILE, \
	  "socstat_clock_other_busy_seconds", "A policy's busy time at the other rates.") \
	X(other_busy_cycles, TOTAL, "clock_other", SOCSTAT_CYCLES_NO_FILE, \
	  "socstat_clock_other_requested_cycles", \
	  "A policy's rate times time, over the other busy seconds.") \
	\
	X(limit_owner, TEXT, "clock_causes", SOCSTAT_IF_LIMITS, NULL, NULL) \
	X(floor_owner, TEXT, "clock_causes", SOCSTAT_IF_LIMITS, NULL, NULL) \
	X(times_capped, TOTAL, "clock_causes", SOCSTAT_IF_LIMITS | SOCSTAT_FIELD_EPISODES, \
	  "socstat_clock_caps", "Times that the limit went below the top rate.") \
	X(other_limit_ns, TOTAL, "clock_causes", SOCSTAT_IF_LIMITS, \
	  "socstat_clock_other_limit_seconds", "Capped time at limits past the first 64.") \
	X(throttled_ns, TOTAL, "clock_causes", SOCSTAT_IF_POLICY, \
	  "socstat_clock_throttled_seconds", \
	  "Time that the hardware said that it was slowing a policy's CPUs.")

/* What limit_owner and floor_owner hold while the clock is not capped, or not floored. */
#define SOCSTAT_NO_OWNER "none"

/* In sysfs, each total is a file of the clock with a "RATE VALUE" line for each rate. */
#define SOCSTAT_RATE_FIELDS(X) \
	X(rate, ID, "residency", 0, "rate", NULL) \
	X(residency_ns, TOTAL, "residency", SOCSTAT_FIELD_REQUIRED, \
	  "socstat_clock_residency_seconds", "Time that the clock was set to the rate.") \
	\
	X(active_residency_ns, TOTAL, "active_residency", \
	  SOCSTAT_FIELD_REQUIRED | SOCSTAT_IF_ACTIVITY, \
	  "socstat_clock_active_residency_seconds", \
	  "Time that the clock was active at the rate.") \
	X(busy_residency_ns, TOTAL, "active_residency", \
	  SOCSTAT_FIELD_REQUIRED | SOCSTAT_FIELD_NO_FILE, NULL, NULL)

/*
 * Someone who has held a clock's limit or floor. In sysfs, each is a line "OWNER VALUE".
 * limit_cycles is the limit times the time in capped_by_ns, and gives the owner's mean limit.
 */
#define SOCSTAT_OWNER_FIELDS(X) \
	X(name, NAME, "owner", 0, "owner", NULL) \
	X(capped_by_ns, TOTAL, "owner", SOCSTAT_FIELD_REQUIRED | SOCSTAT_IF_LIMITS, \
	  "socstat_clock_capped_by_seconds", "Capped time in which the owner's request won.") \
	X(floored_by_ns, TOTAL, "owner", SOCSTAT_FIELD_REQUIRED | SOCSTAT_IF_LIMITS, \
	  "socstat_clock_floored_by_seconds", "Floored time in which the owner's request won.") \
	X(limit_cycles, TOTAL, "owner", SOCSTAT_CYCLES_NO_FILE, NULL, NULL) \
	\
	X(capped_observed_ns, TOTAL, "owner_load", \
	  SOCSTAT_FIELD_REQUIRED | SOCSTAT_IF_LIMITS | SOCSTAT_IF_ACTIVITY, \
	  "socstat_clock_capped_observed_seconds", \
	  "The part of the owner's capped time for which it is known whether there was work.") \
	X(capped_active_ns, TOTAL, "owner_load", \
	  SOCSTAT_FIELD_REQUIRED | SOCSTAT_IF_LIMITS | SOCSTAT_IF_ACTIVITY, \
	  "socstat_clock_capped_active_seconds", \
	  "The part of that with work for a CPU or the GPU.") \
	X(capped_busy_ns, TOTAL, "owner_load", \
	  SOCSTAT_FIELD_REQUIRED | SOCSTAT_IF_LIMITS | SOCSTAT_IF_ACTIVITY, \
	  "socstat_clock_capped_busy_seconds", "That time with work, summed over a policy's CPUs.")

/* A governor that a policy or a device has had. In sysfs, each is a line "GOVERNOR VALUE". */
#define SOCSTAT_GOVERNOR_FIELDS(X) \
	X(name, NAME, "governor", 0, "governor", NULL) \
	X(governor_ns, TOTAL, "governor", SOCSTAT_FIELD_REQUIRED | SOCSTAT_IF_LIMITS, \
	  "socstat_clock_governor_seconds", "Time that the governor chose the clock's rate.")

/* A limit below the top rate that a clock has had. In sysfs, each is a line "RATE VALUE". */
#define SOCSTAT_LIMIT_FIELDS(X) \
	X(rate, ID, "limit", 0, "rate", NULL) \
	X(limit_ns, TOTAL, "limit", SOCSTAT_FIELD_REQUIRED | SOCSTAT_IF_LIMITS, \
	  "socstat_clock_limit_seconds", "Time that the clock was capped at the rate.")

/*
 * One rate of a clock's power table. busy_uw is for each busy CPU, or for a busy device.
 * base_uw is for all the time at the rate; only a table from a file has it.
 */
#define SOCSTAT_POWER_FIELDS(X) \
	X(rate, ID, "power", 0, "rate", NULL) \
	X(busy_uw, GAUGE, "power", SOCSTAT_FIELD_REQUIRED, NULL, NULL) \
	X(base_uw, GAUGE, "power", 0, NULL, NULL)

#endif
