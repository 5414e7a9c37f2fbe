/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef SOCSTAT_VERSION_H
#define SOCSTAT_VERSION_H

#define SOCSTAT_VERSION "0.2.0"

/* Changes only when an existing record changes its meaning. */
#define SOCSTAT_SNAPSHOT_FORMAT 1

#endif
