/* SPDX-License-Identifier: GPL-2.0-only */
/* A debugfs file that runs each line written to it as a command. */
#ifndef BOARD_COMMAND_H
#define BOARD_COMMAND_H

#include <linux/debugfs.h>
#include <linux/module.h>
#include <linux/slab.h>
#include <linux/string_helpers.h>

/* The module defines this. Words may hold \xNN, and \x00 is an empty word. */
static int board_command(int argc, char **argv);

static int board_command_line(char *line)
{
	int i, argc, err;
	char **argv = argv_split(GFP_KERNEL, line, &argc);

	if (!argv)
		return -ENOMEM;
	for (i = 0; i < argc; i++)
		string_unescape_inplace(argv[i], UNESCAPE_HEX);
	err = argc ? board_command(argc, argv) : 0;
	argv_free(argv);
	return err;
}

static ssize_t board_command_write(struct file *file, const char __user *from, size_t size,
				   loff_t *position)
{
	char *text = memdup_user_nul(from, size), *rest = text;
	int err = 0;

	if (IS_ERR(text))
		return PTR_ERR(text);
	while (rest && !err)
		err = board_command_line(strsep(&rest, "\n"));
	kfree(text);
	return err ? err : size;
}

static const struct file_operations board_command_fops = {
	.owner = THIS_MODULE,
	.write = board_command_write,
};

/* The file has the module's name. */
static inline struct dentry *board_command_file(void)
{
	return debugfs_create_file(KBUILD_MODNAME, 0200, NULL, NULL, &board_command_fops);
}

#endif
