/* SPDX-License-Identifier: GPL-2.0-only */
/* What the module keeps for each CPU. counters.c owns it. */
#ifndef SOCSTAT_PMU_CPU_H
#define SOCSTAT_PMU_CPU_H

#include <linux/mutex.h>
#include <linux/timer.h>

#include "pmu/selection.h"
#include "pmu/total.h"

/**
 * struct socstat_pmu_counter - one event on one CPU
 * @event: perf's counter, while there is one
 * @last: what @event read when it was last added to @total
 * @total: is kept when @event is closed
 * @epoch: the CPU's epoch when @event was asked for
 * @error: why the last attempt to get @event failed, or 0
 * @was_opened: there has been an @event at some time
 * @known: the core is known to have the event, so @total means something
 * @multiplexed: @event was without a counter for part of the last interval
 */
struct socstat_pmu_counter {
	struct perf_event *event;
	struct socstat_pmu_reading last;
	struct socstat_pmu_total total;
	unsigned int epoch;
	int error;
	bool was_opened;
	bool known;
	bool multiplexed;
};

/**
 * struct socstat_pmu_cpu - one possible CPU
 * @number: the kernel's number for it
 * @online: perf can count on it
 * @epoch: how often it has come online. Counters of an earlier epoch have stopped.
 * @fresh_until_ns: boot time up to which a read need not interrupt it
 * @core_type: empty until it has been online
 * @poll_timer: see poll.h
 * @polled: the slots that @poll_timer reads. They don't change while it runs.
 * @counters: by slot
 */
struct socstat_pmu_cpu {
	unsigned int number;
	bool online;
	unsigned int epoch;
	u64 fresh_until_ns;
	char core_type[16];
	struct timer_list poll_timer;
	DECLARE_BITMAP(polled, SOCSTAT_PMU_SLOTS);
	struct socstat_pmu_counter counters[SOCSTAT_PMU_SLOTS];
};

/*
 * Guards the selection and every CPU. Hotplug callbacks take it, so it nests
 * inside the CPU hotplug lock, and outside perf's locks.
 */
extern struct mutex socstat_pmu_lock;
extern struct socstat_pmu_selection socstat_pmu_selection;

struct socstat_pmu_cpu *socstat_pmu_cpu(unsigned int number);

#endif
