// SPDX-License-Identifier: GPL-2.0-only
#include <linux/mutex.h>

#include "core/switch.h"

/* Guards every switch. It is taken before any other lock of the module. */
static DEFINE_MUTEX(switch_lock);
static bool switches_are_live;

void socstat_switch_lock(void)
{
	mutex_lock(&switch_lock);
}

void socstat_switch_unlock(bool live)
{
	switches_are_live = live;
	mutex_unlock(&switch_lock);
}

static int set_switch(const char *text, const struct kernel_param *param)
{
	struct socstat_switch *parameter = param->arg;
	bool was_on;
	int err;

	mutex_lock(&switch_lock);
	was_on = parameter->on;
	err = param_ops_bool.set(text, param);
	if (!err && switches_are_live && parameter->on != was_on)
		err = parameter->apply();
	if (err)
		parameter->on = was_on;
	mutex_unlock(&switch_lock);
	return err;
}

static int get_switch(char *page, const struct kernel_param *param)
{
	return param_ops_bool.get(page, param);
}

const struct kernel_param_ops socstat_switch_ops = {
	.flags = KERNEL_PARAM_OPS_FL_NOARG,
	.set = set_switch,
	.get = get_switch,
};
