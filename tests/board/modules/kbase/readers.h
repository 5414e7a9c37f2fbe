/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * board_kbase's vinstr and kinstr_prfcnt descriptors. Numbers and layouts are
 * spelled out again, so that a mistake in the reader's own can't pass.
 */
#ifndef BOARD_KBASE_READERS_H
#define BOARD_KBASE_READERS_H

#include <linux/anon_inodes.h>
#include <linux/mm.h>
#include <linux/poll.h>
#include <linux/slab.h>
#include <linux/uaccess.h>
#include <linux/vmalloc.h>

#define KINSTR_SLOTS 32
#define VINSTR_VALUES 64

/* kinstr_prfcnt's items: 32 bytes when offered or asked for, and 48 in a sample. */
struct item {
	u64 type;
	u8 block_type, second, third, pad;
	u16 instances, values;
	u64 mask[2];
};

struct sample_item {
	u64 type;
	union {
		struct { u64 start, end, sequence, user_data, flags; } head;
		struct { u8 type, index, set, pad; u32 state, offset; } block;
	};
};

struct reader {
	struct board_kbase_client client;
	bool is_kinstr, started;
	unsigned long enabled; /* a bit for each type of block */
	u8 *ring;
	size_t slot_bytes;
	unsigned int slots, written, taken, returned;
};

static long reply(void __user *to, const void *from, size_t bytes)
{
	return copy_to_user(to, from, bytes) ? -EFAULT : 0;
}

static size_t slot_offset(const struct reader *reader, unsigned int sequence)
{
	return sequence % reader->slots * reader->slot_bytes;
}

/* Returns its length; with @to NULL it only measures. Holes take up room. */
static size_t vinstr_write(const struct reader *reader, u32 *to)
{
	static const u8 v4_first[] = { [SHADER] = 0, [TILER] = 4, [MEMORY] = 5, [FRONT_END] = 7 };
	unsigned int type, i, place = 0;

	for (type = FRONT_END; type <= SHADER; type++)
		for (i = 0; i < fls64(gpu->listed[type]); i++, place++)
			if (to && test_bit(type, &reader->enabled))
				board_kbase_fill(&reader->client, type, i,
						 to + (v4 ? v4_first[type] + i : place) *
						 VINSTR_VALUES, VINSTR_VALUES, sizeof(u32));
	return (v4 ? 8 : place) * VINSTR_VALUES * sizeof(u32);
}

static unsigned int count_listed(void)
{
	unsigned int type, count = 0;

	for (type = 0; type < BLOCK_TYPES; type++)
		count += hweight64(gpu->listed[type]);
	return count;
}

/* The head, the clocks, the blocks and the end. */
static size_t kinstr_items_bytes(void)
{
	return (count_listed() + 3) * sizeof(struct sample_item);
}

static void kinstr_write(const struct reader *reader, size_t offset, bool failed)
{
	struct sample_item *item = memset(reader->ring + offset, 0, reader->slot_bytes);
	unsigned int type, bit, index;

	*item++ = (struct sample_item){
		.type = 0x2000,
		.head = { reader->client.start_ns, reader->client.end_ns, reader->written, 0,
			  failed ? BIT(30) : 0 },
	};
	*item++ = (struct sample_item){ .type = 0x2001 };
	offset += kinstr_items_bytes();

	for_each_set_bit(type, &reader->enabled, BLOCK_TYPES) {
		for (bit = 0, index = 0; bit < 64; bit++) {
			if (!(gpu->listed[type] & BIT_ULL(bit)))
				continue;
			/* An index once counted the holes. State 8 calls a block unavailable. */
			*item++ = (struct sample_item){
				.type = 0x2002,
				.block = { type, gpu->release < 42 ? bit : index++, gpu->set, 0, 8,
					   offset },
			};
			board_kbase_fill(&reader->client, type, bit, reader->ring + offset,
					 gpu->values, sizeof(u64));
			offset += gpu->values * sizeof(u64);
		}
	}
}

static long take_sample(struct reader *reader)
{
	size_t offset = slot_offset(reader, reader->written);
	int err;

	if (!reader->started)
		return -EINVAL;
	if (reader->written - reader->returned == reader->slots)
		return -EBUSY;

	err = board_kbase_dump(&reader->client);
	if (err && !reader->is_kinstr)
		return err;
	if (reader->is_kinstr)
		kinstr_write(reader, offset, err);
	else
		vinstr_write(reader, (u32 *)(reader->ring + offset));
	reader->written++;
	return 0;
}

/* A sample's two words: kinstr_prfcnt's sequence and offset, vinstr's time and index. */
static void name_sample(const struct reader *reader, unsigned int sequence, u64 name[2])
{
	name[0] = sequence;
	name[1] = reader->is_kinstr ? slot_offset(reader, sequence) :
				      (u64)(sequence % reader->slots) << 32;
}

static long get_sample(struct reader *reader, void __user *argument)
{
	u64 name[2];

	if (reader->taken == reader->written) {
		WARN_ON(!reader->is_kinstr);
		return -EINVAL;
	}
	if (reader->taken != reader->returned)
		return -EBUSY;
	name_sample(reader, reader->taken++, name);
	return reply(argument, name, sizeof(name));
}

static long put_sample(struct reader *reader, void __user *argument)
{
	u64 name[2], given[2];

	name_sample(reader, reader->returned, name);
	if (copy_from_user(given, argument, sizeof(given)) || reader->returned == reader->taken ||
	    memcmp(name, given, sizeof(name)))
		return -EINVAL;
	reader->returned++;
	return 0;
}

static long kinstr_command(struct reader *reader, u16 __user *argument)
{
	u16 code;

	if (get_user(code, argument))
		return -EFAULT;
	if (code == 3)
		return take_sample(reader);
	if (code != 1)
		return -EINVAL;
	reader->started = true;
	return 0;
}

static long reader_ioctl(struct file *file, unsigned int number, unsigned long address)
{
	void __user *argument = (void __user *)address;
	struct reader *reader = file->private_data;

	if (_IOC_TYPE(number) != (reader->is_kinstr ? 0xbf : 0xbe))
		return -EINVAL;
	switch (number) {
	case 0x8004be00:
		return put_user(v4 ? 4 : 5, (u32 __user *)argument);
	case 0x8004be01:
		return put_user(reader->slot_bytes, (u32 __user *)argument);
	case 0x4004be10:
		return take_sample(reader);
	case 0x4004be11:
		return board_kbase_dump(&reader->client);
	case 0x4010bf00:
		return kinstr_command(reader, argument);
	case 0x8010be20:
	case 0x8010bf01:
		return get_sample(reader, argument);
	case 0x4010be21:
	case 0x4010bf10:
		return put_sample(reader, argument);
	}
	return -EINVAL;
}

/* Samples are taken within the ioctl that asks, so there is nothing to wait for. */
static __poll_t reader_poll(struct file *file, poll_table *wait)
{
	const struct reader *reader = file->private_data;

	return reader->taken != reader->written ? EPOLLIN : 0;
}

static int reader_mmap(struct file *file, struct vm_area_struct *area)
{
	const struct reader *reader = file->private_data;
	size_t bytes = round_up(area->vm_end - area->vm_start, page_bytes);

	/* Before r31, not even the rest of the buffers' last page may be mapped. */
	if (gpu->release < 31 && bytes > reader->slots * reader->slot_bytes)
		return -EINVAL;
	return remap_vmalloc_range(area, reader->ring, 0);
}

static void free_reader(struct reader *reader)
{
	vfree(reader->ring);
	kfree(reader);
}

static int reader_release(struct inode *inode, struct file *file)
{
	board_kbase_leave();
	free_reader(file->private_data);
	return 0;
}

static const struct file_operations reader_fops = {
	.owner = THIS_MODULE,
	.unlocked_ioctl = reader_ioctl,
	.poll = reader_poll,
	.mmap = reader_mmap,
	.release = reader_release,
};

static long open_reader(const struct reader *wanted)
{
	struct reader *reader = kmemdup(wanted, sizeof(*wanted), GFP_KERNEL);
	int fd = -ENOMEM;

	if (!reader)
		return fd;
	reader->ring = vmalloc_user(reader->slots * reader->slot_bytes);
	if (reader->ring)
		fd = board_kbase_join(&reader->client, reader->is_kinstr ? "kinstr" : "vinstr");
	if (!fd) {
		fd = anon_inode_getfd("board_kbase", &reader_fops, reader, O_RDONLY | O_CLOEXEC);
		if (fd < 0)
			board_kbase_leave();
	}
	if (fd < 0)
		free_reader(reader);
	return fd;
}

static long vinstr_setup(void __user *argument)
{
	static const u8 order[] = { FRONT_END, SHADER, TILER, MEMORY };
	struct reader reader = { .started = true };
	struct { u32 slots, masks[4]; } setup;
	unsigned int i;

	if (copy_from_user(&setup, argument, sizeof(setup)) || !is_power_of_2(setup.slots) ||
	    setup.slots > 32)
		return -EINVAL;
	for (i = 0; i < ARRAY_SIZE(order); i++)
		__assign_bit(order[i], &reader.enabled, (u16)setup.masks[i] == U16_MAX);
	reader.slots = setup.slots;
	reader.slot_bytes = vinstr_write(&reader, NULL);
	return open_reader(&reader);
}

static long kinstr_list(void __user *argument)
{
	struct item items[BLOCK_TYPES + 4] = { { .type = 1 }, { .type = 1 }, { .type = 2 } };
	struct { u32 item_bytes, count; u64 address; } list;
	unsigned int type, count = 3;

	for (type = 0; type < BLOCK_TYPES; type++)
		if (gpu->listed[type])
			items[count++] = (struct item){ 0, type, gpu->set, 0, 0,
							hweight64(gpu->listed[type]), gpu->values };
	count++; /* the end, all zeros */

	if (copy_from_user(&list, argument, sizeof(list)))
		return -EFAULT;
	if (list.address)
		return list.count != count ? -EINVAL :
			reply(u64_to_user_ptr(list.address), items, count * sizeof(*items));
	list.item_bytes = sizeof(*items);
	list.count = count;
	return reply(argument, &list, sizeof(list));
}

static long kinstr_setup(void __user *argument)
{
	struct reader reader = { .is_kinstr = true, .slots = KINSTR_SLOTS };
	struct { u32 count, item_bytes; u64 address; } setup;
	struct item items[BLOCK_TYPES + 3], *item;
	bool manual = false;
	u32 sizes[2];

	if (copy_from_user(&setup, argument, sizeof(setup)) || setup.item_bytes != sizeof(*items) ||
	    !setup.count || setup.count > ARRAY_SIZE(items) ||
	    copy_from_user(items, u64_to_user_ptr(setup.address), setup.count * sizeof(*items)) ||
	    items[setup.count - 1].type)
		return -EINVAL;

	for (item = items; item->type; item++) {
		if (item->type == 0x1000)
			manual = !item->block_type;
		else if (item->type != 0x1001 || item->block_type >= BLOCK_TYPES ||
			 !gpu->listed[item->block_type] || item->second != gpu->set)
			return -EINVAL;
		else if ((item->mask[0] & item->mask[1]) == U64_MAX)
			__set_bit(item->block_type, &reader.enabled);
	}
	if (!manual || !reader.enabled)
		return -EINVAL;

	reader.slot_bytes = kinstr_items_bytes() + count_listed() * gpu->values * sizeof(u64);
	sizes[0] = sizeof(struct sample_item);
	sizes[1] = reader.slots * reader.slot_bytes;
	return reply(argument, sizes, sizeof(sizes)) ?: open_reader(&reader);
}

#endif
