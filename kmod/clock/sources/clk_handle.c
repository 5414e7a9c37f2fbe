// SPDX-License-Identifier: GPL-2.0-only
/*
 * clk_unregister() frees the provider's own handle but leaves it on the clock's
 * list of consumers, so a clk_put() after it writes to freed memory. We therefore
 * unbind before the provider does, bind again when it returns, and never put a
 * handle that outlived its clock.
 */
#include <linux/clk.h>
#include <linux/device.h>
#include <linux/kmemleak.h>
#include <linux/list.h>
#include <linux/mutex.h>
#include <linux/of.h>
#include <linux/slab.h>
#include <linux/workqueue.h>

#include "clock/sources/clk_handle.h"

struct handle {
	struct clk *clk;
	struct device_node *node;
	int index;
};

/**
 * struct dependency - a bound consumer's need of a clock's provider
 * @consumer: counted only while this is in @to_reprobe
 * @provider: counted until the consumer unbinds
 * @entry: in @to_reprobe
 *
 * It is not managed memory, because it may outlive the consumer's binding.
 */
struct dependency {
	struct device *consumer;
	struct device *provider;
	struct list_head entry;
};

/* Taken inside a consumer's device lock, so never held across a probe. */
static DEFINE_MUTEX(reprobe_lock);
static LIST_HEAD(to_reprobe);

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

/*
 * While the provider is away, this probe is deferred. The driver core then tries
 * it again whenever a driver binds, on any bus.
 *
 * DL_FLAG_AUTOPROBE_CONSUMER can't do this job. device_link_add() doesn't set it
 * on a link that exists, and fw_devlink's link lacks it on Linux 5.10, or if the
 * provider's driver came late in the boot.
 */
static void reprobe_consumers(struct work_struct *work)
{
	struct dependency *dependency, *next;
	LIST_HEAD(list);

	mutex_lock(&reprobe_lock);
	list_splice_init(&to_reprobe, &list);
	mutex_unlock(&reprobe_lock);

	list_for_each_entry_safe(dependency, next, &list, entry) {
		int err = device_attach(dependency->consumer);

		if (err < 0 && err != -EPROBE_DEFER)
			pr_warn("cannot probe %s again: %d\n", dev_name(dependency->consumer), err);
		put_device(dependency->consumer);
		kfree(dependency);
	}
}

static DECLARE_WORK(reprobe_work, reprobe_consumers);

/* This runs under the consumer's device lock, so the probe is left to a work item. */
static void on_consumer_unbind(void *data)
{
	struct dependency *dependency = data;
	bool forced = READ_ONCE(dependency->provider->links.status) == DL_DEV_UNBINDING;

	put_device(dependency->provider);
	/* A consumer that the user unbound stays unbound. */
	if (!forced) {
		kfree(dependency);
		return;
	}
	get_device(dependency->consumer);
	mutex_lock(&reprobe_lock);
	list_add_tail(&dependency->entry, &to_reprobe);
	mutex_unlock(&reprobe_lock);
	schedule_work(&reprobe_work);
}

static int return_with_provider(struct device *dev, struct device *provider)
{
	struct dependency *dependency = kzalloc(sizeof(*dependency), GFP_KERNEL);

	if (!dependency)
		return -ENOMEM;
	dependency->consumer = dev;
	dependency->provider = get_device(provider);
	return devm_add_action_or_reset(dev, on_consumer_unbind, dependency);
}

/* fw_devlink won't do: it binds nothing on Linux 5.10, and later gives up on late providers. */
static int leave_before_provider(struct device *dev, struct device *provider)
{
	struct device_link *link = device_link_add(dev, provider, 0);

	if (!link)
		return -ENODEV;
	/* In any other state the provider is already on its way out. */
	return READ_ONCE(link->status) == DL_STATE_CONSUMER_PROBE ? 0 : -EPROBE_DEFER;
}

static int depend_on_provider(struct device *dev, const struct handle *handle)
{
	struct device *provider = get_provider(handle);
	int err;

	if (!provider)
		return 0;
	err = leave_before_provider(dev, provider) ?: return_with_provider(dev, provider);
	put_device(provider);
	return err;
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
	      depend_on_provider(dev, handle);
	return err ? ERR_PTR(err) : handle->clk;
}

void socstat_clk_handles_exit(void)
{
	flush_work(&reprobe_work);
}
