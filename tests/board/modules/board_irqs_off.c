// SPDX-License-Identifier: GPL-2.0-only
/*
 * Finds the longest stretch with interrupts off, from how late a fast timer
 * fires. Under -icount a nanosecond is an instruction. A stretch may have begun
 * up to GAP_NS before the timer was due, so the result is too low by at most that.
 *
 *   start    begin to watch
 *   stop     leave the greatest lateness since then in the parameter "ns"
 */
#include <linux/hrtimer.h>
#include <linux/version.h>

#include "board_command.h"

#define GAP_NS 2000

static struct hrtimer timer;
static struct dentry *command_file;

static unsigned int ns;
module_param(ns, uint, 0444);

static enum hrtimer_restart on_timer(struct hrtimer *unused)
{
	ktime_t now = ktime_get();

	ns = max_t(s64, ns, ktime_sub(now, hrtimer_get_expires(&timer)));
	hrtimer_set_expires(&timer, ktime_add_ns(now, GAP_NS));
	return HRTIMER_RESTART;
}

static int board_command(int argc, char **argv)
{
	hrtimer_cancel(&timer);
	if (!strcmp(argv[0], "start")) {
		ns = 0;
		hrtimer_start(&timer, GAP_NS, HRTIMER_MODE_REL_PINNED_HARD);
	}
	return 0;
}

static int __init board_irqs_off_init(void)
{
#if LINUX_VERSION_CODE >= KERNEL_VERSION(6, 13, 0)
	hrtimer_setup(&timer, on_timer, CLOCK_MONOTONIC, HRTIMER_MODE_REL_PINNED_HARD);
#else
	hrtimer_init(&timer, CLOCK_MONOTONIC, HRTIMER_MODE_REL_PINNED_HARD);
	timer.function = on_timer;
#endif
	command_file = board_command_file();
	return 0;
}

static void __exit board_irqs_off_exit(void)
{
	debugfs_remove(command_file);
	hrtimer_cancel(&timer);
}

module_init(board_irqs_off_init);
module_exit(board_irqs_off_exit);

MODULE_DESCRIPTION("Measures how long interrupts stay off");
MODULE_LICENSE("GPL");
