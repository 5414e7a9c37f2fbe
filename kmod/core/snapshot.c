// SPDX-License-Identifier: GPL-2.0-only
/* Everything in one read, at /dev/socstat and in debugfs: docs/snapshot.md. */
#include <linux/debugfs.h>
#include <linux/miscdevice.h>
#include <linux/mm.h>
#include <linux/module.h>
#include <linux/seq_file.h>

#include "core/access.h"
#include "core/accumulator.h"
#include "core/session.h"
#include "core/snapshot.h"
#include "core/status.h"
#include "socstat/version.h"

static struct dentry *debugfs_folder;

/* Only a hint, which spares seq_file from doubling its way up at each open. */
static size_t last_size;

static void show_status(struct seq_file *m)
{
	char *buf;

	if (seq_get_buf(m, &buf) > PAGE_SIZE)
		seq_commit(m, socstat_status_format(buf, "status "));
	else
		seq_commit(m, -1);
}

static int show(struct seq_file *m, bool counters)
{
	seq_printf(m, "socstat %d\n", SOCSTAT_SNAPSHOT_FORMAT);
	socstat_session_snapshot(m);
	if (!counters)
		seq_puts(m, "withheld counters\n");
	show_status(m);
	socstat_accumulators_snapshot(m, counters);
	seq_puts(m, "end\n");
	WRITE_ONCE(last_size, m->count);
	return 0;
}

static int show_all(struct seq_file *m, void *unused)
{
	return show(m, true);
}

static int show_public(struct seq_file *m, void *unused)
{
	return show(m, false);
}

/* As with any file, the opener's rights count, not those of a later reader. */
static int snapshot_open(struct inode *inode, struct file *file)
{
	/* misc_open() leaves the device here; seq_file wants the field empty. */
	file->private_data = NULL;
	return single_open_size(file,
				socstat_may_read_counters() ? show_all : show_public,
				NULL, READ_ONCE(last_size) + 2 * PAGE_SIZE);
}

static const struct file_operations snapshot_fops = {
	.owner = THIS_MODULE,
	.open = snapshot_open,
	.read = seq_read,
	.llseek = seq_lseek,
	.release = single_release,
};

static struct miscdevice snapshot_device = {
	.minor = MISC_DYNAMIC_MINOR,
	.name = "socstat",
	.fops = &snapshot_fops,
	.mode = 0444,
};

int socstat_snapshot_init(void)
{
	int err = misc_register(&snapshot_device);

	if (err)
		return err;
	debugfs_folder = debugfs_create_dir("socstat", NULL);
	debugfs_create_file("snapshot", 0444, debugfs_folder, NULL, &snapshot_fops);
	return 0;
}

void socstat_snapshot_exit(void)
{
	debugfs_remove_recursive(debugfs_folder);
	misc_deregister(&snapshot_device);
}
