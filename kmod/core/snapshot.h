/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef SOCSTAT_SNAPSHOT_H
#define SOCSTAT_SNAPSHOT_H

int socstat_snapshot_init(void);
void socstat_snapshot_exit(void);

#endif
