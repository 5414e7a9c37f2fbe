// SPDX-License-Identifier: GPL-2.0-only
/*
 * A meter under the real hwmon core. "big-rail" is an energy counter for CPU 1, which
 * draws 0.1 W for each GHz, and 0.3 W for each GHz squared while it is busy. It wraps at
 * 32 bits, as a long does on 32-bit Arm. "fan" gives only power: the parameter fan_uw.
 *
 *   counter MICROJOULES   set the counter
 *   scale PERCENT         change CPU 1's table in the energy model, from Linux 6.9 on
 */
#include <linux/cpu.h>
#include <linux/cpufreq.h>
#include <linux/energy_model.h>
#include <linux/hwmon.h>
#include <linux/platform_device.h>
#include <linux/version.h>
#include <trace/events/power.h>

#include "board_command.h"

#define CPU 1

static unsigned int fan_uw = 2000000;
module_param(fan_uw, uint, 0644);

/* Draw only the idle power, whatever the kernel runs on that CPU. */
static bool steady;
module_param(steady, bool, 0644);

static DEFINE_RAW_SPINLOCK(lock);
static u64 picojoules, last_ns, elapsed_ns, busy_ns;
static bool is_busy;
static struct platform_device *parent;
static struct device *meter;
static struct dentry *command_file;

static void add_time(void)
{
	u64 now = ktime_get_mono_fast_ns();

	elapsed_ns += now - last_ns;
	busy_ns += is_busy && !steady ? now - last_ns : 0;
	last_ns = now;
}

/* The tick's idle time includes the way into idle, which is long under emulation. */
static void on_idle(void *data, unsigned int state, unsigned int cpu)
{
	unsigned long flags;

	if (cpu != CPU)
		return;
	raw_spin_lock_irqsave(&lock, flags);
	add_time();
	is_busy = state == PWR_EVENT_EXIT;
	raw_spin_unlock_irqrestore(&lock, flags);
}

/* The rate now stands for all the time since the last read. */
static u32 read_counter(void)
{
	u64 mhz = cpufreq_quick_get(CPU) / 1000;
	unsigned long flags;
	u32 microjoules;

	raw_spin_lock_irqsave(&lock, flags);
	add_time();
	picojoules += div_u64(mhz * elapsed_ns, 10);
	picojoules += div_u64(3 * mhz * mhz, 10) * div_u64(busy_ns, 1000);
	elapsed_ns = 0;
	busy_ns = 0;
	microjoules = div_u64(picojoules, 1000000);
	raw_spin_unlock_irqrestore(&lock, flags);
	return microjoules;
}

static ssize_t energy1_input_show(struct device *dev, struct device_attribute *attr, char *page)
{
	return sysfs_emit(page, "%u\n", read_counter());
}

static ssize_t power2_input_show(struct device *dev, struct device_attribute *attr, char *page)
{
	return sysfs_emit(page, "%u\n", fan_uw);
}

static ssize_t show_label(struct device *dev, struct device_attribute *attr, char *page)
{
	return sysfs_emit(page, "%s\n", *attr->attr.name == 'e' ? "big-rail" : "fan");
}

static DEVICE_ATTR_RO(energy1_input);
static DEVICE_ATTR_RO(power2_input);
static struct device_attribute labels[] = {
	__ATTR(energy1_label, 0444, show_label, NULL),
	__ATTR(power2_label, 0444, show_label, NULL),
};

static struct attribute *meter_attrs[] = {
	&dev_attr_energy1_input.attr,
	&dev_attr_power2_input.attr,
	&labels[0].attr,
	&labels[1].attr,
	NULL
};
ATTRIBUTE_GROUPS(meter);

/* The functions that replace a table are not exported, so this changes it in place. */
static int scale_model(unsigned int percent)
{
#if IS_ENABLED(CONFIG_ENERGY_MODEL) && LINUX_VERSION_CODE >= KERNEL_VERSION(6, 9, 0)
	struct em_perf_domain *domain = em_cpu_get(CPU);
	struct em_perf_state *states;
	int i;

	if (!domain)
		return -ENODEV;
	rcu_read_lock();
	states = em_perf_state_from_pd(domain);
	for (i = 0; i < domain->nr_perf_states; i++)
		states[i].power = states[i].power * percent / 100;
	rcu_read_unlock();
	return 0;
#else
	return -EOPNOTSUPP;
#endif
}

static int board_command(int argc, char **argv)
{
	unsigned int value;

	if (argc != 2 || kstrtouint(argv[1], 10, &value))
		return -EINVAL;
	if (!strcmp(argv[0], "scale"))
		return scale_model(value);
	read_counter();
	raw_spin_lock_irq(&lock);
	picojoules = value * 1000000ULL;
	raw_spin_unlock_irq(&lock);
	return 0;
}

static int __init board_meter_init(void)
{
	if (!IS_ENABLED(CONFIG_HWMON) || !cpu_possible(CPU))
		return 0;
	parent = platform_device_register_simple("board-meter", PLATFORM_DEVID_NONE, NULL, 0);
	if (IS_ERR(parent))
		return PTR_ERR(parent);
	meter = hwmon_device_register_with_groups(&parent->dev, "board_meter", NULL, meter_groups);
	if (IS_ERR(meter)) {
		platform_device_unregister(parent);
		return PTR_ERR(meter);
	}
	command_file = board_command_file();
	last_ns = ktime_get_mono_fast_ns();
	WARN_ON(register_trace_cpu_idle(on_idle, NULL));
	return 0;
}

static void __exit board_meter_exit(void)
{
	if (!IS_ENABLED(CONFIG_HWMON) || !meter)
		return;
	unregister_trace_cpu_idle(on_idle, NULL);
	tracepoint_synchronize_unregister();
	debugfs_remove(command_file);
	hwmon_device_unregister(meter);
	platform_device_unregister(parent);
}

module_init(board_meter_init);
module_exit(board_meter_exit);

MODULE_DESCRIPTION("The virtual board's power meter");
MODULE_LICENSE("GPL");
