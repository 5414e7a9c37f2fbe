/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef SOCSTAT_DEVICE_WALK_H
#define SOCSTAT_DEVICE_WALK_H

/*
 * Brings every entry up to date, adds the devices that have sent no event, and frees the entries
 * of those that have gone. Returns how many found no room. It wakes no device, and may sleep.
 * The caller serializes the walks.
 */
unsigned int socstat_devices_walk(void);

#endif
