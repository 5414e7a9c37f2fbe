// SPDX-License-Identifier: GPL-2.0-only
/* The changes of state that only a policy or a devfreq device has. */
#include <linux/slab.h>

#include "clock/clock.h"

int socstat_clock_add_causes(struct socstat_clock *clock)
{
	struct socstat_causes *causes = kzalloc(sizeof(*causes), GFP_KERNEL);
	struct socstat_limits *limits = &clock->scaling.limits;
	unsigned long flags;

	if (!causes)
		return -ENOMEM;
	raw_spin_lock_irqsave(&clock->lock, flags);
	if (!limits->causes) {
		/* These are 0 unless an earlier call failed. */
		socstat_clock_charge(clock);
		causes->held_ns[SOCSTAT_LIMIT][SOCSTAT_OWNER_UNKNOWN] = limits->capped_ns;
		causes->held_ns[SOCSTAT_FLOOR][SOCSTAT_OWNER_UNKNOWN] = limits->floored_ns;
		causes->other_limit_ns = limits->capped_ns;
		causes->open_limit = SOCSTAT_RATES;
		swap(limits->causes, causes);
	}
	raw_spin_unlock_irqrestore(&clock->lock, flags);
	kfree(causes);
	return 0;
}

void socstat_clock_set_offline(struct socstat_clock *clock, bool offline)
{
	unsigned long flags;

	raw_spin_lock_irqsave(&clock->lock, flags);
	socstat_clock_charge(clock);
	socstat_offline_set(&clock->scaling.offline, &clock->times, offline);
	raw_spin_unlock_irqrestore(&clock->lock, flags);
}

void socstat_clock_set_unknown(struct socstat_clock *clock)
{
	unsigned long flags;

	raw_spin_lock_irqsave(&clock->lock, flags);
	socstat_clock_set_locked(clock, SOCSTAT_RATE_UNKNOWN);
	if (clock->clock_class == SOCSTAT_CPUFREQ)
		socstat_offline_set(&clock->scaling.offline, &clock->times, false);
	clock->scaling.limits.range.top = 0;
	if (clock->activity)
		clock->activity->known = false;
	raw_spin_unlock_irqrestore(&clock->lock, flags);
}

static u8 governor_named(struct socstat_causes *causes, const char *name)
{
	u8 i;

	for (i = 1; i < SOCSTAT_GOVERNORS; i++) {
		char *own = causes->governors[i].name;

		if (!*own)
			strscpy(own, i < SOCSTAT_GOVERNORS - 1 ? name : "other",
				SOCSTAT_GOVERNOR_SIZE);
		if (!strncmp(own, name, SOCSTAT_GOVERNOR_SIZE - 1))
			return i;
	}
	return SOCSTAT_GOVERNORS - 1;
}

void socstat_clock_set_governor(struct socstat_clock *clock, const char *name)
{
	struct socstat_causes *causes;
	unsigned long flags;

	raw_spin_lock_irqsave(&clock->lock, flags);
	causes = clock->scaling.limits.causes;
	if (causes) {
		socstat_clock_charge(clock);
		causes->governor = name && *name ? governor_named(causes, name) : 0;
	}
	raw_spin_unlock_irqrestore(&clock->lock, flags);
}
