// SPDX-License-Identifier: GPL-2.0-only
/*
 * clk_unregister() frees the provider's own handle but leaves it on the clock's
 * list of consumers, so a clk_put() after it writes to freed memory. We therefore
 * leave before the provider does, and never put a handle that outlived its clock.
 */
#include <linux/clk.h>
#include <linux/device.h>
#include <linux/kmemleak.h>
#include <linux/of.h>

#include "clock/clk_handle.h"

struct handle {
	struct clk *clk;
	struct device_node *node;
	int index;
};

static void put_unless_stale(void *data)
{
	struct handle *handle = data;
	struct clk *current_clk = of_clk_get(handle->node, handle->index);

	if (clk_is_match(current_clk, handle->clk))
		clk_put(handle->clk);
	else
		kmemleak_not_leak(handle->clk);
	if (!IS_ERR(current_clk))
		clk_put(current_clk);
}

/* The nearest device with a driver, at or above the provider's node. Early clocks may have none. */
static struct device *get_provider(const struct handle *handle)
{
	struct of_phandle_args spec;
	struct device_node *node;
	struct device *provider;

	if (of_parse_phandle_with_args(handle->node, "clocks", "#clock-cells", handle->index,
				       &spec))
		return NULL;
	for (node = spec.np; node; node = of_get_next_parent(node)) {
		provider = get_device(READ_ONCE(node->fwnode.dev));
		if (provider && READ_ONCE(provider->links.status) != DL_DEV_NO_DRIVER) {
			of_node_put(node);
			return provider;
		}
		put_device(provider);
	}
	return NULL;
}

/* fw_devlink won't do: it binds nothing on Linux 5.10, and later gives up on late providers. */
static int leave_before_provider(struct device *dev, const struct handle *handle)
{
	struct device *provider = get_provider(handle);
	struct device_link *link;

	if (!provider)
		return 0;
	link = device_link_add(dev, provider, DL_FLAG_AUTOPROBE_CONSUMER);
	put_device(provider);
	if (!link)
		return -ENODEV;
	/* In any other state the provider is already on its way out. */
	return READ_ONCE(link->status) == DL_STATE_CONSUMER_PROBE ? 0 : -EPROBE_DEFER;
}

struct clk *socstat_devm_clk_get(struct device *dev, int index)
{
	struct handle *handle = devm_kzalloc(dev, sizeof(*handle), GFP_KERNEL);
	int err;

	if (!handle)
		return ERR_PTR(-ENOMEM);
	handle->node = dev->of_node;
	handle->index = index;
	handle->clk = of_clk_get(handle->node, index);
	/* Some providers answer NULL for a hole in their table. */
	if (IS_ERR_OR_NULL(handle->clk))
		return handle->clk ?: ERR_PTR(-ENOENT);

	err = devm_add_action_or_reset(dev, put_unless_stale, handle) ?:
	      leave_before_provider(dev, handle);
	return err ? ERR_PTR(err) : handle->clk;
}
