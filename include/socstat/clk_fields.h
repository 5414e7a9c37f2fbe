/* SPDX-License-Identifier: GPL-2.0-only */
/* The fields of a clk in the inventory and of each device that uses it. fields.h explains a row. */
#ifndef SOCSTAT_CLK_FIELDS_H
#define SOCSTAT_CLK_FIELDS_H

#include "socstat/fields.h"

/* The time awake in the session from which no enable or disable of any clk has gone unheard. */
#define SOCSTAT_CLKS_FIELDS(X) \
	X(clks_heard_since_ns, GAUGE, "clks_heard_since_ns", 0, NULL, NULL)

/*
 * No field changes while the clk is steady. The two times are time awake in the session, from
 * which the rate and the state have held. They are not known once the clk has a "clock" record.
 */
#define SOCSTAT_CLK_FIELDS(X) \
	X(name, NAME, "clk", 0, "clock", NULL) \
	X(rate, GAUGE, "clk", SOCSTAT_FIELD_REQUIRED, NULL, NULL) \
	X(enabled, GAUGE, "clk", SOCSTAT_FIELD_REQUIRED, NULL, NULL) \
	X(parent, TEXT, "clk", SOCSTAT_FIELD_REQUIRED, NULL, NULL) \
	X(since_ns, GAUGE, "clk", SOCSTAT_FIELD_REQUIRED, NULL, NULL) \
	X(enabled_since_ns, GAUGE, "clk", SOCSTAT_FIELD_REQUIRED, NULL, NULL) \
	X(other_users, GAUGE, "clk", SOCSTAT_FIELD_REQUIRED, NULL, NULL)

/* A device whose node names the clk. It is /sys/bus/BUS/devices/DEVICE. */
#define SOCSTAT_CLK_USER_FIELDS(X) \
	X(bus, NAME, "clk_user", 0, "bus", NULL) \
	X(device, NAME, "clk_user", 0, "device", NULL) \
	X(bound, GAUGE, "clk_user", SOCSTAT_FIELD_REQUIRED, NULL, NULL)

#endif
