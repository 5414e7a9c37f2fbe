// SPDX-License-Identifier: GPL-2.0-only
/*
 * Keeps sleep out of every clock's time. The monotonic clock does that by
 * itself, except in suspend-to-idle on a board whose idle driver can't freeze
 * the tick: there it runs on, and the clocks have to be paused.
 */
#include <linux/atomic.h>
#include <linux/spinlock.h>
#include <trace/events/power.h>

#include "clock/source.h"
#include "core/session.h"
#include "core/tracepoint.h"

static atomic64_t frozen_ns_at_load = ATOMIC64_INIT(-1);
static atomic64_t paused_ns;
static atomic64_t paused_at; /* 0 while awake */

#ifdef SOCSTAT_GKI

static DEFINE_RAW_SPINLOCK(measured_lock); /* guards the measured time in suspend */
static s64 measured_ns;
static bool measured;

/*
 * GKI before 6.12 withholds ktime_mono_to_any(), so subtract one clock from the
 * other. That is short by the time between the two reads. Measure only once
 * after each sleep, so that this error never makes the total move.
 */
static u64 frozen_ns(void)
{
	unsigned long flags;
	s64 ns;

	raw_spin_lock_irqsave(&measured_lock, flags);
	if (!READ_ONCE(measured)) {
		WRITE_ONCE(measured, true);
		ns = ktime_get_boottime_ns();
		ns -= ktime_get_ns();
		measured_ns = max(measured_ns, ns);
	}
	ns = measured_ns;
	raw_spin_unlock_irqrestore(&measured_lock, flags);
	return ns;
}

/* Readers are frozen until the resume is over, so none measures too soon. */
static void note_sleep(void)
{
	WRITE_ONCE(measured, false);
}

#else

/* Time for which the monotonic clock has stood still since boot. */
static u64 frozen_ns(void)
{
	return ktime_to_ns(ktime_mono_to_any(0, TK_OFFS_BOOT));
}

static void note_sleep(void)
{
}

#endif

u64 socstat_suspended_ns(void)
{
	s64 at_load = atomic64_read(&frozen_ns_at_load);

	/* The file appears just before this source starts. */
	return at_load < 0 ? 0 : frozen_ns() - at_load + atomic64_read(&paused_ns);
}

u64 socstat_awake_ns(void)
{
	/* Pairs with the release in on_suspend_resume(), so the result is never ahead. */
	u64 now = atomic64_read_acquire(&paused_at) ?: socstat_now();

	return now - atomic64_read(&paused_ns);
}

u64 socstat_session_awake_ns(void)
{
	u64 loaded_at = socstat_session_loaded_ns() - atomic64_read(&frozen_ns_at_load);

	return max_t(s64, socstat_awake_ns() - loaded_at, 0);
}

static void on_suspend_resume(void *data, const char *action, int value, bool start)
{
	u64 now, since = atomic64_read(&paused_at);

	if (strcmp(action, "machine_suspend"))
		return;

	note_sleep();
	now = socstat_now();
	if (start) {
		atomic64_set(&paused_at, now);
		socstat_clocks_pause();
	} else if (since) {
		if (now > since)
			atomic64_add(now - since, &paused_ns);
		atomic64_set_release(&paused_at, 0); /* for socstat_awake_ns() */
		socstat_clocks_resume();
	}
}

static int suspend_start(void)
{
	atomic64_set(&frozen_ns_at_load, frozen_ns());
	socstat_set_status(&socstat_suspend_source, SOCSTAT_WORKING,
			   "suspend_resume tracepoint");
	return socstat_tracepoint_attach(suspend_resume, on_suspend_resume);
}

static void suspend_stop(void)
{
	socstat_tracepoint_detach(suspend_resume, on_suspend_resume);
}

struct socstat_source socstat_suspend_source = {
	.name = "suspend",
	.needs = "the suspend_resume tracepoint (CONFIG_TRACING)",
	.start = suspend_start,
	.stop = suspend_stop,
};
