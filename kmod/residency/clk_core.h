/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * The clk tracepoints pass a struct clk_core, which is private and whose layout
 * changes. The clk_hw accessors take no lock, and read nothing of their argument
 * but its core. So a stand-in clk_hw lets them answer for a core. That is
 * beyond what they were meant for, and happens here alone.
 */
#ifndef SOCSTAT_RESIDENCY_CLK_CORE_H
#define SOCSTAT_RESIDENCY_CLK_CORE_H

#include <linux/clk-provider.h>

/* Good only while @core is alive: within the probe that it was passed to. */
#define socstat_hw_of(clk_core) (&(const struct clk_hw){ .core = (clk_core) })

#endif
