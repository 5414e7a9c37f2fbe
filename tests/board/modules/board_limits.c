// SPDX-License-Identifier: GPL-2.0-only
/*
 * Limits rates from inside the kernel, as a vendor's thermal code does.
 *
 *   cap KHZ        a frequency QoS request on CPU 0's policy; 0 takes it back
 *   floor KHZ      change that policy's own request, which scaling_min_freq also writes
 *   withdraw HZ    disable an OPP of the memory bus
 *   restore HZ     enable it again
 */
#include <linux/cpufreq.h>
#include <linux/platform_device.h>
#include <linux/pm_opp.h>
#include <linux/pm_qos.h>

#include "board_command.h"
#include "compat/cpufreq.h"

static struct freq_qos_request request;
static struct dentry *command_file;

static int cap(unsigned long khz)
{
	struct cpufreq_policy *policy;
	int err;

	if (freq_qos_request_active(&request))
		freq_qos_remove_request(&request);
	if (!khz)
		return 0;
	policy = cpufreq_cpu_get(0);
	if (!policy)
		return -ENODEV;
	err = freq_qos_add_request(&policy->constraints, &request, FREQ_QOS_MAX, khz);
	cpufreq_cpu_put(policy);
	return min(err, 0);
}

static int set_floor(unsigned long khz)
{
	struct cpufreq_policy *policy = cpufreq_cpu_get(0);
	int err;

	if (!policy)
		return -ENODEV;
	err = freq_qos_update_request(socstat_policy_request(policy->min_freq_req), khz);
	cpufreq_cpu_put(policy);
	return min(err, 0);
}

static int offer(unsigned long hz, bool available)
{
	struct device *dev = bus_find_device_by_name(&platform_bus_type, NULL, "board-memory");
	int err;

	if (!dev)
		return -ENODEV;
	err = available ? dev_pm_opp_enable(dev, hz) : dev_pm_opp_disable(dev, hz);
	put_device(dev);
	return err;
}

static int board_command(int argc, char **argv)
{
	unsigned long value;

	if (argc != 2 || kstrtoul(argv[1], 10, &value))
		return -EINVAL;
	if (!strcmp(argv[0], "cap"))
		return cap(value);
	if (!strcmp(argv[0], "floor"))
		return set_floor(value);
	if (!strcmp(argv[0], "withdraw") || !strcmp(argv[0], "restore"))
		return offer(value, !strcmp(argv[0], "restore"));
	return -EINVAL;
}

static int __init board_limits_init(void)
{
	command_file = board_command_file();
	return 0;
}

static void __exit board_limits_exit(void)
{
	debugfs_remove(command_file);
	cap(0);
}

module_init(board_limits_init);
module_exit(board_limits_exit);

MODULE_DESCRIPTION("In-kernel limits on the virtual board's rates");
MODULE_LICENSE("GPL");
