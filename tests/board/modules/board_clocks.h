/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef BOARD_CLOCKS_H
#define BOARD_CLOCKS_H

#include <linux/clk.h>

/* These three take no lock: one test at a time changes the set of clocks. */
struct clk *board_clock_find(const char *name);
int board_clock_add(const char *name, const char *parent); /* @parent may be NULL */
int board_clock_remove(const char *name);

#endif
