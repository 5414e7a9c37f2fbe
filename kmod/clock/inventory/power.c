// SPDX-License-Identifier: GPL-2.0-only
#include <linux/device.h>
#include <linux/pm_runtime.h>

#include "clock/inventory/power.h"
#include "clock/inventory/survey.h"

/* Says whether the site's device is powered, and if so keeps it from suspending. */
static bool hold_device(struct socstat_site *site)
{
	struct device *dev = site->dev;
	enum dl_dev_state state = READ_ONCE(dev->links.status);
	bool powered;

	if (state == DL_DEV_PROBING || state == DL_DEV_UNBINDING)
		return false;

	/* A suspend looks at the usage count under this lock. */
	spin_lock_irq(&dev->power.lock);
	if (pm_runtime_enabled(dev)) {
		powered = pm_runtime_active(dev);
		site->is_pinned = powered;
		if (powered)
			pm_runtime_get_noresume(dev);
	} else {
		/* Its driver may have let its domain go off, and then turned runtime PM off. */
		powered = !dev->pm_domain || !pm_runtime_status_suspended(dev);
	}
	spin_unlock_irq(&dev->power.lock);
	return powered;
}

/* Returns whether that changed anything. */
static bool spread_lack_of_power(struct socstat_survey *survey)
{
	struct socstat_site *site;
	struct socstat_link *link;
	bool changed = false;

	socstat_for_each_site(site, survey) {
		if (site->is_upstream_powered)
			continue;
		socstat_for_each_link(link, site) {
			changed |= link->consumer->is_upstream_powered;
			link->consumer->is_upstream_powered = false;
		}
	}
	return changed;
}

void socstat_survey_hold_power(struct socstat_survey *survey)
{
	struct socstat_site *site;

	/* The way to a provider must be powered too, or asking would wake its I2C controller. */
	socstat_for_each_site(site, survey) {
		site->is_powered = (!site->parent || site->parent->is_powered) &&
				   (!site->dev || hold_device(site));
		site->is_upstream_powered = site->is_powered;
	}
	while (spread_lack_of_power(survey))
		;
}

void socstat_survey_release_power(struct socstat_survey *survey)
{
	struct socstat_site *site;

	/* A suspend that we held off must be asked for again. */
	socstat_for_each_site(site, survey)
		if (site->is_pinned)
			pm_runtime_put(site->dev);
}
