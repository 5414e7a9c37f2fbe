// SPDX-License-Identifier: GPL-2.0-only
#include <linux/kernel.h>
#include <linux/module.h>
#include <linux/spinlock.h>
#include <linux/stacktrace.h>
#include <linux/string.h>

#include "clock/owner.h"
#include "socstat/escape.h"

#define OWNER_NAME_SIZE 64
/* Enough to get past the probe and the QoS code, to the thermal core. */
#define STACK_DEPTH 16

/* Guards the adding of names. Whoever has an index got it after its name was written. */
static DEFINE_RAW_SPINLOCK(names_lock);
static char names[SOCSTAT_OWNERS][OWNER_NAME_SIZE] = {
	[SOCSTAT_OWNER_UNKNOWN] = "unknown",
	[SOCSTAT_OWNER_USER] = "user",
	[SOCSTAT_OWNER_THERMAL] = "thermal",
};

/* A request is made by the first caller of these that is not one of them. */
static const char *const request_functions[] = {
	"freq_qos_add_request", "freq_qos_update_request",
	"__dev_pm_qos_add_request", "dev_pm_qos_add_request", "dev_pm_qos_update_request",
};

/* The methods of the files in sysfs, and the function of cpufreq's that they may be inlined in. */
static const char *const user_functions[] = {
	"store_scaling_max_freq", "store_scaling_min_freq", "store",
	"max_freq_store", "min_freq_store",
};

/* The thermal core's callers of a cooling device's set_cur_state method. */
static const char *const cooling_functions[] = {
	"thermal_cdev_set_cur_state", "__thermal_cdev_update", "thermal_cdev_update",
	"cur_state_store",
};

struct symbol {
	char name[2 * OWNER_NAME_SIZE + MODULE_NAME_LEN];
	const char *module; /* points into @name; NULL for built-in code */
};

const char *socstat_owner_name(u8 owner)
{
	return names[owner];
}

static u8 owner_named(const char *name)
{
	char escaped[OWNER_NAME_SIZE];
	unsigned long flags;
	u8 owner;

	socstat_escape(escaped, sizeof(escaped), name);
	raw_spin_lock_irqsave(&names_lock, flags);
	for (owner = 0; owner < SOCSTAT_OWNERS; owner++) {
		if (!names[owner][0])
			strscpy(names[owner], escaped, sizeof(names[owner]));
		if (!strcmp(names[owner], escaped))
			break;
	}
	raw_spin_unlock_irqrestore(&names_lock, flags);
	return owner < SOCSTAT_OWNERS ? owner : SOCSTAT_OWNER_UNKNOWN;
}

static bool look_up(struct symbol *symbol, const void *address)
{
	char *bracket;

	/* This gives "NAME [MODULE]" or "NAME", or else the address, which must stay secret. */
	if (snprintf(symbol->name, sizeof(symbol->name), "%ps", address) >= sizeof(symbol->name) ||
	    !IS_ENABLED(CONFIG_KALLSYMS) || !strncmp(symbol->name, "0x", 2))
		return false;
	bracket = strchr(symbol->name, '[');
	symbol->module = bracket ? bracket + 1 : NULL;
	if (bracket)
		bracket[strcspn(bracket, " ]")] = '\0';
	/* A compiler adds suffixes such as .isra.0. */
	symbol->name[strcspn(symbol->name, " .$")] = '\0';
	return true;
}

static bool is_one_of(const struct symbol *symbol, const char *const *functions, size_t count)
{
	return match_string(functions, count, symbol->name) >= 0;
}

static unsigned int save_stack(unsigned long frames[STACK_DEPTH])
{
#ifdef CONFIG_STACKTRACE
	return stack_trace_save(frames, STACK_DEPTH, 0);
#else
	return 0;
#endif
}

u8 socstat_owner_at(const void *address)
{
	struct symbol symbol;

	return look_up(&symbol, address) && symbol.module ? owner_named(symbol.module) :
							    SOCSTAT_OWNER_UNKNOWN;
}

bool socstat_caller_is_cooling(void)
{
	unsigned long frames[STACK_DEPTH];
	unsigned int i, count = save_stack(frames);
	struct symbol symbol;

	for (i = 0; i < count; i++)
		if (look_up(&symbol, (void *)frames[i]) &&
		    is_one_of(&symbol, cooling_functions, ARRAY_SIZE(cooling_functions)))
			return true;
	return false;
}

u8 socstat_owner_of_caller(void)
{
	unsigned long frames[STACK_DEPTH];
	unsigned int i, count = save_stack(frames);
	struct symbol symbol;
	bool in_qos = false, caller = false;

	for (i = 0; i < count; i++) {
		bool found = look_up(&symbol, (void *)frames[i]);

		if (found && is_one_of(&symbol, user_functions, ARRAY_SIZE(user_functions)))
			return SOCSTAT_OWNER_USER;
		if (found && is_one_of(&symbol, request_functions, ARRAY_SIZE(request_functions))) {
			in_qos = true;
		} else if (in_qos) {
			caller = found;
			break;
		}
	}
	if (socstat_caller_is_cooling())
		return SOCSTAT_OWNER_THERMAL;
	return caller ? owner_named(symbol.module ?: symbol.name) : SOCSTAT_OWNER_UNKNOWN;
}
