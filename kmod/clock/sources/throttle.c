// SPDX-License-Identifier: GPL-2.0-only
/*
 * Counts the time for which hardware slows a policy's CPUs by itself, where its
 * driver tells the scheduler so.
 */
#include "clock/source.h"
#include "clock/sources/cpufreq.h"
#include "compat/trace_events.h"
#include "core/tracepoint.h"

/*
 * Qualcomm's driver, the only one that reports, does so every 10 ms while it throttles. It stops
 * once the hardware allows the rate that is requested, so its last report may be one of lost
 * capacity too. Only the time between reports that are close together is counted.
 */
#define REPORT_GAP_MAX_NS (100 * NSEC_PER_MSEC)
/* A report this soon after the driver's is the driver's too, which saves a look at the stack. */
#define SAME_REPORTER_NS (30 * NSEC_PER_MSEC)

static void on_pressure(void *data, int cpu, unsigned long lost_capacity)
{
	struct socstat_clock *clock = socstat_cpufreq_clock_of(cpu);
	struct socstat_causes *causes;
	u64 now = socstat_now(), last;
	unsigned long flags;

	if (!clock)
		return;
	raw_spin_lock_irqsave(&clock->lock, flags);
	causes = clock->scaling.limits.causes;
	last = causes ? causes->throttled_at_ns : 0;
	raw_spin_unlock_irqrestore(&clock->lock, flags);
	if (!causes || (SOCSTAT_COOLING_SENDS_PRESSURE && now - last > SAME_REPORTER_NS &&
			socstat_caller_is_cooling()))
		return;

	raw_spin_lock_irqsave(&clock->lock, flags);
	last = causes->throttled_at_ns;
	if (last && now - last <= REPORT_GAP_MAX_NS)
		causes->throttled_ns += now - last;
	causes->throttled_at_ns = lost_capacity ? max(now, last) : 0;
	causes->reports_throttling = true;
	raw_spin_unlock_irqrestore(&clock->lock, flags);
}

static int throttle_start(void)
{
	int err;

	if (SOCSTAT_COOLING_SENDS_PRESSURE && !IS_ENABLED(CONFIG_KALLSYMS)) {
		socstat_set_status(&socstat_throttle_source, SOCSTAT_ABSENT,
				   "telling it from a cooling device needs CONFIG_KALLSYMS");
		return -ECANCELED;
	}
	if (SOCSTAT_COOLING_SENDS_PRESSURE && !socstat_owners_switch.on) {
		socstat_set_status(&socstat_throttle_source, SOCSTAT_OFF,
				   "telling it from a cooling device needs owners=1");
		return -ECANCELED;
	}
	socstat_check_pressure_probe(on_pressure);
	err = socstat_tracepoint_attach_unchecked(SOCSTAT_PRESSURE_EVENT, on_pressure);
	if (!err)
		socstat_set_status(&socstat_throttle_source, SOCSTAT_WORKING,
				   SOCSTAT_PRESSURE_EVENT " tracepoint");
	return err;
}

static void throttle_stop(void)
{
	socstat_tracepoint_detach_by_name(SOCSTAT_PRESSURE_EVENT, on_pressure);
}

struct socstat_source socstat_throttle_source = {
	.name = "throttling",
	.needs = "the " SOCSTAT_PRESSURE_EVENT " tracepoint",
	.start = throttle_start,
	.stop = throttle_stop,
};
