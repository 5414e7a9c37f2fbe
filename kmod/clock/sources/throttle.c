// SPDX-License-Identifier: GPL-2.0-only
/*
 * Counts the time for which hardware slows a policy's CPUs by itself, where its
 * driver tells the scheduler so.
 */
#include "clock/source.h"
#include "clock/sources/cpufreq.h"
#include "compat/trace_events.h"
#include "core/tracepoint.h"

static void on_pressure(void *data, int cpu, unsigned long lost_capacity)
{
	struct socstat_clock *clock = socstat_cpufreq_clock_of(cpu);
	struct socstat_causes *causes;
	unsigned long flags;
	bool is_news;

	if (!clock)
		return;
	raw_spin_lock_irqsave(&clock->lock, flags);
	causes = clock->scaling.limits.causes;
	is_news = causes && (!causes->reports_throttling || causes->throttled != !!lost_capacity);
	raw_spin_unlock_irqrestore(&clock->lock, flags);
	if (!is_news || (SOCSTAT_COOLING_SENDS_PRESSURE && socstat_caller_is_cooling()))
		return;

	raw_spin_lock_irqsave(&clock->lock, flags);
	socstat_clock_charge(clock);
	causes->reports_throttling = true;
	causes->throttled = lost_capacity;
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
