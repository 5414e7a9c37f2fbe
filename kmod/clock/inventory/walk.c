// SPDX-License-Identifier: GPL-2.0-only
/*
 * The framework can't list its clks. So take each one that the device tree names, and go up
 * through its parents. The rates are those that the framework has cached: reading one afresh
 * would wake the provider of every clk below it.
 */
#include <linux/clk-provider.h>
#include <linux/clk.h>
#include <linux/device.h>
#include <linux/of.h>

#include "clock/inventory/entry.h"
#include "clock/inventory/power.h"
#include "clock/inventory/prepare_lock.h"
#include "clock/inventory/survey.h"
#include "clock/inventory/tree.h"
#include "clock/inventory/users.h"
#include "clock/inventory/walk.h"
#include "clock/source.h"

/**
 * struct walk - a walk in progress
 * @survey: what it goes through
 * @provider: the one that it is reading
 * @number: from 1
 * @left_out: a clk got no entry
 */
struct walk {
	struct socstat_survey *survey;
	struct socstat_site *provider;
	unsigned int number;
	bool left_out;
};

/* Held while drivers may be asked. A device's lock is only tried inside it. */
static DEFINE_MUTEX(asking_lock);
static unsigned int walks;

/* What the first walk finds counts from the load. */
static u64 since_ns(const struct walk *walk)
{
	return walk->number == 1 ? 0 : socstat_session_awake_ns();
}

static void forget(struct socstat_entry *entry)
{
	socstat_entry_forget(entry);
	socstat_entry_set_parent(entry, NULL);
	WRITE_ONCE(entry->core, NULL);
	entry->was_switched = false;
}

static struct socstat_number parent_state(const struct socstat_entry *entry)
{
	struct socstat_clk_state state = {};

	if (entry->parent)
		socstat_entry_read(entry->parent, &state);
	return state.enabled;
}

/*
 * A driver's answer is mostly a gate's bit. One that is set below a parent that is off was left
 * by firmware, or stands for no gate at all, so it doesn't tell whether the clk runs.
 */
static void read_enabled(struct walk *walk, struct socstat_entry *entry, struct clk_hw *hw,
			 bool is_powered)
{
	unsigned int ticket = is_powered ? socstat_entry_ticket(entry) : 0;
	struct socstat_number parent = parent_state(entry);
	bool parent_is_off = parent.known && !parent.value, enabled;

	if (parent_is_off)
		socstat_entry_doubt_enabled(entry);
	if (!ticket)
		return;
	/* Such a clk's register answers only while its parent runs, which old kernels forget. */
	if (clk_hw_get_flags(hw) & CLK_OPS_PARENT_ENABLE && entry->parent) {
		if (!parent.known)
			return;
		enabled = parent.value && clk_hw_is_enabled(hw);
	} else {
		enabled = clk_hw_is_enabled(hw);
	}
	if (!enabled || !parent_is_off)
		socstat_entry_set_enabled(entry, ticket, enabled, since_ns(walk));
}

/* Its parent has been read. Returns its entry, as socstat_entry_get() does. */
static struct socstat_entry *read_clk(struct walk *walk, struct clk_hw *hw, bool is_powered)
{
	struct socstat_entry *entry = socstat_entry_get(clk_hw_get_name(hw));
	struct clk_hw *parent = clk_hw_get_parent(hw);

	walk->left_out |= !entry;
	if (IS_ERR_OR_NULL(entry))
		return entry;
	if (entry->core && entry->core != hw->core)
		forget(entry);
	socstat_entry_set_parent(entry, parent ? clk_hw_get_name(parent) : NULL);
	/* The framework says 0 when it doesn't know, as for an orphan. */
	socstat_entry_set_rate(entry, clk_hw_get_rate(hw) ?: SOCSTAT_RATE_UNKNOWN, since_ns(walk));
	read_enabled(walk, entry, hw, is_powered);

	WRITE_ONCE(entry->core, hw->core);
	entry->was_switched = false;
	if (entry->last_walk != walk->number) {
		entry->last_walk = walk->number;
		entry->provider = walk->provider->node;
		entry->was_named = false;
	}
	return entry;
}

static bool was_read(const struct walk *walk, struct clk_hw *hw, bool is_powered)
{
	struct socstat_entry *entry = socstat_entry_find(clk_hw_get_name(hw));

	return entry && entry->last_walk == walk->number && entry->core == hw->core &&
	       !(is_powered && socstat_entry_ticket(entry));
}

static struct clk_hw *ancestor(struct clk_hw *hw, unsigned int steps)
{
	while (steps--)
		hw = clk_hw_get_parent(hw);
	return hw;
}

/* From the top down, with no recursion, since nothing bounds the depth. */
static int read_ancestors(struct walk *walk, struct clk_hw *hw)
{
	/* Nothing says whose an ancestor is, so each provider that it could be of must be on. */
	bool is_powered = walk->provider->is_upstream_powered;
	struct clk_hw *above = hw;
	unsigned int steps = 0;
	int err = 0;

	while ((above = clk_hw_get_parent(above)) && !was_read(walk, above, is_powered))
		steps++;
	for (; steps && !err; steps--)
		err = PTR_ERR_OR_ZERO(read_clk(walk, ancestor(hw, steps), is_powered));
	return err;
}

static int read_link(struct walk *walk, const struct socstat_link *link)
{
	struct clk *clk = of_clk_get(link->consumer->node, link->index);
	struct socstat_entry *entry;
	struct clk_hw *hw;
	int err;

	if (clk == ERR_PTR(-ENOMEM))
		return -ENOMEM;
	if (IS_ERR(clk) && clk != ERR_PTR(-EPROBE_DEFER))
		socstat_survey_shun(walk->provider, link);
	if (IS_ERR_OR_NULL(clk))
		return 0;
	/* The prepare lock keeps the clk. A handle would also keep its module from unloading. */
	hw = __clk_get_hw(clk);
	clk_put(clk);

	walk->provider->is_present = true;
	err = read_ancestors(walk, hw);
	if (err)
		return err;
	entry = read_clk(walk, hw, walk->provider->is_powered);
	if (IS_ERR_OR_NULL(entry))
		return PTR_ERR_OR_ZERO(entry);
	entry->provider = walk->provider->node;
	entry->was_named = true;
	if (of_device_is_compatible(link->consumer->node, SOCSTAT_NODE_COMPATIBLE))
		return 0;
	return socstat_users_add(entry, link->consumer, walk->number);
}

/* A provider that was set up before there were devices marks its node so, and never leaves. */
static bool is_early(const struct socstat_site *provider)
{
	return !provider->dev && of_node_check_flag(provider->node, OF_POPULATED);
}

static int read_links(void *data)
{
	struct walk *walk = data;
	const struct socstat_link *link;
	int err;

	/* It only looked early: it has a device that the survey missed. */
	if (is_early(walk->provider) && READ_ONCE(walk->provider->node->fwnode.dev))
		return 0;
	socstat_for_each_link(link, walk->provider) {
		err = link->is_shunned ? 0 : read_link(walk, link);
		if (err)
			return err;
	}
	return 0;
}

/* The device whose driver registers @provider's clks, or NULL. */
static struct device *device_of(const struct socstat_site *provider)
{
	if (is_early(provider))
		return NULL;
	while (provider && !provider->dev)
		provider = provider->parent;
	return provider ? provider->dev : NULL;
}

static bool is_bound(struct device *dev)
{
	return READ_ONCE(dev->links.status) == DL_DEV_DRIVER_BOUND;
}

/*
 * Many drivers free their clks before they withdraw their provider, and some never withdraw it.
 * So follow a link only while the driver is bound, and keep it bound meanwhile.
 */
static int read_provider(struct walk *walk)
{
	struct device *dev = device_of(walk->provider);
	int err;

	if (!dev)
		return socstat_with_prepare_lock(read_links, walk);
	if (!is_bound(dev)) {
		socstat_survey_forgive(walk->provider);
		return 0;
	}
	/* Its holder may be waiting for us: in our bus notifier, or for this module to load. */
	if (!device_trylock(dev))
		return -EBUSY;
	err = is_bound(dev) ? socstat_with_prepare_lock(read_links, walk) : 0;
	device_unlock(dev);
	return err;
}

/* An ancestor that was not reached is still there if its mux has only switched away from it. */
static int sweep(void *data)
{
	struct walk *walk = data;
	const struct socstat_site *provider;
	struct socstat_entry *entry;

	socstat_for_each_entry(entry) {
		provider = socstat_survey_find(walk->survey, entry->provider);
		if (provider && provider->is_busy)
			continue;
		socstat_users_sweep(entry, walk->number);
		if (!entry->core || entry->last_walk == walk->number)
			continue;
		if (entry->was_named || !provider || !provider->is_present)
			forget(entry);
		entry->was_switched = false;
	}
	return 0;
}

static int read_providers(struct walk *walk)
{
	bool any_busy = false;
	int err;

	socstat_for_each_site(walk->provider, walk->survey) {
		if (list_empty(&walk->provider->links))
			continue;
		err = read_provider(walk);
		if (err && err != -EBUSY)
			return err;
		walk->provider->is_busy = err;
		any_busy |= walk->provider->is_busy;
	}
	err = socstat_with_prepare_lock(sweep, walk);
	if (err)
		return err;
	if (any_busy)
		return -EBUSY;
	return walk->left_out ? -ENOSPC : 0;
}

int socstat_walk(void)
{
	struct walk walk = { .number = ++walks, .survey = socstat_survey_make() };
	int err;

	if (!walk.survey)
		return -ENOMEM;
	mutex_lock(&asking_lock);
	socstat_survey_hold_power(walk.survey);
	err = read_providers(&walk);
	socstat_survey_release_power(walk.survey);
	mutex_unlock(&asking_lock);
	socstat_survey_free(walk.survey);
	return err;
}

void socstat_walk_wait(void)
{
	mutex_lock(&asking_lock);
	mutex_unlock(&asking_lock);
}

static int find_unknown_rate(void *found)
{
	struct socstat_clk_state state;
	struct socstat_entry *entry;

	socstat_for_each_entry(entry) {
		if (!entry->was_switched || !socstat_entry_is_listed(entry))
			continue;
		socstat_entry_read(entry, &state);
		*(bool *)found |= !state.rate.known;
	}
	return 0;
}

/* The lock makes this wait for the rate events that a clk_set_rate() sends after its switch. */
bool socstat_walk_would_mend(void)
{
	bool found = false;

	socstat_with_prepare_lock(find_unknown_rate, &found);
	return found;
}
