// SPDX-License-Identifier: GPL-2.0-only
/*
 * Drives the board's clocks through the real framework. Commands:
 *
 *   rate NAME HZ, parent NAME PARENT, enable NAME, disable NAME
 *   add NAME [PARENT], remove NAME
 *   vendor NAME VALUE    fire the kernel's own clock_set_rate, or ours if it has none
 *   sweep NAME COUNT     fire it with each value from COUNT down to 1
 *   nested NAME          fire it from a task, and from interrupts that fall in its probes
 *   sleep MICROSECONDS
 */
#include <linux/delay.h>
#include <linux/hrtimer.h>
#include <linux/tracepoint.h>
#include <linux/version.h>

#include "board_clocks.h"
#include "board_command.h"

#if LINUX_VERSION_CODE >= KERNEL_VERSION(6, 13, 0)
#define BOARD_TRACE_SYSTEM board
#define CREATE_TRACE_POINTS
#include "board_vendor_trace.h"
#define OWN_TRACEPOINT (&__tracepoint_clock_set_rate)
#else
#define OWN_TRACEPOINT NULL
#endif

static struct tracepoint *clock_set_rate = OWN_TRACEPOINT;
static struct dentry *command_file;

static int fire_vendor_event(const char *name, unsigned int value)
{
	int (*iterate)(void *data, const char *name, unsigned int state, unsigned int cpu);

	if (!clock_set_rate)
		return -ENOENT;
	iterate = clock_set_rate->iterator;
	preempt_disable();
	if (rcu_access_pointer(clock_set_rate->funcs))
		iterate(NULL, name, value, smp_processor_id());
	preempt_enable();
	return 0;
}

static enum hrtimer_restart fire_in_interrupt(struct hrtimer *timer)
{
	fire_vendor_event("interrupt", 1);
	return HRTIMER_NORESTART;
}

static int fire_nested_events(const char *name)
{
	static struct hrtimer timer;
	int round;

#if LINUX_VERSION_CODE >= KERNEL_VERSION(6, 13, 0)
	hrtimer_setup(&timer, fire_in_interrupt, CLOCK_MONOTONIC, HRTIMER_MODE_REL);
#else
	hrtimer_init(&timer, CLOCK_MONOTONIC, HRTIMER_MODE_REL);
	timer.function = fire_in_interrupt;
#endif
	for (round = 0; round < 50; round++) {
		hrtimer_start(&timer, 5000 + 37 * round, HRTIMER_MODE_REL);
		while (hrtimer_active(&timer))
			fire_vendor_event(name, 1);
	}
	return 0;
}

static int clock_command(const char *verb, struct clk *clk, const char *argument)
{
	unsigned long rate;

	if (!clk)
		return -ENOENT;
	if (!strcmp(verb, "enable"))
		return clk_prepare_enable(clk);
	if (!strcmp(verb, "disable")) {
		clk_disable_unprepare(clk);
		return 0;
	}
	if (!strcmp(verb, "parent") && argument)
		return clk_set_parent(clk, board_clock_find(argument));
	if (!strcmp(verb, "rate") && argument)
		return kstrtoul(argument, 10, &rate) ?: clk_set_rate(clk, rate);
	return -EINVAL;
}

static int board_command(int argc, char **argv)
{
	unsigned int value;

	if (argc < 2)
		return -EINVAL;
	if (!strcmp(argv[0], "add"))
		return board_clock_add(argv[1], argv[2]);
	if (!strcmp(argv[0], "remove"))
		return board_clock_remove(argv[1]);
	if (!strcmp(argv[0], "vendor") && argc == 3)
		return kstrtouint(argv[2], 10, &value) ?: fire_vendor_event(argv[1], value);
	if (!strcmp(argv[0], "sweep") && argc == 3 && !kstrtouint(argv[2], 10, &value)) {
		while (value && !fire_vendor_event(argv[1], value))
			value--;
		return 0;
	}
	if (!strcmp(argv[0], "nested"))
		return fire_nested_events(argv[1]);
	if (!strcmp(argv[0], "sleep") && !kstrtouint(argv[1], 10, &value)) {
		usleep_range(value, value + 1);
		return 0;
	}
	return clock_command(argv[0], board_clock_find(argv[1]), argv[2]);
}

static void find_tracepoint(struct tracepoint *tracepoint, void *unused)
{
	if (!strcmp(tracepoint->name, "clock_set_rate"))
		clock_set_rate = tracepoint;
}

static int __init board_script_init(void)
{
	for_each_kernel_tracepoint(find_tracepoint, NULL);
	command_file = board_command_file();
	return 0;
}

static void __exit board_script_exit(void)
{
	debugfs_remove(command_file);
}

module_init(board_script_init);
module_exit(board_script_exit);

MODULE_DESCRIPTION("Scripted changes to the virtual board's clocks");
MODULE_LICENSE("GPL");
