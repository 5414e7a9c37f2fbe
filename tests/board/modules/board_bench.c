// SPDX-License-Identifier: GPL-2.0-only
/*
 * Times the calls that socstat hears. Under -icount a nanosecond is an
 * instruction. Each command leaves the cost of one call in the parameter "ns".
 *
 *   rate CLOCKS RATES    clk_set_rate(), in turn over so many of each
 *   cpufreq              a change of CPU 0's rate, with its clk's event
 *   busy SECONDS         100 times a second a change of that rate, a clk's enable and disable, and
 *                        a device's resume and suspend. "ns" is then all of the CPU's instructions
 *                        in a second, whoever ran them.
 *   parent               clk_set_parent() of the board's mux, which has two clocks below it
 *   gate                 half of a clk_enable() and a clk_disable()
 *   idle                 a cpu_idle event, in and out by turns
 *   get, get-held        pm_runtime_get_sync() and a put, of an active device that has no other
 *                        user, or one other
 *   resume               the same for a device that suspends at each put
 *   kernel-resume        that, in a worker
 *   latency              half of a CPU latency request's change to 20 us and back
 *   wake                 the least time from a sleeper's timer to the sleeper, out of idle
 *   deep                 what drivers do to enter and leave an idle state that powers a core down
 */
#include <linux/cpu_pm.h>
#include <linux/cpufreq.h>
#include <linux/delay.h>
#include <linux/ktime.h>
#include <linux/perf_event.h>
#include <linux/pm_qos.h>
#include <linux/pm_runtime.h>
#include <linux/sched.h>
#include <trace/events/power.h>

#include "board_clocks.h"
#include "board_command.h"

#define CLOCKS_MAX 500
#define CALLS 2000
#define ROUNDS 5

static struct clk *clocks[CLOCKS_MAX];
static struct dentry *command_file;

static unsigned int ns;
module_param(ns, uint, 0444);

static void set_rates(unsigned int count, unsigned int rates)
{
	static unsigned int step;
	unsigned int i;

	/* Each clock's next rate differs from its last, or nothing would happen. */
	for (i = 0; i < CALLS; i++) {
		step += i % count == 0;
		clk_set_rate(clocks[i % count], 24000000UL * (1 + step % rates));
	}
}

static void set_cpu_rate(unsigned int step)
{
	struct cpufreq_policy *policy = cpufreq_cpu_get(0);

	if (!policy)
		return;
	cpufreq_driver_target(policy, step % 2 ? policy->max : policy->min, CPUFREQ_RELATION_L);
	cpufreq_cpu_put(policy);
}

static void set_cpu_rates(unsigned int count, unsigned int rates)
{
	unsigned int i;

	for (i = 0; i < CALLS; i++)
		set_cpu_rate(i);
}

static void set_parents(unsigned int count, unsigned int rates)
{
	struct clk *parents[] = { board_clock_find("pll_b"), board_clock_find("pll_a") };
	struct clk *mux = board_clock_find("mux");
	unsigned int i;

	for (i = 0; i < CALLS; i++)
		clk_set_parent(mux, parents[i % 2]);
}

static void gate(unsigned int count, unsigned int rates)
{
	unsigned int i;

	for (i = 0; i < CALLS / 2; i++) {
		clk_enable(clocks[0]);
		clk_disable(clocks[0]);
	}
}

/* Fired here, since a real idle takes time that is no instruction. */
static void idle(unsigned int count, unsigned int rates)
{
	unsigned int i;

	local_irq_disable();
	for (i = 0; i < CALLS / 2; i++) {
		trace_cpu_idle(1, smp_processor_id());
		trace_cpu_idle(PWR_EVENT_EXIT, smp_processor_id());
	}
	local_irq_enable();
}

static void deep_idle(unsigned int count, unsigned int rates)
{
	unsigned int i;

	local_irq_disable();
	for (i = 0; i < CALLS; i++)
		if (!cpu_pm_enter())
			cpu_pm_exit();
	local_irq_enable();
}

static struct device *device;

static void get_and_put(unsigned int autosuspends, unsigned int rates)
{
	unsigned int i;

	for (i = 0; i < CALLS; i++) {
		pm_runtime_get_sync(device);
		if (autosuspends)
			pm_runtime_put_autosuspend(device);
		else
			pm_runtime_put_sync_suspend(device);
	}
}

static void change_latency(unsigned int count, unsigned int rates)
{
	struct pm_qos_request request = {};
	unsigned int i;

	cpu_latency_qos_add_request(&request, PM_QOS_DEFAULT_VALUE);
	for (i = 0; i < CALLS; i++)
		cpu_latency_qos_update_request(&request, i % 2 ? PM_QOS_DEFAULT_VALUE : 20);
	cpu_latency_qos_remove_request(&request);
}

static void measure_wake(void)
{
	ktime_t expiry;
	int i;

	ns = UINT_MAX;
	for (i = 0; i < 200; i++) {
		expiry = ktime_add_ms(ktime_get(), 10);
		set_current_state(TASK_UNINTERRUPTIBLE);
		schedule_hrtimeout(&expiry, HRTIMER_MODE_ABS);
		/* The first ones may come before socstat has named the timer. */
		if (i >= 10)
			ns = min_t(s64, ns, ktime_sub(ktime_get(), expiry));
	}
}

/* The best round is the one that the fewest interrupts fell in. */
static void measure(void (*calls)(unsigned int, unsigned int), unsigned int count,
		    unsigned int rates)
{
	u64 start, best = U64_MAX;
	int round;

	/* A reader of these events gets its turn between rounds, and only then. */
	sched_set_fifo(current);
	for (round = 0; round < ROUNDS; round++) {
		msleep(20);
		start = ktime_get_ns();
		calls(count, rates);
		best = min(best, ktime_get_ns() - start);
	}
	sched_set_normal(current, 0);
	ns = DIV_ROUND_CLOSEST_ULL(best, CALLS);
}

static void add_device(void)
{
	device = root_device_register("bench");
	pm_runtime_no_callbacks(device);
	pm_runtime_set_autosuspend_delay(device, 1000);
	pm_runtime_use_autosuspend(device);
	pm_runtime_enable(device);
}

static void remove_device(void)
{
	pm_runtime_disable(device);
	root_device_unregister(device);
}

static void keep_busy(unsigned int seconds)
{
	ktime_t next = ktime_get();
	unsigned int i;

	for (i = 0; i < 100 * seconds; i++) {
		set_cpu_rate(i);
		if (!clk_prepare_enable(clocks[0]))
			clk_disable_unprepare(clocks[0]);
		pm_runtime_get_sync(device);
		pm_runtime_put_sync_suspend(device);
		next = ktime_add_ms(next, 10);
		set_current_state(TASK_UNINTERRUPTIBLE);
		schedule_hrtimeout(&next, HRTIMER_MODE_ABS);
	}
}

static int measure_busy(unsigned int seconds)
{
	struct perf_event_attr attr = { .size = sizeof(attr),
					.config = PERF_COUNT_HW_INSTRUCTIONS };
	struct perf_event *event = perf_event_create_kernel_counter(&attr, 0, NULL, NULL, NULL);
	u64 enabled, running;

	if (IS_ERR(event))
		return PTR_ERR(event);
	add_device();
	keep_busy(seconds);
	ns = div_u64(perf_event_read_value(event, &enabled, &running), seconds);
	remove_device();
	return perf_event_release_kernel(event);
}

static void measure_device(const char *how)
{
	add_device();
	if (!strcmp(how, "get-held"))
		pm_runtime_get_sync(device);
	measure(get_and_put, strcmp(how, "resume"), 0);
	remove_device();
}

static long resume_in_worker(void *unused)
{
	measure_device("resume");
	return 0;
}

static int board_command(int argc, char **argv)
{
	unsigned int count, rates;

	if (strstarts(argv[0], "get") || !strcmp(argv[0], "resume")) {
		measure_device(argv[0]);
		return 0;
	}
	if (!strcmp(argv[0], "kernel-resume"))
		return work_on_cpu(0, resume_in_worker, NULL);
	if (!strcmp(argv[0], "busy") && argc == 2 && !kstrtouint(argv[1], 10, &count) && count)
		return measure_busy(count);
	if (!strcmp(argv[0], "cpufreq")) {
		measure(set_cpu_rates, 0, 0);
		return 0;
	}
	if (!strcmp(argv[0], "latency")) {
		measure(change_latency, 0, 0);
		return 0;
	}
	if (!strcmp(argv[0], "wake")) {
		measure_wake();
		return 0;
	}
	if (!strcmp(argv[0], "gate") && !clk_prepare(clocks[0])) {
		measure(gate, 0, 0);
		clk_unprepare(clocks[0]);
		return 0;
	}
	if (!strcmp(argv[0], "parent")) {
		measure(set_parents, 0, 0);
		return 0;
	}
	if (!strcmp(argv[0], "idle")) {
		measure(idle, 0, 0);
		return 0;
	}
	if (!strcmp(argv[0], "deep")) {
		measure(deep_idle, 0, 0);
		return 0;
	}
	if (strcmp(argv[0], "rate") || argc != 3 || kstrtouint(argv[1], 10, &count) ||
	    kstrtouint(argv[2], 10, &rates) || !count || count > CLOCKS_MAX || rates < 2)
		return -EINVAL;
	measure(set_rates, count, rates);
	return 0;
}

/* The clocks stay with board_clocks, so a reload finds them there. */
static int __init board_bench_init(void)
{
	char name[16];
	int i;

	for (i = 0; i < CLOCKS_MAX; i++) {
		snprintf(name, sizeof(name), "aclk_bench%03d", i);
		if (!board_clock_find(name) && board_clock_add(name, NULL))
			return -ENOMEM;
		clocks[i] = board_clock_find(name);
	}
	command_file = board_command_file();
	return 0;
}

static void __exit board_bench_exit(void)
{
	debugfs_remove(command_file);
}

module_init(board_bench_init);
module_exit(board_bench_exit);

MODULE_DESCRIPTION("Counts the instructions of clock calls");
MODULE_LICENSE("GPL");
