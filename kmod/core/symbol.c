// SPDX-License-Identifier: GPL-2.0-only
#include <linux/hashtable.h>
#include <linux/module.h>
#include <linux/mutex.h>
#include <linux/vmalloc.h>

#include "core/probe_work.h"
#include "core/symbol.h"

#define ENTRIES 192

struct entry {
	struct hlist_node node;
	unsigned long address; /* 0 if it is free */
	bool is_named;
	struct socstat_symbol symbol;
};

/* Guards the four below. No lock is taken inside it. */
static DEFINE_RAW_SPINLOCK(cache_lock);
static struct entry *entries;
static DEFINE_HASHTABLE(by_address, 7);
static unsigned int oldest;
static bool has_unnamed;

/* Held from a lookup until its listeners have had it, so that a leaving module waits for that. */
static DEFINE_MUTEX(naming_lock);
static BLOCKING_NOTIFIER_HEAD(listeners);
static struct socstat_probe_work naming_work;

bool socstat_symbol_look_up(struct socstat_symbol *symbol, const void *address)
{
	char text[2 * SOCSTAT_SYMBOL_SIZE + MODULE_NAME_LEN], *module;

	*symbol = (struct socstat_symbol){};
	/* This gives "NAME [MODULE]" or "NAME", or else the address, which must stay secret. */
	if (snprintf(text, sizeof(text), "%ps", address) >= sizeof(text) ||
	    !IS_ENABLED(CONFIG_KALLSYMS) || !strncmp(text, "0x", 2))
		return false;
	module = strchr(text, '[');
	if (module) {
		module[strcspn(module, " ]")] = '\0';
		strscpy(symbol->module, module + 1, sizeof(symbol->module));
	}
	/* A compiler adds suffixes such as .isra.0. */
	text[strcspn(text, " .$")] = '\0';
	strscpy(symbol->function, text, sizeof(symbol->function));
	return true;
}

static struct entry *find(unsigned long address)
{
	struct entry *entry;

	hash_for_each_possible(by_address, entry, node, address)
		if (entry->address == address)
			return entry;
	return NULL;
}

static void forget(struct entry *entry)
{
	hash_del(&entry->node);
	entry->address = 0;
}

/* One that waits for its name is kept, or it might never get it. */
static void ask_for(unsigned long address)
{
	struct entry *entry = &entries[oldest];

	if (entry->address && !entry->is_named)
		return;
	oldest = (oldest + 1) % ENTRIES;
	forget(entry);
	entry->address = address;
	entry->is_named = false;
	hash_add(by_address, &entry->node, address);
	if (!has_unnamed)
		socstat_probe_work_queue(&naming_work);
	has_unnamed = true;
}

bool socstat_symbol_get(struct socstat_symbol *symbol, unsigned long address)
{
	struct entry *entry;
	unsigned long flags;
	bool is_named;

	raw_spin_lock_irqsave(&cache_lock, flags);
	entry = find(address);
	is_named = entry && entry->is_named;
	if (is_named)
		*symbol = entry->symbol;
	else if (!entry)
		ask_for(address);
	raw_spin_unlock_irqrestore(&cache_lock, flags);
	return is_named;
}

bool socstat_stack_caller(struct socstat_symbol *caller, const struct socstat_stack *stack,
			  const char *innermost, const char *const *wrappers)
{
	bool is_complete = true, is_past = false;
	struct socstat_symbol symbol;
	unsigned int i;

	*caller = (struct socstat_symbol){};
	for (i = 0; i < ARRAY_SIZE(stack->frames) && stack->frames[i] && !*caller->module; i++) {
		/* A call may be its function's last instruction. */
		is_complete &= socstat_symbol_get(&symbol, stack->frames[i] - 1);
		if (!is_complete)
			continue;
		if (!is_past)
			is_past = !strcmp(symbol.function, innermost);
		else if (*caller->function)
			memcpy(caller->module, symbol.module, sizeof(caller->module));
		else if (!socstat_symbol_is(&symbol, wrappers))
			*caller = symbol;
	}
	return is_complete;
}

/* Only this and a leaving module change an entry that is unnamed, and both hold the mutex. */
static void name_all(void)
{
	struct socstat_symbol symbol;
	struct entry *entry;
	unsigned long address;
	bool has_work;

	lockdep_assert_held(&naming_lock);

	raw_spin_lock_irq(&cache_lock);
	has_work = has_unnamed;
	has_unnamed = false;
	raw_spin_unlock_irq(&cache_lock);
	if (!has_work)
		return;

	for (entry = entries; entry < entries + ENTRIES; entry++) {
		raw_spin_lock_irq(&cache_lock);
		address = entry->is_named ? 0 : entry->address;
		raw_spin_unlock_irq(&cache_lock);
		if (!address)
			continue;
		socstat_symbol_look_up(&symbol, (void *)address);
		raw_spin_lock_irq(&cache_lock);
		entry->symbol = symbol;
		entry->is_named = true;
		raw_spin_unlock_irq(&cache_lock);
	}
	blocking_notifier_call_chain(&listeners, SOCSTAT_SYMBOLS_NAMED, NULL);
}

static void name_in_worker(struct work_struct *work)
{
	mutex_lock(&naming_lock);
	name_all();
	mutex_unlock(&naming_lock);
}

/* A module's init code is freed once it is live, and the rest once it has gone. */
static int on_module(struct notifier_block *notifier, unsigned long state, void *module)
{
	struct entry *entry;

	if (state == MODULE_STATE_COMING)
		return NOTIFY_DONE;
	mutex_lock(&naming_lock);
	name_all();
	for (entry = entries; entry < entries + ENTRIES; entry++) {
		raw_spin_lock_irq(&cache_lock);
		if (entry->address &&
		    (state == MODULE_STATE_GOING ? within_module(entry->address, module) :
						   within_module_init(entry->address, module)))
			forget(entry);
		raw_spin_unlock_irq(&cache_lock);
	}
	if (state == MODULE_STATE_GOING)
		blocking_notifier_call_chain(&listeners, SOCSTAT_SYMBOLS_GONE, NULL);
	mutex_unlock(&naming_lock);
	return NOTIFY_OK;
}

static struct notifier_block module_notifier = { .notifier_call = on_module };

void socstat_symbols_register_notifier(struct notifier_block *notifier)
{
	blocking_notifier_chain_register(&listeners, notifier);
}

void socstat_symbols_unregister_notifier(struct notifier_block *notifier)
{
	blocking_notifier_chain_unregister(&listeners, notifier);
}

int socstat_symbols_init(void)
{
	entries = vzalloc(ENTRIES * sizeof(*entries));
	if (!entries)
		return -ENOMEM;
	socstat_probe_work_init(&naming_work, name_in_worker, false);
	register_module_notifier(&module_notifier);
	return 0;
}

void socstat_symbols_exit(void)
{
	unregister_module_notifier(&module_notifier);
	socstat_probe_work_cancel(&naming_work);
	vfree(entries);
}
