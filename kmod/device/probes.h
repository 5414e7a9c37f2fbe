/* SPDX-License-Identifier: GPL-2.0-only */
/* Hears who takes each device from unused to used. */
#ifndef SOCSTAT_DEVICE_PROBES_H
#define SOCSTAT_DEVICE_PROBES_H

/* @added is called, from a probe, when a device has got an entry. */
int socstat_device_probes_attach(void (*added)(void));
void socstat_device_probes_detach(void);

#endif
