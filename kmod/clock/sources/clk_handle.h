/* SPDX-License-Identifier: GPL-2.0-only */
/* A consumer's handle on a clock that may be unregistered first. */
#ifndef SOCSTAT_CLOCK_CLK_HANDLE_H
#define SOCSTAT_CLOCK_CLK_HANDLE_H

struct clk;
struct device;

/*
 * As devm_clk_get() for the @index'th clock of @dev's node, but never NULL. For
 * probe only. @dev then unbinds before the clock's driver, and returns with it.
 */
struct clk *socstat_devm_clk_get(struct device *dev, int index);

/* Waits for pending probes. Call it after unregistering the consumers' driver. */
void socstat_clk_handles_exit(void);

#endif
