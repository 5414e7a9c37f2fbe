// SPDX-License-Identifier: GPL-2.0-only
/*
 * A vendor's module that defines clock_set_rate for itself, as Pixel's do.
 *
 *   set NAME VALUE
 *   storm EVENTS    on each CPU, from a task and from interrupts, to the clocks
 *                   storm0 to storm3; the write returns when all are sent
 */
#include <linux/irq_work.h>
#include <linux/workqueue.h>

#include "board_command.h"

#define BOARD_TRACE_SYSTEM clock
#define CREATE_TRACE_POINTS
#include "board_vendor_trace.h"

#define STORM_CLOCKS 4
#define STORM_RATES 80

struct stormer {
	struct work_struct work;
	struct irq_work interrupt;
	unsigned int events;
};

static DEFINE_PER_CPU(struct stormer, stormers);
static struct dentry *command_file;

/* The name is on the stack, as it often is in vendor code. */
static void fire(unsigned int serial)
{
	char name[] = "storm0";

	name[5] += serial % STORM_CLOCKS;
	trace_clock_set_rate(name, 1000 + serial / STORM_CLOCKS % STORM_RATES, 0);
}

static void fire_in_interrupt(struct irq_work *work)
{
	fire(READ_ONCE(container_of(work, struct stormer, interrupt)->events) * 7);
}

static void storm(struct work_struct *work)
{
	struct stormer *stormer = container_of(work, struct stormer, work);

	while (stormer->events) {
		WRITE_ONCE(stormer->events, stormer->events - 1);
		fire(stormer->events);
		if (stormer->events % 16 == 0) {
			irq_work_queue(&stormer->interrupt);
			cond_resched();
		}
	}
	irq_work_sync(&stormer->interrupt);
}

static void storm_on_each_cpu(unsigned int events)
{
	static DEFINE_MUTEX(one_storm);
	unsigned int cpu;

	mutex_lock(&one_storm);
	for_each_possible_cpu(cpu) {
		struct stormer *stormer = per_cpu_ptr(&stormers, cpu);

		stormer->events = events;
		init_irq_work(&stormer->interrupt, fire_in_interrupt);
		INIT_WORK(&stormer->work, storm);
		queue_work_on(cpu_online(cpu) ? cpu : WORK_CPU_UNBOUND, system_long_wq,
			      &stormer->work);
	}
	for_each_possible_cpu(cpu)
		flush_work(&per_cpu_ptr(&stormers, cpu)->work);
	mutex_unlock(&one_storm);
}

static int board_command(int argc, char **argv)
{
	unsigned int value;

	if (kstrtouint(argv[argc - 1], 10, &value))
		return -EINVAL;
	if (!strcmp(argv[0], "set") && argc == 3)
		trace_clock_set_rate(argv[1], value, 0);
	else if (!strcmp(argv[0], "storm"))
		storm_on_each_cpu(value);
	else
		return -EINVAL;
	return 0;
}

static int __init board_vendor_init(void)
{
	command_file = board_command_file();
	return 0;
}

static void __exit board_vendor_exit(void)
{
	debugfs_remove(command_file);
}

module_init(board_vendor_init);
module_exit(board_vendor_exit);

MODULE_DESCRIPTION("A vendor's own clock_set_rate tracepoint");
MODULE_LICENSE("GPL");
