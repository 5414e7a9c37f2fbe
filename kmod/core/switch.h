/* SPDX-License-Identifier: GPL-2.0-only */
/* A boolean parameter that turns sources on and off while the module runs. */
#ifndef SOCSTAT_SWITCH_H
#define SOCSTAT_SWITCH_H

#include <linux/moduleparam.h>

/**
 * struct socstat_switch - the state of such a parameter
 * @on: its value. It comes first, for the kernel's own methods of a bool.
 * @apply: restarts the sources, which look at @on. After an error @on is put back.
 */
struct socstat_switch {
	bool on;
	int (*apply)(void);
};

/* For module_param_cb(), with a struct socstat_switch as the argument. */
extern const struct kernel_param_ops socstat_switch_ops;

/*
 * A parameter's file exists before the module's init, and after its exit. So
 * start and stop the sources between these calls, which keep writers out.
 * Afterwards a change calls its switch's apply method only if @live.
 */
void socstat_switch_lock(void);
void socstat_switch_unlock(bool live);

#endif
