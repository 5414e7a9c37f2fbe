/* SPDX-License-Identifier: GPL-2.0-only */
/* A boolean parameter that turns sources on and off while the module runs. */
#ifndef SOCSTAT_SWITCH_H
#define SOCSTAT_SWITCH_H

#include <linux/moduleparam.h>

/**
 * struct socstat_switch - the state of such a parameter
 * @on: its value. It comes first, for the kernel's own methods of a bool.
 * @live: a change calls @apply
 * @apply: restarts the sources, which look at @on. After an error @on is put back.
 */
struct socstat_switch {
	bool on;
	bool live;
	int (*apply)(void);
};

/* For module_param_cb(), with a struct socstat_switch as the argument. */
extern const struct kernel_param_ops socstat_switch_ops;

/*
 * The parameter's file exists before the module's init, and after its exit. So
 * start and stop the sources between these calls, which keep writers out.
 */
void socstat_switch_lock(void);
void socstat_switch_unlock(struct socstat_switch *parameter, bool live);

#endif
