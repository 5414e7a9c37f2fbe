/* SPDX-License-Identifier: GPL-2.0-only */
/* Asks a Raspberry Pi's firmware, which slows the CPUs without telling Linux. */
#ifndef SOCSTAT_FIRMWARE_RASPBERRYPI_H
#define SOCSTAT_FIRMWARE_RASPBERRYPI_H

#include <linux/types.h>

/* In the order of the firmware's bits. */
enum {
	SOCSTAT_UNDER_VOLTAGE,
	SOCSTAT_FREQUENCY_CAPPED,
	SOCSTAT_THROTTLED,
	SOCSTAT_SOFT_TEMPERATURE_LIMIT,
	SOCSTAT_CONDITIONS,
};

/**
 * struct socstat_firmware_sample - what the firmware says of this moment
 * @has_conditions: it has answered that question
 * @conditions: a bit for each that holds
 * @arm_hz: the rate of the CPUs, as it measures that; 0 if it has not answered
 */
struct socstat_firmware_sample {
	bool has_conditions;
	u32 conditions;
	u32 arm_hz;
};

/* Whether the board has such a firmware, and the kernel can have its driver. */
bool socstat_raspberrypi_is_present(void);

/* May sleep for seconds. Returns -ENODEV while the driver has not bound. */
int socstat_raspberrypi_sample(struct socstat_firmware_sample *sample);

#endif
