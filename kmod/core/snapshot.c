// SPDX-License-Identifier: GPL-2.0-only
/* Every total in one read, at /dev/socstat and in debugfs. See docs/snapshot.md. */
#include <linux/debugfs.h>
#include <linux/miscdevice.h>
#include <linux/mm.h>
#include <linux/module.h>
#include <linux/seq_file.h>

#include "core/access.h"
#include "core/session.h"
#include "core/snapshot.h"
#include "core/source.h"
#include "core/writer.h"
#include "socstat/version.h"

static const struct socstat_accumulator *const *accumulators;
static size_t accumulator_count;
static struct dentry *debugfs_folder;

/* A hint for the next buffer's size. Without it, seq_file doubles its buffer many times. */
static size_t last_size;

static int show(struct seq_file *m, bool counters)
{
	struct socstat_writer writer = { .m = m, .counters = counters };
	size_t i;
	int err;

	/* This may take long. Do it first, so that the totals are close to the header's time. */
	socstat_sources_prepare(counters);

	seq_printf(m, "socstat %d\n", SOCSTAT_SNAPSHOT_FORMAT);
	socstat_session_snapshot(&writer);
	if (!counters)
		seq_puts(m, "withheld counters\n");
	socstat_status_snapshot(&writer);
	for (i = 0; i < accumulator_count; i++) {
		err = accumulators[i]->snapshot(&writer);
		if (err)
			return err;
	}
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

int socstat_snapshot_init(const struct socstat_accumulator *const *list, size_t count)
{
	int err;

	accumulators = list;
	accumulator_count = count;
	err = misc_register(&snapshot_device);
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
