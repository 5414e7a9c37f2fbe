/* SPDX-License-Identifier: GPL-2.0-only */
/* The include and exclude parameters. */
#ifndef SOCSTAT_CLOCK_FILTER_H
#define SOCSTAT_CLOCK_FILTER_H

#include <linux/types.h>

int socstat_filter_init(void);

/* Any context. */
bool socstat_filter_admits(const char *clock_class, const char *name);

#endif
