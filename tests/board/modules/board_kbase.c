// SPDX-License-Identifier: GPL-2.0-only
/*
 * A stand-in for a stock kbase: a GPU, and the /dev/maliN that gives its counters.
 * Each unit written to the parameter `work` adds 1000 x B + I to counter I of
 * block B: 1 is the front end, 2 the tiler, 3 + N a slice, and 11 + N a core.
 */
#include <linux/debugfs.h>
#include <linux/delay.h>
#include <linux/miscdevice.h>
#include <linux/module.h>
#include <linux/platform_device.h>
#include <linux/pm_runtime.h>

#include "kbase/gpu.h"

/* In headers, holes and blocks that the GPU lacks, where nobody may read. */
#define RUBBISH 0x0badbad0
/* A client that comes this soon after the firmware gets no counts. */
#define FIRMWARE_BUSY_NS (50 * NSEC_PER_MSEC)
/* How far the GPU's own timestamps are behind the CPU's. */
#define GPU_CLOCK_LAG_NS (2ULL * NSEC_PER_SEC)
/* How often a CSF GPU samples its active cycles for the governor. */
#define ACTIVE_SAMPLE_NS (10 * NSEC_PER_MSEC)
#define METRICS_SHIFT 8

struct board_kbase_gpu board_kbase_gpu = { .release = 43, .values = 64 };
EXPORT_SYMBOL_GPL(board_kbase_gpu);
static struct board_kbase_gpu *const gpu = &board_kbase_gpu;

static unsigned long long gpu_id = 0x74021000, cores = 0xf;
static unsigned int slices = 1, page_bytes = PAGE_SIZE, bridge_version, clients, dumps, queries;
static bool padded, v4, legacy, failing, stalled, busy, saturated;
static char *node = "mali0";
static char interface[16];
static u64 work;

module_param_named(release, board_kbase_gpu.release, uint, 0444); /* see tell_version() */
module_param_named(csf, board_kbase_gpu.csf, bool, 0444);
module_param_named(set, board_kbase_gpu.set, uint, 0444);
module_param_named(values, board_kbase_gpu.values, uint, 0444);
module_param(gpu_id, ullong, 0444);
module_param(cores, ullong, 0444);
module_param(slices, uint, 0444);
module_param(padded, bool, 0444); /* lists 8 slices and 32 cores, like Arm's model */
module_param(v4, bool, 0444);
module_param(node, charp, 0444);
module_param(legacy, bool, 0444); /* has only the legacy ioctls */
module_param(page_bytes, uint, 0444); /* checks mappings as if pages were this big */
module_param(bridge_version, uint, 0444); /* see released_bridge.h */
module_param_named(time_busy, board_kbase_gpu.time_busy, uint, 0644);
module_param_named(time_idle, board_kbase_gpu.time_idle, uint, 0644);
module_param(saturated, bool, 0444); /* those two count a GPU that is always busy */
/* While set, dumps fail and no client can join; or dumps wait. */
module_param(failing, bool, 0644);
module_param(stalled, bool, 0644);
/* What happened. The interface is that of the last client to join. */
module_param(clients, uint, 0444);
module_param(dumps, uint, 0444);
module_param(queries, uint, 0444);
module_param_string(interface, interface, sizeof(interface), 0444);

static DEFINE_MUTEX(gpu_lock);

static int add_work(const char *text, const struct kernel_param *param)
{
	u64 units;
	int err = kstrtou64(text, 0, &units);

	mutex_lock(&gpu_lock);
	work += err ? 0 : units;
	mutex_unlock(&gpu_lock);
	return err;
}

static const struct kernel_param_ops work_ops = { .set = add_work };
module_param_cb(work, &work_ops, NULL, 0200);

/* While set, the GPU is awake, as it is while it has jobs. */
static int set_busy(const char *text, const struct kernel_param *param)
{
	bool was_busy = busy;
	int err = gpu->dev ? param_set_bool(text, param) : -ENODEV;

	if (busy && !was_busy)
		pm_runtime_get_sync(gpu->dev);
	else if (was_busy && !busy)
		pm_runtime_put_sync(gpu->dev);
	return err;
}

static const struct kernel_param_ops busy_ops = { .set = set_busy };
module_param_cb(busy, &busy_ops, &busy, 0200);

static u64 last_sample_before(u64 ns)
{
	return gpu->csf ? div_u64(ns, ACTIVE_SAMPLE_NS) * ACTIVE_SAMPLE_NS : ns;
}

/* kbase cuts the growth to the time since the last query, and the rest is lost to all callers. */
void board_kbase_query_metrics(void)
{
	static u64 last_ns;
	u64 now, elapsed, active;

	mutex_lock(&gpu_lock);
	now = ktime_get_raw_ns();
	elapsed = (now - last_ns) >> METRICS_SHIFT;
	active = (last_sample_before(now) - last_sample_before(last_ns)) >> METRICS_SHIFT;
	if (saturated && last_ns) {
		gpu->time_busy += min(active, elapsed);
		gpu->time_idle += elapsed - min(active, elapsed);
	}
	last_ns = now;
	queries++;
	mutex_unlock(&gpu_lock);
}
EXPORT_SYMBOL_GPL(board_kbase_query_metrics);

/* Before r16, a client keeps the GPU powered, and counts only after a dump or a clear. */
static bool has_virtualizer(void)
{
	return gpu->release >= 16;
}

int board_kbase_join(struct board_kbase_client *client, const char *through)
{
	if (READ_ONCE(failing))
		return -EIO;
	if (!has_virtualizer())
		pm_runtime_get_sync(gpu->dev);

	mutex_lock(&gpu_lock);
	client->pending = !has_virtualizer();
	client->end_ns = ktime_get_raw_ns();
	client->dead = gpu->csf && client->end_ns - gpu->opened_ns < FIRMWARE_BUSY_NS;
	client->seen_work = work;
	strscpy(interface, through, sizeof(interface));
	clients++;
	mutex_unlock(&gpu_lock);
	return 0;
}
EXPORT_SYMBOL_GPL(board_kbase_join);

void board_kbase_leave(void)
{
	mutex_lock(&gpu_lock);
	clients--;
	mutex_unlock(&gpu_lock);
	if (!has_virtualizer())
		pm_runtime_put_sync(gpu->dev);
}
EXPORT_SYMBOL_GPL(board_kbase_leave);

int board_kbase_dump(struct board_kbase_client *client)
{
	while (READ_ONCE(stalled))
		msleep(20);
	if (READ_ONCE(failing))
		return has_virtualizer() ? -EIO : -EAGAIN;

	mutex_lock(&gpu_lock);
	client->work = client->dead || client->pending ? 0 : work - client->seen_work;
	client->pending = false;
	client->seen_work = work;
	client->start_ns = client->end_ns;
	client->end_ns = ktime_get_raw_ns();
	/* From r51, a CSF GPU that is on stamps the dump itself. */
	if (gpu->release >= 51 && gpu->csf && client->work)
		client->end_ns -= GPU_CLOCK_LAG_NS;
	dumps++;
	mutex_unlock(&gpu_lock);
	return 0;
}
EXPORT_SYMBOL_GPL(board_kbase_dump);

/* From architecture 14.8.4, the cores' blocks leave no room for holes in the mask. */
static bool has_dense_cores(void)
{
	return gpu_id >> 40 >= 0x0e0804;
}

/* The bit in the core mask of the core whose counts are in this block. */
static unsigned int core_of_block(unsigned int instance)
{
	u64 left = cores;

	if (!has_dense_cores())
		return instance;
	while (instance--)
		left &= left - 1;
	return __ffs64(left);
}

void board_kbase_fill(const struct board_kbase_client *client, unsigned int type,
		      unsigned int instance, void *values, unsigned int count, size_t value_bytes)
{
	const u64 present[BLOCK_TYPES] = { 1, 1, BIT_ULL(slices) - 1, cores };
	static const unsigned int first[BLOCK_TYPES] = { 1, 2, 3, 11 };
	unsigned int i;

	if (type == SHADER)
		instance = core_of_block(instance);
	for (i = 0; i < count; i++) {
		u64 value = client->work * (1000 * (first[type] + instance) + i);

		if (i < 4 || !(present[type] & BIT_ULL(instance)))
			value = RUBBISH;
		if (value_bytes == sizeof(u64))
			((u64 *)values)[i] = value;
		else
			((u32 *)values)[i] = min_t(u64, value, U32_MAX);
	}
}
EXPORT_SYMBOL_GPL(board_kbase_fill);

#include "kbase/readers.h"
#include "kbase/released_bridge.h"

static void add_property(u32 id, unsigned int log2_bytes, u64 value)
{
	u8 *end = gpu->properties + gpu->properties_bytes;
	__le32 key = cpu_to_le32(id << 2 | log2_bytes);
	__le64 bytes = cpu_to_le64(value);

	memcpy(end, &key, sizeof(key));
	memcpy(end + sizeof(key), &bytes, 1 << log2_bytes);
	gpu->properties_bytes += sizeof(key) + (1 << log2_bytes);
}

static void describe(void)
{
	unsigned int register_width = gpu->release >= 47 ? 3 : 2;

	add_property(1, 2, gpu_id >> 16 & 0xffff);
	add_property(2, 1, 0xffff);
	add_property(15, 0, slices);
	add_property(25, 3, cores);
	add_property(27, 3, 1);
	add_property(29, register_width, 0x08130206); /* a 256-bit bus */
	add_property(55, register_width, gpu_id);
	add_property(200, 3, U64_MAX);

	gpu->listed[FRONT_END] = 1;
	gpu->listed[TILER] = 1;
	gpu->listed[MEMORY] = BIT_ULL(padded ? 8 : slices) - 1;
	gpu->listed[SHADER] = padded ? U32_MAX : cores;
	if (has_dense_cores())
		gpu->listed[SHADER] = BIT_ULL(hweight64(cores)) - 1;
	if (gpu->csf && gpu->release >= 47) {
		gpu->listed[FIRMWARE] = 1;
		gpu->listed[GROUP] = 0xf;
	}
}

/* An open file's private_data says how far its handshake has come. */
#define HAS_VERSION ((void *)1)
#define HAS_FLAGS ((void *)2)

static int mali_open(struct inode *inode, struct file *file)
{
	file->private_data = NULL;
	if (!cmpxchg64(&gpu->opened_ns, 0, ktime_get_raw_ns()) && gpu->first_open)
		gpu->first_open();
	return 0;
}

static long tell_version(struct file *file, bool csf, void __user *argument)
{
	/* Of the job manager and of CSF. Release 1 is a Midgard driver of ABI 10. */
	static const u16 minors[][2] = {
		[1] = { 6 }, [15] = { 12 }, [16] = { 13 }, [25] = { 21 }, [32] = { 31, 5 },
		[38] = { 35, 14 }, [43] = { 38, 18 }, [49] = { 45, 30 }, [51] = { 48, 30 },
		[54] = { 0, 38 },
	};
	u16 version[] = { gpu->release == 1 ? 10 : 11, minors[gpu->release][csf] };

	if (csf)
		version[0] = 1;
	if (csf != gpu->csf || file->private_data)
		return -EPERM;
	file->private_data = HAS_VERSION;
	return reply(argument, version, sizeof(version));
}

static long tell_properties(void __user *argument)
{
	struct { u64 address; u32 bytes, flags; } request;

	if (copy_from_user(&request, argument, sizeof(request)))
		return -EFAULT;
	if (!request.bytes)
		return gpu->properties_bytes;
	if (request.flags || request.bytes < gpu->properties_bytes)
		return -EINVAL;
	return reply(u64_to_user_ptr(request.address), gpu->properties, gpu->properties_bytes) ?:
		       (long)gpu->properties_bytes;
}

/* The number is ignored. The first word selects a function, and is replaced by its result. */
static long legacy_ioctl(u32 __user *argument)
{
	const u32 check_version = 0, function_failed = 3;
	u32 function;

	if (get_user(function, argument) || function != check_version)
		return -EFAULT;
	return put_user(function_failed, argument);
}

static long mali_ioctl(struct file *file, unsigned int number, unsigned long address)
{
	void __user *argument = (void __user *)address;

	if (legacy)
		return legacy_ioctl(argument);
	if (number == 0xc0048000 || number == 0xc0048034)
		return tell_version(file, number == 0xc0048034, argument);
	if (number == 0x40048001 && file->private_data == HAS_VERSION) {
		file->private_data = HAS_FLAGS;
		return 0;
	}
	if (file->private_data != HAS_FLAGS)
		return -EPERM;

	if (number == 0x40108003)
		return tell_properties(argument);
	if (number == 0x40148008 && gpu->release <= 44)
		return vinstr_setup(argument);
	if (number == 0xc0108038 && gpu->release >= 34)
		return kinstr_list(argument);
	if (number == 0xc0108039 && gpu->release >= 34)
		return kinstr_setup(argument);
	return -ENOTTY;
}

static const struct file_operations mali_fops = {
	.owner = THIS_MODULE,
	.open = mali_open,
	.unlocked_ioctl = mali_ioctl,
};

static struct miscdevice misc = { .minor = MISC_DYNAMIC_MINOR, .fops = &mali_fops, .mode = 0666 };
static struct platform_device *device, *bridge;

static int utilization_show(struct seq_file *m, void *unused)
{
	seq_printf(m, "busy_time: %u idle_time: %u%s\n", gpu->time_busy, gpu->time_idle,
		   gpu->csf ? " protm_time: 0" : "");
	return 0;
}
DEFINE_SHOW_ATTRIBUTE(utilization);

static struct dentry *debugfs_folder;

static int __init board_kbase_init(void)
{
	int err;

	describe();
	device = platform_device_register_simple("fb000000.gpu", PLATFORM_DEVID_NONE, NULL, 0);
	if (IS_ERR(device))
		return PTR_ERR(device);
	gpu->dev = &device->dev;
	pm_runtime_enable(gpu->dev);
	misc.name = node;
	misc.parent = gpu->dev;
	err = misc_register(&misc);
	if (err) {
		platform_device_unregister(device);
		return err;
	}
	if (bridge_version)
		bridge = offer_released_bridge();
	debugfs_folder = debugfs_create_dir(node, NULL);
	if (gpu->release >= 28)
		debugfs_create_file("dvfs_utilization", 0444, debugfs_folder, NULL,
				    &utilization_fops);
	return 0;
}

static void __exit board_kbase_exit(void)
{
	debugfs_remove(debugfs_folder);
	platform_device_unregister(bridge);
	misc_deregister(&misc);
	platform_device_unregister(device);
	WARN_ON(clients);
}

module_init(board_kbase_init);
module_exit(board_kbase_exit);
MODULE_DESCRIPTION("A stand-in for Arm's kbase driver");
MODULE_LICENSE("GPL");
