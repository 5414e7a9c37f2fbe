// SPDX-License-Identifier: GPL-2.0-only
/* Two idle states, for a kernel that has no driver for PSCI's. Both only wait for an interrupt. */
#include <linux/cpuidle.h>
#include <linux/module.h>

static int enter(struct cpuidle_device *device, struct cpuidle_driver *driver, int state)
{
#if defined(CONFIG_ARM64) || defined(CONFIG_ARM)
	wfi();
#endif
	return state;
}

static struct cpuidle_driver driver = {
	.name = "board_cpuidle",
	.owner = THIS_MODULE,
	.states = {
		{ .name = "WFI", .enter = enter, .exit_latency = 1, .target_residency = 1 },
		{ .name = "cpu-sleep", .enter = enter, .exit_latency = 300,
		  .target_residency = 1000 },
	},
	.state_count = 2,
};

static int __init board_cpuidle_init(void)
{
	return cpuidle_register(&driver, NULL);
}

module_init(board_cpuidle_init);

MODULE_DESCRIPTION("The virtual board's idle states");
MODULE_LICENSE("GPL");
