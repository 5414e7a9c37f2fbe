/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * The inventory of clks. A steady clk has no totals in a snapshot, so each reading derives a
 * struct clock for it. Everything else then treats it as any other clock.
 */
#ifndef SOCSTAT_SUBJECTS_CLOCK_CLK_H
#define SOCSTAT_SUBJECTS_CLOCK_CLK_H

#include "subjects/clock/clock.h"

/* The status of the reader's own look at debugfs. */
#define CLK_DEBUGFS_SOURCE "clk-debugfs"

/* clang-format off */
/* The reader adds these where the module doesn't know as much. */
#define CLK_FIELDS(X)							\
	SOCSTAT_CLK_FIELDS(X)						\
	X(debugfs_enabled, GAUGE, "clk_debugfs", 0, NULL, NULL)		\
	X(debugfs_rate, GAUGE, "clk_debugfs", 0, NULL, NULL)		\
	X(debugfs_rate_has_held, GAUGE, "clk_debugfs", 0, NULL, NULL)	\
	X(users_suspended, GAUGE, "clk_users_suspended", 0, NULL, NULL)
/* clang-format on */

struct clk {
	CLK_FIELDS(FIELD_MEMBER)
	SET_OF(struct clk_user) users;
};

struct clk_user {
	SOCSTAT_CLK_USER_FIELDS(FIELD_MEMBER)
};

extern const struct kind clk_kind, clk_user_kind;

/* Adds the clks, the states and the rates that only debugfs has. */
void clks_read_debugfs(struct model *model);

/* The has_blind_spot of a struct subject_type. */
bool clks_have_blind_spot(const struct model *model, struct text *why);

struct clk_node {
	const struct clock *clock;
	const struct clk *clk; /* NULL if the inventory lacks it */
	struct clk_node *parent;
	SET_OF(struct clk_node) children;
	size_t children_on, children_unknown; /* by their states now */
};

/* A node for each clock whose source is clk, by name. It has no loops, whatever the model says. */
struct clk_tree {
	SET_OF(struct clk_node);
};

struct clk_tree clk_tree_build(const struct model *model, struct pool *pool);

/* NULL for a clock of another source. */
const struct clk_node *clk_tree_find(const struct clk_tree *tree, const struct clock *clock);

/* What the subjects of clock_subjects share. */
struct clock_context {
	uint64_t cycles_window_ns;
	struct clk_tree tree;
};

/* The clks that are on and their ancestors, or @all of them. */
void clks_write_tree(struct screen *screen, const struct model *model, bool all);

/* A short paragraph, if there are steady clks. */
void clks_write_steady(struct screen *screen, const struct model *model);

#endif
