/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * What the GKI build uses in place of class_interface_register(). It calls the
 * same two methods, but add_dev only when asked to scan. It serves one class.
 */
#ifndef SOCSTAT_CLOCK_CLASS_SCAN_H
#define SOCSTAT_CLOCK_CLASS_SCAN_H

#include <linux/device.h>

/*
 * Call add_dev for each device of the class that is new. From then on
 * remove_dev is called before that device is freed. May sleep. The caller
 * serializes scans.
 */
int socstat_class_scan(struct class_interface *interface);

/* Whether a scan has added @dev. Doesn't sleep. */
bool socstat_class_scan_has(const struct device *dev);

/* Call remove_dev for each device that is left. No scan may run beside or after it. */
void socstat_class_scan_stop(void);

#endif
