// SPDX-License-Identifier: GPL-2.0-only
/*
 * Frequency requests on the heap, which have no symbol, as Rockchip's are.
 *
 *   TARGET max|min KHZ    add or update a request; 0 removes it
 *
 * TARGET is policy0 or board-memory.
 */
#include <linux/cpufreq.h>
#include <linux/platform_device.h>
#include <linux/pm_qos.h>

#include "board_command.h"

/* By whether it is for the device, and whether it is a maximum. */
static struct dev_pm_qos_request *requests[2][2];
static struct dentry *command_file;

static int add(struct dev_pm_qos_request *request, bool device, bool max, s32 khz)
{
	struct cpufreq_policy *policy;
	struct device *dev;
	int err = -ENODEV;

	if (device) {
		dev = bus_find_device_by_name(&platform_bus_type, NULL, "board-memory");
		if (dev)
			err = dev_pm_qos_add_request(dev, request, max ? DEV_PM_QOS_MAX_FREQUENCY :
						     DEV_PM_QOS_MIN_FREQUENCY, khz);
		put_device(dev);
		return err;
	}
	policy = cpufreq_cpu_get(0);
	if (policy) {
		err = freq_qos_add_request(&policy->constraints, &request->data.freq,
					   max ? FREQ_QOS_MAX : FREQ_QOS_MIN, khz);
		cpufreq_cpu_put(policy);
	}
	return err;
}

static void withdraw(bool device, bool max)
{
	struct dev_pm_qos_request *request = xchg(&requests[device][max], NULL);

	if (request && device)
		dev_pm_qos_remove_request(request);
	else if (request)
		freq_qos_remove_request(&request->data.freq);
	kfree(request);
}

static int ask(bool device, bool max, s32 khz)
{
	struct dev_pm_qos_request *request = requests[device][max];
	int err;

	if (request)
		return device ? dev_pm_qos_update_request(request, khz) :
				freq_qos_update_request(&request->data.freq, khz);
	request = kzalloc(sizeof(*request), GFP_KERNEL);
	err = request ? add(request, device, max, khz) : -ENOMEM;
	if (err < 0)
		kfree(request);
	else
		requests[device][max] = request;
	return err;
}

static int board_command(int argc, char **argv)
{
	bool device, max;
	s32 khz;

	if (argc != 3 || kstrtoint(argv[2], 10, &khz))
		return -EINVAL;
	device = strcmp(argv[0], "policy0");
	max = !strcmp(argv[1], "max");
	if (khz)
		return min_t(int, ask(device, max, khz), 0);
	withdraw(device, max);
	return 0;
}

static int __init board_requests_init(void)
{
	command_file = board_command_file();
	return 0;
}

static void __exit board_requests_exit(void)
{
	unsigned int i;

	debugfs_remove(command_file);
	for (i = 0; i < 4; i++)
		withdraw(i / 2, i % 2);
}

module_init(board_requests_init);
module_exit(board_requests_exit);

MODULE_DESCRIPTION("A vendor's frequency requests on the virtual board");
MODULE_LICENSE("GPL");
