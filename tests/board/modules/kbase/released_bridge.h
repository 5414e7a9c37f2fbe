/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * A copy of the bridge that a vendor took earlier, and has not updated.
 *
 * With bridge_version=1 it behaves as the first released bridge: it reports the
 * difference of kbase's timestamps unchecked. The table is spelled out again, so
 * that a change to the real one can't pass. With any other version, the table
 * holds only that number.
 */
#ifndef BOARD_KBASE_RELEASED_BRIDGE_H
#define BOARD_KBASE_RELEASED_BRIDGE_H

#define RELEASED_MAX_BLOCKS 42
#define RELEASED_MAX_VALUES 128
#define RELEASED_WATCHDOG_AND_WIDE 0x6

struct released_block {
	u32 type, instance, count;
	void *values;
};

struct released_table {
	u32 version, flags;
	const char *device;
	const void *properties;
	u32 properties_bytes, block_count;
	const struct released_block *blocks;
	void *context;
	int (*open)(void *context);
	int (*dump)(void *context, u64 *covered_ns);
	void (*close)(void *context);
};

static struct board_kbase_client released_client;
static struct released_block released_blocks[RELEASED_MAX_BLOCKS];
static u64 released_values[RELEASED_MAX_BLOCKS][RELEASED_MAX_VALUES];
static unsigned int released_count;

static int released_open(void *client)
{
	return board_kbase_join(client, "bridge");
}

static int released_dump(void *context, u64 *covered_ns)
{
	struct board_kbase_client *client = context;
	const struct released_block *block;
	int err = board_kbase_dump(client);

	if (err)
		return err;
	for (block = released_blocks; block < released_blocks + released_count; block++)
		board_kbase_fill(client, block->type, block->instance, block->values,
				 block->count, sizeof(u64));
	*covered_ns = client->end_ns - client->start_ns;
	return 0;
}

static void released_close(void *client)
{
	board_kbase_leave();
}

static struct platform_device *offer_released_bridge(void)
{
	struct released_table table = {
		.version = bridge_version,
		.flags = RELEASED_WATCHDOG_AND_WIDE,
		.device = dev_name(gpu->dev),
		.properties = gpu->properties,
		.properties_bytes = gpu->properties_bytes,
		.blocks = released_blocks,
		.context = &released_client,
		.open = released_open,
		.dump = released_dump,
		.close = released_close,
	};
	size_t bytes = bridge_version == 1 ? sizeof(table) : sizeof(table.version);
	unsigned int type, i;

	for (type = FRONT_END; type <= SHADER; type++)
		for (i = 0; i < fls64(gpu->listed[type]); i++, released_count++)
			released_blocks[released_count] = (struct released_block){
				type, i, gpu->values, released_values[released_count]
			};
	table.block_count = released_count;
	return platform_device_register_data(NULL, "socstat-kbase", PLATFORM_DEVID_AUTO, &table,
					     bytes);
}

#endif
