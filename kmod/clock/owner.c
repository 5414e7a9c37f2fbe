// SPDX-License-Identifier: GPL-2.0-only
#include <linux/kernel.h>
#include <linux/spinlock.h>
#include <linux/string.h>

#include "clock/owner.h"
#include "core/symbol.h"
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
	"__dev_pm_qos_add_request", "dev_pm_qos_add_request", "dev_pm_qos_update_request", NULL
};

/* The methods of the files in sysfs, and the function of cpufreq's that they may be inlined in. */
static const char *const user_functions[] = {
	"store_scaling_max_freq", "store_scaling_min_freq", "store",
	"max_freq_store", "min_freq_store", NULL
};

/* The thermal core's callers of a cooling device's set_cur_state method. */
static const char *const cooling_functions[] = {
	"thermal_cdev_set_cur_state", "__thermal_cdev_update", "thermal_cdev_update",
	"cur_state_store", NULL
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

u8 socstat_owner_at(const void *address)
{
	struct socstat_symbol symbol;

	socstat_symbol_look_up(&symbol, address);
	return *symbol.module ? owner_named(symbol.module) : SOCSTAT_OWNER_UNKNOWN;
}

static bool has_cooling(const unsigned long *frames, unsigned int count)
{
	struct socstat_symbol symbol;

	while (count--)
		if (socstat_symbol_look_up(&symbol, (void *)*frames++) &&
		    socstat_symbol_is(&symbol, cooling_functions))
			return true;
	return false;
}

bool socstat_caller_is_cooling(void)
{
	unsigned long frames[STACK_DEPTH];

	return has_cooling(frames, socstat_save_frames(frames, STACK_DEPTH));
}

u8 socstat_owner_of_caller(void)
{
	unsigned long frames[STACK_DEPTH];
	unsigned int i, count = socstat_save_frames(frames, STACK_DEPTH);
	struct socstat_symbol symbol;
	bool in_qos = false;

	for (i = 0; i < count; i++) {
		socstat_symbol_look_up(&symbol, (void *)frames[i]);
		if (socstat_symbol_is(&symbol, user_functions))
			return SOCSTAT_OWNER_USER;
		if (socstat_symbol_is(&symbol, cooling_functions))
			return SOCSTAT_OWNER_THERMAL;
		if (socstat_symbol_is(&symbol, request_functions))
			in_qos = true;
		else if (in_qos)
			break;
	}
	if (i == count)
		return SOCSTAT_OWNER_UNKNOWN;
	if (has_cooling(frames + i + 1, count - i - 1))
		return SOCSTAT_OWNER_THERMAL;
	return *symbol.function ? owner_named(*symbol.module ? symbol.module : symbol.function) :
				  SOCSTAT_OWNER_UNKNOWN;
}
