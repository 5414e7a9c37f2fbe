// SPDX-License-Identifier: GPL-2.0-only
/*
 * The clks that a "socstat,clocks" node names. clk_get_rate() gives the first
 * rate. A notifier then reports each new rate as it was read back from the
 * hardware, also after a reparenting.
 */
#include <linux/clk-provider.h>
#include <linux/clk.h>
#include <linux/mod_devicetable.h>
#include <linux/module.h>
#include <linux/of.h>
#include <linux/platform_device.h>

#include "clock/inventory/entry.h"
#include "clock/source.h"
#include "clock/sources/clk_handle.h"

#define COMPATIBLE "socstat,clocks"

struct follower {
	struct clk *clk;
	struct socstat_clock *clock;
	struct notifier_block notifier;
	bool has_reported; /* under the clock's lock */
};

static atomic_t followed;
static bool have_node; /* the tree had one at load, or one has been probed since */

/* The first rate must not overwrite a notification, which may be newer. */
static void report(struct follower *follower, unsigned long rate, bool is_first)
{
	struct socstat_clock *clock = follower->clock;
	unsigned long flags;

	raw_spin_lock_irqsave(&clock->lock, flags);
	if (is_first) {
		clock->followers++;
		clock->followed = __clk_get_hw(follower->clk)->core;
	}
	/* The framework says 0 when it doesn't know, as for an orphan. */
	if (!is_first || !follower->has_reported)
		socstat_clock_set_locked(clock, rate ?: SOCSTAT_RATE_UNKNOWN);
	follower->has_reported = true;
	raw_spin_unlock_irqrestore(&clock->lock, flags);
}

static int on_rate_change(struct notifier_block *notifier, unsigned long event, void *data)
{
	const struct clk_notifier_data *change = data;

	if (event == POST_RATE_CHANGE)
		report(container_of(notifier, struct follower, notifier), change->new_rate, false);
	return NOTIFY_DONE;
}

static void unfollow(void *data)
{
	struct follower *follower = data;
	struct socstat_clock *clock = follower->clock;
	unsigned long flags;

	clk_notifier_unregister(follower->clk, &follower->notifier);
	raw_spin_lock_irqsave(&clock->lock, flags);
	if (!--clock->followers && clock->followed) {
		clock->followed = NULL;
		socstat_clock_set_locked(clock, SOCSTAT_RATE_UNKNOWN);
	}
	raw_spin_unlock_irqrestore(&clock->lock, flags);
	atomic_dec(&followed);
}

static int follow(struct device *dev, int index, const char *label)
{
	struct follower *follower;
	u64 rate;
	int err;

	follower = devm_kzalloc(dev, sizeof(*follower), GFP_KERNEL);
	if (!follower)
		return -ENOMEM;
	follower->clk = socstat_devm_clk_get(dev, index);
	if (IS_ERR(follower->clk))
		return PTR_ERR(follower->clk);

	rate = clk_get_rate(follower->clk) ?: SOCSTAT_RATE_UNKNOWN;
	/* Use the framework's name, so that the tracepoint finds the same clock. */
	follower->clock = socstat_inventory_get_clock(__clk_get_name(follower->clk), rate, false);
	if (!follower->clock)
		return 0;
	socstat_clock_set_label(follower->clock, label);

	follower->notifier.notifier_call = on_rate_change;
	err = clk_notifier_register(follower->clk, &follower->notifier);
	if (err)
		return err;
	report(follower, clk_get_rate(follower->clk), true);
	atomic_inc(&followed);
	return devm_add_action_or_reset(dev, unfollow, follower);
}

static int device_tree_probe(struct platform_device *pdev)
{
	struct socstat_source *source = &socstat_device_tree_source;
	struct device_node *node = pdev->dev.of_node;
	int i, err, failure = 0;
	const char *label;

	WRITE_ONCE(have_node, true);
	for (i = 0; !of_property_read_string_index(node, "clock-names", i, &label); i++) {
		err = follow(&pdev->dev, i, label);
		if (!err)
			continue;
		/* Wait for a provider that has yet to bind. After other errors, keep the rest. */
		if (err == -EPROBE_DEFER)
			return err;
		failure = err;
		socstat_set_status(source, SOCSTAT_FAILED, "%pOF: clock \"%s\": %pe", node, label,
				   ERR_PTR(err));
	}

	if (!i)
		socstat_set_status(source, SOCSTAT_FAILED, "%pOF has no clock-names", node);
	else if (!failure)
		socstat_set_status(source, SOCSTAT_WORKING, "clock notifiers; clocks: %d",
				   atomic_read(&followed));
	return 0;
}

static const struct of_device_id device_tree_match[] = {
	{ .compatible = COMPATIBLE },
	{}
};
MODULE_DEVICE_TABLE(of, device_tree_match);

static struct platform_driver device_tree_driver = {
	.probe = device_tree_probe,
	.driver = {
		.name = "socstat-clocks",
		.of_match_table = device_tree_match,
		.probe_type = PROBE_FORCE_SYNCHRONOUS,
	},
};

/* Covers a node that was never probed, and one whose provider has left since. */
static void device_tree_update_status(void)
{
	struct socstat_source *source = &socstat_device_tree_source;

	if (atomic_read(&followed) || READ_ONCE(source->state) == SOCSTAT_FAILED)
		return;
	if (READ_ONCE(have_node))
		socstat_set_status(source, SOCSTAT_OFF,
				   "the socstat,clocks node is disabled, waits for a clock's driver, or names only clocks that are left out");
	else
		socstat_set_status(source, SOCSTAT_ABSENT,
				   "no " COMPATIBLE " node, which is optional");
}

/* of_find_compatible_node() would keep interrupts off for the whole tree. */
static bool has_node_below(const struct device_node *parent)
{
	struct device_node *node;

	for_each_child_of_node(parent, node) {
		if (of_device_is_compatible(node, COMPATIBLE) || has_node_below(node)) {
			of_node_put(node);
			return true;
		}
	}
	return false;
}

static int device_tree_start(void)
{
	struct device_node *root = of_find_node_by_path("/");

	have_node = has_node_below(root);
	of_node_put(root);
	return platform_driver_register(&device_tree_driver);
}

static void device_tree_stop(void)
{
	platform_driver_unregister(&device_tree_driver);
	socstat_clk_handles_exit();
}

struct socstat_source socstat_device_tree_source = {
	.name = "device-tree",
	.update_status = device_tree_update_status,
	.start = device_tree_start,
	.stop = device_tree_stop,
};
