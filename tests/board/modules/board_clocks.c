// SPDX-License-Identifier: GPL-2.0-only
/*
 * The virtual board's clock controller. Its clocks keep their own record of
 * how long they ran at each rate, as board_truth in debugfs: "NAME RATE NS
 * ENABLED_NS" lines.
 */
#include <linux/clk-provider.h>
#include <linux/debugfs.h>
#include <linux/mod_devicetable.h>
#include <linux/module.h>
#include <linux/of.h>
#include <linux/platform_device.h>
#include <linux/seq_file.h>
#include <linux/slab.h>

#include "board_clocks.h"
#include "board_platform.h"

#define MHZ 1000000UL
#define TRUTH_RATES 16

struct board_clock {
	struct clk_hw hw;
	struct list_head node;
	unsigned long rate;
	bool enabled;
	u8 parent;
	u64 since;
	struct {
		unsigned long rate;
		u64 ns, enabled_ns;
	} truth[TRUTH_RATES];
};

#define to_board_clock(clk_hw) container_of(clk_hw, struct board_clock, hw)

static LIST_HEAD(clocks);
static DEFINE_SPINLOCK(truth_lock);
static struct dentry *truth_file;

static bool keep_truth = true;
module_param(keep_truth, bool, 0644);
MODULE_PARM_DESC(keep_truth, "Off for benchmarks, where its cost would vary");

static bool jam_mux;
module_param(jam_mux, bool, 0644);
MODULE_PARM_DESC(jam_mux, "The mux fails to switch");

static void record(struct board_clock *clock, unsigned long rate, bool enabled)
{
	unsigned long flags;
	u64 now;
	int i;

	if (!keep_truth) {
		clock->rate = rate;
		return;
	}
	spin_lock_irqsave(&truth_lock, flags);
	now = ktime_get_ns();
	for (i = 0; clock->rate && i < TRUTH_RATES; i++) {
		if (clock->truth[i].rate && clock->truth[i].rate != clock->rate)
			continue;
		clock->truth[i].rate = clock->rate;
		clock->truth[i].ns += now - clock->since;
		if (clock->enabled)
			clock->truth[i].enabled_ns += now - clock->since;
		break;
	}
	clock->since = now;
	clock->rate = rate;
	clock->enabled = enabled;
	spin_unlock_irqrestore(&truth_lock, flags);
}

static int clock_enable(struct clk_hw *hw)
{
	record(to_board_clock(hw), to_board_clock(hw)->rate, true);
	return 0;
}

static void clock_disable(struct clk_hw *hw)
{
	record(to_board_clock(hw), to_board_clock(hw)->rate, false);
}

static unsigned long pll_recalc_rate(struct clk_hw *hw, unsigned long parent_rate)
{
	return to_board_clock(hw)->rate;
}

static int pll_determine_rate(struct clk_hw *hw, struct clk_rate_request *request)
{
	return 0;
}

static int pll_set_rate(struct clk_hw *hw, unsigned long rate, unsigned long parent_rate)
{
	record(to_board_clock(hw), rate, to_board_clock(hw)->enabled);
	return 0;
}

static const struct clk_ops pll_ops = {
	.enable = clock_enable,
	.disable = clock_disable,
	.recalc_rate = pll_recalc_rate,
	.determine_rate = pll_determine_rate,
	.set_rate = pll_set_rate,
};

static int stuck_set_rate(struct clk_hw *hw, unsigned long rate, unsigned long parent_rate)
{
	return -EIO;
}

static const struct clk_ops stuck_ops = {
	.recalc_rate = pll_recalc_rate,
	.determine_rate = pll_determine_rate,
	.set_rate = stuck_set_rate,
};

static unsigned long follow(struct clk_hw *hw, unsigned long rate)
{
	record(to_board_clock(hw), rate, to_board_clock(hw)->enabled);
	return rate;
}

static unsigned long half_recalc_rate(struct clk_hw *hw, unsigned long parent_rate)
{
	return follow(hw, parent_rate / 2);
}

static const struct clk_ops half_ops = {
	.enable = clock_enable,
	.disable = clock_disable,
	.recalc_rate = half_recalc_rate,
};

/* Like Allwinner's muxes, this one divides one of its inputs: the third. */
static unsigned long mux_recalc_rate(struct clk_hw *hw, unsigned long parent_rate)
{
	return follow(hw, to_board_clock(hw)->parent == 2 ? parent_rate / 3 : parent_rate);
}

static u8 mux_get_parent(struct clk_hw *hw)
{
	return to_board_clock(hw)->parent;
}

static int mux_set_parent(struct clk_hw *hw, u8 index)
{
	if (jam_mux)
		return -EIO;
	to_board_clock(hw)->parent = index;
	return 0;
}

static const struct clk_ops mux_ops = {
	.recalc_rate = mux_recalc_rate,
	.determine_rate = __clk_mux_determine_rate,
	.get_parent = mux_get_parent,
	.set_parent = mux_set_parent,
};

/* A clock's place here is its index in the device tree. */
static const struct clock_plan {
	const char *name;
	const struct clk_ops *ops;
	unsigned long rate;
	const char *parents[3];
} plans[] = {
	{ "cluster0", &pll_ops, 408 * MHZ },
	{ "cluster1", &pll_ops, 600 * MHZ },
	{ "gpu", &pll_ops, 200 * MHZ },
	{ "memory", &pll_ops, 400 * MHZ },
	{ "dial", &pll_ops, 100 * MHZ },
	{ "stuck", &stuck_ops, 50 * MHZ },
	{ "pll_a", &pll_ops, 600 * MHZ },
	{ "pll_b", &pll_ops, 1000 * MHZ },
	{ "pll_c", &pll_ops, 900 * MHZ },
	{ "mux", &mux_ops, 0, { "pll_a", "pll_b", "pll_c" } },
	{ "half", &half_ops, 0, { "mux" } },
	{ "quarter", &half_ops, 0, { "half" } },
};

static struct clk_hw *add_clock(const struct clock_plan *plan)
{
	struct clk_init_data init = {
		.name = plan->name,
		.ops = plan->ops,
		.parent_names = plan->parents,
	};
	struct board_clock *clock = kzalloc(sizeof(*clock), GFP_KERNEL);
	int err;

	if (!clock)
		return ERR_PTR(-ENOMEM);
	while (init.num_parents < ARRAY_SIZE(plan->parents) &&
	       plan->parents[init.num_parents])
		init.num_parents++;
	record(clock, plan->rate, false);
	clock->hw.init = &init;
	err = clk_hw_register(NULL, &clock->hw);
	if (err) {
		kfree(clock);
		return ERR_PTR(err);
	}
	list_add_tail(&clock->node, &clocks);
	return &clock->hw;
}

static void remove_clock(struct board_clock *clock)
{
	list_del(&clock->node);
	clk_hw_unregister(&clock->hw);
	kfree(clock);
}

static struct board_clock *find_clock(const char *name)
{
	struct board_clock *clock;

	list_for_each_entry(clock, &clocks, node)
		if (!strcmp(clk_hw_get_name(&clock->hw), name))
			return clock;
	return NULL;
}

struct clk *board_clock_find(const char *name)
{
	struct board_clock *clock = find_clock(name);

	return clock ? clock->hw.clk : NULL;
}
EXPORT_SYMBOL_GPL(board_clock_find);

int board_clock_add(const char *name, const char *parent)
{
	struct clock_plan plan = { name, &pll_ops, 1, { parent } };

	return PTR_ERR_OR_ZERO(add_clock(&plan));
}
EXPORT_SYMBOL_GPL(board_clock_add);

int board_clock_remove(const char *name)
{
	struct board_clock *clock = find_clock(name);

	if (!clock)
		return -ENOENT;
	remove_clock(clock);
	return 0;
}
EXPORT_SYMBOL_GPL(board_clock_remove);

static int truth_show(struct seq_file *m, void *unused)
{
	struct board_clock *clock;
	int i;

	list_for_each_entry(clock, &clocks, node) {
		record(clock, clock->rate, clock->enabled);
		for (i = 0; i < TRUTH_RATES && clock->truth[i].rate; i++)
			seq_printf(m, "%s %lu %llu %llu\n", clk_hw_get_name(&clock->hw),
				   clock->truth[i].rate, clock->truth[i].ns,
				   clock->truth[i].enabled_ns);
	}
	return 0;
}
DEFINE_SHOW_ATTRIBUTE(truth);

static void remove_all(void *unused)
{
	debugfs_remove(truth_file);
	while (!list_empty(&clocks))
		remove_clock(list_last_entry(&clocks, struct board_clock, node));
}

/* By name, since a script may replace one. Past the last is a hole, as real providers have. */
static struct clk_hw *provide(struct of_phandle_args *spec, void *unused)
{
	struct board_clock *clock = NULL;

	if (spec->args[0] < ARRAY_SIZE(plans))
		clock = find_clock(plans[spec->args[0]].name);
	return clock ? &clock->hw : NULL;
}

static int board_clocks_probe(struct platform_device *pdev)
{
	int i, err;

	err = devm_add_action(&pdev->dev, remove_all, NULL);
	for (i = 0; !err && i < ARRAY_SIZE(plans); i++)
		err = PTR_ERR_OR_ZERO(add_clock(&plans[i]));
	if (err)
		return err;
	truth_file = debugfs_create_file("board_truth", 0444, NULL, NULL, &truth_fops);
	return devm_of_clk_add_hw_provider(&pdev->dev, provide, NULL);
}

static const struct of_device_id board_clocks_match[] = {
	{ .compatible = "socstat,board-clocks" },
	{}
};

static struct platform_driver board_clocks_driver = {
	.probe = board_clocks_probe,
	.driver = {
		.name = "board-clocks",
		.of_match_table = board_clocks_match,
	},
};

board_platform_driver(board_clocks_driver);

MODULE_DESCRIPTION("The virtual board's clocks");
MODULE_LICENSE("GPL");
