/* SPDX-License-Identifier: GPL-2.0-only */
/* Prototypes of the tracepoints that only some kernels declare. */
#ifndef SOCSTAT_COMPAT_TRACE_EVENTS_H
#define SOCSTAT_COMPAT_TRACE_EVENTS_H

#include <linux/version.h>
#include <trace/events/power.h>
#include <trace/events/sched.h>
#include <trace/events/timer.h>

/*
 * Mainline has dropped clock_set_rate, while vendors keep it or define it in a
 * module. So past the last kernel known to have it, check against our own copy.
 */
#if LINUX_VERSION_CODE >= KERNEL_VERSION(6, 13, 0)
static inline void socstat_check_clock_set_rate(void (*probe)(void *, const char *,
							      unsigned int, unsigned int))
{
}

#define check_trace_callback_type_clock_set_rate socstat_check_clock_set_rate
#endif

/* The last parameter came in 5.18. */
#if LINUX_VERSION_CODE >= KERNEL_VERSION(5, 18, 0)
#define SOCSTAT_SCHED_SWITCH_PARAMETERS \
	void *data, bool preempt, struct task_struct *prev, struct task_struct *next, \
	unsigned int prev_state
#else
#define SOCSTAT_SCHED_SWITCH_PARAMETERS \
	void *data, bool preempt, struct task_struct *prev, struct task_struct *next
#endif

/* hrtimer_expire_entry passes the time by address, and in newer kernels by value. */
#define SOCSTAT_HRTIMER_NOW							\
	typeof(__builtin_choose_expr(						\
		__same_type(check_trace_callback_type_hrtimer_expire_entry,	\
			    void (void (*)(void *, struct hrtimer *, ktime_t))), \
		(ktime_t)0, (ktime_t *)NULL))

/* The pressure event came in 5.18. In 6.10 it was renamed, and cooling stopped sending it. */
#if LINUX_VERSION_CODE >= KERNEL_VERSION(6, 10, 0)
#include <trace/events/hw_pressure.h>
#define SOCSTAT_PRESSURE_EVENT "hw_pressure_update"
#define SOCSTAT_COOLING_SENDS_PRESSURE 0
#define socstat_check_pressure_probe check_trace_callback_type_hw_pressure_update
#else
#define SOCSTAT_PRESSURE_EVENT "thermal_pressure_update"
#define SOCSTAT_COOLING_SENDS_PRESSURE 1
static inline void socstat_check_pressure_probe(void (*probe)(void *, int, unsigned long))
{
}
#endif

#ifdef CONFIG_PM_DEVFREQ
#include <trace/events/devfreq.h>

/* devfreq_frequency came in 5.11, and some vendors have backported it. */
#if LINUX_VERSION_CODE < KERNEL_VERSION(5, 11, 0)
static inline void socstat_check_devfreq_frequency(void (*probe)(void *, struct devfreq *,
								 unsigned long, unsigned long))
{
}

#define check_trace_callback_type_devfreq_frequency socstat_check_devfreq_frequency
#endif
#endif

#endif
