// SPDX-License-Identifier: GPL-2.0-only
/*
 * Counts how many of each policy's CPUs are not idle.
 *
 * A CPU is added to a policy's count, or removed, by a task that runs on that
 * CPU. While the task runs, the CPU is certainly not idle. The probe runs in the
 * idle task, so it can't change that CPU's state at the same time.
 */
#include <linux/cpu.h>
#include <linux/cpuhotplug.h>
#include <linux/smp.h>
#include <trace/events/power.h>

#include "clock/source.h"
#include "clock/sources/idle.h"
#include "core/tracepoint.h"

struct member {
	struct socstat_clock *clock; /* NULL if no policy counts this CPU */
	bool busy; /* this CPU is counted in the clock's users */
};

static DEFINE_PER_CPU(struct member, members);
static enum cpuhp_state hotplug_state;

/* Keeps CPUs from joining while the probe is not attached. */
static DEFINE_MUTEX(listening_lock);
static bool listening;

static void set_listening(bool value)
{
	mutex_lock(&listening_lock);
	listening = value;
	mutex_unlock(&listening_lock);
}

static __always_inline void report(struct member *member, bool busy)
{
	struct socstat_clock *clock = member->clock;
	unsigned long flags;
	u64 now;

	if (!clock)
		return;
	raw_spin_lock_irqsave(&clock->lock, flags);
	now = socstat_now();
	socstat_activity_set_users(clock->activity, &clock->times, now,
				   clock->activity->users + busy - member->busy);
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

/* A CPU that goes offline sends no cpu_idle event. */
static int on_cpu_offline(unsigned int cpu)
{
	return move_this_cpu(NULL);
}

static void follow(struct socstat_clock *clock, const struct cpumask *cpus)
{
	unsigned long flags;
	unsigned int cpu;

	for_each_cpu(cpu, cpus)
		if (per_cpu(members.clock, cpu) != clock)
			smp_call_on_cpu(cpu, move_this_cpu, clock, false);

	raw_spin_lock_irqsave(&clock->lock, flags);
	socstat_clock_charge(clock);
	clock->activity->known = true;
	raw_spin_unlock_irqrestore(&clock->lock, flags);
}

void socstat_idle_follow(struct socstat_clock *clock, const struct cpumask *cpus)
{
	mutex_lock(&listening_lock);
	if (listening)
		follow(clock, cpus);
	mutex_unlock(&listening_lock);
}

static int idle_start(void)
{
	int err = socstat_require_activity(&socstat_idle_source);

	if (err)
		return err;
	err = socstat_tracepoint_attach(cpu_idle, on_cpu_idle);
	if (err)
		return err;
	err = cpuhp_setup_state_nocalls(CPUHP_AP_ONLINE_DYN, "socstat/idle:online", NULL,
					on_cpu_offline);
	if (err < 0) {
		socstat_tracepoint_detach(cpu_idle, on_cpu_idle);
		return err;
	}
	hotplug_state = err;
	set_listening(true);
	socstat_set_status(&socstat_idle_source, SOCSTAT_WORKING, "cpu_idle tracepoint");
	return 0;
}

static void idle_stop(void)
{
	unsigned int cpu;

	set_listening(false);
	/* The probe stops at once, but detaching waits. A policy must not be charged for that. */
	socstat_clocks_forget_activity(SOCSTAT_CPUFREQ);
	cpuhp_remove_state_nocalls(hotplug_state);
	socstat_tracepoint_detach(cpu_idle, on_cpu_idle);
	for_each_possible_cpu(cpu)
		per_cpu(members, cpu) = (struct member){};
	/* Again, to zero the counts that the last events changed. */
	socstat_clocks_forget_activity(SOCSTAT_CPUFREQ);
}

struct socstat_source socstat_idle_source = {
	.name = "cpu-idle",
	.needs = "the cpu_idle tracepoint (CONFIG_TRACING)",
	.start = idle_start,
	.stop = idle_stop,
};
