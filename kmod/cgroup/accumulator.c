// SPDX-License-Identifier: GPL-2.0-only
/* The parameters of the count for each cgroup, and starting and stopping it. */
#include <linux/module.h>
#include <linux/notifier.h>
#include <linux/workqueue.h>

#include "cgroup/account.h"
#include "cgroup/hierarchy.h"
#include "cgroup/kinds.h"
#include "clock/sources/cpufreq.h"
#include "core/accumulator.h"
#include "core/probe_work.h"
#include "core/source.h"
#include "core/switch.h"

#define CGROUPS_MAX 1024
#define FIXED_ROWS 2 /* the overflow, and the root */

static unsigned int max_cgroups = 256;
module_param(max_cgroups, uint, 0444);
MODULE_PARM_DESC(max_cgroups, "Cgroups or uids to keep totals for (1 to 1024; default 256)");

static bool cgroup_uids;
module_param(cgroup_uids, bool, 0444);
MODULE_PARM_DESC(cgroup_uids, "Tell tasks apart by uid instead of by cgroup (default: off)");

static struct socstat_source source;

static int apply_switch(void)
{
	socstat_source_restart(&source);
	return 0;
}

static struct socstat_switch cgroups_switch = { .on = true, .apply = apply_switch };
module_param_cb(cgroups, &socstat_switch_ops, &cgroups_switch, 0644);
__MODULE_PARM_TYPE(cgroups, "bool");
MODULE_PARM_DESC(cgroups, "Count CPU time at each rate for each cgroup, at a cost on each switch (default: on)");

/* Guards the five below, and serializes the calls to rows.h and account.h that need it. */
static DEFINE_MUTEX(cgroups_lock);
static bool counting;
static u64 observed_ns; /* up to started_ns, while counting */
static u64 started_ns;
static unsigned int without_row; /* cgroups, at the last look */
static int table_error;

/* Grows at each look for as long as some have no row, so that an alert on it stays up. */
static atomic64_t dropped = ATOMIC64_INIT(0);

static void report(void)
{
	size_t bytes = socstat_accounts_size() + socstat_rows_count() * sizeof(struct socstat_row);

	if (table_error)
		socstat_set_status(&source, SOCSTAT_FAILED, "no memory for some CPU's table");
	else
		socstat_set_status(&source, SOCSTAT_WORKING,
				   "sched_switch tracepoint; up to %u %s, in %zu KiB%s",
				   max_cgroups, cgroup_uids ? "uids" : "cgroups", bytes / 1024,
				   !atomic64_read(&dropped) ? "" :
				   "; overflow: some found no room, and were counted as other (raise max_cgroups)");
}

/* Frees the rows that have ended, and gives them to the cgroups that found none. */
static void settle_rows(void)
{
	unsigned int wanted = without_row + socstat_rows_take_refused();

	socstat_rows_collect(wanted, socstat_accounts_release);
	if (!wanted)
		return;
	if (!cgroup_uids) {
		socstat_hierarchy_retry();
		without_row = socstat_rows_take_refused();
		/* A task that is running is charged to its new row from now. */
		socstat_accounts_close_slices();
	}
	atomic64_add(cgroup_uids ? wanted : without_row, &dropped);
	report();
}

static void collect_rows(struct work_struct *work)
{
	mutex_lock(&cgroups_lock);
	if (counting)
		settle_rows();
	mutex_unlock(&cgroups_lock);
}

static DECLARE_WORK(collect_work, collect_rows);

/* From a system call, and never from the scheduler, so it may queue work. */
static void on_rows_changed(void)
{
	schedule_work(&collect_work);
}

static const struct socstat_hierarchy_events events = {
	.moved = socstat_accounts_task_moved,
	.rows_changed = on_rows_changed,
};

static void grow_tables(struct work_struct *work)
{
	mutex_lock(&cgroups_lock);
	if (counting) {
		table_error = socstat_accounts_grow();
		settle_rows();
		report();
	}
	mutex_unlock(&cgroups_lock);
}

static struct socstat_probe_work growth_work;

static void on_more_rows(void)
{
	socstat_probe_work_queue(&growth_work);
}

static int on_policies_changed(struct notifier_block *notifier, unsigned long event, void *data)
{
	mutex_lock(&cgroups_lock);
	if (counting) {
		table_error = socstat_accounts_follow_policies();
		report();
	}
	mutex_unlock(&cgroups_lock);
	return NOTIFY_OK;
}

static struct notifier_block policies_notifier = { .notifier_call = on_policies_changed };

static void stop_hierarchy(void)
{
	if (cgroup_uids)
		return;
	socstat_hierarchy_stop();
	cancel_work_sync(&collect_work);
}

/*
 * Attaching a probe takes the CPU hotplug lock, under which the notifier takes
 * cgroups_lock. So that is not held here, and "counting" keeps the others out.
 */
static int start_probes(void)
{
	int err = cgroup_uids ? 0 : socstat_hierarchy_start(socstat_cgroup_depth(), &events);

	if (err)
		return err;
	err = socstat_accounts_start(cgroup_uids ? 0 : socstat_cgroup_depth());
	if (err)
		stop_hierarchy();
	return err;
}

static int cgroups_start(void)
{
	int err;

	if (!cgroups_switch.on) {
		socstat_set_status(&source, SOCSTAT_OFF,
				   "set cgroups=1 to count CPU time for each cgroup");
		return -ECANCELED;
	}
	if (!cgroup_uids && !SOCSTAT_HAS_CGROUPS) {
		socstat_set_status(&source, SOCSTAT_ABSENT,
				   "this build can't follow cgroups; load with cgroup_uids=1");
		return -ECANCELED;
	}
	mutex_lock(&cgroups_lock);
	err = socstat_rows_init(max_cgroups + FIXED_ROWS, on_more_rows);
	mutex_unlock(&cgroups_lock);
	if (!err)
		err = start_probes();
	if (err)
		return err;

	mutex_lock(&cgroups_lock);
	counting = true;
	started_ns = socstat_awake_ns();
	table_error = socstat_accounts_follow_policies();
	settle_rows();
	report();
	mutex_unlock(&cgroups_lock);
	return 0;
}

static void update_observed(void)
{
	u64 now = socstat_awake_ns();

	if (counting && now > started_ns) {
		observed_ns += now - started_ns;
		started_ns = now;
	}
}

/* The totals and their memory stay, so that none falls. */
static void cgroups_stop(void)
{
	mutex_lock(&cgroups_lock);
	update_observed();
	counting = false;
	mutex_unlock(&cgroups_lock);
	socstat_accounts_stop();
	stop_hierarchy();
}

static u64 cgroups_dropped(void)
{
	return atomic64_read(&dropped);
}

static struct socstat_source source = {
	.name = "cgroups",
	.needs = "the sched_switch tracepoint (CONFIG_TRACING)",
	.start = cgroups_start,
	.stop = cgroups_stop,
	.dropped = cgroups_dropped,
};

static struct socstat_source *const sources[] = { &source };

static int cgroup_accumulator_init(struct kobject *root)
{
	if (!max_cgroups || max_cgroups > CGROUPS_MAX) {
		pr_err("max_cgroups=%u is not from 1 to %u\n", max_cgroups, CGROUPS_MAX);
		return -EINVAL;
	}
	socstat_probe_work_init(&growth_work, grow_tables, false);
	socstat_cpufreq_register_notifier(&policies_notifier);
	return 0;
}

static void cgroup_accumulator_exit(void)
{
	socstat_cpufreq_unregister_notifier(&policies_notifier);
	socstat_probe_work_cancel(&growth_work);
	socstat_accounts_exit();
	socstat_rows_exit();
}

static int cgroup_snapshot(struct socstat_writer *writer)
{
	int err = 0;

	if (!writer->counters)
		return 0;
	mutex_lock(&cgroups_lock);
	if (counting) {
		settle_rows();
		socstat_accounts_close_slices();
		update_observed();
	}
	if (observed_ns)
		err = socstat_cgroups_write(writer, observed_ns);
	mutex_unlock(&cgroups_lock);
	return err;
}

static void cgroup_was_read(void)
{
	mutex_lock(&cgroups_lock);
	if (counting) {
		socstat_rows_were_read();
		if (without_row)
			settle_rows();
	}
	mutex_unlock(&cgroups_lock);
}

const struct socstat_accumulator socstat_cgroup_accumulator = {
	SOCSTAT_SOURCES(sources),
	.init = cgroup_accumulator_init,
	.exit = cgroup_accumulator_exit,
	.snapshot = cgroup_snapshot,
	.was_read = cgroup_was_read,
};
