// SPDX-License-Identifier: GPL-2.0-only
/*
 * The job slots of board_mali.c, for arm64. Load it once panfrost has bound, and
 * unload it before panfrost binds again.
 *
 * A job runs for as many microseconds as its address says; HANGS never ends. A slot
 * runs its jobs one after another, and the two slots run side by side.
 *
 * panfrost expects a write to take effect at once, which polled RAM can't do. So
 * the three registers that matter have watchpoints, whose handler does the write.
 */
#include <linux/cpu.h>
#include <linux/hrtimer.h>
#include <linux/hw_breakpoint.h>
#include <linux/interrupt.h>
#include <linux/io.h>
#include <linux/mm.h>
#include <linux/module.h>
#include <linux/platform_device.h>
#include <linux/slab.h>
#include <linux/version.h>
#include <linux/vmalloc.h>

#if defined(CONFIG_ARM64) && defined(CONFIG_HAVE_HW_BREAKPOINT)

#define JOB_INT_RAWSTAT 0x1000
#define JOB_INT_CLEAR 0x1004
#define JOB_INT_STAT 0x100c
#define JOB_INT_JS_STATE 0x1010
#define JS_HEAD_NEXT(slot) (0x1840 + 0x80 * (slot))
#define JS_COMMAND_NEXT(slot) (0x1860 + 0x80 * (slot))
#define COMMAND_START 1
#define HANGS U32_MAX
#define SLOTS 2

static const unsigned int watched[] = { JS_COMMAND_NEXT(0), JS_COMMAND_NEXT(1), JOB_INT_CLEAR };
static DEFINE_PER_CPU(struct perf_event *, watchpoints[ARRAY_SIZE(watched)]);
static int hotplug_state;
static void __iomem *registers;
static unsigned long drivers_registers;
static int irq;

static DEFINE_RAW_SPINLOCK(slots_lock);
static u32 raised;
static struct slot {
	struct hrtimer timer;
	unsigned int jobs;
	u32 next_us;
} slots[SLOTS];

static void set_raised(u32 bits)
{
	raised = bits;
	writel(bits, registers + JOB_INT_RAWSTAT);
	writel(bits, registers + JOB_INT_STAT);
}

static enum hrtimer_restart finish_job(struct hrtimer *timer)
{
	struct slot *slot = container_of(timer, struct slot, timer);
	bool more;

	raw_spin_lock(&slots_lock);
	if (slot->jobs) {
		slot->jobs--;
		set_raised(raised | BIT(slot - slots));
	}
	more = slot->jobs;
	if (more)
		hrtimer_add_expires_ns(timer, (u64)slot->next_us * NSEC_PER_USEC);
	raw_spin_unlock(&slots_lock);
	irq_set_irqchip_state(irq, IRQCHIP_STATE_PENDING, true);
	return more ? HRTIMER_RESTART : HRTIMER_NORESTART;
}

/* Any other command is part of a reset. */
static void command(struct slot *slot, u32 value)
{
	u32 us = readl(registers + JS_HEAD_NEXT(slot - slots));

	if (value != COMMAND_START)
		slot->jobs = 0;
	else if (us != HANGS && slot->jobs++)
		slot->next_us = us;
	else if (us != HANGS)
		hrtimer_start(&slot->timer, (u64)us * NSEC_PER_USEC, HRTIMER_MODE_REL_HARD);
}

/* The state of the slots is latched when the interrupt is cleared. */
static void clear(u32 bits)
{
	set_raised(raised & ~bits);
	writel((slots[0].jobs ? BIT(0) : 0) | (slots[1].jobs ? BIT(1) : 0),
	       registers + JOB_INT_JS_STATE);
}

/* The store has not happened. Its low five bits name the register that it stores. */
static void on_write(struct perf_event *event, struct perf_sample_data *data, struct pt_regs *regs)
{
	u32 value = pt_regs_read_reg(regs, le32_to_cpup((__le32 *)regs->pc) & 31);
	unsigned int offset = event->attr.bp_addr - drivers_registers;

	raw_spin_lock(&slots_lock);
	if (offset == JOB_INT_CLEAR)
		clear(value);
	else
		command(&slots[offset == JS_COMMAND_NEXT(1)], value);
	raw_spin_unlock(&slots_lock);
	regs->pc += 4;
}

/* The driver's own data points to its mapping of the registers. */
static unsigned long find_mapping(struct platform_device *gpu, phys_addr_t start)
{
	void **words = platform_get_drvdata(gpu);
	size_t i;

	for (i = 0; words && i < PAGE_SIZE / sizeof(*words); i++) {
		void *word = (void *)READ_ONCE_NOCHECK(*(unsigned long *)&words[i]);

		if (PAGE_ALIGNED(word) && is_vmalloc_addr(word) &&
		    vmalloc_to_pfn(word) == PHYS_PFN(start))
			return (unsigned long)word;
	}
	return 0;
}

static int unwatch_cpu(unsigned int cpu)
{
	struct perf_event **events = per_cpu(watchpoints, cpu);
	unsigned int i;

	for (i = 0; i < ARRAY_SIZE(watched); i++) {
		unregister_hw_breakpoint(events[i]);
		events[i] = NULL;
	}
	return 0;
}

/* A suspend takes CPUs offline, and a CPU then loses its watchpoints. */
static int watch_cpu(unsigned int cpu)
{
	struct perf_event_attr attr;
	struct perf_event *event;
	unsigned int i;

	for (i = 0; i < ARRAY_SIZE(watched); i++) {
		hw_breakpoint_init(&attr);
		attr.bp_addr = drivers_registers + watched[i];
		attr.bp_len = HW_BREAKPOINT_LEN_4;
		attr.bp_type = HW_BREAKPOINT_W;
		event = perf_event_create_kernel_counter(&attr, cpu, NULL, on_write, NULL);
		if (IS_ERR(event)) {
			unwatch_cpu(cpu);
			return PTR_ERR(event);
		}
		per_cpu(watchpoints, cpu)[i] = event;
	}
	return 0;
}

static void stop(void)
{
	unsigned int i;

	for (i = 0; i < SLOTS; i++)
		hrtimer_cancel(&slots[i].timer);
	set_raised(0);
	iounmap(registers);
}

static int __init board_mali_jobs_init(void)
{
	struct device *dev = bus_find_device_by_name(&platform_bus_type, NULL, "70000000.gpu");
	struct resource *window;
	unsigned int i;

	if (!dev)
		return -ENODEV;
	window = platform_get_resource(to_platform_device(dev), IORESOURCE_MEM, 0);
	irq = platform_get_irq_byname(to_platform_device(dev), "job");
	drivers_registers = find_mapping(to_platform_device(dev), window->start);
	registers = drivers_registers ? ioremap(window->start, resource_size(window)) : NULL;
	put_device(dev);
	if (!registers)
		return -ENODEV;

	for (i = 0; i < SLOTS; i++) {
#if LINUX_VERSION_CODE >= KERNEL_VERSION(6, 13, 0)
		hrtimer_setup(&slots[i].timer, finish_job, CLOCK_MONOTONIC, HRTIMER_MODE_REL_HARD);
#else
		hrtimer_init(&slots[i].timer, CLOCK_MONOTONIC, HRTIMER_MODE_REL_HARD);
		slots[i].timer.function = finish_job;
#endif
		writel(0, registers + JS_COMMAND_NEXT(i));
	}
	hotplug_state = cpuhp_setup_state(CPUHP_AP_ONLINE_DYN, KBUILD_MODNAME ":online", watch_cpu,
					  unwatch_cpu);
	if (hotplug_state < 0) {
		stop();
		return hotplug_state;
	}
	/* panfrost's workers could run on a CPU that is coming up, before watch_cpu() has. */
	cpu_hotplug_disable();
	return 0;
}

static void __exit board_mali_jobs_exit(void)
{
	cpu_hotplug_enable();
	cpuhp_remove_state(hotplug_state);
	stop();
}

module_init(board_mali_jobs_init);
module_exit(board_mali_jobs_exit);

#endif

MODULE_DESCRIPTION("The job slots of the virtual board's Mali GPU");
MODULE_LICENSE("GPL");
