// SPDX-License-Identifier: GPL-2.0-only
/*
 * A slice is the time for which one CPU runs one row at one rate. A switch, a
 * change of rate, a move to another cgroup and a read each close it. Each CPU has
 * its own lock and table, so that a switch shares no cache line that is written.
 */
#include <linux/cpuhotplug.h>
#include <linux/cred.h>
#include <linux/percpu.h>
#include <linux/sched/signal.h>
#include <linux/slab.h>
#include <trace/events/power.h>

#include "cgroup/account.h"
#include "cgroup/hierarchy.h"
#include "clock/sources/cpufreq.h"
#include "compat/trace_events.h"
#include "core/tracepoint.h"

/* With this many, 8 CPUs and 256 rows take under 1 MiB. A later bucket counts as other. */
#define COLUMNS_MAX 50
/* For rates that a policy takes without listing them. */
#define SPARE_COLUMNS 8
/* So many rows can start before a worker has made cells for more. */
#define SPARE_ROWS 32

struct cell {
	struct socstat_cycles inexact; /* over the columns that hold more than one rate */
	u64 ns[];
};

/**
 * struct table - one CPU's cells under one policy. It stays until the module unloads.
 * @node: in the list of tables, where those of one policy are adjacent
 * @clock: the policy; NULL for the time in which the CPU had none
 * @cpu: whose account's lock guards @rows and the cells
 * @columns: in a cell
 * @cell_size: in bytes
 * @rows: how many have a cell
 * @blocks: each has SOCSTAT_ROWS_STEP cells
 */
struct table {
	struct list_head node;
	struct socstat_clock *clock;
	unsigned int cpu, columns, cell_size, rows;
	void *blocks[];
};

/**
 * struct account - one CPU's open slice
 * @lock: guards the rest, and the cells of this CPU's tables. A clock's lock and
 *	the rows' lock are taken inside it.
 * @on: the probe hears each switch of this CPU, so that @task is kept up to date
 * @inexact: @column holds more than one rate
 * @row: that is being charged; SOCSTAT_ROW_NONE while the CPU is idle
 * @column: that is being charged
 * @task: the one that is running. It can't exit without a switch, which needs @lock.
 * @table: NULL until counting starts, or if there was no memory
 * @since: all time before this has been charged
 * @rate: the policy's
 */
struct account {
	raw_spinlock_t lock;
	bool on, inexact;
	u16 row;
	unsigned int column;
	struct task_struct *task;
	struct table *table;
	u64 since, rate;
};

static DEFINE_PER_CPU(struct account, accounts) = {
	.lock = __RAW_SPIN_LOCK_UNLOCKED(accounts.lock),
	.row = SOCSTAT_ROW_NONE,
};

static LIST_HEAD(tables);
static size_t tables_size;
static unsigned int cgroup_depth;
static enum cpuhp_state hotplug_state;

static __always_inline struct cell *cell_of(struct table *table, u16 row)
{
	return table->blocks[row / SOCSTAT_ROWS_STEP] + row % SOCSTAT_ROWS_STEP * table->cell_size;
}

static __always_inline struct cell *cell_to_charge(struct table *table, u16 row)
{
	return cell_of(table, likely(row < table->rows) ? row : SOCSTAT_ROW_OTHER);
}

static __always_inline void close_slice(struct account *account)
{
	u64 now = socstat_now(), ns = now - account->since;
	struct cell *cell;

	/* Another CPU's clock may be a little ahead. */
	if (unlikely((s64)ns <= 0))
		return;
	account->since = now;
	if (account->row == SOCSTAT_ROW_NONE || unlikely(!account->table))
		return;
	cell = cell_to_charge(account->table, account->row);
	cell->ns[account->column] += ns;
	if (unlikely(account->inexact))
		socstat_cycles_add(&cell->inexact, account->rate, ns);
}

static noinline u16 row_of_uid(struct task_struct *task)
{
	u32 uid = __kuid_val(task_uid(task));
	u16 row = socstat_row_find(uid);

	return row == SOCSTAT_ROW_NONE ? socstat_row_add_uid(uid) : row;
}

/* The row is looked up under the lock, so that socstat_accounts_release() can't miss it. */
static __always_inline void set_task(struct account *account, struct task_struct *task)
{
	u16 row = SOCSTAT_ROW_NONE;

	account->task = task;
	if (task && !is_idle_task(task))
		row = cgroup_depth ? socstat_row_of_cgroup(task, cgroup_depth) : row_of_uid(task);
	if (row == account->row)
		return;
	close_slice(account);
	account->row = row;
}

/* Interrupts are off. */
static void on_switch(SOCSTAT_SCHED_SWITCH_PARAMETERS)
{
	struct account *account = this_cpu_ptr(&accounts);

	raw_spin_lock(&account->lock);
	if (likely(account->on))
		set_task(account, next);
	raw_spin_unlock(&account->lock);
}

/* Close the slice first. */
static void read_rate(struct account *account)
{
	struct socstat_clock *clock = account->table ? account->table->clock : NULL;

	if (!clock) {
		account->column = SOCSTAT_BUCKET_UNKNOWN;
		account->inexact = false;
		return;
	}
	raw_spin_lock(&clock->lock);
	account->column = clock->times.open;
	account->rate = clock->times.rate;
	raw_spin_unlock(&clock->lock);
	if (account->column >= account->table->columns)
		account->column = SOCSTAT_BUCKET_OTHER;
	account->inexact = account->column == SOCSTAT_BUCKET_OTHER ||
			   (account->column != SOCSTAT_BUCKET_UNKNOWN && clock->times.bins.span);
}

/* Fires for each CPU of the policy. The clock's own probe was attached first, and has run. */
static void on_cpu_frequency(void *data, unsigned int khz, unsigned int cpu)
{
	struct account *account;
	unsigned long flags;

	if (cpu >= nr_cpu_ids)
		return;
	account = per_cpu_ptr(&accounts, cpu);
	raw_spin_lock_irqsave(&account->lock, flags);
	close_slice(account);
	read_rate(account);
	raw_spin_unlock_irqrestore(&account->lock, flags);
}

void socstat_accounts_task_moved(struct task_struct *task)
{
	struct account *account;
	unsigned long flags;
	unsigned int cpu;

	for_each_online_cpu(cpu) {
		account = per_cpu_ptr(&accounts, cpu);
		raw_spin_lock_irqsave(&account->lock, flags);
		if (account->task && same_thread_group(account->task, task))
			set_task(account, account->task);
		raw_spin_unlock_irqrestore(&account->lock, flags);
	}
}

static struct account *lock_account(unsigned int cpu)
{
	struct account *account = per_cpu_ptr(&accounts, cpu);

	raw_spin_lock_irq(&account->lock);
	return account;
}

static void unlock_account(struct account *account)
{
	raw_spin_unlock_irq(&account->lock);
}

void socstat_accounts_close_slices(void)
{
	struct account *account;
	unsigned int cpu;

	for_each_possible_cpu(cpu) {
		account = lock_account(cpu);
		close_slice(account);
		/* Its cgroup may have got a row since, or its uid may have changed. */
		set_task(account, account->task);
		unlock_account(account);
	}
}

static int add_cells(struct table *table)
{
	unsigned int wanted = min(socstat_rows_used() + SPARE_ROWS, socstat_rows_count());
	struct account *account;
	void *block;

	while (table->rows < wanted) {
		block = kcalloc(SOCSTAT_ROWS_STEP, table->cell_size, GFP_KERNEL);
		if (!block)
			return -ENOMEM;
		account = lock_account(table->cpu);
		table->blocks[table->rows / SOCSTAT_ROWS_STEP] = block;
		table->rows += SOCSTAT_ROWS_STEP;
		unlock_account(account);
		tables_size += SOCSTAT_ROWS_STEP * table->cell_size;
	}
	return 0;
}

static void free_table(struct table *table)
{
	unsigned int block;

	for (block = 0; block < table->rows / SOCSTAT_ROWS_STEP; block++)
		kfree(table->blocks[block]);
	kfree(table);
}

static unsigned int columns_for(struct socstat_clock *clock)
{
	if (!clock)
		return SOCSTAT_BUCKET_UNKNOWN + 1;
	return min_t(u32, READ_ONCE(clock->times.end) + SPARE_COLUMNS, COLUMNS_MAX);
}

/* A table that this returns has at least the cell of SOCSTAT_ROW_OTHER. */
static struct table *get_table(unsigned int cpu, struct socstat_clock *clock)
{
	unsigned int blocks = DIV_ROUND_UP(socstat_rows_count(), SOCSTAT_ROWS_STEP);
	struct list_head *after = tables.prev;
	struct table *table;

	list_for_each_entry(table, &tables, node) {
		if (table->clock != clock)
			continue;
		if (table->cpu == cpu)
			return table;
		after = &table->node;
	}
	table = kzalloc(struct_size(table, blocks, blocks), GFP_KERNEL);
	if (!table)
		return NULL;
	table->clock = clock;
	table->cpu = cpu;
	table->columns = columns_for(clock);
	table->cell_size = sizeof(struct cell) + table->columns * sizeof(u64);
	if (add_cells(table) && !table->rows) {
		kfree(table);
		return NULL;
	}
	list_add(&table->node, after);
	return table;
}

static int follow_policy(unsigned int cpu)
{
	struct socstat_clock *clock = socstat_cpufreq_clock_of(cpu);
	struct table *table = per_cpu(accounts, cpu).table;
	struct account *account;

	/* A CPU whose policy has left stays with it, at an unknown rate. */
	if (clock || !table)
		table = get_table(cpu, clock);
	account = lock_account(cpu);
	close_slice(account);
	account->table = table;
	read_rate(account);
	unlock_account(account);
	return table ? 0 : -ENOMEM;
}

int socstat_accounts_grow(void)
{
	struct table *table;
	int err = 0;

	list_for_each_entry(table, &tables, node)
		err = add_cells(table) ?: err;
	return err;
}

int socstat_accounts_follow_policies(void)
{
	unsigned int cpu;
	int err = 0;

	for_each_possible_cpu(cpu)
		err = follow_policy(cpu) ?: err;
	return socstat_accounts_grow() ?: err;
}

static void add_cell(struct socstat_cycles *cycles, u64 *ns, struct table *table, u16 row)
{
	const struct cell *cell;
	unsigned int column;

	if (row >= table->rows)
		return;
	cell = cell_of(table, row);
	socstat_cycles_merge(cycles, &cell->inexact);
	for (column = 0; column < table->columns; column++)
		ns[column] += cell->ns[column];
}

void socstat_accounts_release(u16 row, u16 heir)
{
	struct account *account;
	struct table *table;
	struct cell *cell;

	/* After this no slice is open for the row, since no search finds it. */
	socstat_accounts_close_slices();
	list_for_each_entry(table, &tables, node) {
		if (row >= table->rows)
			continue;
		account = lock_account(table->cpu);
		if (heir != SOCSTAT_ROW_NONE) {
			cell = cell_to_charge(table, heir);
			add_cell(&cell->inexact, cell->ns, table, row);
		}
		memset(cell_of(table, row), 0, table->cell_size);
		unlock_account(account);
	}
}

/* A bucket that has time has its rate, which never changes. */
static void add_exact_cycles(struct socstat_row_times *times, struct socstat_clock *clock)
{
	unsigned int bucket;

	for (bucket = SOCSTAT_BUCKET_FIRST_RATE; bucket < COLUMNS_MAX; bucket++)
		if (times->ns[bucket] && !clock->times.bins.span)
			socstat_cycles_add(&times->cycles, socstat_clock_bucket_rate(clock, bucket),
					   times->ns[bucket]);
}

void socstat_accounts_read(u16 row, struct socstat_row_times *times,
			   void (*visit)(struct socstat_clock *clock, void *context),
			   void *context)
{
	struct account *account;
	struct table *table;

	memset(times, 0, sizeof(*times));
	list_for_each_entry(table, &tables, node) {
		account = lock_account(table->cpu);
		add_cell(&times->cycles, times->ns, table, row);
		unlock_account(account);
		if (!list_is_last(&table->node, &tables) &&
		    list_next_entry(table, node)->clock == table->clock)
			continue;
		if (table->clock)
			add_exact_cycles(times, table->clock);
		visit(table->clock, context);
		memset(times, 0, sizeof(*times));
	}
}

size_t socstat_accounts_size(void)
{
	return tables_size;
}

/* Both run in a thread on @cpu, at hotplug and at our start and stop. */
static int start_cpu(unsigned int cpu)
{
	struct account *account = lock_account(cpu);

	close_slice(account);
	read_rate(account);
	account->on = true;
	set_task(account, current);
	unlock_account(account);
	return 0;
}

/* A CPU's last switches, once it is marked offline, send no event. */
static int stop_cpu(unsigned int cpu)
{
	struct account *account = lock_account(cpu);

	set_task(account, NULL);
	account->on = false;
	unlock_account(account);
	return 0;
}

int socstat_accounts_start(unsigned int depth)
{
	int err;

	cgroup_depth = depth;
	err = socstat_tracepoint_attach(cpu_frequency, on_cpu_frequency);
	if (err)
		return err;
	err = socstat_tracepoint_attach(sched_switch, on_switch);
	if (err)
		goto detach_frequency;
	err = cpuhp_setup_state(CPUHP_AP_ONLINE_DYN, "socstat/cgroups:online", start_cpu, stop_cpu);
	if (err < 0)
		goto detach_switch;
	hotplug_state = err;
	return 0;

detach_switch:
	socstat_tracepoint_detach(sched_switch, on_switch);
detach_frequency:
	socstat_tracepoint_detach(cpu_frequency, on_cpu_frequency);
	return err;
}

void socstat_accounts_stop(void)
{
	cpuhp_remove_state(hotplug_state);
	socstat_tracepoint_detach(sched_switch, on_switch);
	socstat_tracepoint_detach(cpu_frequency, on_cpu_frequency);
}

void socstat_accounts_exit(void)
{
	struct table *table, *next;

	list_for_each_entry_safe(table, next, &tables, node)
		free_table(table);
}
