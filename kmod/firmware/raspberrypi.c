// SPDX-License-Identifier: GPL-2.0-only
#include <linux/module.h>
#include <linux/of.h>
#include <soc/bcm2835/raspberrypi-firmware.h>

#include "firmware/raspberrypi.h"

#if IS_ENABLED(CONFIG_RASPBERRYPI_FIRMWARE) && !defined(SOCSTAT_GKI)

#define ANSWERED BIT(31)
#define ARM_CLOCK 3
#define REFUSALS_MAX 3

static struct device_node *find_node(void)
{
	return of_find_compatible_node(NULL, NULL, "raspberrypi,bcm2835-firmware");
}

bool socstat_raspberrypi_is_present(void)
{
	struct device_node *node = find_node();
	bool is_present = of_device_is_available(node);

	of_node_put(node);
	return is_present;
}

/* Only the sampling uses these, and never twice at once. */
static struct question {
	u32 tag, argument;
	unsigned int words; /* in the reply, of which the last is the answer */
	unsigned int refusals; /* in a row */
} conditions = {
	/* The argument is the sticky bits to clear, and raspberrypi-hwmon needs those. */
	RPI_FIRMWARE_GET_THROTTLED, 0, 1
}, arm_rate = {
	RPI_FIRMWARE_GET_CLOCK_MEASURED, ARM_CLOCK, 2
};

/*
 * A firmware may pass over a tag that it doesn't know, and then only the tag's own header tells
 * so. Or it refuses the message, which the driver logs each time.
 */
static int ask(typeof(rpi_firmware_property_list) *send, struct rpi_firmware *firmware,
	       struct question *question, u32 *answer)
{
	u32 size = question->words * sizeof(u32);
	struct {
		struct rpi_firmware_property_tag_header header;
		u32 words[2];
	} message = { { .tag = question->tag, .buf_size = size }, { question->argument } };
	int err;

	if (question->refusals == REFUSALS_MAX)
		return -EOPNOTSUPP;
	err = send(firmware, &message, sizeof(message.header) + size);
	question->refusals = err == -EINVAL ? question->refusals + 1 : 0;
	if (err == -EINVAL || (!err && message.header.req_resp_size < (ANSWERED | size)))
		return -EOPNOTSUPP;
	if (!err)
		*answer = message.words[question->words - 1];
	return err;
}

static int ask_all(typeof(rpi_firmware_property_list) *send, struct rpi_firmware *firmware,
		   struct socstat_firmware_sample *sample)
{
	int err = ask(send, firmware, &conditions, &sample->conditions);

	sample->has_conditions = !err;
	if (!err || err == -EOPNOTSUPP)
		err = ask(send, firmware, &arm_rate, &sample->arm_hz);
	return err == -EOPNOTSUPP ? 0 : err;
}

/* The driver may be a module, which socstat must neither need nor keep loaded. */
int socstat_raspberrypi_sample(struct socstat_firmware_sample *sample)
{
	typeof(rpi_firmware_property_list) *send = symbol_get(rpi_firmware_property_list);
	typeof(rpi_firmware_get) *get = symbol_get(rpi_firmware_get);
	typeof(rpi_firmware_put) *put = symbol_get(rpi_firmware_put);
	struct device_node *node = find_node();
	struct rpi_firmware *firmware = send && get && put && node ? get(node) : NULL;
	int err = -ENODEV;

	if (firmware) {
		err = ask_all(send, firmware, sample);
		put(firmware);
	}
	of_node_put(node);
	if (put)
		symbol_put(rpi_firmware_put);
	if (get)
		symbol_put(rpi_firmware_get);
	if (send)
		symbol_put(rpi_firmware_property_list);
	return err;
}

#else

bool socstat_raspberrypi_is_present(void)
{
	return false;
}

int socstat_raspberrypi_sample(struct socstat_firmware_sample *sample)
{
	return -ENODEV;
}

#endif
