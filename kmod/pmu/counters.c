// SPDX-License-Identifier: GPL-2.0-only
/*
 * Keeps a perf counter open for each wanted event on each online CPU.
 *
 * Hardware counters are opened and closed in the hotplug callbacks, so that
 * little goes uncounted. Software counters can't be: opening or closing one
 * flips a static key, which waits for the hotplug to end. perf stops them when
 * their CPU goes down, and a work item replaces them once it is back.
 */
#include <linux/cpuhotplug.h>
#include <linux/mm.h>
#include <linux/moduleparam.h>
#include <linux/perf_event.h>
#include <linux/slab.h>
#include <linux/suspend.h>
#include <linux/timekeeping.h>
#include <linux/workqueue.h>

#include "pmu/core_type.h"
#include "pmu/counters.h"
#include "pmu/poll.h"
#include "pmu/support.h"

/* In config1, asks Arm's driver for a 64-bit counter. */
#define ARM_LONG_COUNTER BIT(0)

enum kind { HARDWARE, SOFTWARE };

/*
 * Held while the selection changes, and while software counters are opened or
 * closed. Taken before the CPU hotplug lock.
 */
static DEFINE_MUTEX(change_lock);

DEFINE_MUTEX(socstat_pmu_lock); /* see counters.h */
struct socstat_pmu_selection socstat_pmu_selection = SOCSTAT_PMU_DEFAULT;

/* Changed with both locks held. The parameter can be written before start and after stop. */
static bool started;

static bool suspending;
static struct socstat_pmu_cpu *cpus;
static enum cpuhp_state hotplug_state;
static void (*counter_opened)(unsigned int cpu);

struct socstat_pmu_cpu *socstat_pmu_cpu(unsigned int number)
{
	return &cpus[number];
}

static enum kind kind_of(unsigned int slot)
{
	return socstat_pmu_events[slot].type == PERF_TYPE_SOFTWARE ? SOFTWARE : HARDWARE;
}

static void read_counter(struct socstat_pmu_counter *counter)
{
	struct socstat_pmu_reading now, *last = &counter->last;

	now.count = perf_event_read_value(counter->event, &now.enabled_ns, &now.running_ns);
	socstat_pmu_total_add(&counter->total, last, &now);
	counter->multiplexed = now.running_ns - last->running_ns <
			       now.enabled_ns - last->enabled_ns;
	counter->known |= now.count != 0;
	*last = now;
}

void socstat_pmu_refresh(struct socstat_pmu_cpu *cpu)
{
	u64 now = ktime_get_boottime_ns();
	unsigned int slot;

	lockdep_assert_held(&socstat_pmu_lock);
	if (now < cpu->fresh_until_ns)
		return;
	cpu->fresh_until_ns = now + SOCSTAT_PMU_REFRESH_MS * NSEC_PER_MSEC;
	for (slot = 0; slot < socstat_pmu_selection.slots; slot++)
		if (cpu->counters[slot].event)
			read_counter(&cpu->counters[slot]);
}

/* The event is not pinned, so it shares the PMU and never enters perf's error state. */
static struct perf_event *create_event(unsigned int cpu, unsigned int slot, bool *known)
{
	struct perf_event_attr attr = {
		.size = sizeof(attr),
		.type = socstat_pmu_events[slot].type,
		.config = socstat_pmu_events[slot].config,
		.disabled = 1,
	};
	enum socstat_pmu_support support = SOCSTAT_PMU_HAS;
	struct perf_event *event;

	/* Some cores count cycles while idle, and a 32-bit overflow would wake them. */
	if (IS_ENABLED(CONFIG_ARM64) && attr.type == PERF_TYPE_HARDWARE &&
	    attr.config == PERF_COUNT_HW_CPU_CYCLES)
		attr.config1 = ARM_LONG_COUNTER;

	event = perf_event_create_kernel_counter(&attr, cpu, NULL, NULL, NULL);
	if (IS_ERR(event))
		return event;
	if (kind_of(slot) == HARDWARE)
		support = socstat_pmu_support_of(event, slot < SOCSTAT_PMU_NAMED);
	if (support == SOCSTAT_PMU_LACKS || socstat_pmu_would_lose_wraps(event)) {
		perf_event_release_kernel(event);
		return ERR_PTR(support == SOCSTAT_PMU_LACKS ? -ENOENT : -EOVERFLOW);
	}
	perf_event_enable(event);
	*known = support == SOCSTAT_PMU_HAS;
	return event;
}

/* For a software counter, this and close_counter() drop socstat_pmu_lock for a while. */
static void open_counter(struct socstat_pmu_cpu *cpu, unsigned int slot)
{
	struct socstat_pmu_counter *counter = &cpu->counters[slot];
	struct perf_event *event;
	bool known = false;

	counter->epoch = cpu->epoch;
	if (kind_of(slot) == SOFTWARE)
		mutex_unlock(&socstat_pmu_lock);
	event = create_event(cpu->number, slot, &known);
	if (kind_of(slot) == SOFTWARE)
		mutex_lock(&socstat_pmu_lock);

	counter->error = PTR_ERR_OR_ZERO(event);
	if (counter->error)
		return;
	counter->event = event;
	counter->last = (struct socstat_pmu_reading){};
	counter->multiplexed = false;
	counter->known |= known;
	counter->was_opened = true;
	counter_opened(cpu->number);
}

static void close_counter(struct socstat_pmu_cpu *cpu, unsigned int slot)
{
	struct socstat_pmu_counter *counter = &cpu->counters[slot];
	struct perf_event *event = counter->event;

	read_counter(counter);
	counter->event = NULL;
	if (kind_of(slot) == SOFTWARE)
		mutex_unlock(&socstat_pmu_lock);
	perf_event_release_kernel(event);
	if (kind_of(slot) == SOFTWARE)
		mutex_lock(&socstat_pmu_lock);
}

static bool should_count(const struct socstat_pmu_cpu *cpu, unsigned int slot)
{
	return started && cpu->online && test_bit(slot, socstat_pmu_selection.wanted) &&
	       !(suspending && kind_of(slot) == HARDWARE);
}

/* Close first and open afterwards, so that old and new events never compete for the PMU. */
static void update_cpu(struct socstat_pmu_cpu *cpu, enum kind kind)
{
	struct socstat_pmu_counter *counter;
	unsigned int slot;

	lockdep_assert_held(&socstat_pmu_lock);
	if (kind == HARDWARE)
		socstat_pmu_poll_stop(cpu);
	for (slot = 0; slot < socstat_pmu_selection.slots; slot++) {
		counter = &cpu->counters[slot];
		if (kind_of(slot) == kind && counter->event &&
		    (!should_count(cpu, slot) || counter->epoch != cpu->epoch))
			close_counter(cpu, slot);
	}
	for (slot = 0; slot < socstat_pmu_selection.slots; slot++)
		if (kind_of(slot) == kind && !cpu->counters[slot].event && should_count(cpu, slot))
			open_counter(cpu, slot);
	if (kind == HARDWARE)
		socstat_pmu_poll_start(cpu);
	cpu->fresh_until_ns = 0;
}

static void update_cpus(enum kind kind)
{
	unsigned int number;

	if (kind == SOFTWARE)
		lockdep_assert_held(&change_lock);
	for_each_possible_cpu(number) {
		mutex_lock(&socstat_pmu_lock);
		update_cpu(&cpus[number], kind);
		mutex_unlock(&socstat_pmu_lock);
	}
}

static void update_software(struct work_struct *work)
{
	mutex_lock(&change_lock);
	update_cpus(SOFTWARE);
	mutex_unlock(&change_lock);
}

static DECLARE_WORK(software_work, update_software);

/* Runs on that CPU, after perf's own hotplug callback. */
static int on_cpu_online(unsigned int number)
{
	struct socstat_pmu_cpu *cpu = &cpus[number];

	mutex_lock(&socstat_pmu_lock);
	socstat_pmu_core_type(cpu->core_type, sizeof(cpu->core_type));
	cpu->online = true;
	cpu->epoch++;
	update_cpu(cpu, HARDWARE);
	mutex_unlock(&socstat_pmu_lock);
	schedule_work(&software_work);
	return 0;
}

static int on_cpu_offline(unsigned int number)
{
	mutex_lock(&socstat_pmu_lock);
	cpus[number].online = false;
	update_cpu(&cpus[number], HARDWARE);
	mutex_unlock(&socstat_pmu_lock);
	return 0;
}

/*
 * The boot CPU sleeps without going offline, and not every driver saves its
 * counters. Closing them also keeps sleep out of their time.
 */
static int on_suspend(struct notifier_block *block, unsigned long action, void *unused)
{
	mutex_lock(&socstat_pmu_lock);
	suspending = action == PM_SUSPEND_PREPARE || action == PM_HIBERNATION_PREPARE ||
		     action == PM_RESTORE_PREPARE;
	mutex_unlock(&socstat_pmu_lock);
	update_cpus(HARDWARE);
	return NOTIFY_OK;
}

static struct notifier_block suspend_notifier = { .notifier_call = on_suspend };

static void set_started(bool value)
{
	mutex_lock(&change_lock);
	mutex_lock(&socstat_pmu_lock);
	started = value;
	mutex_unlock(&socstat_pmu_lock);
	update_cpus(HARDWARE);
	update_cpus(SOFTWARE);
	mutex_unlock(&change_lock);
}

static int set_events(const char *text, const struct kernel_param *param)
{
	int err;

	mutex_lock(&change_lock);
	mutex_lock(&socstat_pmu_lock);
	err = socstat_pmu_parse(&socstat_pmu_selection, text);
	mutex_unlock(&socstat_pmu_lock);
	if (!err && started) {
		update_cpus(HARDWARE);
		update_cpus(SOFTWARE);
	}
	mutex_unlock(&change_lock);
	return err;
}

static int get_events(char *page, const struct kernel_param *param)
{
	int length;

	mutex_lock(&socstat_pmu_lock);
	length = socstat_pmu_format(&socstat_pmu_selection, page);
	mutex_unlock(&socstat_pmu_lock);
	return length;
}

static const struct kernel_param_ops events_ops = { .set = set_events, .get = get_events };
module_param_cb(cpu_events, &events_ops, NULL, 0644);
MODULE_PARM_DESC(cpu_events,
		 "CPU events to count: names, rHEX, hwcpipe, all or none (default: cycles,instructions; on 32-bit Arm, instructions)");

int socstat_pmu_counters_init(void (*opened)(unsigned int cpu))
{
	unsigned int number;

	counter_opened = opened;
	cpus = kvcalloc(nr_cpu_ids, sizeof(*cpus), GFP_KERNEL);
	if (!cpus)
		return -ENOMEM;
	for_each_possible_cpu(number) {
		cpus[number].number = number;
		socstat_pmu_poll_init(&cpus[number]);
	}
	return 0;
}

int socstat_pmu_counters_start(void)
{
	int state, err;

	err = register_pm_notifier(&suspend_notifier);
	if (err)
		return err;
	state = cpuhp_setup_state(CPUHP_AP_ONLINE_DYN, "socstat:online", on_cpu_online,
				  on_cpu_offline);
	if (state < 0) {
		unregister_pm_notifier(&suspend_notifier);
		return state;
	}
	hotplug_state = state;
	set_started(true);
	return 0;
}

void socstat_pmu_counters_stop(void)
{
	set_started(false);
	cpuhp_remove_state_nocalls(hotplug_state);
	unregister_pm_notifier(&suspend_notifier);
	cancel_work_sync(&software_work);
}

void socstat_pmu_counters_exit(void)
{
	kvfree(cpus);
}
