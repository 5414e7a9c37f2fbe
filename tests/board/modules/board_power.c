// SPDX-License-Identifier: GPL-2.0-only
/*
 * Devices under the real runtime PM core and power domains, and things that wake the CPUs.
 *
 *   isp      is in the domain "camera", below "media". An open /dev/board-isp holds it
 *   sensor   is a child of bridge
 *   codec    is linked to its supplier, iommu
 *   dsp      stands alone
 *
 *   get NAME, put NAME       in the writer's task
 *   get-in-work NAME         in a worker
 *   leak NAME                a reference that sends no event of its own
 *   add NAME [PARENT]        a device in a domain of its own name
 *   add-plain NAME PARENT    one that is active, and has no runtime PM
 *   add-namesake NAME        one that is on no bus
 *   remove NAME
 *   hrtimer HZ, work HZ      poll at that rate; 0 ends it
 *   interrupt HZ [NAME]      the same for the first CPU's spare timer, on arm64
 *   share 1, share 0         the hrtimer also raises a line of two devices, for the second
 *   latency US               a CPU latency request; -1 ends it
 */
#include <linux/delay.h>
#include <linux/hrtimer.h>
#include <linux/interrupt.h>
#include <linux/irq.h>
#include <linux/irqdomain.h>
#include <linux/miscdevice.h>
#include <linux/of_irq.h>
#include <linux/platform_device.h>
#include <linux/pm_domain.h>
#include <linux/pm_qos.h>
#include <linux/pm_runtime.h>
#include <linux/version.h>

#include "board_command.h"

struct part {
	struct list_head node;
	struct device *dev;
	struct generic_pm_domain *domain;
	char name[64];
};

static DEFINE_MUTEX(lock);
static LIST_HEAD(parts);
static struct generic_pm_domain media = { .name = "media" };
static struct dentry *command_file;

static struct part *find(const char *name)
{
	struct part *part;

	list_for_each_entry(part, &parts, node)
		if (!strcmp(part->name, name))
			return part;
	return NULL;
}

static atomic_t unreleased;

static void release(struct device *dev)
{
	kfree(dev);
	atomic_dec(&unreleased);
}

static void release_nothing(struct device *dev)
{
}

/* Some stable releases of Linux 6.1 put the domain's device, and forget to give it a release. */
static void init_domain(struct generic_pm_domain *domain)
{
	pm_genpd_init(domain, NULL, true);
	domain->dev.release = domain->dev.release ?: release_nothing;
}

static int switch_power(struct generic_pm_domain *domain)
{
	return 0;
}

static int nothing_to_do(struct device *dev)
{
	return 0;
}

static const struct dev_pm_ops pm_ops = { SET_RUNTIME_PM_OPS(nothing_to_do, nothing_to_do, NULL) };
static const struct device_type type = { .pm = &pm_ops };
/* It is const only in newer kernels. */
static typeof(platform_bus_type) bus = { .name = "board-power" };

static struct part *add(const char *name, const char *parent, typeof(bus) *on_bus)
{
	struct part *part = kzalloc(sizeof(*part), GFP_KERNEL | __GFP_NOFAIL);
	struct device *dev = kzalloc(sizeof(*dev), GFP_KERNEL | __GFP_NOFAIL);

	dev->init_name = name;
	dev->release = release;
	atomic_inc(&unreleased);
	dev->type = &type;
	dev->bus = on_bus;
	dev->parent = parent && find(parent) ? find(parent)->dev : &platform_bus;
	if (device_register(dev)) {
		put_device(dev);
		kfree(part);
		return NULL;
	}
	part->dev = dev;
	strscpy(part->name, name, sizeof(part->name));
	list_add(&part->node, &parts);
	return part;
}

static int add_managed(const char *name, const char *parent, const char *domain_name)
{
	struct part *part = add(name, parent, &bus);

	if (!part)
		return -EEXIST;
	if (domain_name && IS_ENABLED(CONFIG_PM_GENERIC_DOMAINS)) {
		part->domain = kzalloc(sizeof(*part->domain), GFP_KERNEL | __GFP_NOFAIL);
		part->domain->name = domain_name == name ? part->name : domain_name;
		part->domain->power_on = switch_power;
		part->domain->power_off = switch_power;
		init_domain(part->domain);
		pm_genpd_add_subdomain(&media, part->domain);
		pm_genpd_add_device(part->domain, part->dev);
	}
	pm_runtime_enable(part->dev);
	return 0;
}

static void remove_part(struct part *part)
{
	while (atomic_read(&part->dev->power.usage_count) > 0)
		pm_runtime_put_noidle(part->dev);
	pm_runtime_suspend(part->dev);
	pm_runtime_disable(part->dev);
	if (part->domain) {
		/* Both are refused during a system suspend. */
		while (pm_genpd_remove_device(part->dev) == -EAGAIN)
			msleep(20);
		pm_genpd_remove_subdomain(&media, part->domain);
		pm_genpd_remove(part->domain);
		kfree(part->domain);
	}
	device_unregister(part->dev);
	list_del(&part->node);
	kfree(part);
}

static int isp_open(struct inode *inode, struct file *file)
{
	return pm_runtime_resume_and_get(find("isp")->dev);
}

static int isp_release(struct inode *inode, struct file *file)
{
	pm_runtime_put(find("isp")->dev);
	return 0;
}

static const struct file_operations isp_fops = {
	.owner = THIS_MODULE,
	.open = isp_open,
	.release = isp_release,
};

static struct miscdevice isp_file = { MISC_DYNAMIC_MINOR, "board-isp", &isp_fops };

static struct device *to_get;

static void get_in_work(struct work_struct *work)
{
	WARN_ON(pm_runtime_get_sync(to_get) < 0);
}

static DECLARE_WORK(get_work, get_in_work);

static struct hrtimer poll_timer;
static unsigned int timer_hz, work_hz, interrupt_hz;

static int shared_irq;

static irqreturn_t on_shared(int number, void *name)
{
	return IRQ_RETVAL(!strcmp(name, "board-display"));
}

static int set_shared(bool on)
{
	static char names[][16] = { "board-iommu", "board-display" };
	struct of_phandle_args line = { .args_count = 3, .args = { 0, 150, IRQ_TYPE_EDGE_RISING } };
	int i, number = xchg(&shared_irq, 0);

	for (i = 0; number && i < ARRAY_SIZE(names); i++)
		free_irq(number, names[i]);
	if (!on)
		return 0;
	line.np = of_find_node_with_property(NULL, "interrupt-controller");
	number = line.np ? irq_create_of_mapping(&line) : 0;
	of_node_put(line.np);
	if (!number)
		return -ENODEV;
	for (i = 0; i < ARRAY_SIZE(names); i++)
		WARN_ON(request_irq(number, on_shared, IRQF_SHARED, names[i], names[i]));
	shared_irq = number;
	return 0;
}

static enum hrtimer_restart board_poll_timer(struct hrtimer *timer)
{
	if (shared_irq)
		irq_set_irqchip_state(shared_irq, IRQCHIP_STATE_PENDING, true);
	hrtimer_forward_now(timer, NSEC_PER_SEC / timer_hz);
	return HRTIMER_RESTART;
}

static void board_poll_work(struct work_struct *work)
{
	schedule_delayed_work(to_delayed_work(work), HZ / work_hz);
}

static DECLARE_DELAYED_WORK(poll_work, board_poll_work);

#ifdef CONFIG_ARM64

/* The kernel uses the virtual timer, which leaves the physical one to stand for a device. */
static DEFINE_PER_CPU(int, interrupt_cookie);
static const char *interrupt_name;
static int irq;

static irqreturn_t on_interrupt(int number, void *cookie)
{
	write_sysreg(read_sysreg(cntfrq_el0) / interrupt_hz, cntp_tval_el0);
	return IRQ_HANDLED;
}

static void switch_interrupt(void *on)
{
	if (on) {
		on_interrupt(irq, NULL);
		enable_percpu_irq(irq, irq_get_trigger_type(irq));
	} else {
		disable_percpu_irq(irq);
	}
	write_sysreg(!!on, cntp_ctl_el0);
}

static int set_interrupt(unsigned int hz, const char *name)
{
	struct device_node *node;
	int err;

	if (interrupt_name) {
		smp_call_function_single(0, switch_interrupt, NULL, true);
		free_percpu_irq(irq, &interrupt_cookie);
		kfree(interrupt_name);
		interrupt_name = NULL;
	}
	if (!hz)
		return 0;
	node = of_find_compatible_node(NULL, NULL, "arm,armv8-timer");
	irq = irq_of_parse_and_map(node, 1);
	of_node_put(node);
	interrupt_hz = hz;
	name = kstrdup(name, GFP_KERNEL | __GFP_NOFAIL);
	err = request_percpu_irq(irq, on_interrupt, name, &interrupt_cookie);
	if (err) {
		kfree(name);
		return err;
	}
	interrupt_name = name;
	return smp_call_function_single(0, switch_interrupt, &irq, true);
}

#else

static int set_interrupt(unsigned int hz, const char *name)
{
	interrupt_hz = hz;
	return hz ? -ENODEV : 0;
}

#endif

static struct pm_qos_request latency;

static int set_rate(const char *what, int value, const char *name)
{
	if (!strcmp(what, "interrupt"))
		return set_interrupt(value, name ?: "board-storm");
	if (!strcmp(what, "share"))
		return set_shared(value);
	if (!strcmp(what, "hrtimer")) {
		hrtimer_cancel(&poll_timer);
		timer_hz = value;
		if (value)
			hrtimer_start(&poll_timer, NSEC_PER_SEC / value, HRTIMER_MODE_REL);
	} else if (!strcmp(what, "work")) {
		cancel_delayed_work_sync(&poll_work);
		work_hz = value;
		if (value)
			schedule_delayed_work(&poll_work, 1);
	} else if (!strcmp(what, "latency")) {
		cpu_latency_qos_update_request(&latency, value);
	} else {
		return -EINVAL;
	}
	return 0;
}

static int act_on(const char *verb, struct part *part)
{
	if (!strcmp(verb, "get"))
		return pm_runtime_resume_and_get(part->dev);
	if (!strcmp(verb, "put")) {
		pm_runtime_put_sync(part->dev);
	} else if (!strcmp(verb, "get-in-work")) {
		to_get = part->dev;
		schedule_work(&get_work);
		flush_work(&get_work);
	} else if (!strcmp(verb, "leak")) {
		pm_runtime_disable(part->dev);
		pm_runtime_get_noresume(part->dev);
		pm_runtime_set_active(part->dev);
		pm_runtime_enable(part->dev);
	} else if (!strcmp(verb, "remove")) {
		remove_part(part);
	} else {
		return -EINVAL;
	}
	return 0;
}

static int command(const char *verb, const char *name, const char *more)
{
	struct part *part;
	int value;

	if (!strcmp(verb, "add"))
		return add_managed(name, more, name);
	if (!strcmp(verb, "add-plain")) {
		part = add(name, more, &bus);
		pm_runtime_get_sync(find(more)->dev);
		pm_runtime_set_active(part->dev);
		pm_runtime_put(find(more)->dev);
		return 0;
	}
	if (!strcmp(verb, "add-namesake")) {
		pm_runtime_enable(add(name, "dsp", NULL)->dev);
		return 0;
	}
	if (!kstrtoint(name, 10, &value))
		return set_rate(verb, value, more);
	return find(name) ? act_on(verb, find(name)) : -ENOENT;
}

static int board_command(int argc, char **argv)
{
	int err;

	if (argc < 2)
		return -EINVAL;
	mutex_lock(&lock);
	err = command(argv[0], argv[1], argv[2]);
	mutex_unlock(&lock);
	return err;
}

static int __init board_power_init(void)
{
	int err = bus_register(&bus);

	if (err)
		return err;
	init_domain(&media);
	add_managed("isp", NULL, "camera");
	add_managed("bridge", NULL, NULL);
	add_managed("sensor", "bridge", NULL);
	add_managed("iommu", NULL, NULL);
	add_managed("codec", NULL, NULL);
	add_managed("dsp", NULL, NULL);
	device_link_add(find("codec")->dev, find("iommu")->dev,
			DL_FLAG_STATELESS | DL_FLAG_PM_RUNTIME);
#if LINUX_VERSION_CODE >= KERNEL_VERSION(6, 13, 0)
	hrtimer_setup(&poll_timer, board_poll_timer, CLOCK_MONOTONIC, HRTIMER_MODE_REL);
#else
	hrtimer_init(&poll_timer, CLOCK_MONOTONIC, HRTIMER_MODE_REL);
	poll_timer.function = board_poll_timer;
#endif
	cpu_latency_qos_add_request(&latency, PM_QOS_DEFAULT_VALUE);
	WARN_ON(misc_register(&isp_file));
	command_file = board_command_file();
	return 0;
}

static void __exit board_power_exit(void)
{
	debugfs_remove(command_file);
	misc_deregister(&isp_file);
	cpu_latency_qos_remove_request(&latency);
	set_interrupt(0, NULL);
	hrtimer_cancel(&poll_timer);
	set_shared(false);
	cancel_delayed_work_sync(&poll_work);
	device_link_remove(find("codec")->dev, find("iommu")->dev);
	while (!list_empty(&parts))
		remove_part(list_first_entry(&parts, struct part, node));
	pm_genpd_remove(&media);
	/* A link puts its two ends from a worker, which must be out of release() before we go. */
	while (atomic_read(&unreleased))
		msleep(20);
	synchronize_rcu_tasks();
	bus_unregister(&bus);
}

module_init(board_power_init);
module_exit(board_power_exit);

MODULE_DESCRIPTION("The virtual board's devices with runtime PM, and its pollers");
MODULE_LICENSE("GPL");
