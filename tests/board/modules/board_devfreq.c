// SPDX-License-Identifier: GPL-2.0-only
/* The board's memory bus: a devfreq device under the userspace governor. */
#include <linux/clk.h>
#include <linux/devfreq.h>
#include <linux/devfreq_cooling.h>
#include <linux/mod_devicetable.h>
#include <linux/module.h>
#include <linux/of.h>
#include <linux/platform_device.h>
#include <linux/pm_opp.h>
#include <linux/pm_runtime.h>

#include "board_clocks.h"
#include "board_platform.h"

#define HAS_GOVERNOR IS_ENABLED(CONFIG_DEVFREQ_GOV_USERSPACE)

static unsigned long wanted;

static unsigned int unit = 1;
module_param(unit, uint, 0444);
MODULE_PARM_DESC(unit, "The Hz in one of the numbers that devfreq sees; 1000 on a Pixel");

/* What the governor is told. */
static unsigned long busy = 88, total = 100;
static bool fails;
module_param(busy, ulong, 0644);
module_param(total, ulong, 0644);
module_param(fails, bool, 0644);

/* As a GPU's driver does: no polls while the device is suspended. Clear it before an unbind. */
static bool pauses;
module_param(pauses, bool, 0644);
static struct devfreq *polled;

/* A real memory controller has none. */
static bool runtime_pm = true;
module_param(runtime_pm, bool, 0444);

/*
 * Debian has that governor on arm64 only. At this load simple_ondemand asks for
 * the rate that it is told is current, and so does for it, behind the same file.
 */
static int memory_status(struct device *dev, struct devfreq_dev_status *status)
{
	if (fails)
		return -EIO;
	status->busy_time = busy;
	status->total_time = total;
	status->current_frequency = wanted ?: clk_get_rate(dev_get_drvdata(dev)) / unit;
	return 0;
}

static ssize_t set_freq_store(struct device *dev, struct device_attribute *attr,
			      const char *buf, size_t count)
{
	struct devfreq *devfreq = container_of(dev, struct devfreq, dev);
	int err;

	mutex_lock(&devfreq->lock);
	err = kstrtoul(buf, 10, &wanted) ?: update_devfreq(devfreq);
	mutex_unlock(&devfreq->lock);
	return err ?: count;
}
static DEVICE_ATTR_WO(set_freq);

static struct attribute *governor_attributes[] = { &dev_attr_set_freq.attr, NULL };

static const struct attribute_group governor_group = {
	.name = "userspace",
	.attrs = governor_attributes,
};

static int memory_target(struct device *dev, unsigned long *rate, u32 flags)
{
	struct dev_pm_opp *opp = devfreq_recommended_opp(dev, rate, flags);

	if (IS_ERR(opp))
		return PTR_ERR(opp);
	dev_pm_opp_put(opp);
	return clk_set_rate(dev_get_drvdata(dev), *rate * unit);
}

static void undo_probe(void *dev)
{
	if (runtime_pm)
		pm_runtime_disable(dev);
	if (IS_ENABLED(CONFIG_OF) && unit == 1)
		dev_pm_opp_of_remove_table(dev);
	else
		dev_pm_opp_remove_all_dynamic(dev);
}

static int add_rates(struct device *dev)
{
	if (IS_ENABLED(CONFIG_OF) && unit == 1)
		return dev_pm_opp_of_add_table(dev);
	return dev_pm_opp_add(dev, 400000000 / unit, 0) ?:
	       dev_pm_opp_add(dev, 800000000 / unit, 0) ?:
	       dev_pm_opp_add(dev, 1600000000 / unit, 0);
}

static void remove_cooling(void *cooling)
{
	devfreq_cooling_unregister(cooling);
}

/* As panfrost does, so that devfreq itself doesn't know the cooling device. */
static int add_cooling(struct device *dev, struct devfreq *devfreq)
{
	struct thermal_cooling_device *cooling;

	if (!of_find_property(dev->of_node, "#cooling-cells", NULL))
		return 0;
	cooling = of_devfreq_cooling_register(dev->of_node, devfreq);
	return PTR_ERR_OR_ZERO(cooling) ?: devm_add_action_or_reset(dev, remove_cooling, cooling);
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
	clk = IS_ENABLED(CONFIG_OF) ? devm_clk_get(dev, NULL) : board_clock_find("memory");
	if (IS_ERR(clk))
		return PTR_ERR(clk);
	dev_set_drvdata(dev, clk);
	err = add_rates(dev);
	if (err)
		return err;
	/* Awake until a test writes "auto" to power/control. */
	pm_runtime_set_active(dev);
	pm_runtime_forbid(dev);
	if (runtime_pm)
		pm_runtime_enable(dev);
	err = devm_add_action_or_reset(dev, undo_probe, dev);
	if (err)
		return err;

	profile->initial_freq = clk_get_rate(clk) / unit;
	profile->target = memory_target;
	profile->get_dev_status = memory_status;
	devfreq = devm_devfreq_add_device(dev, profile, HAS_GOVERNOR ? DEVFREQ_GOV_USERSPACE :
					  DEVFREQ_GOV_SIMPLE_ONDEMAND, NULL);
	if (IS_ERR(devfreq))
		return PTR_ERR(devfreq);
	polled = devfreq;
	/* The files go with the device. */
	err = HAS_GOVERNOR ? 0 : sysfs_create_group(&devfreq->dev.kobj, &governor_group);
	return err ?: devm_devfreq_register_opp_notifier(dev, devfreq) ?: add_cooling(dev, devfreq);
}

static int memory_runtime_suspend(struct device *dev)
{
	return pauses ? devfreq_suspend_device(polled) : 0;
}

static int memory_runtime_resume(struct device *dev)
{
	return pauses ? devfreq_resume_device(polled) : 0;
}

static const struct dev_pm_ops memory_pm_ops = {
	.runtime_suspend = memory_runtime_suspend,
	.runtime_resume = memory_runtime_resume,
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

board_platform_driver(memory_driver);

MODULE_DESCRIPTION("The virtual board's memory bus");
MODULE_LICENSE("GPL");
