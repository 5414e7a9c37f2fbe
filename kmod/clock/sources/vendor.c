// SPDX-License-Identifier: GPL-2.0-only
/*
 * The clock_set_rate tracepoint of Android and vendor kernels. Its name may be
 * a buffer on the caller's stack, its value has no unit, and its cpu_id
 * means something else to each vendor.
 */
#include <linux/hardirq.h>
#include <linux/moduleparam.h>

#include "compat/gki.h"
#include "compat/trace_events.h"
#include "clock/source.h"
#include "core/tracepoint.h"

static char *vendor_unit = "raw";
module_param(vendor_unit, charp, 0444);
MODULE_PARM_DESC(vendor_unit, "Unit of clock_set_rate's values: hz, khz, mhz, or raw (default) to keep them as sent");

static u32 hz_per_unit = 1;

static void on_clock_set_rate(void *data, const char *name, unsigned int state,
			      unsigned int cpu_id)
{
	u64 rate = (u64)state * hz_per_unit;
	struct socstat_clock *clock;

	/* An NMI may have interrupted the holder of the lock that we need. */
	if (unlikely(in_nmi() || !name)) {
		socstat_clocks_drop(SOCSTAT_VENDOR);
		return;
	}
	clock = socstat_clock_get(SOCSTAT_VENDOR, name, rate);
	if (clock)
		socstat_clock_set(clock, rate);
}

static struct socstat_module_tracepoint module_hook = {
	.name = "clock_set_rate",
	.probe = on_clock_set_rate,
};

int socstat_vendor_check_unit(void)
{
	if (!strcasecmp(vendor_unit, "raw"))
		return 0;

	if (!strcasecmp(vendor_unit, "mhz")) {
		hz_per_unit = 1000000;
	} else if (!strcasecmp(vendor_unit, "khz")) {
		hz_per_unit = 1000;
	} else if (strcasecmp(vendor_unit, "hz")) {
		pr_err("vendor_unit=%s is not raw, hz, khz or mhz\n", vendor_unit);
		return -EINVAL;
	}
	socstat_clocks_vendor_in_hz();
	return 0;
}

static void vendor_update_status(void)
{
	struct socstat_source *source = &socstat_vendor_source;
	int err = READ_ONCE(module_hook.error);

	if (err)
		socstat_set_status(source, SOCSTAT_FAILED,
				   "could not attach to a module's clock_set_rate: %pe",
				   ERR_PTR(err));
	else if (!socstat_tracepoint_is_attached(&module_hook))
		socstat_set_status(source, SOCSTAT_ABSENT,
				   "neither the kernel nor a module defines clock_set_rate");
	else if (SOCSTAT_IS_GKI)
		socstat_report_working(source, SOCSTAT_VENDOR,
				       "the kernel's clock_set_rate tracepoint; GKI hides any that a module defines");
	else
		socstat_report_working(source, SOCSTAT_VENDOR,
				       "clock_set_rate tracepoint, which only vendor code fires");
}

static int vendor_start(void)
{
	check_trace_callback_type_clock_set_rate(on_clock_set_rate);
	return socstat_tracepoint_follow(&module_hook);
}

static void vendor_stop(void)
{
	socstat_tracepoint_leave(&module_hook);
	tracepoint_synchronize_unregister();
}

struct socstat_source socstat_vendor_source = {
	.name = "vendor",
	.update_status = vendor_update_status,
	.needs = SOCSTAT_IS_GKI ?
		 "the clock_set_rate tracepoint, and GKI hides any that a module defines" :
		 "the clock_set_rate tracepoint",
	.start = vendor_start,
	.stop = vendor_stop,
};
