// SPDX-License-Identifier: GPL-2.0-only
#include <linux/jiffies.h>
#include <linux/perf_event.h>
#include <linux/tick.h>

#include "compat/timer.h"
#include "pmu/cpu.h"
#include "pmu/poll.h"

/* A 32-bit counter lasts this long at 40 events a nanosecond, which no core reaches. */
#define POLL_PERIOD (HZ / 10)

#define ARM_CPU_CYCLES 0x11
#define ARM_BUS_CYCLES 0x1d

static bool lacks_interrupt(const struct perf_event *event)
{
	return event->attr.type != PERF_TYPE_SOFTWARE &&
	       event->pmu->capabilities & PERF_PMU_CAP_NO_INTERRUPT;
}

/* counters.c asks for a 64-bit counter, in config1, where one can be had. */
static bool can_wrap(const struct perf_event *event)
{
	return !event->attr.config1;
}

bool socstat_pmu_would_lose_wraps(const struct perf_event *event)
{
	return lacks_interrupt(event) && can_wrap(event) && tick_nohz_full_cpu(event->cpu);
}

/* Some cores count cycles while they are idle. No other event happens then. */
static bool can_wrap_in_idle(const struct perf_event *event)
{
	u64 config = event->attr.config;

	if (event->attr.type == PERF_TYPE_RAW)
		return config == ARM_CPU_CYCLES || config == ARM_BUS_CYCLES;
	return event->attr.type == PERF_TYPE_HARDWARE && can_wrap(event) &&
	       (config == PERF_COUNT_HW_CPU_CYCLES || config == PERF_COUNT_HW_BUS_CYCLES);
}

/*
 * This is a timer, because a busy real-time task can hold a work item back for
 * too long. So it can't take perf's mutexes, and asks the driver directly. perf
 * changes a counter only on the counter's own CPU, with interrupts off.
 */
static void poll_counters(struct timer_list *timer)
{
	struct socstat_pmu_cpu *cpu = container_of(timer, struct socstat_pmu_cpu, poll_timer);
	unsigned long flags;
	unsigned int slot;

	for_each_set_bit(slot, cpu->polled, SOCSTAT_PMU_SLOTS) {
		struct perf_event *event = cpu->counters[slot].event;

		local_irq_save(flags);
		if (event->state == PERF_EVENT_STATE_ACTIVE && event->oncpu == smp_processor_id())
			event->pmu->read(event);
		local_irq_restore(flags);
	}
	mod_timer(timer, jiffies + POLL_PERIOD);
}

void socstat_pmu_poll_init(struct socstat_pmu_cpu *cpu)
{
	timer_setup(&cpu->poll_timer, poll_counters, 0);
}

void socstat_pmu_poll_stop(struct socstat_pmu_cpu *cpu)
{
	timer_delete_sync(&cpu->poll_timer);
	bitmap_zero(cpu->polled, SOCSTAT_PMU_SLOTS);
}

void socstat_pmu_poll_start(struct socstat_pmu_cpu *cpu)
{
	bool in_idle = false;
	unsigned int slot;

	for (slot = 0; slot < socstat_pmu_selection.slots; slot++) {
		const struct perf_event *event = cpu->counters[slot].event;

		if (event && lacks_interrupt(event) && can_wrap(event)) {
			__set_bit(slot, cpu->polled);
			in_idle |= can_wrap_in_idle(event);
		}
	}
	if (bitmap_empty(cpu->polled, SOCSTAT_PMU_SLOTS))
		return;
	/* No default event needs the timer to wake an idle CPU. */
	timer_setup(&cpu->poll_timer, poll_counters,
		    TIMER_PINNED | (in_idle ? 0 : TIMER_DEFERRABLE));
	/* At once, so that a run of stops and starts can't put a poll off for ever. */
	cpu->poll_timer.expires = jiffies;
	add_timer_on(&cpu->poll_timer, cpu->number);
}
