// SPDX-License-Identifier: GPL-2.0-only
/* /dev/socstat-feed, for dumps that only a process can get. */
#include <linux/fs.h>
#include <linux/ktime.h>
#include <linux/miscdevice.h>
#include <linux/mm.h>
#include <linux/module.h>
#include <linux/mutex.h>
#include <linux/string.h>

#include "socstat/escape.h"
#include "mali/gpu.h"

/* Serializes messages, and guards the variables below. Taken before the GPUs' locks. */
static DEFINE_MUTEX(feed_lock);
static struct socstat_mali_block blocks[SOCSTAT_MALI_MAX_BLOCKS];
/* For each GPU, the end of the time that has been fed. */
static u64 fed_until_ns[SOCSTAT_MALI_MAX_GPUS];
/* When the status last became "working"; 0 if it is something else. */
static u64 working_ns;

static void set_off(void)
{
	socstat_set_status(&socstat_feed_source, SOCSTAT_OFF,
			   "nothing is feeding; `socstat serve --gpu.sample` does, for a GPU that the kernel can't count itself");
}

static void feed_update_status(void)
{
	mutex_lock(&feed_lock);
	if (working_ns && ktime_get_ns() - working_ns > SOCSTAT_MALI_FEED_TIMEOUT_NS) {
		working_ns = 0;
		set_off();
	}
	mutex_unlock(&feed_lock);
}

static void report(const struct socstat_feed_header *header, const char *problem)
{
	char device[SOCSTAT_MALI_DEVICE_SIZE];

	socstat_escape(device, sizeof(device), header->device);
	working_ns = problem ? 0 : ktime_get_ns();
	if (problem)
		socstat_set_status(&socstat_feed_source, SOCSTAT_FAILED, "%s, product %#x: %s",
				   device, header->identity.product_id, problem);
	else
		socstat_set_status(&socstat_feed_source, SOCSTAT_WORKING,
				   "a process feeds the dumps of %s", device);
}

static bool is_dump(const struct socstat_feed_header *header)
{
	return header->kind == SOCSTAT_FEED_RAW_DUMP ||
	       header->kind == SOCSTAT_FEED_BLOCKS;
}

static int check_header(const struct socstat_feed_header *header, size_t bytes)
{
	if (header->version != SOCSTAT_FEED_VERSION)
		return -EPROTONOSUPPORT;
	if (header->kind < SOCSTAT_FEED_HELLO || header->kind > SOCSTAT_FEED_OTHER_SET)
		return -EINVAL;
	if (!header->device[0] || !memchr(header->device, '\0', sizeof(header->device)))
		return -EINVAL;
	if (!is_dump(header))
		return bytes ? -EINVAL : 0;
	if (header->start_ns > header->end_ns || header->end_ns > ktime_get_ns())
		return -EINVAL;
	return 0;
}

static int add_blocks(struct socstat_mali_gpu *gpu, const void *payload,
		      size_t bytes, u64 covered_ns)
{
	struct socstat_mali_sample sample = {
		.blocks = blocks,
		.wide = true,
		.covered_ns = covered_ns,
	};

	while (bytes) {
		const struct socstat_feed_block *block = payload;
		size_t size;

		if (sample.block_count == ARRAY_SIZE(blocks) || bytes < sizeof(*block))
			goto malformed;
		size = struct_size(block, values, block->count);
		if (size > bytes)
			goto malformed;

		blocks[sample.block_count++] = (struct socstat_mali_block){
			.type = block->type,
			.count = block->count,
			.values = block->values,
		};
		payload += size;
		bytes -= size;
	}
	return socstat_mali_add(gpu, SOCSTAT_VIA_FEED, &sample);

malformed:
	socstat_mali_count_errors(gpu, SOCSTAT_VIA_FEED, 1);
	return -EMSGSIZE;
}

static int take_dump(struct socstat_mali_gpu *gpu,
		     const struct socstat_feed_header *header, size_t bytes)
{
	u64 covered_ns = header->end_ns - header->start_ns;
	int err;

	if (header->start_ns < fed_until_ns[gpu->number])
		return -EALREADY;

	if (header->kind == SOCSTAT_FEED_BLOCKS)
		err = add_blocks(gpu, header + 1, bytes, covered_ns);
	else
		err = socstat_mali_add_dump(gpu, SOCSTAT_VIA_FEED, header + 1, bytes,
					    covered_ns, ktime_get_ns());
	if (!err)
		fed_until_ns[gpu->number] = header->end_ns;
	if (err != -EBUSY)
		report(header, err ? socstat_mali_explain(err) : NULL);
	return err;
}

static int take_message(const struct socstat_feed_header *header, size_t bytes)
{
	struct socstat_mali_gpu *gpu;

	gpu = socstat_mali_attach(header->device, &header->identity, SOCSTAT_VIA_FEED);
	if (IS_ERR(gpu)) {
		if (PTR_ERR(gpu) != -EBUSY)
			report(header, socstat_mali_explain(PTR_ERR(gpu)));
		return PTR_ERR(gpu);
	}

	if (is_dump(header))
		return take_dump(gpu, header, bytes);
	if (header->kind != SOCSTAT_FEED_HELLO) {
		socstat_mali_count_errors(gpu, SOCSTAT_VIA_FEED, 1);
		report(header, header->kind == SOCSTAT_FEED_OTHER_SET ?
			       "the driver counts another counter set, which is not decoded" :
			       "the feeder's last dump failed");
	}
	return 0;
}

static ssize_t feed_write(struct file *file, const char __user *data,
			  size_t length, loff_t *position)
{
	struct socstat_feed_header *header;
	int err;

	if (length < sizeof(*header))
		return -EINVAL;
	if (length > SOCSTAT_FEED_MAX_BYTES)
		return -E2BIG;
	header = vmemdup_user(data, length);
	if (IS_ERR(header))
		return PTR_ERR(header);

	err = check_header(header, length - sizeof(*header));
	if (!err) {
		mutex_lock(&feed_lock);
		err = take_message(header, length - sizeof(*header));
		mutex_unlock(&feed_lock);
	}
	kvfree(header);
	if (err)
		return err;
	return length;
}

static int feed_open(struct inode *inode, struct file *file)
{
#ifdef MODULE
	/* A load that goes on to fail frees the module, open files or not. */
	if (THIS_MODULE->state != MODULE_STATE_LIVE)
		return -EAGAIN;
#endif
	return stream_open(inode, file);
}

static const struct file_operations feed_operations = {
	.owner = THIS_MODULE,
	.open = feed_open,
	.write = feed_write,
};

static struct miscdevice feed_device = {
	.minor = MISC_DYNAMIC_MINOR,
	.name = SOCSTAT_FEED_NAME,
	.fops = &feed_operations,
	.mode = 0600,
};

static int feed_start(void)
{
	unsigned int number;
	int err;

	/* An earlier session may have counted what came before this one. */
	for (number = 0; number < ARRAY_SIZE(fed_until_ns); number++)
		fed_until_ns[number] = ktime_get_ns();

	set_off();
	err = misc_register(&feed_device);
	if (!err)
		return 0;
	socstat_set_status(&socstat_feed_source, SOCSTAT_FAILED, "can't make /dev/%s: error %d",
			   feed_device.name, err);
	return -ECANCELED;
}

static void feed_stop(void)
{
	misc_deregister(&feed_device);
}

struct socstat_source socstat_feed_source = {
	.name = "feed",
	.start = feed_start,
	.stop = feed_stop,
	.update_status = feed_update_status,
};
