// SPDX-License-Identifier: GPL-2.0-only
/*
 * The sensors of causes.dts, under the real thermal core.
 *
 *   temperature SENSOR MILLIDEGREES   and tell the core
 *   delay SENSOR MS                   each read sleeps that long, and no signal ends it
 *   error SENSOR ERRNO                each read fails; 0 mends it
 *   throttle CPU KHZ                  the hardware allows this rate, and interrupts
 */
#include <linux/arch_topology.h>
#include <linux/cpufreq.h>
#include <linux/delay.h>
#include <linux/mod_devicetable.h>
#include <linux/platform_device.h>
#include <linux/thermal.h>
#include <linux/version.h>
#include <linux/workqueue.h>

#include "board_command.h"

static struct sensor {
	struct thermal_zone_device *zone;
	int temperature, delay_ms, error;
	struct delayed_work throttle_work; /* for the CPU of the same number */
	unsigned int throttled_khz;
} sensors[3];

static struct dentry *command_file;

static int read_sensor(void *data, int *temperature)
{
	struct sensor *sensor = data;

	if (sensor->delay_ms)
		msleep(sensor->delay_ms);
	*temperature = sensor->temperature;
	return -sensor->error;
}

#if LINUX_VERSION_CODE >= KERNEL_VERSION(6, 1, 0)
static int get_temp(struct thermal_zone_device *zone, int *temperature)
{
#if LINUX_VERSION_CODE >= KERNEL_VERSION(6, 4, 0)
	return read_sensor(thermal_zone_device_priv(zone), temperature);
#else
	return read_sensor(zone->devdata, temperature);
#endif
}

static const struct thermal_zone_device_ops ops = { .get_temp = get_temp };
#define register_zone devm_thermal_of_zone_register
#else
static const struct thermal_zone_of_device_ops ops = { .get_temp = read_sensor };
#define register_zone devm_thermal_zone_of_sensor_register
#endif

static void report_throttling(unsigned int cpu, unsigned int khz)
{
#ifdef CONFIG_GENERIC_ARCH_TOPOLOGY
#if LINUX_VERSION_CODE >= KERNEL_VERSION(6, 10, 0)
	topology_update_hw_pressure(cpumask_of(cpu), khz);
#elif LINUX_VERSION_CODE >= KERNEL_VERSION(5, 18, 0)
	topology_update_thermal_pressure(cpumask_of(cpu), khz);
#endif
#endif
}

/*
 * As Qualcomm's driver does. It stops once the hardware allows the rate that is requested,
 * which may be below the top rate. Its last report is then still one of lost capacity.
 */
static void poll_throttling(struct work_struct *work)
{
	struct sensor *sensor = container_of(work, struct sensor, throttle_work.work);
	unsigned int cpu = sensor - sensors, khz = READ_ONCE(sensor->throttled_khz);

	report_throttling(cpu, khz);
	if (khz < cpufreq_quick_get(cpu))
		schedule_delayed_work(&sensor->throttle_work, msecs_to_jiffies(10));
}

static int board_command(int argc, char **argv)
{
	struct sensor *sensor;
	unsigned int index;
	int value;

	if (argc != 3 || kstrtouint(argv[1], 10, &index) || kstrtoint(argv[2], 10, &value) ||
	    index >= ARRAY_SIZE(sensors) || !sensors[index].zone)
		return -EINVAL;
	sensor = &sensors[index];
	if (!strcmp(argv[0], "throttle") && index < nr_cpu_ids) {
		WRITE_ONCE(sensor->throttled_khz, value);
		schedule_delayed_work(&sensor->throttle_work, 0);
	} else if (!strcmp(argv[0], "delay")) {
		sensor->delay_ms = value;
	} else if (!strcmp(argv[0], "error")) {
		sensor->error = value;
	} else if (!strcmp(argv[0], "temperature")) {
		sensor->temperature = value;
		thermal_zone_device_update(sensor->zone, THERMAL_EVENT_UNSPECIFIED);
	} else {
		return -EINVAL;
	}
	return 0;
}

static void remove_command_file(void *unused)
{
	unsigned int i;

	debugfs_remove(command_file);
	for (i = 0; i < ARRAY_SIZE(sensors); i++)
		cancel_delayed_work_sync(&sensors[i].throttle_work);
}

static int thermal_probe(struct platform_device *pdev)
{
	unsigned int i;

	for (i = 0; i < ARRAY_SIZE(sensors); i++) {
		INIT_DELAYED_WORK(&sensors[i].throttle_work, poll_throttling);
		sensors[i].temperature = 40000;
		sensors[i].zone = register_zone(&pdev->dev, i, &sensors[i], &ops);
		if (IS_ERR(sensors[i].zone))
			return PTR_ERR(sensors[i].zone);
	}
	command_file = board_command_file();
	return devm_add_action_or_reset(&pdev->dev, remove_command_file, NULL);
}

static const struct of_device_id thermal_match[] = {
	{ .compatible = "socstat,board-thermal" },
	{}
};

static struct platform_driver thermal_driver = {
	.probe = thermal_probe,
	.driver = { .name = "board-thermal", .of_match_table = thermal_match },
};
module_platform_driver(thermal_driver);

MODULE_DESCRIPTION("The virtual board's temperature sensors");
MODULE_LICENSE("GPL");
