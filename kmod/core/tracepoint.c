// SPDX-License-Identifier: GPL-2.0-only
#include <linux/module.h>
#include <linux/string.h>

#include "core/tracepoint.h"

#ifdef CONFIG_TRACEPOINTS

struct search {
	const char *name;
	struct tracepoint *found;
};

static void compare(struct tracepoint *tracepoint, void *data)
{
	struct search *search = data;

	if (!strcmp(tracepoint->name, search->name))
		search->found = tracepoint;
}

static struct tracepoint *find(const char *name)
{
	struct search search = { .name = name };

	for_each_kernel_tracepoint(compare, &search);
	return search.found;
}

int socstat_tracepoint_attach_unchecked(const char *name, void *probe)
{
	struct tracepoint *tracepoint = find(name);

	return tracepoint ? tracepoint_probe_register(tracepoint, probe, NULL) : -ENOENT;
}

void socstat_probes_detach(const struct socstat_probe *probes, size_t count)
{
	while (count--)
		tracepoint_probe_unregister(find(probes[count].name), probes[count].function, NULL);
	tracepoint_synchronize_unregister();
}

#else

static struct tracepoint *find(const char *name)
{
	return NULL;
}

int socstat_tracepoint_attach_unchecked(const char *name, void *probe)
{
	return -ENOENT;
}

void socstat_probes_detach(const struct socstat_probe *probes, size_t count)
{
}

#endif

void socstat_tracepoint_detach_by_name(const char *name, void *probe)
{
	socstat_probes_detach(&(struct socstat_probe){ name, probe }, 1);
}

int socstat_probes_attach(const struct socstat_probe *probes, size_t count)
{
	size_t i;
	int err;

	for (i = 0; i < count; i++) {
		err = socstat_tracepoint_attach_unchecked(probes[i].name, probes[i].function);
		if (err) {
			socstat_probes_detach(probes, i);
			return err;
		}
	}
	return 0;
}

#if defined(CONFIG_TRACEPOINTS) && defined(CONFIG_MODULES) && !defined(SOCSTAT_GKI)

/* The tracepoint core serialises these calls. */
static int on_module(struct notifier_block *notifier, unsigned long state, void *data)
{
	struct socstat_module_tracepoint *hook =
		container_of(notifier, struct socstat_module_tracepoint, notifier);
	struct module *module = ((struct tp_module *)data)->mod;
	struct tracepoint *tracepoint;
	unsigned int i;
	int err;

	for (i = 0; i < module->num_tracepoints; i++) {
		tracepoint = tracepoint_ptr_deref(&module->tracepoints_ptrs[i]);
		if (strcmp(tracepoint->name, hook->name))
			continue;
		if (state == MODULE_STATE_COMING) {
			if (hook->before_attach)
				hook->before_attach();
			err = tracepoint_probe_register(tracepoint, hook->probe, NULL);
			if (err)
				WRITE_ONCE(hook->error, err);
			else
				WRITE_ONCE(hook->attached, hook->attached + 1);
		} else if (rcu_access_pointer(tracepoint->funcs) &&
			   !tracepoint_probe_unregister(tracepoint, hook->probe, NULL)) {
			WRITE_ONCE(hook->attached, hook->attached - 1);
		}
	}
	return NOTIFY_OK;
}

/* The core replays the coming, and later the going, of every loaded module. */
static int follow_modules(struct socstat_module_tracepoint *hook)
{
	hook->notifier.notifier_call = on_module;
	return register_tracepoint_module_notifier(&hook->notifier);
}

static void leave_modules(struct socstat_module_tracepoint *hook)
{
	unregister_tracepoint_module_notifier(&hook->notifier);
}

#else

static int follow_modules(struct socstat_module_tracepoint *hook)
{
	return -EOPNOTSUPP;
}

static void leave_modules(struct socstat_module_tracepoint *hook)
{
}

#endif

int socstat_tracepoint_follow(struct socstat_module_tracepoint *hook)
{
	int err;

	if (hook->before_attach && find(hook->name))
		hook->before_attach();
	err = socstat_tracepoint_attach_unchecked(hook->name, hook->probe);
	if (err && err != -ENOENT)
		return err;
	hook->in_kernel = !err;
	hook->in_modules = !follow_modules(hook);
	return hook->in_kernel || hook->in_modules ? 0 : -ENOENT;
}

void socstat_tracepoint_leave(struct socstat_module_tracepoint *hook)
{
	if (hook->in_modules)
		leave_modules(hook);
	if (hook->in_kernel)
		socstat_tracepoint_detach_by_name(hook->name, hook->probe);
}
