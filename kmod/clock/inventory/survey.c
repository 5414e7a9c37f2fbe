// SPDX-License-Identifier: GPL-2.0-only
#include <linux/of.h>
#include <linux/platform_device.h>
#include <linux/slab.h>

#include "clock/inventory/survey.h"
#include "compat/gki.h"
#include "socstat/escape.h"

#define EVERY_INDEX (-1)

/* A bad entry of a "clocks" property. The nodes are not counted, so they are only compared. */
struct shunned {
	const struct device_node *node, *provider;
	int index;
	struct list_head in_list;
};

static LIST_HEAD(shunned_list);

static void shun(const struct device_node *node, int index, const struct device_node *provider)
{
	struct shunned *shunned = kmalloc(sizeof(*shunned), GFP_KERNEL);

	if (!shunned)
		return;
	shunned->node = node;
	shunned->index = index;
	shunned->provider = provider;
	list_add(&shunned->in_list, &shunned_list);
}

static bool is_shunned(const struct device_node *node, int index)
{
	const struct shunned *shunned;

	list_for_each_entry(shunned, &shunned_list, in_list)
		if (shunned->node == node && shunned->index == index)
			return true;
	return false;
}

void socstat_survey_shun(const struct socstat_site *provider, const struct socstat_link *link)
{
	shun(link->consumer->node, link->index, provider->node);
}

void socstat_survey_forgive(const struct socstat_site *provider)
{
	struct shunned *shunned, *next;

	list_for_each_entry_safe(shunned, next, &shunned_list, in_list) {
		if (shunned->provider != provider->node)
			continue;
		list_del(&shunned->in_list);
		kfree(shunned);
	}
}

void socstat_survey_exit(void)
{
	struct shunned *shunned, *next;

	list_for_each_entry_safe(shunned, next, &shunned_list, in_list)
		kfree(shunned);
}

struct socstat_site *socstat_survey_find(struct socstat_survey *survey,
					 const struct device_node *node)
{
	struct socstat_site *site;

	hash_for_each_possible(survey->index, site, in_index, (unsigned long)node)
		if (site->node == node)
			return site;
	return NULL;
}

static struct socstat_site *get_site(struct socstat_survey *survey, struct device_node *node)
{
	struct socstat_site *site = socstat_survey_find(survey, node), *parent = NULL;

	if (site)
		return site;
	if (node->parent) {
		parent = get_site(survey, node->parent);
		if (!parent)
			return NULL;
	}
	site = kzalloc(sizeof(*site), GFP_KERNEL);
	if (!site)
		return NULL;
	site->node = of_node_get(node);
	site->parent = parent;
	INIT_LIST_HEAD(&site->links);
	list_add_tail(&site->in_order, &survey->sites);
	hash_add(survey->index, &site->in_index, (unsigned long)node);
	return site;
}

static int add_link(struct socstat_survey *survey, struct device_node *node, int index,
		    struct device_node *provider_node)
{
	struct socstat_site *provider = get_site(survey, provider_node);
	struct socstat_site *consumer = get_site(survey, node);
	struct socstat_link *link = kmalloc(sizeof(*link), GFP_KERNEL);

	if (!provider || !consumer || !link) {
		kfree(link);
		return -ENOMEM;
	}
	link->consumer = consumer;
	link->index = index;
	link->is_shunned = is_shunned(node, index);
	list_add_tail(&link->in_provider, &provider->links);
	for (; provider; provider = provider->parent)
		provider->hosts_provider = true;
	return 0;
}

static int add_links(struct socstat_survey *survey, struct device_node *node)
{
	struct of_phandle_args spec;
	int count, index, err = 0;

	if (is_shunned(node, EVERY_INDEX))
		return 0;
	count = of_count_phandle_with_args(node, "clocks", "#clock-cells");
	/* The kernel has logged what is wrong with the property. */
	if (count == -EINVAL)
		shun(node, EVERY_INDEX, NULL);
	for (index = 0; index < count && !err; index++) {
		if (of_parse_phandle_with_args(node, "clocks", "#clock-cells", index, &spec))
			continue;
		err = add_link(survey, node, index, spec.np);
		of_node_put(spec.np);
	}
	return err;
}

/* In /aliases, /__symbols__ and their kin, "clocks" is somebody's label. */
static bool holds_labels(const struct device_node *node)
{
	return !strncmp(node->full_name, "__", 2) || !strcmp(node->full_name, "aliases");
}

static int add_links_below(struct socstat_survey *survey, const struct device_node *parent)
{
	struct device_node *node;
	int err;

	for_each_available_child_of_node(parent, node) {
		if (holds_labels(node))
			continue;
		err = add_links(survey, node) ?: add_links_below(survey, node);
		if (err) {
			of_node_put(node);
			return err;
		}
	}
	return 0;
}

/* The names are copied, since the bus may be a module's. */
static int set_device(struct socstat_site *site, struct device *dev)
{
	size_t bus_size = SOCSTAT_ESCAPED_SIZE(strlen(dev->bus->name));
	size_t device_size = SOCSTAT_ESCAPED_SIZE(strlen(dev_name(dev)));

	site->bus = kmalloc(bus_size + device_size, GFP_KERNEL);
	if (!site->bus)
		return -ENOMEM;
	socstat_escape(site->bus, bus_size, dev->bus->name);
	site->device = socstat_escape(site->bus + bus_size, device_size, dev_name(dev));
	site->is_bound = READ_ONCE(dev->links.status) == DL_DEV_DRIVER_BOUND;
	if (site->hosts_provider)
		site->dev = get_device(dev);
	return 0;
}

static int add_device_of_other_bus(struct device *dev, void *survey);

/* A child may share its parent's node, as an I2C adapter does. The parent comes first, and wins. */
static int add_device(struct device *dev, void *survey)
{
	struct socstat_site *site = dev->bus ? socstat_survey_find(survey, dev->of_node) : NULL;
	int err = site && !site->bus ? set_device(site, dev) : 0;

	return err ?: device_for_each_child(dev, survey, add_device_of_other_bus);
}

static int add_device_of_other_bus(struct device *dev, void *survey)
{
	return dev->bus == &platform_bus_type ? 0 : add_device(dev, survey);
}

/*
 * A node points to its device, but nothing keeps that device alive while we take a reference.
 * So go the other way. A device of any other bus hangs below a platform device, or beside them.
 */
static int add_devices(struct socstat_survey *survey)
{
	int err = bus_for_each_dev(&platform_bus_type, NULL, survey, add_device);

	if (err || SOCSTAT_IS_GKI)
		return err;
	return device_for_each_child(&platform_bus, survey, add_device_of_other_bus);
}

struct socstat_survey *socstat_survey_make(void)
{
	struct socstat_survey *survey = kzalloc(sizeof(*survey), GFP_KERNEL);
	struct device_node *root;
	int err;

	if (!survey)
		return NULL;
	INIT_LIST_HEAD(&survey->sites);
	root = of_find_node_by_path("/");
	err = add_links_below(survey, root) ?: add_devices(survey);
	of_node_put(root);
	if (!err)
		return survey;
	socstat_survey_free(survey);
	return NULL;
}

void socstat_survey_free(struct socstat_survey *survey)
{
	struct socstat_site *site, *next_site;
	struct socstat_link *link, *next_link;

	list_for_each_entry_safe(site, next_site, &survey->sites, in_order) {
		list_for_each_entry_safe(link, next_link, &site->links, in_provider)
			kfree(link);
		put_device(site->dev);
		of_node_put(site->node);
		kfree(site->bus);
		kfree(site);
	}
	kfree(survey);
}
