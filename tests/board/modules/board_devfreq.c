// SPDX-License-Identifier: GPL-2.0-only
/* The board's memory bus: a devfreq device under the userspace governor. */
#include <linux/clk.h>
#include <linux/devfreq.h>
#include <linux/mod_devicetable.h>
#include <linux/module.h>
#include <linux/platform_device.h>
#include <linux/pm_opp.h>
#include <linux/pm_runtime.h>

static int memory_target(struct device *dev, unsigned long *rate, u32 flags)
{
	struct dev_pm_opp *opp = devfreq_recommended_opp(dev, rate, flags);

	if (IS_ERR(opp))
		return PTR_ERR(opp);
	dev_pm_opp_put(opp);
	return clk_set_rate(dev_get_drvdata(dev), *rate);
}

static void undo_probe(void *dev)
{
	pm_runtime_disable(dev);
	dev_pm_opp_of_remove_table(dev);
}

static int memory_probe(struct platform_device *pdev)
{
	struct devfreq_dev_profile *profile;
	struct device *dev = &pdev->dev;
	struct devfreq *devfreq;
	struct clk *clk;
	int err;

	profile = devm_kzalloc(dev, sizeof(*profile), GFP_KERNEL);
	if (!profile)
		return -ENOMEM;
	clk = devm_clk_get(dev, NULL);
	if (IS_ERR(clk))
		return PTR_ERR(clk);
	dev_set_drvdata(dev, clk);
	err = dev_pm_opp_of_add_table(dev);
	if (err)
		return err;
	/* Awake until a test writes "auto" to power/control. */
	pm_runtime_set_active(dev);
	pm_runtime_forbid(dev);
	pm_runtime_enable(dev);
	err = devm_add_action_or_reset(dev, undo_probe, dev);
	if (err)
		return err;

	profile->initial_freq = clk_get_rate(clk);
	profile->target = memory_target;
	devfreq = devm_devfreq_add_device(dev, profile, DEVFREQ_GOV_USERSPACE, NULL);
	if (IS_ERR(devfreq))
		return PTR_ERR(devfreq);
	return devm_devfreq_register_opp_notifier(dev, devfreq);
}

static int memory_runtime_nothing(struct device *dev)
{
	return 0;
}

static const struct dev_pm_ops memory_pm_ops = {
	.runtime_suspend = memory_runtime_nothing,
	.runtime_resume = memory_runtime_nothing,
};

static const struct of_device_id memory_match[] = {
	{ .compatible = "socstat,board-memory" },
	{}
};

static struct platform_driver memory_driver = {
	.probe = memory_probe,
	.driver = {
		.name = "board-memory",
		.of_match_table = memory_match,
		.pm = &memory_pm_ops,
	},
};
module_platform_driver(memory_driver);

MODULE_DESCRIPTION("The virtual board's memory bus");
MODULE_LICENSE("GPL");
