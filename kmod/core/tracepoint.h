/* SPDX-License-Identifier: GPL-2.0-only */
/* Few tracepoints are exported, and not every kernel has each: find by name. */
#ifndef SOCSTAT_TRACEPOINT_H
#define SOCSTAT_TRACEPOINT_H

#include <linux/notifier.h>
#include <linux/tracepoint.h>

/*
 * Returns -ENOENT if the kernel has no such tracepoint. The registration takes
 * any pointer while CFI insists on the exact type, so check the probe against
 * the tracepoint's own header.
 */
#define socstat_tracepoint_attach(name, probe)			\
	({							\
		check_trace_callback_type_##name(probe);	\
		socstat_tracepoint_attach_unchecked(#name, probe); \
	})

/* When this returns, @probe is not running on any CPU. */
#define socstat_tracepoint_detach(name, probe) \
	socstat_tracepoint_detach_by_name(#name, probe)

int socstat_tracepoint_attach_unchecked(const char *name, void *probe);
void socstat_tracepoint_detach_by_name(const char *name, void *probe);

struct socstat_probe {
	const char *name;
	void *function;
};

/* An initializer, with the same check. */
#define SOCSTAT_PROBE(name, probe) \
	{ &#name[0 * sizeof(typeof(check_trace_callback_type_##name(probe)) *)], probe }

/* Attaches all of them in order, or none. They are detached in reverse, with one wait. */
int socstat_probes_attach(const struct socstat_probe *probes, size_t count);
void socstat_probes_detach(const struct socstat_probe *probes, size_t count);

/**
 * struct socstat_module_tracepoint - a probe for a tracepoint that may be a module's
 * @name: the tracepoint's
 * @probe: attached in each such module, loaded now or later
 * @before_attach: optional. Called first, each time, and may sleep
 * @in_kernel: the kernel itself has the tracepoint
 * @in_modules: this build can follow modules
 * @attached: how many modules have it now
 * @error: from the last attempt that failed
 * @notifier: hears modules come and go
 */
struct socstat_module_tracepoint {
	const char *name;
	void *probe;
	void (*before_attach)(void);
	bool in_kernel, in_modules;
	int attached;
	int error;
	struct notifier_block notifier;
};

/* Returns -ENOENT if the kernel lacks the tracepoint, and the build can't follow modules. */
int socstat_tracepoint_follow(struct socstat_module_tracepoint *hook);

/* The probe may still be running, until tracepoint_synchronize_unregister() returns. */
void socstat_tracepoint_leave(struct socstat_module_tracepoint *hook);

static inline bool socstat_tracepoint_is_attached(const struct socstat_module_tracepoint *hook)
{
	return hook->in_kernel || READ_ONCE(hook->attached);
}

#endif
