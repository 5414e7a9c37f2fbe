// SPDX-License-Identifier: GPL-2.0-only
/*
 * As much of a Mali GPU as panfrost needs to probe it and dump its counters.
 * Load it after board_clocks and before panfrost, with dts/mali.dts.
 *
 * The registers are RAM, which a thread polls. Every word of every block counts
 * at its own fraction of the cycles worked. What was dumped of the primary set
 * is in debugfs as board_mali: "BLOCK INDEX TOTAL" lines, summed over cores and
 * slices, after "dumps N", "saturated N" and "cores N", the cores that are on.
 */
#include <linux/bitfield.h>
#include <linux/clk.h>
#include <linux/debugfs.h>
#include <linux/delay.h>
#include <linux/freezer.h>
#include <linux/highmem.h>
#include <linux/interrupt.h>
#include <linux/io.h>
#include <linux/kthread.h>
#include <linux/module.h>
#include <linux/of.h>
#include <linux/of_platform.h>
#include <linux/platform_device.h>
#include <linux/pm_runtime.h>
#include <linux/seq_file.h>
#include <linux/sizes.h>
#include <linux/version.h>

#if LINUX_VERSION_CODE < KERNEL_VERSION(5, 11, 0)
#define kmap_local_page kmap_atomic
#define kunmap_local kunmap_atomic
#endif

#define GPU_ID 0x00
#define L2_FEATURES 0x04
#define MEM_FEATURES 0x10
#define MMU_FEATURES 0x14
#define AS_PRESENT 0x18
#define JS_PRESENT 0x1c
#define INT_RAWSTAT 0x20
#define INT_STAT 0x2c
#define COMMAND 0x30
#define PERFCNT_BASE 0x60
#define PERFCNT_CONFIG 0x68
#define PERFCNT_FRONT_END_ENABLE 0x6c
#define SHADER_PRESENT 0x100
#define TILER_PRESENT 0x110
#define L2_PRESENT 0x120
#define PRESENT_TO_READY 0x40
#define SHADER_POWER_ON 0x180
#define L2_POWER_ON 0x1a0
#define AS_TRANSTAB(n) (0x2400 + 0x40 * (n))

#define IRQ_RESET_DONE BIT(8)
#define IRQ_SAMPLE_DONE BIT(16)
#define IRQ_CLEAN_DONE BIT(17)
#define COMMAND_SAMPLE 4
#define COMMAND_CLEAN 7
#define COMMAND_CLEAN_INVALIDATE 8

#define COUNTING_MODE GENMASK(3, 0)
#define ADDRESS_SPACE GENMASK(7, 4)
#define COUNTER_SET GENMASK(9, 8)

#define MAX_SLICES 8
#define MAX_BLOCKS 64
#define BLOCK_WORDS 64
#define HEADER_WORDS 4
#define READ_STALL_WORD 33

enum block { FRONT, TILER, MEMORY, SHADER, UNUSED };

/* A real GPU wakes no CPU while it is idle. A test that counts wake-ups raises this. */
static unsigned int poll_us = 4000;
module_param(poll_us, uint, 0644);

static unsigned int product = 0x7212;
module_param(product, uint, 0444);
MODULE_PARM_DESC(product, "Bits 31:16 of GPU_ID (default: a Mali-G52)");

static unsigned int cores = 0x3;
module_param(cores, uint, 0444);
MODULE_PARM_DESC(cores, "The mask of shader cores");

static unsigned int slices = 1;
module_param(slices, uint, 0444);
MODULE_PARM_DESC(slices, "L2 slices; with v4, core groups of four");

static unsigned int bus_bits = 128;
module_param(bus_bits, uint, 0444);
MODULE_PARM_DESC(bus_bits, "The width of the memory bus");

static bool v4;
module_param(v4, bool, 0444);
MODULE_PARM_DESC(v4, "Dump in the layout of the T60x, T62x and T720");

static unsigned int load;
module_param(load, uint, 0644);
MODULE_PARM_DESC(load, "Percent of the clock's cycles worked; above 0 the GPU stays awake");

static unsigned int read_stalls;
module_param(read_stalls, uint, 0644);
MODULE_PARM_DESC(read_stalls, "Percent of the cycles worked in which a G52's reads stall");

static unsigned long long burst;
module_param(burst, ullong, 0644);
MODULE_PARM_DESC(burst, "Cycles of work to add to the next dump");

static bool stale_after_reset;
module_param(stale_after_reset, bool, 0644);
MODULE_PARM_DESC(stale_after_reset, "After a reset, dumps succeed and write nothing; else they time out");

static struct platform_device *gpu;
static void __iomem *registers;
static struct clk *clock;
static int irq;
static struct task_struct *thread;
static struct dentry *truth_file;

/* The thread's own. */
static bool counting, primary, awake;
static u32 dump[MAX_BLOCKS][BLOCK_WORDS];
static u64 cycles, cycles_until_ns;

static DEFINE_MUTEX(truth_lock);
static u64 truth[UNUSED][BLOCK_WORDS], dumps, saturated;

/* In 1024ths of the cycles worked. The named ones make a G52 look lifelike. */
static const u16 lifelike[UNUSED][BLOCK_WORDS] = {
	[FRONT] = { [6] = 1024, [10] = 850, [18] = 330 },
	[TILER] = { [4] = 240 },
	[MEMORY] = { [26] = 410, [27] = 170, [32] = 390, [47] = 150 },
	[SHADER] = { [4] = 800, [22] = 200, [26] = 880, [28] = 610 },
};

static u32 count(enum block block, unsigned int instance, unsigned int index)
{
	u64 value, share = lifelike[block][index];

	if (!cycles)
		return 0;
	if (block == MEMORY && index == READ_STALL_WORD && read_stalls)
		value = div_u64(cycles * read_stalls, 100);
	else if (share)
		value = cycles * (share - instance) >> 10;
	else
		value = (cycles * (1 + (index * 37 + block * 11) % 61) >> 10) +
			index + block * BLOCK_WORDS + instance + (u8)dumps;
	return min_t(u64, value, U32_MAX);
}

/* The driver may have freed a page table since it asked for the dump. */
static u64 read_physical(phys_addr_t address)
{
	struct page *page;
	unsigned long *entry;
	u64 value;

	if (!pfn_valid(PHYS_PFN(address)))
		return 0;
	page = pfn_to_page(PHYS_PFN(address));
	entry = kmap_local_page(page) + offset_in_page(address);
	value = READ_ONCE_NOCHECK(entry[0]);
	if (sizeof(*entry) < sizeof(value))
		value |= (u64)READ_ONCE_NOCHECK(entry[1]) << 32;
	kunmap_local(entry);
	return value;
}

/* Four levels of 512 entries. Low bits of 1 are a leaf, and 3 a table. */
static phys_addr_t translate(unsigned int space, u64 address)
{
	u64 entry = readl(registers + AS_TRANSTAB(space)) |
		    (u64)readl(registers + AS_TRANSTAB(space) + 4) << 32;
	unsigned int shift;

	for (shift = 39; shift >= 12; shift -= 9) {
		entry = read_physical((entry & GENMASK_ULL(47, 12)) +
				      (address >> shift & 511) * sizeof(u64));
		if ((entry & 3) == 1)
			return (entry & GENMASK_ULL(47, shift)) |
			       (address & (BIT_ULL(shift) - 1));
		if ((entry & 3) != 3)
			break;
	}
	return 0;
}

/*
 * A process that is killed during a dump disables the counters and frees the
 * buffer at once, which a real GPU is quick enough to have finished with.
 */
static void deliver_page(u32 config, unsigned int offset)
{
	phys_addr_t address = translate(FIELD_GET(ADDRESS_SPACE, config),
					readl(registers + PERFCNT_BASE) + offset);
	struct page *page;

	if (!address || !pfn_valid(PHYS_PFN(address)))
		return;
	page = pfn_to_page(PHYS_PFN(address));
	if (!get_page_unless_zero(compound_head(page)))
		return;
	if (readl(registers + PERFCNT_CONFIG) == config) {
		void *buffer = kmap_local_page(page);

		memcpy(buffer + offset_in_page(address), (void *)dump + offset, SZ_4K);
		kunmap_local(buffer);
	}
	put_page(page);
}

static void write_block(unsigned int place, enum block block, unsigned int instance)
{
	u32 *words = dump[place];
	unsigned int i;

	/* The timestamp stands still, as it does unless the driver starts it. */
	memset(words, 0, HEADER_WORDS * sizeof(u32));
	words[2] = 0xffff;
	for (i = HEADER_WORDS; i < BLOCK_WORDS; i++) {
		if (block == UNUSED || !primary) {
			words[i] = 0xbad00000 + i;
			continue;
		}
		words[i] = count(block, instance, i);
		truth[block][i] += words[i];
		saturated += words[i] == U32_MAX;
	}
}

/* Only the cores that the driver has turned on count, and only their groups. */
static u32 powered_cores(void)
{
	return cores & readl(registers + SHADER_POWER_ON);
}

static void write_core(unsigned int place, unsigned int core)
{
	write_block(place, powered_cores() & BIT(core) ? SHADER : UNUSED, core);
}

static void write_dump(u32 config)
{
	unsigned int place = 0, i, group;

	primary = !FIELD_GET(COUNTER_SET, config);
	mutex_lock(&truth_lock);
	cycles += burst;
	burst = 0;
	if (v4) {
		for (group = 0; group < slices; group++) {
			bool powered = powered_cores() >> 4 * group & 0xf;

			for (i = 0; i < 4; i++)
				write_core(place++, 4 * group + i);
			write_block(place++, powered ? TILER : UNUSED, group);
			write_block(place++, powered ? MEMORY : UNUSED, group);
			write_block(place++, UNUSED, 0);
			write_block(place++, group ? UNUSED : FRONT, 0);
		}
	} else {
		write_block(place++, FRONT, 0);
		write_block(place++, TILER, 0);
		for (i = 0; i < slices; i++)
			write_block(place++, MEMORY, i);
		for (i = 0; i < fls(cores); i++)
			write_core(place++, i);
	}
	cycles = 0;
	dumps++;
	mutex_unlock(&truth_lock);

	for (i = 0; i < place * sizeof(dump[0]); i += SZ_4K)
		deliver_page(config, i);
}

static void finish_command(u32 interrupt)
{
	writel(0, registers + COMMAND);
	writel(interrupt, registers + INT_STAT);
	irq_set_irqchip_state(irq, IRQCHIP_STATE_PENDING, true);
}

/* Whether the driver has written to a register since the last look. */
static bool take_write(unsigned int offset)
{
	if (!readl(registers + offset))
		return false;
	writel(0, registers + offset);
	return true;
}

/* Work keeps a GPU awake, as the jobs of a real one would. */
static void follow_load(void)
{
	unsigned int percent = min(READ_ONCE(load), 100U);
	u64 now = ktime_get_ns();

	if (awake)
		cycles += div_u64((now - cycles_until_ns) * (clk_get_rate(clock) / 1000000) *
				  percent, 100 * 1000);
	cycles_until_ns = now;

	if (awake == !!percent)
		return;
	device_lock(&gpu->dev);
	if (awake) {
		pm_runtime_mark_last_busy(&gpu->dev);
		pm_runtime_put_autosuspend(&gpu->dev);
		awake = false;
	} else if (gpu->dev.driver) {
		pm_runtime_get_sync(&gpu->dev);
		awake = true;
	}
	device_unlock(&gpu->dev);
}

/* Returns whether another command is sure to follow. */
static bool poll_registers(void)
{
	/*
	 * One command may overwrite another before we look, so a reset and an
	 * enable are told by registers that only they write. Read in this order,
	 * each is seen no later than what the driver did after it.
	 */
	u32 command = readl(registers + COMMAND);
	u32 config = readl(registers + PERFCNT_CONFIG);
	bool enabled = take_write(PERFCNT_FRONT_END_ENABLE);
	bool was_reset = take_write(L2_POWER_ON);

	if (enabled)
		cycles = 0;
	counting = enabled || (counting && !was_reset);

	if (command == COMMAND_CLEAN || command == COMMAND_CLEAN_INVALIDATE)
		finish_command(IRQ_CLEAN_DONE);
	if (command != COMMAND_SAMPLE || !(config & COUNTING_MODE))
		return false;
	if (counting)
		write_dump(config);
	else if (!stale_after_reset)
		return false;
	finish_command(IRQ_SAMPLE_DONE);
	return true;
}

static int run(void *unused)
{
	set_freezable();
	while (!kthread_freezable_should_stop(NULL)) {
		follow_load();
		if (poll_registers())
			usleep_range(100, 200);
		else
			usleep_range(poll_us, poll_us + 1000);
	}
	if (awake)
		pm_runtime_put_noidle(&gpu->dev);
	return 0;
}

static int truth_show(struct seq_file *m, void *unused)
{
	static const char *const names[] = { "front", "tiler", "memory", "shader" };
	unsigned int block, i;

	mutex_lock(&truth_lock);
	seq_printf(m, "dumps %llu\nsaturated %llu\n", dumps, saturated);
	seq_printf(m, "cores %u\n", hweight32(powered_cores()));
	for (block = 0; block < UNUSED; block++)
		for (i = HEADER_WORDS; i < BLOCK_WORDS; i++)
			seq_printf(m, "%s %u %llu\n", names[block], i, truth[block][i]);
	mutex_unlock(&truth_lock);
	return 0;
}
DEFINE_SHOW_ATTRIBUTE(truth);

/* What is present is always ready: with several groups, the first one only. */
static void set_present(unsigned int offset, u32 present, u32 powered)
{
	writel(present, registers + offset);
	writel(present & powered, registers + offset + PRESENT_TO_READY);
}

static void set_constants(void)
{
	bool groups = v4 && slices > 1;

	writel(product << 16, registers + GPU_ID);
	writel(ilog2(bus_bits) << 24 | 0x110206, registers + L2_FEATURES);
	writel(v4 ? 1 : (slices - 1) << 8 | 1, registers + MEM_FEATURES);
	writel(0x2830, registers + MMU_FEATURES);
	writel(0xff, registers + AS_PRESENT);
	writel(0x7, registers + JS_PRESENT);
	writel(IRQ_RESET_DONE, registers + INT_RAWSTAT);
	set_present(SHADER_PRESENT, cores, groups ? 0xf : ~0);
	set_present(TILER_PRESENT, 1, 1);
	set_present(L2_PRESENT, groups ? 0x11111111 >> 4 * (8 - slices) : 1, 1);
}

static int __init board_mali_init(void)
{
	struct device_node *node;
	struct resource *window;
	int err;

	if (slices < 1 || slices > MAX_SLICES)
		return -EINVAL;
	node = of_find_compatible_node(NULL, NULL, "arm,mali-bifrost");
	gpu = node ? of_find_device_by_node(node) : NULL;
	of_node_put(node);
	if (!gpu)
		return -ENODEV;

	irq = platform_get_irq_byname(gpu, "gpu");
	clock = irq < 0 ? ERR_PTR(irq) : of_clk_get(gpu->dev.of_node, 0);
	err = PTR_ERR_OR_ZERO(clock);
	if (err)
		goto put_gpu;

	window = platform_get_resource(gpu, IORESOURCE_MEM, 0);
	registers = ioremap(window->start, resource_size(window));
	err = -ENOMEM;
	if (!registers)
		goto put_clock;
	memset_io(registers, 0, resource_size(window));
	set_constants();
	/* Some releases of panfrost leave a reference behind when they unbind. */
	if (!gpu->dev.driver)
		atomic_set(&gpu->dev.power.usage_count, 0);

	thread = kthread_run(run, NULL, "board_mali");
	err = PTR_ERR_OR_ZERO(thread);
	if (err)
		goto unmap;
	truth_file = debugfs_create_file("board_mali", 0444, NULL, NULL, &truth_fops);
	return 0;

unmap:
	iounmap(registers);
put_clock:
	clk_put(clock);
put_gpu:
	put_device(&gpu->dev);
	return err;
}

static void __exit board_mali_exit(void)
{
	debugfs_remove(truth_file);
	kthread_stop(thread);
	iounmap(registers);
	clk_put(clock);
	put_device(&gpu->dev);
}

module_init(board_mali_init);
module_exit(board_mali_exit);

MODULE_DESCRIPTION("The virtual board's Mali GPU");
MODULE_LICENSE("GPL");
