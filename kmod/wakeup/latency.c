// SPDX-License-Identifier: GPL-2.0-only
/*
 * Who limits how long a CPU may take to wake. A request has no name, only an address, and the lock
 * of the list is private. So this file reads only which request heads the list, and never follows
 * that pointer. A request gets its name when it is seen to set the limit.
 */
#include <linux/pm_qos.h>
#include <linux/sched.h>
#include <trace/events/power.h>

#include "clock/clock.h"
#include "core/symbol.h"
#include "core/tracepoint.h"
#include "core/writer.h"
#include "socstat/wakeup_fields.h"
#include "wakeup/wakeup.h"

#define NO_LIMIT PM_QOS_CPU_LATENCY_DEFAULT_VALUE

struct request {
	const void *address; /* NULL once it may be another request's */
	bool is_pending; /* the stack has yet to be named, and the name is that of the task */
	bool is_programs, may_be_removed;
	s32 limit_us;
	u64 held_ns; /* not yet in the tally */
	char name[SOCSTAT_SYMBOL_SIZE / 2];
	struct socstat_stack stack;
};

static const struct pm_qos_constraints *constraints;

/* Guards the rest. The locks of the tally and of the symbols are taken inside it. */
static DEFINE_RAW_SPINLOCK(requests_lock);
static struct request requests[8], unknown = { .name = "unknown" };
static unsigned int oldest;
static struct request *holder; /* NULL while there is no limit */
static const void *head;
static s32 limit_us;
static u64 charged_ns;

#define for_each_request(request) \
	for ((request) = requests; (request) < requests + ARRAY_SIZE(requests); (request)++)

static const char *const wrappers[] = {
	"cpu_latency_qos_apply", "cpu_latency_qos_add_request", "cpu_latency_qos_update_request",
	NULL
};

static void resolve(struct request *request)
{
	struct socstat_symbol caller;

	if (!request->is_pending ||
	    !socstat_stack_caller(&caller, &request->stack, "pm_qos_update_target", wrappers))
		return;
	request->is_pending = false;
	request->is_programs = !strcmp(caller.function, "cpu_latency_qos_write");
	if (!request->is_programs)
		strscpy(request->name,
			*caller.module ? caller.module :
			*caller.function ? caller.function : "unknown",
			sizeof(request->name));
}

static void book(struct request *request)
{
	resolve(request);
	socstat_tally_add(&socstat_cpu_latency.pool, &socstat_cpu_latency.tally,
			  request->is_pending ? "unknown" : request->name, request->limit_us,
			  request->held_ns);
	request->held_ns = 0;
}

static void charge(void)
{
	u64 now = socstat_awake_ns();

	if (holder && now > charged_ns)
		holder->held_ns += now - charged_ns;
	charged_ns = max(charged_ns, now);
}

static struct request *find(const void *address)
{
	struct request *request;

	for_each_request(request)
		if (request->address == address)
			return request;
	return NULL;
}

static __always_inline struct request *name_after_caller(struct request *request,
							 const void *address)
{
	if (!request)
		request = find(NULL) ?: &requests[oldest++ % ARRAY_SIZE(requests)];
	book(request);
	*request = (struct request){ .address = address, .is_pending = true };
	memcpy(request->name, current->group_leader->comm, TASK_COMM_LEN);
	socstat_stack_save(&request->stack);
	resolve(request);
	return request;
}

/* The event doesn't say which request came or went, and a new one may get an old one's address. */
static void forget_removed(enum pm_qos_req_action action, const void *first)
{
	struct request *request;

	for_each_request(request) {
		if (request->address == first && first == head)
			request->may_be_removed = false;
		else if (action == PM_QOS_REMOVE_REQ)
			request->may_be_removed |= first == head || request->address == head;
		else if (request->may_be_removed)
			request->address = NULL;
	}
}

static bool is_stale(const struct request *request)
{
	return !request || (request->is_programs &&
			    memcmp(request->name, current->group_leader->comm, TASK_COMM_LEN));
}

/* Runs in the task that changed a request, for every kind of QoS list. */
static void on_update_target(void *data, enum pm_qos_req_action action, int before, int after)
{
	struct request *request;
	unsigned long flags;
	const void *first;
	bool by_caller;

	if (after != READ_ONCE(constraints->target_value))
		return;
	raw_spin_lock_irqsave(&requests_lock, flags);
	first = READ_ONCE(constraints->list.node_list.next);
	if (action != PM_QOS_UPDATE_REQ)
		forget_removed(action, first);
	/* Another CPU's later change may have got the lock first. */
	if ((first != head || after != limit_us) && after == READ_ONCE(constraints->target_value)) {
		/* Loosening one request may uncover another, which is not the caller's. */
		by_caller = before == limit_us && action != PM_QOS_REMOVE_REQ &&
			    (after < before || (after > before && first == head));
		charge();
		holder = NULL;
		if (after != NO_LIMIT) {
			request = find(first);
			if (by_caller && is_stale(request))
				request = name_after_caller(request, first);
			holder = request ?: &unknown;
			holder->limit_us = after;
		}
		head = first;
		limit_us = after;
	}
	raw_spin_unlock_irqrestore(&requests_lock, flags);
}

static void flush(void)
{
	struct request *request;

	raw_spin_lock_irq(&requests_lock);
	charge();
	book(&unknown);
	raw_spin_unlock_irq(&requests_lock);
	for_each_request(request) {
		raw_spin_lock_irq(&requests_lock);
		resolve(request);
		if (!request->is_pending)
			book(request);
		raw_spin_unlock_irq(&requests_lock);
	}
}

static void on_symbols(unsigned long event)
{
	flush();
}

/* Forgets every request, since they may come and go unseen. */
static void set_limit(s32 us)
{
	struct request *request;

	raw_spin_lock_irq(&requests_lock);
	charge();
	for_each_request(request)
		request->address = NULL;
	head = READ_ONCE(constraints->list.node_list.next);
	limit_us = us;
	holder = us == NO_LIMIT ? NULL : &unknown;
	if (holder)
		holder->limit_us = us;
	raw_spin_unlock_irq(&requests_lock);
}

static int start(void)
{
	struct socstat_source *source = &socstat_cpu_latency.source;
	struct pm_qos_request request = {};
	int err = socstat_require_wakeups(source);

	if (err)
		return err;
	/* The list is static, and only a request leads to it. This one asks for nothing. */
	cpu_latency_qos_add_request(&request, PM_QOS_DEFAULT_VALUE);
	constraints = request.qos;
	cpu_latency_qos_remove_request(&request);
	if (!constraints)
		return -ENOENT;

	set_limit(READ_ONCE(constraints->target_value));
	err = socstat_tracepoint_attach(pm_qos_update_target, on_update_target);
	if (err) {
		set_limit(NO_LIMIT);
		return err;
	}
	/* For a change just before the probe was attached. */
	on_update_target(NULL, PM_QOS_REMOVE_REQ, NO_LIMIT, READ_ONCE(constraints->target_value));
	socstat_set_status(source, SOCSTAT_WORKING, "pm_qos_update_target tracepoint");
	return 0;
}

static void stop(void)
{
	socstat_tracepoint_detach(pm_qos_update_target, on_update_target);
	set_limit(NO_LIMIT);
}

struct owner_reading {
	SOCSTAT_CPU_LATENCY_FIELDS(SOCSTAT_FIELD_MEMBER)
};

SOCSTAT_DEFINE_WRITER(owner, struct owner_reading, SOCSTAT_CPU_LATENCY_FIELDS)

static void write_row(const struct socstat_tally_reading *row, void *writer)
{
	const struct owner_reading reading = {
		.owner = row->name,
		.since_ns = socstat_known(row->since_ns),
		.limit_us = socstat_known_if(row->detail != SOCSTAT_NO_DETAIL, row->detail),
		.held_ns = socstat_known(row->total),
	};

	write_owner(writer, &reading);
}

struct socstat_wakeup_count socstat_cpu_latency = {
	.source = {
		.name = "cpu-latency",
		.needs = "CONFIG_CPU_IDLE, or the pm_qos_update_target tracepoint (CONFIG_TRACING)",
		.start = start,
		.stop = stop,
	},
	.pool = { .name_size = sizeof(unknown.name), .rows_max = 16, .negligible = NSEC_PER_SEC },
	.flush = flush,
	.on_symbols = on_symbols,
	.write = write_row,
};
