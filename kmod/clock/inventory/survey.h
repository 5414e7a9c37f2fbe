/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Which nodes of the device tree name which providers' clks, and the device of each. A survey
 * lasts for one walk: references that we kept would hinder the removal of an overlay or a driver.
 * Every function here may sleep, and the caller serializes them.
 */
#ifndef SOCSTAT_CLOCK_INVENTORY_SURVEY_H
#define SOCSTAT_CLOCK_INVENTORY_SURVEY_H

#include <linux/hashtable.h>
#include <linux/list.h>

#define SOCSTAT_NODE_COMPATIBLE "socstat,clocks"

struct device;
struct device_node;

/**
 * struct socstat_site - a node that names a clk or provides one, or is above such a node
 * @node: counted
 * @parent: the site of the node's parent; NULL for the root
 * @links: the entries of "clocks" properties that name this node as their provider
 * @hosts_provider: it has @links, or a site below it has
 * @dev: its device, if it has one and @hosts_provider; counted
 * @bus: its device's bus, escaped; NULL if it has no device
 * @device: its device's name, escaped, and in the same allocation as @bus
 * @is_bound: its device had a driver
 * @is_powered: for power.c, as the next two are
 * @is_upstream_powered: so is each provider that it takes a clk from, and so on
 * @is_pinned: we keep @dev from suspending
 * @is_present: for walk.c: it gave a clk
 * @is_busy: likewise: its device was locked
 * @in_order: in the survey's list, after @parent
 * @in_index: in the survey's index
 */
struct socstat_site {
	struct device_node *node;
	struct socstat_site *parent;
	struct list_head links;
	bool hosts_provider;
	struct device *dev;
	char *bus, *device;
	bool is_bound;
	bool is_powered, is_upstream_powered, is_pinned;
	bool is_present, is_busy;
	struct list_head in_order;
	struct hlist_node in_index;
};

/* Entry @index of the "clocks" of @consumer. See socstat_survey_shun() for @is_shunned. */
struct socstat_link {
	struct socstat_site *consumer;
	int index;
	bool is_shunned;
	struct list_head in_provider;
};

struct socstat_survey {
	struct list_head sites;
	DECLARE_HASHTABLE(index, 8);
};

#define socstat_for_each_site(site, survey) list_for_each_entry(site, &(survey)->sites, in_order)
#define socstat_for_each_link(link, site) list_for_each_entry(link, &(site)->links, in_provider)

/* Returns NULL if there is no memory. */
struct socstat_survey *socstat_survey_make(void);

/* This may release a device, so hold no lock that a bus notifier takes. */
void socstat_survey_free(struct socstat_survey *survey);

/* @node may be stale, since it is only compared. */
struct socstat_site *socstat_survey_find(struct socstat_survey *survey,
					 const struct device_node *node);

/* @provider has refused @link, and may log an error each time. Mark it so until it is forgiven. */
void socstat_survey_shun(const struct socstat_site *provider, const struct socstat_link *link);
void socstat_survey_forgive(const struct socstat_site *provider);
void socstat_survey_exit(void);

#endif
