// SPDX-License-Identifier: GPL-2.0-only
/*
 * Makes Arm's PMU driver believe in two branch events that QEMU's cores lack. So
 * it does where one node covers mixed cores, and it was probed on a core that has them.
 */
#include <linux/module.h>
#include <linux/perf_event.h>

#ifdef CONFIG_ARM_PMU
#include <linux/perf/arm_pmu.h>

#define PC_WRITE_RETIRED 0x0c
#define BR_RETIRED 0x21

static int __init board_mixed_pmu_init(void)
{
	struct perf_event_attr cycles = { .size = sizeof(cycles), .type = PERF_TYPE_HARDWARE };
	struct perf_event *event = perf_event_create_kernel_counter(&cycles, 0, NULL, NULL, NULL);

	if (IS_ERR(event))
		return PTR_ERR(event);
	set_bit(PC_WRITE_RETIRED, to_arm_pmu(event->pmu)->pmceid_bitmap);
	set_bit(BR_RETIRED, to_arm_pmu(event->pmu)->pmceid_bitmap);
	perf_event_release_kernel(event);
	return 0;
}
module_init(board_mixed_pmu_init);
#endif

MODULE_DESCRIPTION("One PMU driver for mixed cores, on the virtual board");
MODULE_LICENSE("GPL");
