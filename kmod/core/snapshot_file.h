/* SPDX-License-Identifier: GPL-2.0-only */
/* /dev/socstat, and the same file in debugfs. */
#ifndef SOCSTAT_SNAPSHOT_FILE_H
#define SOCSTAT_SNAPSHOT_FILE_H

int socstat_snapshot_file_init(void);
void socstat_snapshot_file_exit(void);

#endif
