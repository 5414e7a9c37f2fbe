// SPDX-License-Identifier: GPL-2.0-only
/*
 * A stand-in for a stock kbase: a GPU, and the /dev/maliN that gives its counters.
 * Each unit written to the parameter `work` adds 1000 x B + I to counter I of
 * block B: 1 is the front end, 2 the tiler, 3 + N a slice, and 11 + N a core.
 */
#include <linux/delay.h>
#include <linux/miscdevice.h>
#include <linux/module.h>
#include <linux/platform_device.h>

#include "kbase-bridge/socstat_kbase_bridge.h"
#include "kbase/gpu.h"

/* In headers, holes and blocks that the GPU lacks, where nobody may read. */
#define RUBBISH 0x0badbad0
/* A client that comes this soon after the firmware gets no counts. */
#define FIRMWARE_BUSY_NS (50 * NSEC_PER_MSEC)

struct board_kbase_gpu board_kbase_gpu = { .release = 43, .values = 64 };
EXPORT_SYMBOL_GPL(board_kbase_gpu);
static struct board_kbase_gpu *const gpu = &board_kbase_gpu;

static unsigned long long gpu_id = 0x74021000, cores = 0xf;
static unsigned int slices = 1, bridge_version, clients, dumps;
static bool padded, v4, failing, stalled;
static char *node = "mali0";
static char interface[16];
static u64 work;

module_param_named(release, board_kbase_gpu.release, uint, 0444); /* 32, 38, 43 or 49 */
module_param_named(csf, board_kbase_gpu.csf, bool, 0444);
module_param_named(set, board_kbase_gpu.set, uint, 0444);
module_param_named(values, board_kbase_gpu.values, uint, 0444);
module_param(gpu_id, ullong, 0444);
module_param(cores, ullong, 0444);
module_param(slices, uint, 0444);
module_param(padded, bool, 0444); /* lists 8 slices and 32 cores, like Arm's model */
module_param(v4, bool, 0444);
module_param(node, charp, 0444);
module_param(bridge_version, uint, 0444); /* offers a table that holds only this */
/* While set, dumps fail and no client can join; or dumps wait. */
module_param(failing, bool, 0644);
module_param(stalled, bool, 0644);
/* What happened. The interface is that of the last client to join. */
module_param(clients, uint, 0444);
module_param(dumps, uint, 0444);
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

int board_kbase_join(struct board_kbase_client *client, const char *through)
{
	if (READ_ONCE(failing))
		return -EIO;

	mutex_lock(&gpu_lock);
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
}
EXPORT_SYMBOL_GPL(board_kbase_leave);

int board_kbase_dump(struct board_kbase_client *client)
{
	while (READ_ONCE(stalled))
		msleep(20);
	if (READ_ONCE(failing))
		return -EIO;

	mutex_lock(&gpu_lock);
	client->work = client->dead ? 0 : work - client->seen_work;
	client->seen_work = work;
	client->start_ns = client->end_ns;
	client->end_ns = ktime_get_raw_ns();
	dumps++;
	mutex_unlock(&gpu_lock);
	return 0;
}
EXPORT_SYMBOL_GPL(board_kbase_dump);

void board_kbase_fill(const struct board_kbase_client *client, unsigned int type,
		      unsigned int instance, void *values, unsigned int count, size_t value_bytes)
{
	const u64 present[BLOCK_TYPES] = { 1, 1, BIT_ULL(slices) - 1, cores };
	static const unsigned int first[BLOCK_TYPES] = { 1, 2, 3, 11 };
	unsigned int i;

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
	static const u16 minors[50][2] = {
		[32] = { 31, 5 }, [38] = { 35, 14 }, [43] = { 38, 18 }, [49] = { 45, 30 },
	};
	u16 version[] = { csf ? 1 : 11, minors[gpu->release][csf] };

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

static long mali_ioctl(struct file *file, unsigned int number, unsigned long address)
{
	void __user *argument = (void __user *)address;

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

static int __init board_kbase_init(void)
{
	int err;

	describe();
	device = platform_device_register_simple("fb000000.gpu", PLATFORM_DEVID_NONE, NULL, 0);
	if (IS_ERR(device))
		return PTR_ERR(device);
	gpu->dev = &device->dev;
	misc.name = node;
	misc.parent = gpu->dev;
	err = misc_register(&misc);
	if (err)
		platform_device_unregister(device);
	else if (bridge_version)
		bridge = platform_device_register_data(NULL, SOCSTAT_KBASE_DEVICE, 0,
						       &bridge_version, sizeof(bridge_version));
	return err;
}

static void __exit board_kbase_exit(void)
{
	platform_device_unregister(bridge);
	misc_deregister(&misc);
	platform_device_unregister(device);
	WARN_ON(clients);
}

module_init(board_kbase_init);
module_exit(board_kbase_exit);
MODULE_DESCRIPTION("A stand-in for Arm's kbase driver");
MODULE_LICENSE("GPL");
