/* SPDX-License-Identifier: GPL-2.0-only */
/* The include and exclude parameters. */
#ifndef SOCSTAT_CLOCK_FILTER_H
#define SOCSTAT_CLOCK_FILTER_H

#include "socstat/clock_class.h"

int socstat_filter_init(void);
void socstat_filter_exit(void);

/* May be called in any context but NMI. */
bool socstat_filter_admits(enum socstat_clock_class clock_class, const char *name);

/* Whether either parameter has a glob. */
bool socstat_filter_is_set(void);

/* Write the globs that have matched no clock yet, each after a space. False if there is none. */
bool socstat_filter_list_unused(char *text, size_t size);

#endif
