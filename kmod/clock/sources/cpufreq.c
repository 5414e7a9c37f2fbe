// SPDX-License-Identifier: GPL-2.0-only
/*
 * One clock for each cpufreq policy. Rates come from the tracepoint, because a
 * transition notifier and fast switching rule each other out.
 */
#include <linux/cpu.h>
#include <linux/cpufreq.h>
#include <linux/cpuhotplug.h>
#include <linux/slab.h>
#include <linux/thermal.h>
#include <linux/workqueue.h>
#include <trace/events/power.h>

#include "clock/source.h"
#include "clock/sources/cpufreq.h"
#include "clock/sources/idle.h"
#include "clock/sources/qos.h"
#include "compat/cpufreq.h"
#include "compat/gki.h"
#include "core/probe_work.h"
#include "core/tracepoint.h"

#define HZ_IN_KHZ 1000ULL

static DEFINE_PER_CPU(struct socstat_clock *, clock_of_cpu);
/* Under the first CPU of each policy. The policy's rwsem guards it while the policy has CPUs. */
static DEFINE_PER_CPU(struct socstat_qos_watch *, qos_watch);
static enum cpuhp_state hotplug_state;
static bool have_policy, have_unknown_limits;
static BLOCKING_NOTIFIER_HEAD(policies_changed);
static struct socstat_probe_work recheck_work;

void socstat_cpufreq_register_notifier(struct notifier_block *notifier)
{
	blocking_notifier_chain_register(&policies_changed, notifier);
}

void socstat_cpufreq_unregister_notifier(struct notifier_block *notifier)
{
	blocking_notifier_chain_unregister(&policies_changed, notifier);
}

struct socstat_clock *socstat_cpufreq_clock_of(unsigned int cpu)
{
	return cpu < nr_cpu_ids ? READ_ONCE(per_cpu(clock_of_cpu, cpu)) : NULL;
}

static struct socstat_qos_watch **watch_of(struct cpufreq_policy *policy)
{
	return per_cpu_ptr(&qos_watch, cpumask_first(policy->related_cpus));
}

/* Fires once for each online CPU of the policy. A repeat changes nothing, and takes no lock. */
static void on_cpu_frequency(void *data, unsigned int khz, unsigned int cpu)
{
	struct socstat_clock *clock = socstat_cpufreq_clock_of(cpu);

	/* Whoever changes the rate meanwhile might as well have come after this event. */
	if (clock && data_race(socstat_rate_times_rate(&clock->times)) != khz * HZ_IN_KHZ)
		socstat_clock_set(clock, khz * HZ_IN_KHZ);
}

/* cpuinfo.max_freq stays raised after boost is turned off, so check the switches too. */
static bool is_offered(struct cpufreq_policy *policy, const struct cpufreq_frequency_table *entry)
{
	if (entry->frequency > policy->cpuinfo.max_freq)
		return false;
	/* A rate within the limit can be used, whatever the switches say. */
	if (!(entry->flags & CPUFREQ_BOOST_FREQ) || entry->frequency <= policy->max)
		return true;
	return SOCSTAT_KNOWS_BOOST && cpufreq_boost_enabled() &&
	       socstat_policy_allows_boost(policy);
}

static bool has_boost_rates(struct cpufreq_policy *policy)
{
	struct cpufreq_frequency_table *entry;

	if (!policy->freq_table)
		return false;
	cpufreq_for_each_valid_entry(entry, policy->freq_table)
		if (entry->flags & CPUFREQ_BOOST_FREQ)
			return true;
	return false;
}

/*
 * A cooling device's request is inside its private data. The device is not freed
 * while the policy has CPUs, which the caller's hold on the rwsem ensures.
 */
static void locate_cooling(struct cpufreq_policy *policy)
{
	struct thermal_cooling_device *cdev = READ_ONCE(policy->cdev);

	if (!IS_ERR_OR_NULL(cdev) && strstr(cdev->type, "cpufreq-") && !policy_is_inactive(policy))
		socstat_qos_set_cooling(*watch_of(policy), cdev->devdata, ksize(cdev->devdata));
	else
		socstat_qos_set_cooling(*watch_of(policy), NULL, 0);
}

static void report_range(struct socstat_clock *clock, struct cpufreq_policy *policy)
{
	u64 floor = policy->min * HZ_IN_KHZ, limit = policy->max * HZ_IN_KHZ;
	struct socstat_range range = SOCSTAT_EMPTY_RANGE;
	struct cpufreq_frequency_table *entry;

	/* A limit below the boost rates may be a cap, or only mean that boost is off. */
	if (!SOCSTAT_KNOWS_BOOST && has_boost_rates(policy)) {
		WRITE_ONCE(clock->limits_unknown, true);
		WRITE_ONCE(have_unknown_limits, true);
		return;
	}

	if (policy->freq_table) {
		cpufreq_for_each_valid_entry(entry, policy->freq_table)
			if (is_offered(policy, entry))
				socstat_range_add(&range, entry->frequency * HZ_IN_KHZ, floor,
						  limit);
	} else {
		range.bottom = policy->cpuinfo.min_freq * HZ_IN_KHZ;
		range.top = policy->cpuinfo.max_freq * HZ_IN_KHZ;
		range.floor = floor;
		range.limit = limit;
		range.next_below = floor ? floor - 1 : 0;
		range.next_above = limit + 1;
		range.slack = socstat_bin_width(&clock->times.bins);
	}
	socstat_range_close(&range);
	locate_cooling(policy);
	socstat_qos_set_range(*watch_of(policy), clock, &range);
}

/* A driver that picks rates itself has two modes, which sysfs shows as governors. */
static void report_governor(struct socstat_clock *clock, struct cpufreq_policy *policy)
{
	const char *name = policy->governor ? policy->governor->name : NULL;

	if (!name && policy->policy != CPUFREQ_POLICY_UNKNOWN)
		name = policy->policy == CPUFREQ_POLICY_PERFORMANCE ? "performance" : "powersave";
	socstat_clock_set_governor(clock, name);
}

/*
 * Every request for a limit ends here, with the policy's rwsem held for writing. So does a change
 * of governor, while the policy still has the old one.
 *
 * A P-state driver tells its rate under `performance`, but may leave the next governor's rates to
 * the hardware, with no event. So that rate ends here. If it holds after all, either the driver
 * tells it again, or the recheck reads it.
 */
static void on_cpu_frequency_limits(void *data, struct cpufreq_policy *policy)
{
	struct socstat_clock *clock = READ_ONCE(per_cpu(clock_of_cpu, policy->cpu));

	if (!clock)
		return;
	report_range(clock, policy);
	if (policy->policy == CPUFREQ_POLICY_PERFORMANCE && !policy->governor) {
		socstat_clock_set(clock, SOCSTAT_RATE_UNKNOWN);
	} else if (policy->governor && !policy->freq_table && policy->fast_switch_possible) {
		if (!policy->fast_switch_enabled)
			socstat_clock_set(clock, SOCSTAT_RATE_UNKNOWN);
		socstat_probe_work_queue(&recheck_work);
	}
	/* New limits are applied by a worker, so any other task may be changing the governor. */
	if (!(current->flags & PF_WQ_WORKER))
		socstat_probe_work_queue(&recheck_work);
}

/*
 * A driver that has no governor picks rates itself, and leaves cur stale. So do
 * x86's fast-switching P-state drivers, which send no event either.
 */
static u64 current_rate(struct cpufreq_policy *policy)
{
	unsigned int khz = READ_ONCE(policy->cur);

	if (IS_ENABLED(CONFIG_X86) && policy->fast_switch_enabled)
		return SOCSTAT_RATE_UNKNOWN;
	return khz && policy->governor ? khz * HZ_IN_KHZ : SOCSTAT_RATE_UNKNOWN;
}

/*
 * The first rate must not overwrite a newer one from an event. A slow switch
 * updates policy->cur after its event, so wait until none is in progress. A fast
 * switch updates it before its event. So under the clock's lock, either cur is
 * up to date or the event is still to come.
 */
static void read_first_rate(struct socstat_clock *clock, struct cpufreq_policy *policy)
{
	unsigned long flags;
	u64 rate;

	spin_lock(&policy->transition_lock);
	while (policy->transition_ongoing) {
		spin_unlock(&policy->transition_lock);
		wait_event(policy->transition_wait, !READ_ONCE(policy->transition_ongoing));
		spin_lock(&policy->transition_lock);
	}
	raw_spin_lock_irqsave(&clock->lock, flags);
	rate = current_rate(policy);
	if (rate != SOCSTAT_RATE_UNKNOWN)
		socstat_clock_set_locked(clock, rate);
	raw_spin_unlock_irqrestore(&clock->lock, flags);
	spin_unlock(&policy->transition_lock);
}

static void label_with_cpus(struct socstat_clock *clock, const struct cpumask *mask)
{
	char *cpus = kasprintf(GFP_KERNEL, "%*pbl", cpumask_pr_args(mask));

	if (cpus)
		socstat_clock_set_label(clock, cpus);
	kfree(cpus);
}

static void recheck_soon(void)
{
	socstat_probe_work_queue(&recheck_work);
}

/*
 * CPPC's driver starts with a floor of its own. A kernel that makes a request of that floor
 * leaves nothing by which to tell it from the user's.
 */
static bool may_have_own_floor(struct cpufreq_policy *policy)
{
	return socstat_policy_requests_start_as_drivers(policy) && !policy->freq_table &&
	       !IS_ENABLED(CONFIG_X86);
}

static void watch_requests(struct socstat_clock *clock, struct cpufreq_policy *policy)
{
	const struct socstat_qos_lists lists = {
		.constraints = &policy->constraints,
		.user[SOCSTAT_LIMIT] = socstat_policy_request(policy->max_freq_req),
		.user[SOCSTAT_FLOOR] = socstat_policy_request(policy->min_freq_req),
		.may_have_own_floor = may_have_own_floor(policy),
		.on_driver_write = recheck_soon,
	};

	if (!*watch_of(policy))
		*watch_of(policy) = socstat_qos_watch(clock, &lists);
}

static void follow(struct cpufreq_policy *policy)
{
	struct socstat_bins bins = socstat_bins_between(policy->cpuinfo.min_freq * HZ_IN_KHZ,
							policy->cpuinfo.max_freq * HZ_IN_KHZ);
	struct cpufreq_frequency_table *entry;
	struct socstat_clock *clock;
	unsigned int cpu;

	lockdep_assert_held(&policy->rwsem);

	WRITE_ONCE(have_policy, true);
	clock = socstat_clock_get_policy(kobject_name(&policy->kobj), current_rate(policy),
					 policy->freq_table ? NULL : &bins);
	if (!clock)
		return;
	for_each_cpu(cpu, policy->related_cpus)
		WRITE_ONCE(per_cpu(clock_of_cpu, cpu), clock);
	socstat_clock_set_offline(clock, false);
	read_first_rate(clock, policy);
	watch_requests(clock, policy);
	report_range(clock, policy);
	report_governor(clock, policy);
	socstat_idle_follow(clock, policy->cpus);

	if (policy->freq_table) {
		cpufreq_for_each_valid_entry(entry, policy->freq_table)
			socstat_clock_add_rate(clock, entry->frequency * HZ_IN_KHZ);
	}
	label_with_cpus(clock, policy->related_cpus);
}

static void visit_active_policies(void (*visit)(struct cpufreq_policy *policy))
{
	struct cpufreq_policy *policy;
	unsigned int cpu;

	cpus_read_lock();
	for_each_online_cpu(cpu) {
		policy = cpufreq_cpu_get(cpu);
		if (!policy)
			continue;
		/* A policy loses its CPUs, under this lock, before it is removed. */
		down_read(&policy->rwsem);
		if (cpu == cpumask_first(policy->cpus))
			visit(policy);
		up_read(&policy->rwsem);
		cpufreq_cpu_put(policy);
	}
	cpus_read_unlock();
}

static void recheck(struct cpufreq_policy *policy)
{
	struct socstat_clock *clock = socstat_cpufreq_clock_of(policy->cpu);

	if (!clock)
		return;
	if (!policy->fast_switch_enabled)
		read_first_rate(clock, policy);
	report_range(clock, policy);
	report_governor(clock, policy);
}

/* For what may have changed with no event: the governor, the rate under a new one, and boost. */
static void recheck_all(struct work_struct *work)
{
	visit_active_policies(recheck);
}

/*
 * Queued when a policy appears or a CPU comes online. The callbacks can't do this
 * themselves: the driver may not have read the rate yet, and sends no event when
 * it has.
 */
static void follow_all(struct work_struct *work)
{
	visit_active_policies(follow);
	blocking_notifier_call_chain(&policies_changed, 0, NULL);
}

static DECLARE_WORK(follow_work, follow_all);

void socstat_cpufreq_follow_again(void)
{
	if (!socstat_cpufreq_source.running)
		return;
	schedule_work(&follow_work);
	flush_work(&follow_work);
}

static int on_cpu_online(unsigned int cpu)
{
	struct socstat_clock *clock = READ_ONCE(per_cpu(clock_of_cpu, cpu));

	if (clock)
		socstat_clock_set_offline(clock, false);
	schedule_work(&follow_work);
	return 0;
}

/* @cpu is still in the online mask. The hotplug lock keeps the other CPUs as they are. */
static int on_cpu_offline(unsigned int cpu)
{
	struct socstat_clock *clock = READ_ONCE(per_cpu(clock_of_cpu, cpu));
	unsigned int other;

	if (!clock)
		return 0;
	for_each_online_cpu(other)
		if (other != cpu && READ_ONCE(per_cpu(clock_of_cpu, other)) == clock)
			return 0;
	socstat_clock_set_offline(clock, true);
	return 0;
}

static int on_policy(struct notifier_block *notifier, unsigned long event, void *data)
{
	struct cpufreq_policy *policy = data;
	struct socstat_clock *clock;
	unsigned int cpu;

	if (event == CPUFREQ_CREATE_POLICY) {
		schedule_work(&follow_work);
	} else if (event == CPUFREQ_REMOVE_POLICY) {
		for_each_cpu(cpu, policy->related_cpus) {
			socstat_qos_unwatch(xchg(per_cpu_ptr(&qos_watch, cpu), NULL));
			clock = xchg(per_cpu_ptr(&clock_of_cpu, cpu), NULL);
			if (clock)
				socstat_clock_set_unknown(clock);
		}
		blocking_notifier_call_chain(&policies_changed, 0, NULL);
	}
	return NOTIFY_OK;
}

static struct notifier_block policy_notifier = { .notifier_call = on_policy };

static void cpufreq_update_status(void)
{
	struct socstat_source *source = &socstat_cpufreq_source;

	if (READ_ONCE(have_unknown_limits))
		socstat_report_working(source, SOCSTAT_CPUFREQ,
				       "cpu_frequency tracepoint; no limits for a policy with boost rates, as this GKI hides whether boost is on");
	else if (READ_ONCE(have_policy))
		socstat_report_working(source, SOCSTAT_CPUFREQ, "cpu_frequency tracepoint");
	else
		socstat_set_status(source, SOCSTAT_ABSENT, "no cpufreq driver has made a policy");
}

/* No probe is attached by now, so a policy may go before its watch does. */
static void stop_following(void)
{
	unsigned int cpu;

	cpufreq_unregister_notifier(&policy_notifier, CPUFREQ_POLICY_NOTIFIER);
	cancel_work_sync(&follow_work);
	socstat_probe_work_cancel(&recheck_work);
	for_each_possible_cpu(cpu)
		socstat_qos_unwatch(per_cpu(qos_watch, cpu));
}

static int cpufreq_start(void)
{
	bool notified = false;
	int err;

	socstat_probe_work_init(&recheck_work, recheck_all, true);
	err = socstat_tracepoint_attach(cpu_frequency, on_cpu_frequency);
	if (err)
		return err;
	err = socstat_tracepoint_attach(cpu_frequency_limits, on_cpu_frequency_limits);
	if (err)
		goto detach;
	err = cpufreq_register_notifier(&policy_notifier, CPUFREQ_POLICY_NOTIFIER);
	if (err)
		goto detach_limits;
	notified = true;
	err = cpuhp_setup_state_nocalls(CPUHP_AP_ONLINE_DYN, "socstat/cpufreq:online",
					on_cpu_online, on_cpu_offline);
	if (err < 0)
		goto detach_limits;
	hotplug_state = err;

	schedule_work(&follow_work);
	flush_work(&follow_work);
	return 0;

detach_limits:
	socstat_tracepoint_detach(cpu_frequency_limits, on_cpu_frequency_limits);
detach:
	socstat_tracepoint_detach(cpu_frequency, on_cpu_frequency);
	if (notified)
		stop_following();
	return err;
}

static void cpufreq_stop(void)
{
	cpuhp_remove_state_nocalls(hotplug_state);
	socstat_tracepoint_detach(cpu_frequency_limits, on_cpu_frequency_limits);
	socstat_tracepoint_detach(cpu_frequency, on_cpu_frequency);
	stop_following();
}

struct socstat_source socstat_cpufreq_source = {
	.name = "cpufreq",
	.update_status = cpufreq_update_status,
	.needs = "the cpu_frequency tracepoint (CONFIG_TRACING)",
	.start = cpufreq_start,
	.stop = cpufreq_stop,
};
