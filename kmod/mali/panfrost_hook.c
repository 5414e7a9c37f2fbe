// SPDX-License-Identifier: GPL-2.0-only
#include <linux/spinlock.h>
#include <linux/ktime.h>

#include <drm/panfrost_drm.h>

#include "compat/gki.h"
#include "compat/kprobes.h"
#include "mali/panfrost_hook.h"

/* A dump sleeps, so this many may be inside each ioctl, on any number of CPUs. */
#define CALLS_AT_ONCE 64

/* The dump ioctl's argument. Up to Linux 7.3.4 it ends after the address. */
struct dump_request {
	u64 address;
	u32 state;
};

/* An ioctl's arguments, kept from its entry until it returns. */
struct call {
	const struct drm_device *drm;
	const void *request;
	const struct drm_file *file;
	int dump; /* in the hook's dumps, or -1 */
};

/* Guards the list and each hook's private part, and serializes the pushes to its queue. */
static DEFINE_RAW_SPINLOCK(hooks_lock);
static LIST_HEAD(hooks);

static struct return_probe {
	struct kretprobe kretprobe;
	struct kprobe guard; /* see keep_unoptimized() */
} enable_probe, dump_probe;

static struct kprobe close_probe;

static struct socstat_hook *find_hook(const struct drm_device *drm)
{
	struct socstat_hook *hook;

	list_for_each_entry(hook, &hooks, node)
		if (hook->drm == drm)
			return hook;
	return NULL;
}

static int calls_missed(void)
{
	return enable_probe.kretprobe.nmissed + enable_probe.kretprobe.kp.nmissed +
	       dump_probe.kretprobe.nmissed + dump_probe.kretprobe.kp.nmissed + close_probe.nmissed;
}

static int keep_arguments(struct kretprobe_instance *instance, struct pt_regs *regs)
{
	struct call *call = (struct call *)instance->data;

	call->drm = (void *)regs_get_kernel_argument(regs, 0);
	call->request = (void *)regs_get_kernel_argument(regs, 1);
	call->file = (void *)regs_get_kernel_argument(regs, 2);
	call->dump = -1;
	return 0;
}

static void note_enable(struct socstat_hook *hook, const struct drm_file *file,
			const struct drm_panfrost_perfcnt_enable *request)
{
	if (!request->enable) {
		/* The next owner's enable may have returned first. */
		if (hook->owner == file)
			hook->owner = NULL;
	} else if (hook->owner != file) {
		/* A second enable keeps the first one's set, even if it revives a dead session. */
		hook->owner = file;
		hook->other_set = request->counterset != 0;
		hook->since_ns = ktime_get_ns();
		hook->missed = calls_missed();
		hook->problem = NULL;
		hook->has_queued = false;
	}
}

static int enable_returned(struct kretprobe_instance *instance, struct pt_regs *regs)
{
	struct call *call = (struct call *)instance->data;
	struct socstat_hook *hook;
	unsigned long flags;

	if ((int)regs_return_value(regs))
		return 0;

	raw_spin_lock_irqsave(&hooks_lock, flags);
	hook = find_hook(call->drm);
	if (hook)
		note_enable(hook, call->file, call->request);
	raw_spin_unlock_irqrestore(&hooks_lock, flags);
	return 0;
}

/* Closing disables the counters, and a new file may get the same address. */
static int close_entered(struct kprobe *probe, struct pt_regs *regs)
{
	struct socstat_hook *hook;
	unsigned long flags;

	raw_spin_lock_irqsave(&hooks_lock, flags);
	hook = find_hook((void *)regs_get_kernel_argument(regs, 0));
	if (hook && hook->owner == (void *)regs_get_kernel_argument(regs, 1))
		hook->owner = NULL;
	raw_spin_unlock_irqrestore(&hooks_lock, flags);
	return 0;
}

/*
 * panfrost drops its lock before we read the buffer. If two threads dump into
 * the same memory, one dump could be read twice and the other never.
 */
static int begin_dump(struct socstat_hook *hook, u64 address)
{
	size_t bytes = socstat_mali_dump_bytes(hook->gpu);
	bool shares_buffer = false;
	int i, vacant = -1;

	for (i = 0; i < ARRAY_SIZE(hook->dumps); i++) {
		struct socstat_hook_dump *other = &hook->dumps[i];

		if (!other->running) {
			vacant = i;
		} else if (address - other->address < bytes ||
			   other->address - address < bytes) {
			other->shares_buffer = true;
			shares_buffer = true;
		}
	}
	if (vacant >= 0)
		hook->dumps[vacant] = (struct socstat_hook_dump){
			.address = address,
			.running = true,
			.shares_buffer = shares_buffer,
		};
	return vacant;
}

static int dump_entered(struct kretprobe_instance *instance, struct pt_regs *regs)
{
	struct call *call = (struct call *)instance->data;
	const struct dump_request *request;
	struct socstat_hook *hook;
	unsigned long flags;

	keep_arguments(instance, regs);
	request = call->request;

	raw_spin_lock_irqsave(&hooks_lock, flags);
	hook = find_hook(call->drm);
	if (hook && hook->owner == call->file)
		call->dump = begin_dump(hook, request->address);
	raw_spin_unlock_irqrestore(&hooks_lock, flags);
	return 0;
}

/* Copies the dump to the queue. Returns why it was not, or NULL. */
static const char *copy_dump(struct socstat_hook *hook, const struct call *call, int result)
{
	void *buffer = socstat_dump_queue_next_buffer(hook->queue);
	const struct dump_request *request = call->request;

	if (result)
		return "the last dump failed, as happens after a GPU reset";
	if (hook->owner != call->file) {
		/* With one set there is no doubt, and later dumps will count. */
		if (hook->has_one_set)
			hook->owner = call->file;
		return "the counter set was chosen before socstat loaded; restart its owner";
	}
	if (hook->other_set)
		return "their owner chose another counter set, which is not decoded";
	if (hook->reports_state && request->state)
		return "a GPU reset cut the last dump short";
	if (hook->missed != calls_missed() || call->dump < 0)
		return "too many dumps were asked for at once";
	if (!buffer)
		return "dumps came faster than the kernel's worker could add them up";
	if (hook->dumps[call->dump].shares_buffer)
		return "two threads dumped into one buffer at once";
	/* The driver has just written there, so it faults only if it has gone. */
	if (socstat_copy_from_user_nofault(buffer, u64_to_user_ptr(request->address),
					   socstat_mali_dump_bytes(hook->gpu)))
		return "the last dump's buffer was taken away";
	return NULL;
}

static void end_dump(struct socstat_hook *hook, const struct call *call, int result)
{
	u64 now = ktime_get_ns(), since_ns = hook->since_ns;

	/* Even a dump that is not counted has cleared the counters. */
	hook->since_ns = now;
	hook->problem = copy_dump(hook, call, result);
	/* Only now: Linux 5.10 counts a fault in our own copy as a missed call. */
	hook->missed = calls_missed();
	if (hook->problem) {
		socstat_dump_queue_count_error(hook->queue);
		return;
	}
	socstat_dump_queue_push(hook->queue, since_ns, now);
	hook->has_queued = true;
}

static int dump_returned(struct kretprobe_instance *instance, struct pt_regs *regs)
{
	struct call *call = (struct call *)instance->data;
	int result = regs_return_value(regs);
	struct socstat_hook *hook;
	unsigned long flags;

	raw_spin_lock_irqsave(&hooks_lock, flags);
	hook = find_hook(call->drm);
	if (hook) {
		/* With these two, the driver refused before it touched the GPU. */
		if (result != -EINVAL && result != -ENOSYS)
			end_dump(hook, call, result);
		if (call->dump >= 0)
			hook->dumps[call->dump].running = false;
	}
	raw_spin_unlock_irqrestore(&hooks_lock, flags);
	return 0;
}

/*
 * A post handler keeps the kernel from optimizing any probe at its address. An optimized one is
 * freed late, and leaks if panfrost unloads first. The next probe there then fails with a warning.
 */
static void keep_unoptimized(struct kprobe *probe, struct pt_regs *regs, unsigned long flags)
{
}

static int place_return_probe(struct return_probe *probe, const char *function,
			      kretprobe_handler_t entered, kretprobe_handler_t returned)
{
	int err;

	*probe = (struct return_probe){
		.guard = { .symbol_name = function, .post_handler = keep_unoptimized },
		.kretprobe = {
			.kp.symbol_name = function,
			.entry_handler = entered,
			.handler = returned,
			.data_size = sizeof(struct call),
			.maxactive = CALLS_AT_ONCE,
		},
	};
	err = register_kprobe(&probe->guard);
	if (err)
		return err;
	err = register_kretprobe(&probe->kretprobe);
	if (err)
		unregister_kprobe(&probe->guard);
	return err;
}

static void remove_return_probe(struct return_probe *probe)
{
	unregister_kretprobe(&probe->kretprobe);
	unregister_kprobe(&probe->guard);
}

/* Registering writes to a probe, so each time starts from a clean one. */
static int place_probes(void)
{
	int err;

	close_probe = (struct kprobe){
		.symbol_name = "panfrost_postclose",
		.pre_handler = close_entered,
		.post_handler = keep_unoptimized,
	};
	err = register_kprobe(&close_probe);
	if (err)
		return err;
	err = place_return_probe(&enable_probe, "panfrost_ioctl_perfcnt_enable", keep_arguments,
				 enable_returned);
	if (err)
		goto unregister_close;
	err = place_return_probe(&dump_probe, "panfrost_ioctl_perfcnt_dump", dump_entered,
				 dump_returned);
	if (err)
		goto unregister_enable;
	return 0;

unregister_enable:
	remove_return_probe(&enable_probe);
unregister_close:
	unregister_kprobe(&close_probe);
	return err;
}

int socstat_hook_add(struct socstat_hook *hook)
{
	unsigned long flags;
	int err;

	hook->queue = socstat_dump_queue_create(hook->gpu, SOCSTAT_VIA_PANFROST);
	if (!hook->queue)
		return -ENOMEM;
	err = list_empty(&hooks) ? place_probes() : 0;
	if (err) {
		socstat_dump_queue_destroy(hook->queue);
		return err;
	}
	raw_spin_lock_irqsave(&hooks_lock, flags);
	list_add(&hook->node, &hooks);
	raw_spin_unlock_irqrestore(&hooks_lock, flags);
	return 0;
}

void socstat_hook_remove(struct socstat_hook *hook)
{
	unsigned long flags;

	raw_spin_lock_irqsave(&hooks_lock, flags);
	list_del(&hook->node);
	raw_spin_unlock_irqrestore(&hooks_lock, flags);

	/*
	 * These wait for running handlers. A task asleep inside an ioctl
	 * returns through the kernel's own trampoline, which no longer calls us.
	 */
	if (list_empty(&hooks)) {
		remove_return_probe(&dump_probe);
		remove_return_probe(&enable_probe);
		unregister_kprobe(&close_probe);
	}
	socstat_dump_queue_destroy(hook->queue);
}

const char *socstat_hook_state(struct socstat_hook *hook, bool *owned)
{
	const char *problem;
	bool has_queued;
	int err;

	raw_spin_lock_irq(&hooks_lock);
	*owned = hook->owner;
	problem = hook->problem;
	has_queued = hook->has_queued;
	raw_spin_unlock_irq(&hooks_lock);
	if (problem || !has_queued)
		return problem;

	socstat_dump_queues_drain();
	err = socstat_dump_queue_last_result(hook->queue);
	return err ? socstat_mali_explain(err) : NULL;
}
