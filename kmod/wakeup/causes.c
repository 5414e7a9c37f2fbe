// SPDX-License-Identifier: GPL-2.0-only
/*
 * Gives each exit from idle one cause. The first interrupt is the cause, unless it runs a timer:
 * then that timer is, unless it only wakes a sleeper: then that task's cgroup is. Some kernels take
 * the interrupt before the event of the exit, so the search begins at the entry to idle. It ends
 * when the idle task leaves the CPU, and is counted at the next entry.
 *
 * Each CPU counts its latest causes by itself, so that a wake-up writes no shared cache line.
 */
#include <linux/hash.h>
#include <linux/interrupt.h>
#include <linux/kthread.h>
#include <linux/stringhash.h>
#include <linux/vmalloc.h>
#include <trace/events/irq.h>

#include "clock/clock.h"
#include "compat/trace_events.h"
#include "core/symbol.h"
#include "core/task_cgroup.h"
#include "core/tracepoint.h"
#include "core/writer.h"
#include "socstat/wakeup_fields.h"
#include "wakeup/wakeup.h"

#define SLOT_BITS 5
#define SLOTS BIT(SLOT_BITS)
#define WAYS 4

enum sort {
	SORT_UNKNOWN,
	SORT_INTERRUPT,
	SORT_TIMER,
	SORT_TICK,
	SORT_WORK,
	SORT_THREAD,
	SORT_CGROUP,
	SORT_SLEEPER, /* a timer that is a task's own */
};

/* What a key is. */
enum space {
	SPACE_NONE,
	SPACE_NAME_HASH,
	SPACE_ADDRESS,
	SPACE_PID,
	SPACE_CGROUP_ID,
};

/* Only its own CPU adds to it, and so needs no lock for that. Both members may wrap. */
struct count {
	unsigned long all;
	unsigned long tallied; /* the search's lock guards this one */
};

struct slot {
	unsigned long key;
	u8 space, sort;
	struct count count;
	char name[SOCSTAT_TALLY_NAME_MAX + 1];
};

enum stage {
	STAGE_SETTLED,
	STAGE_IDLE,
	STAGE_INTERRUPT, /* or the tick; a timer may still turn out to be the cause */
	STAGE_SLEEPER, /* the next task to be woken is the cause */
};

/**
 * struct search - one CPU's search for its cause, and its counts
 * @stage: only this CPU uses this and the next two
 * @is_open: the CPU has entered idle, and that has not been counted
 * @cause: the best so far; NULL if there is none
 * @lock: guards the rest. The locks of the tally and of the symbols are taken inside it.
 * @unknown: wake-ups with no cause
 * @path: a cgroup's, while it is looked up
 * @slots: a cause is in one of the WAYS slots from its hash on
 */
struct search {
	u8 stage;
	bool is_open;
	struct slot *cause;
	raw_spinlock_t lock;
	struct count unknown;
	char path[SOCSTAT_PATH_SIZE];
	struct slot slots[SLOTS];
} ____cacheline_aligned;

/* By CPU. Too large for the small area that modules have for per-CPU data. */
static struct search *searches;

/* Guards the two below. */
static DEFINE_MUTEX(observed_lock);
static u64 observed_ns;
static u64 started_ns; /* 0 unless it is counting */

static unsigned long untallied(const struct count *count)
{
	return READ_ONCE(count->all) - count->tallied;
}

static void count_as(const char *name, enum sort sort, struct count *count)
{
	unsigned long more = untallied(count);

	socstat_tally_add(&socstat_cpu_wakes.pool, &socstat_cpu_wakes.tally, name, sort, more);
	count->tallied += more;
}

static __always_inline struct slot *way(struct search *search, unsigned long key, unsigned int i)
{
	return &search->slots[(hash_long(key, SLOT_BITS) + i) % SLOTS];
}

static __always_inline struct slot *find(struct search *search, enum space space, unsigned long key)
{
	struct slot *slot;
	unsigned int i;

	for (i = 0; i < WAYS; i++) {
		slot = way(search, key, i);
		if (slot->key == key && slot->space == space)
			return slot;
	}
	return NULL;
}

static noinline struct slot *add(struct search *search, enum space space, unsigned long key,
				 enum sort sort, const char *name)
{
	struct slot *slot = NULL, *next;
	unsigned int i;

	for (i = 0; i < WAYS && !(slot && slot->space == SPACE_NONE); i++) {
		next = way(search, key, i);
		if (next != search->cause &&
		    (!slot || next->space == SPACE_NONE ||
		     untallied(&next->count) < untallied(&slot->count)))
			slot = next;
	}
	count_as(slot->name, slot->sort, &slot->count);
	slot->key = key;
	slot->space = space;
	slot->sort = sort;
	strscpy(slot->name, name, sizeof(slot->name));
	return slot;
}

/* NULL unless this CPU's search goes on. The idle task can't change its CPU. */
static __always_inline struct search *open_search(void)
{
	struct search *search;

	if (!is_idle_task(current))
		return NULL;
	search = &searches[raw_smp_processor_id()];
	return READ_ONCE(search->stage) != STAGE_SETTLED ? search : NULL;
}

/* Interrupts are off at an entry to idle. */
static void on_cpu_idle(void *data, unsigned int state, unsigned int cpu)
{
	struct search *search;
	struct count *count;

	if (state == PWR_EVENT_EXIT)
		return;
	search = &searches[cpu];
	count = search->cause ? &search->cause->count : &search->unknown;
	WRITE_ONCE(count->all, count->all + search->is_open);
	search->cause = NULL;
	search->is_open = true;
	WRITE_ONCE(search->stage, STAGE_IDLE);
}

/* An action and its name can be freed, and their addresses used again. So the key is the text. */
static void on_interrupt(void *data, int irq, struct irqaction *action)
{
	struct search *search = open_search();
	const char *name = action->name ?: "";
	unsigned long key;

	if (!search || in_nmi())
		return;
	if (search->stage != STAGE_IDLE) {
		WRITE_ONCE(search->stage, STAGE_SETTLED);
		return;
	}
	key = hashlen_string(NULL, name);
	raw_spin_lock(&search->lock);
	search->cause = find(search, SPACE_NAME_HASH, key) ?:
			add(search, SPACE_NAME_HASH, key, SORT_INTERRUPT, name);
	WRITE_ONCE(search->stage, STAGE_INTERRUPT);
	raw_spin_unlock(&search->lock);
}

/* On a shared line, the next handler may be the one whose device asked. */
static void on_interrupt_done(void *data, int irq, struct irqaction *action, int result)
{
	struct search *search = result == IRQ_NONE ? open_search() : NULL;

	if (search && search->stage == STAGE_INTERRUPT && !in_nmi())
		WRITE_ONCE(search->stage, STAGE_IDLE);
}

static const char *const ticks[] = { "tick_sched_timer", "tick_nohz_highres_handler",
				     "tick_nohz_handler", NULL };
static const char *const sleepers[] = { "hrtimer_wakeup", "process_timeout", "timerfd_tmrproc",
					"posix_timer_fn", "it_real_fn", "alarmtimer_fired", NULL };

/* Until a worker has named the function, its wake-ups stay with the interrupt. */
static noinline struct slot *add_function(struct search *search, unsigned long address,
					  enum sort sort)
{
	struct socstat_symbol symbol;

	if (!socstat_symbol_get(&symbol, address) || !*symbol.function)
		return NULL;
	if (socstat_symbol_is(&symbol, ticks))
		sort = SORT_TICK;
	else if (socstat_symbol_is(&symbol, sleepers))
		sort = SORT_SLEEPER;
	return add(search, SPACE_ADDRESS, address, sort, symbol.function);
}

static void on_function(struct search *search, unsigned long address, enum sort sort)
{
	unsigned long flags;
	struct slot *slot;

	raw_spin_lock_irqsave(&search->lock, flags);
	slot = find(search, SPACE_ADDRESS, address) ?: add_function(search, address, sort);
	if (slot)
		search->cause = slot;
	if (slot && slot->sort != SORT_TICK)
		WRITE_ONCE(search->stage,
			   slot->sort == SORT_SLEEPER ? STAGE_SLEEPER : STAGE_SETTLED);
	else
		WRITE_ONCE(search->stage, STAGE_INTERRUPT);
	raw_spin_unlock_irqrestore(&search->lock, flags);
}

static void on_hrtimer(void *data, struct hrtimer *timer, SOCSTAT_HRTIMER_NOW now)
{
	struct search *search = open_search();

	if (search)
		on_function(search, (unsigned long)ACCESS_PRIVATE(timer, function), SORT_TIMER);
}

static void on_timer(void *data, struct timer_list *timer, unsigned long jiffies)
{
	struct search *search = open_search();
	unsigned long address = (unsigned long)timer->function;
	enum sort sort = SORT_WORK;

	/* A deferrable timer runs only when something else has woken the CPU. */
	if (!search || timer->flags & TIMER_DEFERRABLE)
		return;
	if (timer->function == delayed_work_timer_fn)
		address = (unsigned long)container_of(timer, struct delayed_work, timer)->work.func;
	else if (timer->function == kthread_delayed_work_timer_fn)
		address = (unsigned long)container_of(timer, struct kthread_delayed_work,
						      timer)->work.func;
	else
		sort = SORT_TIMER;
	on_function(search, address, sort);
}

static noinline struct slot *add_cgroup(struct search *search, struct task_struct *task)
{
	u64 id = socstat_task_cgroup_path(task, search->path);

	if (!id || strlen(search->path) > SOCSTAT_TALLY_NAME_MAX)
		strscpy(search->path, SOCSTAT_TALLY_OTHER, sizeof(search->path));
	return add(search, SPACE_CGROUP_ID, id ?: socstat_task_cgroup_id(task), SORT_CGROUP,
		   search->path);
}

/* Interrupts are off. */
static void on_waking(void *data, struct task_struct *task)
{
	struct search *search = open_search();

	if (!search || search->stage != STAGE_SLEEPER)
		return;
	raw_spin_lock(&search->lock);
	if (task->flags & PF_KTHREAD)
		search->cause = find(search, SPACE_PID, task->pid) ?:
				add(search, SPACE_PID, task->pid, SORT_THREAD, task->comm);
	else
		search->cause = find(search, SPACE_CGROUP_ID, socstat_task_cgroup_id(task)) ?:
				add_cgroup(search, task);
	WRITE_ONCE(search->stage, STAGE_SETTLED);
	raw_spin_unlock(&search->lock);
}

/* With @forget, no address or pid is taken for what it was. */
static void flush_slots(bool forget)
{
	struct search *search;
	struct slot *slot;
	unsigned int cpu;

	for_each_possible_cpu(cpu) {
		search = &searches[cpu];
		for (slot = search->slots; slot < search->slots + SLOTS; slot++) {
			/* What this misses is left for the next read. */
			if (!forget && !data_race(untallied(&slot->count)))
				continue;
			raw_spin_lock_irq(&search->lock);
			count_as(slot->name, slot->sort, &slot->count);
			if (forget)
				slot->space = SPACE_NONE;
			raw_spin_unlock_irq(&search->lock);
		}
		raw_spin_lock_irq(&search->lock);
		count_as("unknown", SORT_UNKNOWN, &search->unknown);
		raw_spin_unlock_irq(&search->lock);
	}
}

static void flush(void)
{
	flush_slots(false);
}

static void on_symbols(unsigned long event)
{
	if (event == SOCSTAT_SYMBOLS_GONE)
		flush_slots(true);
}

static const struct socstat_probe probes[] = {
	SOCSTAT_PROBE(sched_waking, on_waking),
	SOCSTAT_PROBE(timer_expire_entry, on_timer),
	SOCSTAT_PROBE(hrtimer_expire_entry, on_hrtimer),
	SOCSTAT_PROBE(irq_handler_exit, on_interrupt_done),
	SOCSTAT_PROBE(irq_handler_entry, on_interrupt),
	SOCSTAT_PROBE(cpu_idle, on_cpu_idle),
};

u64 socstat_wakeups_observed_ns(void)
{
	u64 now, total;

	mutex_lock(&observed_lock);
	now = socstat_awake_ns();
	if (started_ns && now > started_ns) {
		observed_ns += now - started_ns;
		started_ns = now;
	}
	total = observed_ns;
	mutex_unlock(&observed_lock);
	return total;
}

static void set_started(u64 ns)
{
	mutex_lock(&observed_lock);
	started_ns = ns;
	mutex_unlock(&observed_lock);
}

static int start(void)
{
	struct socstat_source *source = &socstat_cpu_wakes.source;
	int err = socstat_require_wakeups(source) ?:
		  socstat_probes_attach(probes, ARRAY_SIZE(probes));

	if (err)
		return err;
	set_started(socstat_awake_ns());
	socstat_set_status(source, SOCSTAT_WORKING, "cpu_idle, interrupt and timer tracepoints%s%s",
			   IS_ENABLED(CONFIG_KALLSYMS) ? "" :
			   "; naming a timer or a cgroup needs CONFIG_KALLSYMS",
			   IS_ENABLED(CONFIG_PREEMPT_RT) ?
			   "; a timer that runs in a thread counts as its interrupt" : "");
	return 0;
}

static void stop(void)
{
	unsigned int cpu;

	socstat_wakeups_observed_ns();
	set_started(0);
	socstat_probes_detach(probes, ARRAY_SIZE(probes));
	for_each_possible_cpu(cpu)
		searches[cpu].stage = STAGE_SETTLED;
}

int socstat_cpu_wakes_init(void)
{
	unsigned int cpu;

	searches = vzalloc(array_size(nr_cpu_ids, sizeof(*searches)));
	if (!searches)
		return -ENOMEM;
	for_each_possible_cpu(cpu)
		raw_spin_lock_init(&searches[cpu].lock);
	return 0;
}

void socstat_cpu_wakes_exit(void)
{
	vfree(searches);
}

struct cause_reading {
	SOCSTAT_CPU_WAKE_FIELDS(SOCSTAT_FIELD_MEMBER)
};

SOCSTAT_DEFINE_WRITER(cause, struct cause_reading, SOCSTAT_CPU_WAKE_FIELDS)

static void write_row(const struct socstat_tally_reading *row, void *writer)
{
	static const char *const sorts[] = {
		[SORT_UNKNOWN] = "unknown",
		[SORT_INTERRUPT] = "interrupt",
		[SORT_TIMER] = "timer",
		[SORT_TICK] = "tick",
		[SORT_WORK] = "work",
		[SORT_THREAD] = "thread",
		[SORT_CGROUP] = "cgroup",
		[SORT_SLEEPER] = "timer",
	};
	const struct cause_reading reading = {
		.cause = row->name,
		.since_ns = socstat_known(row->since_ns),
		.sort = row->detail < ARRAY_SIZE(sorts) ? sorts[row->detail] : SOCSTAT_TALLY_OTHER,
		.wakeups = socstat_known(row->total),
	};

	write_cause(writer, &reading);
}

struct socstat_wakeup_count socstat_cpu_wakes = {
	.source = {
		.name = "cpu-wakeups",
		.needs = "the cpu_idle, interrupt and timer tracepoints (CONFIG_TRACING)",
		.start = start,
		.stop = stop,
	},
	.pool = { .name_size = SOCSTAT_TALLY_NAME_MAX + 1, .rows_max = 128, .negligible = 10 },
	.flush = flush,
	.on_symbols = on_symbols,
	.write = write_row,
};
