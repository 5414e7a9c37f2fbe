// SPDX-License-Identifier: GPL-2.0-only
/*
 * A request has no name, only an address, and the lock of its list is private.
 * So this file reads only which request heads a list, and never follows that
 * pointer. The tracepoint says that some list changed, and its value before and
 * after. A list that has made just that step is taken to be the one.
 */
#include <linux/device.h>
#include <linux/module.h>
#include <linux/rculist.h>
#include <linux/slab.h>
#include <linux/uaccess.h>
#include <trace/events/power.h>

#include "clock/source.h"
#include "clock/sources/qos.h"
#include "clock/sources/request_names.h"
#include "compat/gki.h"
#include "core/tracepoint.h"

#define HZ_IN_KHZ 1000ULL

struct winner {
	const void *request; /* an address inside it */
	s32 khz;
};

struct request_list {
	struct winner last; /* at the last event */
	struct socstat_request_names names;
	s32 user_khz; /* of the request that sysfs writes to, at the last event */
	u8 user_writer; /* who set that value. Drivers and boost write that request too. */
};

/* The first three members never change. The clock's lock guards the rest. */
struct socstat_qos_watch {
	struct socstat_clock *clock;
	struct socstat_qos_lists lists;
	struct list_head node;
	struct request_list bounds[SOCSTAT_BOUNDS];
	const void *cooling_start, *cooling_end; /* of a policy's cooling device */
	s32 cooling_khz; /* what a device's cooling device asks for; 0 if not known */
};

static DEFINE_MUTEX(watches_lock); /* for writers; the probes use RCU */
static LIST_HEAD(watches);

static const struct freq_constraints *constraints_of(const struct socstat_qos_lists *lists)
{
	struct dev_pm_qos *qos;

	if (lists->constraints)
		return lists->constraints;
	qos = READ_ONCE(lists->dev->power.qos);
	return IS_ERR_OR_NULL(qos) ? NULL : &qos->freq;
}

/*
 * Deleting a device frees its lists before its driver is unbound, and a probe
 * can't take the lock that prevents this. So the reads must not fault, and count
 * only if the device still has the lists afterwards.
 */
static bool read_winner(const struct socstat_qos_watch *watch, enum socstat_bound bound,
			struct winner *winner)
{
	const struct freq_constraints *constraints = constraints_of(&watch->lists);
	const struct pm_qos_constraints *list;
	const struct list_head *head;

	if (!constraints)
		return false;
	list = bound == SOCSTAT_LIMIT ? &constraints->max_freq : &constraints->min_freq;
	head = &list->list.node_list;
	if (get_kernel_nofault(winner->khz, &list->target_value) ||
	    copy_from_kernel_nofault(&winner->request,
				     bound == SOCSTAT_LIMIT ? &head->next : &head->prev,
				     sizeof(winner->request)))
		return false;
	smp_rmb(); /* pairs with the unlock between clearing the pointer and freeing the lists */
	/* An update unlinks its request for a moment, which may leave the list empty. */
	return constraints_of(&watch->lists) && winner->request != head;
}

static bool is_users_request(const struct socstat_qos_watch *watch, enum socstat_bound bound,
			     const struct winner *winner)
{
	const struct freq_qos_request *user = watch->lists.user[bound];

	return user && winner->request == &user->pnode.node_list;
}

/* Of equal requests the user's counts, and otherwise the one that heads the list. */
static u8 owner_of(struct socstat_qos_watch *watch, enum socstat_bound bound,
		   const struct winner *winner)
{
	struct request_list *list = &watch->bounds[bound];
	u8 named = socstat_request_names_get(&list->names, winner->request);
	const struct freq_qos_request *user = watch->lists.user[bound];

	if (user && READ_ONCE(user->pnode.prio) == winner->khz &&
	    (list->user_writer == SOCSTAT_OWNER_USER || is_users_request(watch, bound, winner)))
		return list->user_writer;
	if (named != SOCSTAT_OWNER_UNKNOWN)
		return named;
	if (bound == SOCSTAT_LIMIT &&
	    ((winner->request >= watch->cooling_start && winner->request < watch->cooling_end) ||
	     (watch->cooling_khz && watch->cooling_khz == winner->khz)))
		return SOCSTAT_OWNER_THERMAL;
	return SOCSTAT_OWNER_UNKNOWN;
}

static u64 in_hz(const struct socstat_qos_watch *watch, s32 khz)
{
	return khz * HZ_IN_KHZ * (watch->lists.dev ? watch->lists.dev_unit : 1);
}

static bool would_narrow(const struct socstat_range *range, enum socstat_bound bound, u64 hz)
{
	return bound == SOCSTAT_LIMIT ? hz < range->top : hz > range->bottom;
}

/* @by_caller says that this task has just set the winner's value. */
static void name_winner(struct socstat_qos_watch *watch, enum socstat_bound bound,
			const struct winner *winner, const struct socstat_range *range,
			bool by_caller)
{
	struct socstat_clock *clock = watch->clock;
	unsigned long flags;
	bool needs_name;
	u8 owner;

	raw_spin_lock_irqsave(&clock->lock, flags);
	needs_name = would_narrow(range, bound, in_hz(watch, winner->khz)) &&
		     owner_of(watch, bound, winner) == SOCSTAT_OWNER_UNKNOWN;
	raw_spin_unlock_irqrestore(&clock->lock, flags);
	if (!needs_name || is_users_request(watch, bound, winner))
		return;

	owner = socstat_owner_at(winner->request);
	if (owner == SOCSTAT_OWNER_UNKNOWN && by_caller)
		owner = socstat_owner_of_caller();
	if (owner == SOCSTAT_OWNER_UNKNOWN)
		return;
	raw_spin_lock_irqsave(&clock->lock, flags);
	socstat_request_names_set(&watch->bounds[bound].names, winner->request, owner);
	raw_spin_unlock_irqrestore(&clock->lock, flags);
}

/* Call it with the clock locked and charged. */
static void set_owner(struct socstat_qos_watch *watch, enum socstat_bound bound,
		      const struct winner *winner)
{
	struct socstat_limits *limits = &watch->clock->scaling.limits;
	bool holds = socstat_range_follows_from(&limits->range, bound, in_hz(watch, winner->khz));

	limits->causes->owners[bound] =
		holds ? owner_of(watch, bound, winner) : SOCSTAT_OWNER_UNKNOWN;
}

/* If the request that sysfs writes to has a new value, this task gave it that. */
static void note_writer(struct socstat_qos_watch *watch, enum socstat_bound bound)
{
	const struct freq_qos_request *user = watch->lists.user[bound];
	struct request_list *list = &watch->bounds[bound];
	struct socstat_clock *clock = watch->clock;
	unsigned long flags;
	bool is_new;
	u8 writer;

	if (!user)
		return;
	raw_spin_lock_irqsave(&clock->lock, flags);
	is_new = list->user_khz != READ_ONCE(user->pnode.prio);
	list->user_khz = READ_ONCE(user->pnode.prio);
	raw_spin_unlock_irqrestore(&clock->lock, flags);
	if (!is_new)
		return;

	writer = socstat_owner_of_caller();
	raw_spin_lock_irqsave(&clock->lock, flags);
	/* Where the stack tells nothing, the user is the likeliest, but it may have been boost. */
	list->user_writer = writer == SOCSTAT_OWNER_UNKNOWN ? SOCSTAT_OWNER_USER : writer;
	raw_spin_unlock_irqrestore(&clock->lock, flags);
	if (writer != SOCSTAT_OWNER_USER && watch->lists.on_driver_write)
		watch->lists.on_driver_write();
}

static void on_list_changed(struct socstat_qos_watch *watch, enum socstat_bound bound,
			    enum pm_qos_req_action action, s32 before, const struct winner *winner)
{
	struct request_list *list = &watch->bounds[bound];
	struct socstat_clock *clock = watch->clock;
	bool by_caller = false;
	unsigned long flags;

	note_writer(watch, bound);
	raw_spin_lock_irqsave(&clock->lock, flags);
	if (list->last.khz == before) {
		bool tighter = bound == SOCSTAT_LIMIT ? winner->khz < before : winner->khz > before;
		const void *old_winner = list->last.request;

		/* Loosening one request may uncover another, which is not the caller's. */
		by_caller = tighter || (winner->khz != before && winner->request == old_winner);
		if (action == PM_QOS_ADD_REQ)
			socstat_request_names_on_add(&list->names, old_winner, winner->request);
		else if (action == PM_QOS_REMOVE_REQ)
			socstat_request_names_on_remove(&list->names, old_winner, winner->request);
		/* It may be the cooling device's request that went, unless that now wins. */
		if (action == PM_QOS_REMOVE_REQ && bound == SOCSTAT_LIMIT &&
		    winner->khz != watch->cooling_khz)
			watch->cooling_khz = 0;
	}
	list->last = *winner;
	raw_spin_unlock_irqrestore(&clock->lock, flags);

	name_winner(watch, bound, winner, &clock->scaling.limits.range, by_caller);

	/* A new value gets its owner when it is applied. A tie changes hands at once. */
	if (winner->khz != before)
		return;
	raw_spin_lock_irqsave(&clock->lock, flags);
	socstat_clock_charge(clock);
	set_owner(watch, bound, winner);
	raw_spin_unlock_irqrestore(&clock->lock, flags);
}

/*
 * Most events are of the CPUs' latency. A device's lists are slow to read, but one mutex covers
 * each change and its event, so no event of theirs is missed or out of order.
 */
static __always_inline bool may_have_changed(const struct socstat_qos_watch *watch,
					     enum socstat_bound bound, s32 before, s32 after)
{
	const struct freq_constraints *lists = watch->lists.constraints;
	s32 last;

	if (lists)
		return after == (bound == SOCSTAT_LIMIT ? READ_ONCE(lists->max_freq.target_value) :
							  READ_ONCE(lists->min_freq.target_value));
	last = data_race(watch->bounds[bound].last.khz); /* see above */
	return last == before || last == after;
}

static noinline void check_list(struct socstat_qos_watch *watch, enum socstat_bound bound,
				enum pm_qos_req_action action, s32 before, s32 after)
{
	struct winner winner;

	if (read_winner(watch, bound, &winner) && winner.khz == after)
		on_list_changed(watch, bound, action, before, &winner);
}

/* Runs in the task that changed a request, for every kind of QoS list. */
static void on_update_target(void *data, enum pm_qos_req_action action, int before, int after)
{
	struct socstat_qos_watch *watch;

	rcu_read_lock();
	list_for_each_entry_rcu(watch, &watches, node) {
		if (may_have_changed(watch, SOCSTAT_LIMIT, before, after))
			check_list(watch, SOCSTAT_LIMIT, action, before, after);
		if (may_have_changed(watch, SOCSTAT_FLOOR, before, after))
			check_list(watch, SOCSTAT_FLOOR, action, before, after);
	}
	rcu_read_unlock();
}

/* The address of a device's cooling device can't be had, so follow its value instead. */
static void note_cooling(struct socstat_qos_watch *watch, s32 khz)
{
	struct socstat_clock *clock = watch->clock;
	unsigned long flags;
	bool matters;

	/* A request that wins is named in any case. */
	raw_spin_lock_irqsave(&clock->lock, flags);
	matters = watch->cooling_khz ||
		  (socstat_range_is_narrowed(&clock->scaling.limits.range, SOCSTAT_LIMIT) &&
		   khz >= watch->bounds[SOCSTAT_LIMIT].last.khz);
	raw_spin_unlock_irqrestore(&clock->lock, flags);
	if (!matters || !socstat_caller_is_cooling())
		return;

	raw_spin_lock_irqsave(&clock->lock, flags);
	matters = would_narrow(&clock->scaling.limits.range, SOCSTAT_LIMIT, in_hz(watch, khz));
	watch->cooling_khz = matters ? khz : 0;
	raw_spin_unlock_irqrestore(&clock->lock, flags);
}

/* Runs just before the change. @name is the device's own string. */
static void on_device_request(void *data, const char *name, enum dev_pm_qos_req_type type,
			      s32 khz)
{
	struct socstat_qos_watch *watch;

	if (type != DEV_PM_QOS_MAX_FREQUENCY)
		return;
	rcu_read_lock();
	list_for_each_entry_rcu(watch, &watches, node)
		if (watch->lists.dev && dev_name(watch->lists.dev) == name)
			note_cooling(watch, khz);
	rcu_read_unlock();
}

void socstat_qos_set_range(struct socstat_qos_watch *watch, struct socstat_clock *clock,
			   const struct socstat_range *range)
{
	struct winner winners[SOCSTAT_BOUNDS];
	bool found[SOCSTAT_BOUNDS] = {};
	enum socstat_bound bound;
	unsigned long flags;

	for (bound = 0; watch && bound < SOCSTAT_BOUNDS; bound++) {
		found[bound] = READ_ONCE(socstat_owners_switch.on) &&
			       read_winner(watch, bound, &winners[bound]);
		if (found[bound])
			name_winner(watch, bound, &winners[bound],
				    range ?: &clock->scaling.limits.range, false);
	}

	raw_spin_lock_irqsave(&clock->lock, flags);
	socstat_clock_charge(clock);
	if (range)
		socstat_limits_set(&clock->scaling.limits, range);
	for (bound = 0; clock->scaling.limits.causes && bound < SOCSTAT_BOUNDS; bound++) {
		if (found[bound])
			set_owner(watch, bound, &winners[bound]);
		else
			clock->scaling.limits.causes->owners[bound] = SOCSTAT_OWNER_UNKNOWN;
	}
	raw_spin_unlock_irqrestore(&clock->lock, flags);
}

void socstat_qos_set_cooling(struct socstat_qos_watch *watch, const void *start, size_t size)
{
	unsigned long flags;

	if (!watch)
		return;
	raw_spin_lock_irqsave(&watch->clock->lock, flags);
	watch->cooling_start = start;
	watch->cooling_end = start + size;
	raw_spin_unlock_irqrestore(&watch->clock->lock, flags);
}

/* Forget every name, since requests may have come and gone unseen. */
static void start_afresh(struct socstat_qos_watch *watch)
{
	enum socstat_bound bound;

	raw_spin_lock_irq(&watch->clock->lock);
	watch->cooling_khz = 0;
	for (bound = 0; bound < SOCSTAT_BOUNDS; bound++) {
		const struct freq_qos_request *user = watch->lists.user[bound];
		struct request_list *list = &watch->bounds[bound];

		memset(list, 0, sizeof(*list));
		read_winner(watch, bound, &list->last);
		list->user_khz = user ? READ_ONCE(user->pnode.prio) : 0;
		list->user_writer = bound == SOCSTAT_FLOOR && watch->lists.may_have_own_floor ?
					    SOCSTAT_OWNER_UNKNOWN : SOCSTAT_OWNER_USER;
	}
	raw_spin_unlock_irq(&watch->clock->lock);
}

struct socstat_qos_watch *socstat_qos_watch(struct socstat_clock *clock,
					    const struct socstat_qos_lists *lists)
{
	struct socstat_qos_watch *watch;

	if (socstat_clock_add_causes(clock))
		return NULL;
	watch = kzalloc(sizeof(*watch), GFP_KERNEL);
	if (!watch)
		return NULL;
	watch->clock = clock;
	watch->lists = *lists;
	start_afresh(watch);

	mutex_lock(&watches_lock);
	list_add_rcu(&watch->node, &watches);
	mutex_unlock(&watches_lock);
	/* Again, for a change that no probe has heard. */
	start_afresh(watch);
	return watch;
}

void socstat_qos_unwatch(struct socstat_qos_watch *watch)
{
	if (!watch)
		return;
	mutex_lock(&watches_lock);
	list_del_rcu(&watch->node);
	mutex_unlock(&watches_lock);
	/* The caller frees the lists next. A server may have a hundred policies to wait for. */
	socstat_synchronize_rcu_expedited();
	kfree(watch);
}

static int qos_start(void)
{
	int err;

	if (!socstat_owners_switch.on) {
		socstat_set_status(&socstat_qos_source, SOCSTAT_OFF,
				   "set owners=1 to name who holds a limit");
		return -ECANCELED;
	}
	err = socstat_tracepoint_attach(pm_qos_update_target, on_update_target);
	if (err)
		return err;
	err = socstat_tracepoint_attach(dev_pm_qos_update_request, on_device_request);
	if (err) {
		socstat_tracepoint_detach(pm_qos_update_target, on_update_target);
		return err;
	}
	socstat_set_status(&socstat_qos_source, SOCSTAT_WORKING,
			   "pm_qos_update_target tracepoint%s",
			   IS_ENABLED(CONFIG_KALLSYMS) ? "" :
			   "; naming a driver needs CONFIG_KALLSYMS");
	return 0;
}

static void qos_stop(void)
{
	socstat_tracepoint_detach(dev_pm_qos_update_request, on_device_request);
	socstat_tracepoint_detach(pm_qos_update_target, on_update_target);
}

struct socstat_source socstat_qos_source = {
	.name = "owners",
	.needs = "the pm_qos_update_target tracepoint (CONFIG_TRACING)",
	.start = qos_start,
	.stop = qos_stop,
};

static int apply_owners(void)
{
	struct socstat_qos_watch *watch;

	socstat_source_restart(&socstat_qos_source);
	socstat_source_restart(&socstat_throttle_source);
	mutex_lock(&watches_lock);
	list_for_each_entry(watch, &watches, node) {
		start_afresh(watch);
		socstat_qos_set_range(watch, watch->clock, NULL);
	}
	mutex_unlock(&watches_lock);
	return 0;
}

struct socstat_switch socstat_owners_switch = { .on = true, .apply = apply_owners };
module_param_cb(owners, &socstat_switch_ops, &socstat_owners_switch, 0644);
__MODULE_PARM_TYPE(owners, "bool");
MODULE_PARM_DESC(owners, "Name who holds a limit or a floor, which may walk the stack of whoever asks (default: on)");
