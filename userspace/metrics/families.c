// SPDX-License-Identifier: GPL-2.0-only
#include "metrics/families.h"

#include <string.h>

#include "metrics/collect.h"
#include "socstat/mali_counters.h"
#include "socstat/cpu_events.h"

/* clang-format off */
#define COUNTER(name, help, ...) { name, help, FAMILY_COUNTER, .collect = __VA_ARGS__ }
#define GAUGE(name, help, ...) { name, help, FAMILY_GAUGE, .collect = __VA_ARGS__ }
#define INFO(name, help, ...) { name, help, FAMILY_INFO, .collect = __VA_ARGS__ }

#define GPU_COUNTER(id, name, help, hwcpipe_name, hwcpipe_help) \
	COUNTER("socstat_gpu_" name, help, collect_gpu_counter, .counter = (name)), \
	COUNTER(hwcpipe_name, hwcpipe_help, collect_gpu_sum, .counter = (name)),

#define CPU_COUNTER(name, type, config, help, hwcpipe_name, hwcpipe_help) \
	COUNTER("socstat_cpu_" name, help, collect_cpu_counter, .counter = (name)), \
	COUNTER(hwcpipe_name, hwcpipe_help, collect_cpu_sum, .counter = (name)),

/* Every row is public, and has its line in docs/metrics.md. */
static const struct family families[] = {
	GAUGE("socstat_up",
	      "1 if the totals could be read.",
	      collect_up),
	INFO("socstat_build",
	     "The reader's release, and where its totals come from.",
	     collect_build_info),
	INFO("socstat_board",
	     "The board and its kernel.",
	     collect_board_info),
	INFO("socstat_session",
	     "The session, which is new whenever the totals start from zero.",
	     collect_session_info),
	COUNTER("socstat_elapsed_seconds",
		"Time since the session began, time suspended included.",
		collect_elapsed),
	COUNTER("socstat_suspended_seconds",
		"Time that the system slept, which no clock is charged.",
		collect_model_value, .value = MODEL_SUSPENDED_NS),
	GAUGE("socstat_counters_withheld",
	      "1 if the reader may not see the GPU and CPU counters.",
	      collect_withheld),
	GAUGE("socstat_source_up",
	      "1 if the source is working.",
	      collect_source_up),
	INFO("socstat_source",
	     "The source's state: working, off, absent or failed.",
	     collect_source_info),
	COUNTER("socstat_dropped_events",
		"Events that found no room, and were not counted.",
		collect_dropped),

	INFO("socstat_clock",
	     "A clock's unit, its CPUs and its device-tree label.",
	     collect_clock_info),
	COUNTER("socstat_clock_residency_seconds",
		"Time that the clock was set to the rate.",
		collect_residency, .value = RATE_NS),
	COUNTER("socstat_clock_cycles",
		"Rate times time, over the known seconds; gated time included.",
		collect_clock_cycles, .value = RATE_NS),
	COUNTER("socstat_clock_known_seconds",
		"Time at the rates that the clock's table holds.",
		collect_clock_known, .value = RATE_NS),
	COUNTER("socstat_clock_other_seconds",
		"Time at rates past the limit of the clock's table.",
		collect_clock_value, .value = CLOCK_OTHER_NS),
	COUNTER("socstat_clock_unknown_seconds",
		"Time at a rate that is not known.",
		collect_clock_value, .value = CLOCK_UNKNOWN_NS),
	COUNTER("socstat_clock_tracked_seconds",
		"All of the clock's time: known, other and unknown.",
		collect_clock_value, .value = CLOCK_TOTAL_NS),
	COUNTER("socstat_clock_transitions",
		"Changes of rate.",
		collect_clock_value, .value = CLOCK_TRANSITIONS),
	GAUGE("socstat_clock_rate_hertz",
	      "The rate now.",
	      collect_clock_hertz, .value = CLOCK_RATE),
	GAUGE("socstat_clock_raw_rate",
	      "The rate now, as sent, of a vendor clock with no known unit.",
	      collect_clock_raw, .value = CLOCK_RATE),
	GAUGE("socstat_clock_top_rate_hertz",
	      "The highest rate of a cpufreq policy or devfreq device.",
	      collect_clock_hertz, .value = CLOCK_TOP_RATE),

	GAUGE("socstat_clock_limit_hertz",
	      "The highest rate that is allowed now.",
	      collect_clock_hertz, .value = CLOCK_LIMIT),
	GAUGE("socstat_clock_floor_hertz",
	      "The lowest rate that is allowed now.",
	      collect_clock_hertz, .value = CLOCK_FLOOR),
	COUNTER("socstat_clock_capped_seconds",
		"Time with the limit below the top rate.",
		collect_clock_value, .value = CLOCK_CAPPED_NS),
	COUNTER("socstat_clock_at_limit_seconds",
		"Time capped, and set to that limit.",
		collect_clock_value, .value = CLOCK_AT_LIMIT_NS),
	COUNTER("socstat_clock_floored_seconds",
		"Time with the floor above the lowest rate.",
		collect_clock_value, .value = CLOCK_FLOORED_NS),
	COUNTER("socstat_clock_at_floor_seconds",
		"Time floored, and set to that floor.",
		collect_clock_value, .value = CLOCK_AT_FLOOR_NS),
	COUNTER("socstat_clock_runtime_suspended_seconds",
		"Time that a devfreq device was runtime-suspended.",
		collect_clock_value, .value = CLOCK_RUNTIME_SUSPENDED_NS),
	GAUGE("socstat_clock_active",
	      "1 if the clock is enabled, or a CPU of the policy is out of idle.",
	      collect_clock_value, .value = CLOCK_ACTIVE),
	COUNTER("socstat_clock_observed_seconds",
		"Time for which it is known whether the clock was active.",
		collect_clock_value, .value = CLOCK_OBSERVED_NS),
	COUNTER("socstat_clock_active_seconds",
		"Time that the clock was enabled, or a CPU of the policy out of idle.",
		collect_clock_value, .value = CLOCK_ACTIVE_NS),
	COUNTER("socstat_clock_active_residency_seconds",
		"Time that the clock was active at the rate.",
		collect_residency, .value = RATE_ACTIVE_NS),
	COUNTER("socstat_clock_busy_seconds",
		"Active time, summed over a policy's CPUs.",
		collect_clock_value, .value = CLOCK_BUSY_NS),
	COUNTER("socstat_clock_known_busy_seconds",
		"A policy's busy time at the rates that its table holds.",
		collect_clock_known, .value = RATE_BUSY_NS),
	COUNTER("socstat_clock_requested_cycles",
		"A policy's rate times time, over the known busy seconds.",
		collect_clock_cycles, .value = RATE_BUSY_NS),
	COUNTER("socstat_clock_delivered_cycles",
		"Cycles that a policy's CPUs counted; an estimate where multiplexed.",
		collect_clock_delivered),

	INFO("socstat_gpu",
	     "A GPU's model, the way that its dumps arrive, and its devfreq clock.",
	     collect_gpu_info),
	GAUGE("socstat_gpu_cores",
	      "Shader cores.",
	      collect_gpu_value, .value = GPU_CORES),
	GAUGE("socstat_gpu_l2_slices",
	      "Slices of the L2 cache.",
	      collect_gpu_value, .value = GPU_L2_SLICES),
	GAUGE("socstat_gpu_bus_width_bytes",
	      "Bytes in one beat of the memory bus.",
	      collect_gpu_value, .value = GPU_BUS_BYTES),
	COUNTER("socstat_gpu_samples",
		"Counter dumps added to the totals.",
		collect_gpu_value, .value = GPU_SAMPLES),
	COUNTER("socstat_gpu_sampled_seconds",
		"Time that those dumps cover.",
		collect_gpu_value, .value = GPU_SAMPLED_NS),
	COUNTER("socstat_gpu_sample_errors",
		"Dumps that failed or were refused.",
		collect_gpu_value, .value = GPU_ERRORS),
	COUNTER("socstat_gpu_saturated_values",
		"Values that had stuck at their maximum, so that a total is too low.",
		collect_gpu_value, .value = GPU_SATURATED),
	GAUGE("socstat_gpu_last_sample_age_seconds",
	      "Time since the last dump.",
	      collect_gpu_sample_age),
	SOCSTAT_MALI_PORTABLE(GPU_COUNTER)
	COUNTER("socstat_gpu_raw",
		"A counter under Arm's name, summed over cores or slices.",
		collect_gpu_raw),

	GAUGE("socstat_cpu_online",
	      "1 if the CPU is online.",
	      collect_cpu_online),
	SOCSTAT_PMU_EVENTS(CPU_COUNTER)
	COUNTER("socstat_cpu_raw_events",
		"An event that was given by its number.",
		collect_cpu_raw),
	COUNTER("socstat_cpu_event_enabled_seconds",
		"Time that the event was asked for.",
		collect_cpu_event_value, .value = COUNTER_ENABLED_NS),
	COUNTER("socstat_cpu_event_running_seconds",
		"Time that the event had a counter.",
		collect_cpu_event_value, .value = COUNTER_RUNNING_NS),
	COUNTER("socstat_cpu_event_estimate",
		"An estimate where the event was multiplexed: its count, scaled to the time enabled.",
		collect_cpu_event_value, .value = COUNTER_ESTIMATE),
};
/* clang-format on */

const char *family_suffix(const struct family *family)
{
	static const char *const suffixes[] = { [FAMILY_COUNTER] = "_total",
						[FAMILY_GAUGE] = "",
						[FAMILY_INFO] = "_info" };

	return suffixes[family->type];
}

const char *family_unit(const struct family *family)
{
	const char *last_word = strrchr(family->name, '_') + 1;

	if (!strcmp(last_word, "seconds") || !strcmp(last_word, "bytes") ||
	    !strcmp(last_word, "hertz"))
		return last_word;
	return "";
}

void families_walk(const struct model *model, const struct selection *selection,
		   visit_series *visit, void *context)
{
	struct walk walk = { .model = model,
			     .selection = selection,
			     .visit = visit,
			     .context = context };

	for (size_t i = 0; i < COUNT_OF(families); i++) {
		const struct family *family = &families[i];

		if (!family->name)
			continue;
		walk.series =
			(struct series){ .family = family, .first = true };
		walk.in_seconds = !strcmp(family_unit(family), "seconds");
		family->collect(&walk);
	}
}
