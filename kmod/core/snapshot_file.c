// SPDX-License-Identifier: GPL-2.0-only
/*
 * An open file holds its whole snapshot, so that the values can't change under a
 * slow reader. Anyone may open it, so the snapshots of unprivileged users share
 * a budget. A new one makes room by dropping the oldest: refusing it instead
 * would let one user shut out all the others.
 *
 * seq_read() sizes and frees its buffer as it likes. So this file does its own
 * reading, and uses a struct seq_file only to format text.
 */
#include <linux/debugfs.h>
#include <linux/log2.h>
#include <linux/miscdevice.h>
#include <linux/mm.h>
#include <linux/module.h>
#include <linux/seq_file.h>
#include <linux/sizes.h>
#include <linux/slab.h>

#include "core/access.h"
#include "core/snapshot.h"
#include "core/snapshot_file.h"
#include "core/writer.h"

#define BUDGET_BYTES (12 * SZ_1M)

/**
 * struct open_snapshot - one open file
 * @privileged: its opener may read counters, and is outside the budget
 * @lock: guards the members below, if @privileged; otherwise budget_lock does
 * @text: NULL before the first read, and after the budget has dropped it
 * @length: of the text, even if that was dropped; 0 before the first read
 * @cost: the memory that @text takes from the budget
 * @node: in the list of budgeted snapshots while @cost is not 0
 */
struct open_snapshot {
	bool privileged;
	struct mutex lock; /* see above */
	char *text;
	size_t length;
	size_t cost;
	struct list_head node;
};

/* Held for the whole of an unprivileged read. A privileged reader never waits for it. */
static DEFINE_MUTEX(budget_lock);
static LIST_HEAD(budgeted); /* oldest first */
static size_t budget_used;

static size_t last_length; /* a hint for the size of the next buffer */
static struct dentry *debugfs_folder;

static struct mutex *lock_of(struct open_snapshot *snapshot)
{
	return snapshot->privileged ? &snapshot->lock : &budget_lock;
}

static void drop_text(struct open_snapshot *snapshot)
{
	kvfree(snapshot->text);
	snapshot->text = NULL;
	if (!snapshot->cost)
		return;
	list_del(&snapshot->node);
	budget_used -= snapshot->cost;
	snapshot->cost = 0;
}

static void take_from_budget(struct open_snapshot *snapshot, size_t size)
{
	lockdep_assert_held(&budget_lock);

	/* kmalloc() rounds a size up to a power of two. */
	snapshot->cost = min_t(size_t, roundup_pow_of_two(size), BUDGET_BYTES);
	while (budget_used + snapshot->cost > BUDGET_BYTES)
		drop_text(list_first_entry(&budgeted, struct open_snapshot, node));
	budget_used += snapshot->cost;
	list_add_tail(&snapshot->node, &budgeted);
}

/* Returns -EFBIG if the text doesn't fit in @size bytes. */
static int try_to_write(struct open_snapshot *snapshot, size_t size)
{
	struct seq_file m = { .size = size };
	struct socstat_writer writer = { .m = &m, .counters = snapshot->privileged };
	int err;

	if (!snapshot->privileged)
		take_from_budget(snapshot, size);
	m.buf = kvmalloc(size, GFP_KERNEL_ACCOUNT | __GFP_NOWARN);
	snapshot->text = m.buf;

	err = m.buf ? socstat_snapshot_write(&writer) : -ENOMEM;
	if (!err && seq_has_overflowed(&m))
		err = -EFBIG;
	if (err) {
		drop_text(snapshot);
		return err;
	}
	snapshot->length = m.count;
	WRITE_ONCE(last_length, m.count);
	return 0;
}

static int write_text(struct open_snapshot *snapshot)
{
	size_t most = snapshot->privileged ? INT_MAX : BUDGET_BYTES;
	size_t size = READ_ONCE(last_length);
	int err;

	drop_text(snapshot);
	/* Totals gain digits, and clocks gain rates. */
	for (size += size / 16 + 2 * PAGE_SIZE;; size *= 2) {
		size = min(size, most);
		err = try_to_write(snapshot, size);
		if (err != -EFBIG || size == most)
			return err;
	}
}

static ssize_t snapshot_read(struct file *file, char __user *to, size_t size, loff_t *position)
{
	struct open_snapshot *snapshot = file->private_data;
	ssize_t result;

	result = mutex_lock_killable(lock_of(snapshot));
	if (result)
		return result;
	if (!*position || !snapshot->length)
		result = write_text(snapshot);
	else if (!snapshot->text && *position < snapshot->length)
		result = -ESTALE;
	if (!result)
		result = simple_read_from_buffer(to, size, position, snapshot->text,
						 snapshot->length);
	mutex_unlock(lock_of(snapshot));
	return result;
}

/* The inode's size is 0, so a seek from the end would give a wrong answer. */
static loff_t snapshot_llseek(struct file *file, loff_t offset, int whence)
{
	if (whence != SEEK_SET && whence != SEEK_CUR)
		return -EINVAL;
	return default_llseek(file, offset, whence);
}

static int snapshot_open(struct inode *inode, struct file *file)
{
	struct open_snapshot *snapshot = kzalloc(sizeof(*snapshot), GFP_KERNEL_ACCOUNT);

	if (!snapshot)
		return -ENOMEM;
	/* As with any file, the opener's rights count, not those of a later reader. */
	snapshot->privileged = socstat_may_read_counters();
	mutex_init(&snapshot->lock);
	file->private_data = snapshot;
	return 0;
}

static int snapshot_release(struct inode *inode, struct file *file)
{
	struct open_snapshot *snapshot = file->private_data;

	mutex_lock(lock_of(snapshot));
	drop_text(snapshot);
	mutex_unlock(lock_of(snapshot));
	kfree(snapshot);
	return 0;
}

static const struct file_operations snapshot_fops = {
	.owner = THIS_MODULE,
	.open = snapshot_open,
	.read = snapshot_read,
	.llseek = snapshot_llseek,
	.release = snapshot_release,
};

static struct miscdevice snapshot_device = {
	.minor = MISC_DYNAMIC_MINOR,
	.name = "socstat",
	.fops = &snapshot_fops,
	.mode = 0444,
};

int socstat_snapshot_file_init(void)
{
	int err = misc_register(&snapshot_device);

	if (err)
		return err;
	debugfs_folder = debugfs_create_dir("socstat", NULL);
	debugfs_create_file("snapshot", 0444, debugfs_folder, NULL, &snapshot_fops);
	return 0;
}

void socstat_snapshot_file_exit(void)
{
	debugfs_remove_recursive(debugfs_folder);
	misc_deregister(&snapshot_device);
}
