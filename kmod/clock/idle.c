// SPDX-License-Identifier: GPL-2.0-only
/*
 * How many of each policy's CPUs are out of idle. A CPU joins and leaves from a
 * task that runs on it. That is the one way to know that it is not idle, and it
 * keeps the idle task, and so the probe, away from its state meanwhile.
 */
#include <linux/cpu.h>
#include <linux/cpuhotplug.h>
#include <linux/smp.h>
#include <trace/events/power.h>

#include "clock/idle.h"
#include "clock/source.h"
#include "core/tracepoint.h"

struct member {
	struct socstat_clock *clock; /* NULL: counted nowhere */
	bool busy; /* it is among the clock's users */
};

static DEFINE_PER_CPU(struct member, members);
static enum cpuhp_state hotplug_state;

static __always_inline void report(struct member *member, bool busy)
{
	struct socstat_clock *clock = member->clock;
	unsigned long flags;

	if (!clock)
		return;
	raw_spin_lock_irqsave(&clock->lock, flags);
	socstat_clock_charge(clock);
	clock->activity->users += busy - member->busy;
	member->busy = busy;
	raw_spin_unlock_irqrestore(&clock->lock, flags);
}

static void on_cpu_idle(void *data, unsigned int state, unsigned int cpu)
{
	report(raw_cpu_ptr(&members), state == PWR_EVENT_EXIT);
}

static int move_this_cpu(void *clock)
{
	struct member *member = get_cpu_ptr(&members);

	report(member, false);
	member->clock = clock;
	report(member, true);
	put_cpu_ptr(&members);
	return 0;
}

/* A dying CPU sends no last event. */
static int on_cpu_offline(unsigned int cpu)
{
	return move_this_cpu(NULL);
}

void socstat_idle_follow(struct socstat_clock *clock, const struct cpumask *cpus)
{
	unsigned long flags;
	unsigned int cpu;

	if (!socstat_idle_source.running)
		return;
	for_each_cpu(cpu, cpus)
		if (per_cpu(members.clock, cpu) != clock)
			smp_call_on_cpu(cpu, move_this_cpu, clock, false);

	raw_spin_lock_irqsave(&clock->lock, flags);
	socstat_clock_charge(clock);
	clock->activity->known = true;
	raw_spin_unlock_irqrestore(&clock->lock, flags);
}

static int idle_start(void)
{
	int err = socstat_tracepoint_attach(cpu_idle, on_cpu_idle);

	if (err)
		return err;
	err = cpuhp_setup_state_nocalls(CPUHP_AP_ONLINE_DYN, "socstat/idle:online", NULL,
					on_cpu_offline);
	if (err < 0) {
		socstat_tracepoint_detach(cpu_idle, on_cpu_idle);
		return err;
	}
	hotplug_state = err;
	socstat_status_set(&socstat_idle_source.status, SOCSTAT_WORKING, "cpu_idle tracepoint");
	return 0;
}

static void idle_stop(void)
{
	cpuhp_remove_state_nocalls(hotplug_state);
	socstat_tracepoint_detach(cpu_idle, on_cpu_idle);
}

struct socstat_clock_source socstat_idle_source = {
	.status.source = "cpu-idle",
	.needs = "the cpu_idle tracepoint (CONFIG_TRACING)",
	.for_activity = true,
	.start = idle_start,
	.stop = idle_stop,
};
