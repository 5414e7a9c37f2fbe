// SPDX-License-Identifier: GPL-2.0-only
#include <linux/list.h>
#include <linux/overflow.h>
#include <linux/vmalloc.h>

#include "clock/clk_core.h"
#include "clock/clk_tree.h"

#define INDEX_BITS 9
/* So that even a table of a few clks has room for deep ones. */
#define SPARE_NODES 256

/**
 * struct tree_node - a clk that has data, or is an ancestor of one
 * @core: may be stale, as in clk_core.h, so it is only compared
 * @data: the caller's, or NULL
 * @parent: as it was last seen; NULL for a root
 * @children: their @sibling members
 * @sibling: in the list of @parent
 * @entry: in a chain of the index, or in the list of free nodes
 */
struct tree_node {
	const struct clk_core *core;
	void *data;
	struct tree_node *parent;
	struct hlist_head children;
	struct hlist_node sibling;
	struct hlist_node entry;
};

static struct tree_node *nodes;
static struct hlist_head node_index[1 << INDEX_BITS];
static HLIST_HEAD(free_nodes);

int socstat_clk_tree_init(unsigned int clks)
{
	unsigned int i, count = 2 * clks + SPARE_NODES;

	nodes = vzalloc(array_size(count, sizeof(*nodes)));
	if (!nodes)
		return -ENOMEM;
	for (i = 0; i < count; i++)
		hlist_add_head(&nodes[i].entry, &free_nodes);
	return 0;
}

void socstat_clk_tree_exit(void)
{
	vfree(nodes);
}

static struct hlist_head *chain_of(const struct clk_core *core)
{
	return &node_index[hash_ptr(core, INDEX_BITS)];
}

static struct tree_node *find_node(const struct clk_core *core)
{
	struct tree_node *node;

	hlist_for_each_entry(node, chain_of(core), entry)
		if (node->core == core)
			return node;
	return NULL;
}

/* NULL if @core is new and no node is free. */
static struct tree_node *get_node(const struct clk_core *core)
{
	struct tree_node *node = find_node(core);

	if (node || hlist_empty(&free_nodes))
		return node;
	node = hlist_entry(free_nodes.first, struct tree_node, entry);
	hlist_del(&node->entry);
	hlist_add_head(&node->entry, chain_of(core));
	node->core = core;
	return node;
}

/* Free @node, and then its ancestors, as long as no clk with data needs them. */
static void prune(struct tree_node *node)
{
	while (node && !node->data && hlist_empty(&node->children)) {
		struct tree_node *parent = node->parent;

		node->parent = NULL;
		hlist_del_init(&node->sibling);
		hlist_del(&node->entry);
		hlist_add_head(&node->entry, &free_nodes);
		node = parent;
	}
}

static void set_parent(struct tree_node *node, struct tree_node *parent)
{
	struct tree_node *old_parent = node->parent;

	if (parent == old_parent)
		return;
	node->parent = parent;
	hlist_del_init(&node->sibling);
	if (parent)
		hlist_add_head(&node->sibling, &parent->children);
	prune(old_parent);
}

/*
 * Stale links may form a loop while the new ones are being set. None is left at
 * the end, because the new links lead to a node that has no parent.
 */
bool socstat_clk_tree_add(struct clk_core *core, void *data)
{
	const struct clk_hw *hw = socstat_hw_of(core);
	struct tree_node *node = get_node(core), *parent;

	if (!node)
		return false;
	node->data = data;
	for (; node; node = parent) {
		hw = clk_hw_get_parent(hw);
		parent = hw ? get_node(hw->core) : NULL;
		set_parent(node, parent);
	}
	return !hw;
}

void socstat_clk_tree_remove(const struct clk_core *core)
{
	struct tree_node *node = find_node(core);

	if (!node)
		return;
	node->data = NULL;
	prune(node);
}

/* The node after @node in a depth-first walk below @top. A probe has no stack for recursion. */
static struct tree_node *next_below(const struct tree_node *top, struct tree_node *node)
{
	struct hlist_node *next = node->children.first;

	for (; !next && node != top; node = node->parent)
		next = node->sibling.next;
	return hlist_entry_safe(next, struct tree_node, sibling);
}

void socstat_clk_tree_visit_below(const struct clk_core *core, void (*visit)(void *data))
{
	struct tree_node *top = find_node(core), *node;

	if (!top)
		return;
	for (node = next_below(top, top); node; node = next_below(top, node))
		if (node->data)
			visit(node->data);
}
