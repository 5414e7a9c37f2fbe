// SPDX-License-Identifier: GPL-2.0-only
/*
 * A mailbox with a Raspberry Pi's firmware behind it, for the real driver. It knows two tags.
 *
 *   conditions BITS    what holds from now. With any, it measures 600 MHz, and otherwise 1400
 *   ignore TAG         pass over that tag, as over one that it doesn't know; 0 for none
 *   refuse TAG         fail each message that has it
 */
#include <linux/io.h>
#include <linux/mailbox_controller.h>
#include <linux/mod_devicetable.h>
#include <linux/platform_device.h>

#include "board_command.h"

#define GET_THROTTLED 0x00030046
#define GET_CLOCK_MEASURED 0x00030047
#define ANSWERED BIT(31)
#define ARM_CLOCK 3

static u32 conditions, ignored, refused;
static struct dentry *command_file;

/* The sticky bits; and how often the conditions were asked for. */
static unsigned int sticky_bits, asked;
module_param(sticky_bits, uint, 0444);
module_param(asked, uint, 0644);

static int board_command(int argc, char **argv)
{
	u32 value;

	if (argc != 2 || kstrtou32(argv[1], 0, &value))
		return -EINVAL;
	if (!strcmp(argv[0], "ignore")) {
		ignored = value;
	} else if (!strcmp(argv[0], "refuse")) {
		refused = value;
	} else {
		conditions = value;
		sticky_bits |= value;
	}
	return 0;
}

#ifdef CONFIG_MAILBOX

/* A tag is its id, the size of its buffer, the size of the reply, and the buffer. */
static void answer(u32 *tag)
{
	u32 *words = tag + 3, clear = words[0];

	asked += tag[0] == GET_THROTTLED;
	if (tag[0] == ignored)
		return;
	if (tag[0] == GET_THROTTLED && tag[1] >= 4) {
		words[0] = conditions | sticky_bits << 16;
		sticky_bits = (sticky_bits & ~clear) | conditions;
		tag[2] = ANSWERED | 4;
	} else if (tag[0] == GET_CLOCK_MEASURED && tag[1] >= 8) {
		words[1] = words[0] != ARM_CLOCK ? 0 : conditions ? 600000000 : 1400000000;
		tag[2] = ANSWERED | 8;
	}
}

static int send_data(struct mbox_chan *chan, void *data)
{
	u32 *message = phys_to_virt(*(u32 *)data & ~0xf), *tag;

	message[1] = ANSWERED;
	for (tag = message + 2; *tag; tag += 3 + tag[1] / 4) {
		answer(tag);
		message[1] |= *tag == refused;
	}
	mbox_chan_received_data(chan, data);
	return 0;
}

static bool last_tx_done(struct mbox_chan *chan)
{
	return true;
}

static struct mbox_chan *only_channel(struct mbox_controller *mailbox,
				      const struct of_phandle_args *args)
{
	return mailbox->chans;
}

static const struct mbox_chan_ops ops = { .send_data = send_data, .last_tx_done = last_tx_done };
static struct mbox_chan channel;

static struct mbox_controller mailbox = {
	.ops = &ops,
	.chans = &channel,
	.num_chans = 1,
	.txdone_poll = true,
	.txpoll_period = 5,
	.of_xlate = only_channel,
};

static int probe(struct platform_device *pdev)
{
	mailbox.dev = &pdev->dev;
	return devm_mbox_controller_register(&pdev->dev, &mailbox);
}

#else

static int probe(struct platform_device *pdev)
{
	return -ENODEV;
}

#endif

static const struct of_device_id match[] = {
	{ .compatible = "socstat,board-mailbox" },
	{}
};

static struct platform_driver driver = {
	.probe = probe,
	.driver = { .name = "board-mailbox", .of_match_table = match },
};

/* The firmware's driver never lets go of it. */
static int __init board_firmware_init(void)
{
	command_file = board_command_file();
	return platform_driver_register(&driver);
}

module_init(board_firmware_init);

MODULE_DESCRIPTION("The mailbox of a Raspberry Pi's firmware");
MODULE_LICENSE("GPL");
