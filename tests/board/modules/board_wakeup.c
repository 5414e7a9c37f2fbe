// SPDX-License-Identifier: GPL-2.0-only
/*
 * Two wake-up sources that share the name "modem", and one called "touch screen".
 *
 *   hold N, release N    keep the system awake with source N, or let it go
 */
#include <linux/device.h>
#include <linux/pm_wakeup.h>

#include "board_command.h"

static const char *const names[] = { "touch screen", "modem", "modem" };
static struct wakeup_source *sources[ARRAY_SIZE(names)];
static struct dentry *command_file;

static int board_command(int argc, char **argv)
{
	unsigned int index;

	if (argc != 2 || kstrtouint(argv[1], 10, &index) || index >= ARRAY_SIZE(sources))
		return -EINVAL;
	if (!strcmp(argv[0], "hold"))
		__pm_stay_awake(sources[index]);
	else
		__pm_relax(sources[index]);
	return 0;
}

static int __init board_wakeup_init(void)
{
	unsigned int i;

	for (i = 0; i < ARRAY_SIZE(sources); i++)
		sources[i] = wakeup_source_register(NULL, names[i]);
	command_file = board_command_file();
	return 0;
}

static void __exit board_wakeup_exit(void)
{
	unsigned int i;

	debugfs_remove(command_file);
	for (i = 0; i < ARRAY_SIZE(sources); i++)
		wakeup_source_unregister(sources[i]);
}

module_init(board_wakeup_init);
module_exit(board_wakeup_exit);

MODULE_DESCRIPTION("The virtual board's wake-up sources");
MODULE_LICENSE("GPL");
