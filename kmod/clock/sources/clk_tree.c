// SPDX-License-Identifier: GPL-2.0-only
#include <linux/hash.h>
#include <linux/overflow.h>
#include <linux/vmalloc.h>

#include "clock/sources/clk_core.h"
#include "clock/sources/clk_tree.h"

#define INDEX_BITS 9
/* So that even a table of a few clks has room for deep ones. */
#define SPARE_NODES 256

/**
 * struct tree_node - a clk that has a clock, or is an ancestor of one
 * @core: may be stale, as in clk_core.h, so it is only compared
 * @has_clock: @slot is valid
 * @slot: of its clock
 * @parent: as it was last seen
 * @first_child: the start of the list of its children
 * @previous_sibling: in that list of @parent
 * @next_sibling: likewise
 * @next: in a chain of the index, or in the list of free nodes
 *
 * A link is the number of a node, or 0 for none. Pointers would triple the size.
 */
struct tree_node {
	const struct clk_core *core;
	bool has_clock;
	u16 slot;
	u16 parent;
	u16 first_child;
	u16 previous_sibling, next_sibling;
	u16 next;
};

static_assert(2 * SOCSTAT_CLOCKS_MAX + SPARE_NODES <= U16_MAX);

/* Node 0 is in no list. It takes the writes to a neighbour that doesn't exist. */
static struct tree_node *nodes;
static u16 node_index[1 << INDEX_BITS];
static u16 first_free;

int socstat_clk_tree_init(void)
{
	unsigned int i, count = socstat_clocks_slots() + SPARE_NODES;

	nodes = vzalloc(array_size(1 + count, sizeof(*nodes)));
	if (!nodes)
		return -ENOMEM;
	for (i = 1; i < count; i++)
		nodes[i].next = i + 1;
	first_free = 1;
	return 0;
}

void socstat_clk_tree_exit(void)
{
	vfree(nodes);
}

/* The link that leads to @core's node, or else the one that ends its chain. */
static u16 *link_to(const struct clk_core *core)
{
	u16 *link = &node_index[hash_ptr(core, INDEX_BITS)];

	while (*link && nodes[*link].core != core)
		link = &nodes[*link].next;
	return link;
}

/* 0 if @core is new and no node is free. */
static u16 get_node(const struct clk_core *core)
{
	u16 *link = link_to(core);

	if (!*link && first_free) {
		*link = first_free;
		first_free = nodes[*link].next;
		nodes[*link] = (struct tree_node){ .core = core };
	}
	return *link;
}

/* Returns the parent that it had. */
static u16 leave_parent(struct tree_node *node)
{
	u16 parent = node->parent;

	if (node->previous_sibling)
		nodes[node->previous_sibling].next_sibling = node->next_sibling;
	else
		nodes[parent].first_child = node->next_sibling;
	nodes[node->next_sibling].previous_sibling = node->previous_sibling;
	node->parent = 0;
	node->previous_sibling = 0;
	node->next_sibling = 0;
	return parent;
}

/* Free a node, and then its ancestors, as long as no clk with a clock needs them. */
static void prune(u16 at)
{
	while (at && !nodes[at].has_clock && !nodes[at].first_child) {
		struct tree_node *node = &nodes[at];

		*link_to(node->core) = node->next;
		node->next = first_free;
		first_free = at;
		at = leave_parent(node);
	}
}

static void set_parent(u16 at, u16 parent)
{
	struct tree_node *node = &nodes[at];
	u16 old_parent;

	if (parent == node->parent)
		return;
	old_parent = leave_parent(node);
	if (parent) {
		node->parent = parent;
		node->next_sibling = nodes[parent].first_child;
		nodes[node->next_sibling].previous_sibling = at;
		nodes[parent].first_child = at;
	}
	prune(old_parent);
}

/*
 * Stale links may form a loop while the new ones are being set. None is left at
 * the end, because the new links lead to a node that has no parent.
 */
bool socstat_clk_tree_add(struct clk_core *core, const struct socstat_clock *clock)
{
	const struct clk_hw *hw = socstat_hw_of(core);
	u16 at = get_node(core), parent;

	if (!at)
		return false;
	nodes[at].has_clock = true;
	nodes[at].slot = clock->slot;
	for (; at; at = parent) {
		hw = clk_hw_get_parent(hw);
		parent = hw ? get_node(hw->core) : 0;
		set_parent(at, parent);
	}
	return !hw;
}

void socstat_clk_tree_remove(const struct clk_core *core)
{
	u16 at = *link_to(core);

	nodes[at].has_clock = false;
	prune(at);
}

/* The node after @at in a depth-first walk below @top. A probe has no stack for recursion. */
static u16 next_below(u16 top, u16 at)
{
	u16 next = nodes[at].first_child;

	for (; !next && at != top; at = nodes[at].parent)
		next = nodes[at].next_sibling;
	return next;
}

void socstat_clk_tree_visit_below(const struct clk_core *core,
				  void (*visit)(struct socstat_clock *clock))
{
	u16 top = *link_to(core), at;

	if (!top)
		return;
	for (at = next_below(top, top); at; at = next_below(top, at))
		if (nodes[at].has_clock)
			visit(socstat_clock_at(nodes[at].slot));
}
