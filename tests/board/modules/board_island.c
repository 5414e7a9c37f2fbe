// SPDX-License-Identifier: GPL-2.0-only
/*
 * A second clock controller, in a block that can be powered off, for island.dts. Its driver has
 * the faults of real ones. It turns runtime PM on too late for the framework to notice, and
 * leaves its provider in place when it unbinds. Whatever would crash a real board is a WARN.
 */
#include <linux/clk-provider.h>
#include <linux/delay.h>
#include <linux/mod_devicetable.h>
#include <linux/module.h>
#include <linux/of.h>
#include <linux/platform_device.h>
#include <linux/pm_runtime.h>
#include <linux/slab.h>

static bool asleep;
module_param(asleep, bool, 0644);
MODULE_PARM_DESC(asleep, "Start suspended, until a test writes \"on\" to power/control");

static unsigned int chain;
module_param(chain, uint, 0444);
MODULE_PARM_DESC(chain, "How many more clocks lie between the root and the others");

static unsigned int slow_ms;
module_param(slow_ms, uint, 0644);
MODULE_PARM_DESC(slow_ms, "How long it takes to hand out a clock");

/* For tests to read. */
static bool handing_out;
static unsigned int resumes, refusals;
module_param(handing_out, bool, 0444);
module_param(resumes, uint, 0444);
module_param(refusals, uint, 0444);

/* The device tree's indexes. The framework itself asks for the tap, to give an orphan a parent. */
enum { LIT, DARK, TAP, NAMED };

struct gate {
	struct clk_hw hw;
	struct list_head node;
	bool enabled;
};

#define to_gate(clk_hw) container_of(clk_hw, struct gate, hw)

static LIST_HEAD(gates);
static struct clk_hw *named[NAMED];
static struct device_node *provider;
static bool bound, powered;

static int gate_enable(struct clk_hw *hw)
{
	to_gate(hw)->enabled = true;
	return 0;
}

static void gate_disable(struct clk_hw *hw)
{
	to_gate(hw)->enabled = false;
}

static int gate_is_enabled(struct clk_hw *hw)
{
	WARN(!READ_ONCE(powered), "%s was read with its block off\n", clk_hw_get_name(hw));
	return to_gate(hw)->enabled;
}

static const struct clk_ops gate_ops = {
	.enable = gate_enable,
	.disable = gate_disable,
	.is_enabled = gate_is_enabled,
};

/* Passes on a @parent that is an error. */
static struct clk_hw *add_gate(const char *name, struct clk_hw *parent, bool enabled)
{
	const char *parent_name = IS_ERR_OR_NULL(parent) ? "dial" : clk_hw_get_name(parent);
	struct clk_init_data init = {
		.name = name,
		.ops = &gate_ops,
		.parent_names = &parent_name,
		.num_parents = 1,
	};
	struct gate *gate;
	int err;

	if (IS_ERR(parent))
		return parent;
	gate = kzalloc(sizeof(*gate), GFP_KERNEL);
	if (!gate)
		return ERR_PTR(-ENOMEM);
	gate->enabled = enabled;
	gate->hw.init = &init;
	err = clk_hw_register(NULL, &gate->hw);
	if (err) {
		kfree(gate);
		return ERR_PTR(err);
	}
	list_add(&gate->node, &gates);
	return &gate->hw;
}

static int add_gates(void)
{
	struct clk_hw *parent = add_gate("island_root", NULL, true);
	char name[32];
	unsigned int i;

	for (i = 0; i < chain; i++) {
		snprintf(name, sizeof(name), "island_link%u", i);
		parent = add_gate(name, parent, true);
	}
	named[LIT] = add_gate("island lit", parent, true);
	named[DARK] = add_gate("island_dark", parent, false);
	named[TAP] = add_gate("island_tap", parent, true);
	return PTR_ERR_OR_ZERO(named[LIT]) ?: PTR_ERR_OR_ZERO(named[DARK]) ?:
	       PTR_ERR_OR_ZERO(named[TAP]);
}

static struct clk_hw *provide(struct of_phandle_args *spec, void *unused)
{
	unsigned int index = spec->args[0];

	WRITE_ONCE(handing_out, true);
	if (slow_ms)
		msleep(slow_ms);
	WRITE_ONCE(handing_out, false);
	if (index >= NAMED) {
		refusals++;
		return ERR_PTR(-EINVAL);
	}
	if (READ_ONCE(bound))
		return named[index];
	WARN(index != TAP, "clock %u was asked for after it was freed\n", index);
	return ERR_PTR(-EPROBE_DEFER);
}

static void undo_probe(void *dev)
{
	struct gate *gate, *next;

	WRITE_ONCE(bound, false);
	WRITE_ONCE(powered, false);
	if (pm_runtime_enabled(dev))
		pm_runtime_disable(dev);
	list_for_each_entry_safe(gate, next, &gates, node) {
		list_del(&gate->node);
		clk_hw_unregister(&gate->hw);
		kfree(gate);
	}
}

static int island_probe(struct platform_device *pdev)
{
	struct device *dev = &pdev->dev;
	int err = devm_add_action(dev, undo_probe, dev) ?: add_gates();

	if (err)
		return err;
	WRITE_ONCE(bound, true);
	WRITE_ONCE(powered, !asleep);
	if (asleep) {
		pm_runtime_set_suspended(dev);
		pm_runtime_allow(dev);
	} else {
		pm_runtime_set_active(dev);
		pm_runtime_forbid(dev);
	}
	pm_runtime_enable(dev);
	if (provider)
		return 0;
	provider = dev->of_node;
	return of_clk_add_hw_provider(provider, provide, NULL);
}

static int island_suspend(struct device *dev)
{
	WRITE_ONCE(powered, false);
	return 0;
}

static int island_resume(struct device *dev)
{
	resumes++;
	WRITE_ONCE(powered, true);
	return 0;
}

static const struct dev_pm_ops island_pm_ops = {
	.runtime_suspend = island_suspend,
	.runtime_resume = island_resume,
};

static const struct of_device_id island_match[] = {
	{ .compatible = "socstat,board-island" },
	{}
};

static struct platform_driver island_driver = {
	.probe = island_probe,
	.driver = {
		.name = "board-island",
		.of_match_table = island_match,
		.pm = &island_pm_ops,
	},
};

static void island_unregister(struct platform_driver *driver)
{
	platform_driver_unregister(driver);
	if (provider)
		of_clk_del_provider(provider);
}

module_driver(island_driver, platform_driver_register, island_unregister);

MODULE_DESCRIPTION("A clock controller of the virtual board that can be powered off");
MODULE_LICENSE("GPL");
