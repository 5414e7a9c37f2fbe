// SPDX-License-Identifier: GPL-2.0-only
/*
 * A handle keeps a clk's core alive, but not its clk_hw or its ancestors. Only the prepare lock
 * does that, and it is not exported. The framework does hold it across a clk's prepare method.
 * So we register a clk that has no hardware, parent or consumer, and work inside that method.
 */
#include <linux/clk-provider.h>
#include <linux/clk.h>

#include "clock/inventory/prepare_lock.h"

static struct {
	struct clk_hw hw;
	int (*function)(void *data);
	void *data;
} key;

static int key_prepare(struct clk_hw *hw)
{
	return key.function ? key.function(key.data) : -EPERM;
}

static const struct clk_ops key_ops = { .prepare = key_prepare };

int socstat_prepare_lock_init(void)
{
	static const struct clk_init_data init = { .name = KBUILD_MODNAME, .ops = &key_ops };

	key.hw.init = &init;
	return clk_hw_register(NULL, &key.hw);
}

void socstat_prepare_lock_exit(void)
{
	clk_hw_unregister(&key.hw);
}

int socstat_with_prepare_lock(int (*function)(void *data), void *data)
{
	int err;

	key.function = function;
	key.data = data;
	err = clk_prepare(key.hw.clk);
	if (!err)
		clk_unprepare(key.hw.clk);
	key.function = NULL;
	return err;
}
