// SPDX-License-Identifier: GPL-2.0-only
/* The clks as a tree: to draw, and to find those that are on for nobody. */
#include "findings/findings.h"
#include "subjects/clock/clk.h"
#include "subjects/gpu/gpu.h"
#include "subjects/system.h"

#define DEPTH_MAX 256
#define NAME_COLUMNS 36
#define STEADY_SHOWN 12
#define ENABLED_SHARE 0.99
/* It costs energy, by an amount that only the board's maker knows. It ranks below lost speed. */
#define ENABLED_COST 0.01

static int by_name(const void *context, const void *name, const void *node)
{
	(void)context;
	return strcmp(name, ((const struct clk_node *)node)->clock->name);
}

static struct clk_node *find_node(const struct clk_tree *tree, const char *name)
{
	size_t at;

	return name && set_locate(as_set(tree), by_name, NULL, name, &at) ? tree->items[at] : NULL;
}

const struct clk_node *clk_tree_find(const struct clk_tree *tree, const struct clock *clock)
{
	return strcmp(clock->source, "clk") ? NULL : find_node(tree, clock->name);
}

static bool reaches_a_root(const struct clk_node *node)
{
	for (size_t depth = 0; node && depth < DEPTH_MAX; depth++)
		node = node->parent;
	return !node;
}

struct clk_tree clk_tree_build(const struct model *model, struct pool *pool)
{
	struct clk_tree tree = { 0 };

	foreach(const struct clock *, clock, objects_of(clock, model)) {
		struct clk_node node = { clock,
					 .clk = find_object(clk, model, .name = clock->name) };

		if (!strcmp(clock->source, "clk"))
			set_append(pool, &tree, pool_clone(pool, &node));
	}
	foreach(struct clk_node *, node, &tree)
		node->parent =
			find_node(&tree, node->clk ? node->clk->parent : node->clock->parent);
	foreach(struct clk_node *, node, &tree) {
		if (!reaches_a_root(node))
			node->parent = NULL;
		if (!node->parent)
			continue;
		set_append(pool, &node->parent->children, node);
		node->parent->children_on += !!node->clock->active.value;
		node->parent->children_unknown += !node->clock->active.known;
	}
	return tree;
}

static void add_users(struct text *text, const struct clk *clk)
{
	struct strings names = { 0 };
	struct pool pool = { 0 };

	foreach(const struct clk_user *, user, &clk->users)
		set_append(&pool, &names, user->device);
	text_add_list(text, names.items, names.count);
	pool_free(&pool);
}

static bool leads_to_one_on(const struct clk_node *node)
{
	foreach(const struct clk_node *, child, &node->children)
		if (!node->clock->active.value && leads_to_one_on(child))
			return true;
	return node->clock->active.value;
}

static void write_node(struct screen *screen, const struct clk_node *node, int depth, bool all)
{
	const struct clock *clock = node->clock;
	const char *state = clock->active.value ? "on" : "off";
	const char *separator = "  ";

	if (!all && !leads_to_one_on(node))
		return;
	screen_add(screen, clock->active.value ? INK_BOLD : INK_PLAIN, "%*s%s", depth, "",
		   clock->name);
	screen_tab(screen, NAME_COLUMNS);
	screen_add(screen, INK_PLAIN, "%10s %5s",
		   format_value(as_double(clock->rate), UNIT_HERTZ).text,
		   clock->active.known ? state : "-");
	screen->indent = screen->column + strlen(separator);
	for (size_t i = 0; node->clk && i < node->clk->users.count; i++) {
		const struct clk_user *user = node->clk->users.items[i];

		screen_add(screen, INK_PLAIN, "%s%s%s", separator, user->device,
			   user->bound.value ? "" : "*");
		separator = " ";
	}
	if (node->clk && node->clk->users_suspended.value)
		screen_add(screen, INK_YELLOW, " (suspended)");
	screen_add(screen, INK_PLAIN, "\n");
	foreach(const struct clk_node *, child, &node->children)
		write_node(screen, child, depth + (depth < NAME_COLUMNS), all);
}

static void write_blind_spot(struct screen *screen, const struct model *model)
{
	struct text why = { 0 };

	if (clks_have_blind_spot(model, &why))
		screen_add(screen, INK_YELLOW, "%s\n", text_string(&why));
	text_free(&why);
}

void clks_write_tree(struct screen *screen, const struct model *model, bool all)
{
	struct pool pool = { 0 };
	const struct clk_tree tree = clk_tree_build(model, &pool);
	size_t on = 0;

	screen_add(screen, INK_BOLD, "%-*s%10s %5s  users (* has no driver)\n", NAME_COLUMNS, "clk",
		   "rate", "state");
	foreach(const struct clk_node *, node, &tree) {
		on += !!node->clock->active.value;
		if (!node->parent)
			write_node(screen, node, 0, all);
	}
	screen->indent = 0;
	screen_add(screen, INK_PLAIN, "\n");
	screen_add(screen, INK_PLAIN, "%zu of %zu clks are on.\n", on, tree.count);
	write_blind_spot(screen, model);
	pool_free(&pool);
}

void clks_write_steady(struct screen *screen, const struct model *model)
{
	struct pool pool = { 0 };
	const struct clk_tree tree = clk_tree_build(model, &pool);
	size_t steady = 0, on = 0, unknown = 0, leaves = 0;
	struct text list = { 0 };

	foreach(const struct clk_node *, node, &tree) {
		const struct clock *clock = node->clock;

		if (!clock_is_steady(clock))
			continue;
		steady++;
		on += !!clock->active.value;
		unknown += !clock->active.known;
		if (clock->active.value && !node->children_on && leaves++ < STEADY_SHOWN)
			text_printf(&list, "%s%s", list.length ? ", " : "", clock->name);
	}
	if (leaves > STEADY_SHOWN)
		text_printf(&list, " and %zu more", leaves - STEADY_SHOWN);
	if (steady) {
		screen_add(screen, INK_PLAIN, "\n");
		screen_add(screen, INK_BOLD, "Steady clks:");
		screen_add(screen, INK_PLAIN,
			   " %zu on, %zu off, %zu unknown. 'socstat clocks' has the tree.\n", on,
			   steady - on - unknown, unknown);
		if (leaves)
			screen_add(screen, INK_PLAIN, "On, with none on below: %s.\n",
				   text_string(&list));
		write_blind_spot(screen, model);
	}
	text_free(&list);
	pool_free(&pool);
}

/* A device that has a driver, or a node that has no device, such as a CPU's. */
static bool has_user(const struct clk_node *node)
{
	if (!node->clk)
		return false;
	foreach(const struct clk_user *, user, &node->clk->users)
		if (user->bound.value)
			return true;
	return node->clk->other_users.value;
}

static bool users_are_suspended(const struct clk_node *node)
{
	return node->clk && node->clk->users_suspended.value;
}

/* Without a clock_gate record, all that is known is whether it changed while it was watched. */
static bool was_never_disabled(const struct subject *subject)
{
	const struct clock *clock = subject->object;

	if (clock->never_disabled.known || clock->steady.known)
		return clock->never_disabled.value;
	return !clock->transitions.value &&
	       figure_value(subject, &clock_figures.active) >= ENABLED_SHARE;
}

static void add_ancestors(struct text *text, const struct clk_node *node)
{
	const char *separator = " It keeps these on too: ";

	for (node = node->parent; node && node->clock->active.value && node->children_on == 1 &&
				  (!has_user(node) || users_are_suspended(node));
	     node = node->parent) {
		text_printf(text, "%s%s", separator, node->clock->name);
		separator = ", ";
	}
	text_add(text, *separator == ',' ? "." : "");
}

/* panfrost leaves its clocks on by design, and powers the GPU's cores off instead. */
static bool is_of_gpu(const struct model *model, const struct clk *clk)
{
	foreach(const struct gpu *, gpu, objects_of(gpu, model))
		foreach(const struct clk_user *, user, &clk->users)
			if (gpu->device_name && !strcmp(gpu->device_name, user->device) &&
			    gpu->busy_definition && !strcmp(gpu->busy_definition, "jobs"))
				return true;
	return false;
}

static void start_left_enabled(struct search *search, struct number on_ns)
{
	text_printf(&search->text, "%s was left enabled", search->subject->name);
	if (!search->step)
		text_printf(&search->text, ", and has been on for at least %s",
			    format_ns(on_ns).text);
	text_add(&search->text, ": ");
}

static void find_left_enabled(struct search *search)
{
	const struct subject *subject = search->subject;
	const struct clock *clock = subject->object;
	const struct clock_context *context = subject->shared;
	const struct clk_node *node = clk_tree_find(&context->tree, clock);
	const struct number on_ns =
		clock->enabled_for_ns.known ? clock->enabled_for_ns : clock->active_ns;

	/* An ancestor is on for its child's sake, so the child is judged in its place. */
	if (!node || !clock->active.value || node->children_on || node->children_unknown ||
	    !(as_double(on_ns) >= LONG_ENOUGH_NS))
		return;
	if (node->clk && is_of_gpu(subject->model, node->clk))
		return;
	if (users_are_suspended(node)) {
		const bool is_one = node->clk->users.count == 1;

		start_left_enabled(search, on_ns);
		add_users(&search->text, node->clk);
		text_printf(&search->text, ", which use%s it, %s runtime-suspended.",
			    is_one ? "s" : "", is_one ? "is" : "are");
		add_ancestors(&search->text, node);
		search->owner = is_one ? node->clk->users.items[0]->device : NULL;
		search_found(search, ENABLED_COST,
			     "Look for a clk_disable() that the driver's runtime suspend lacks.");
	} else if (!has_user(node) && was_never_disabled(subject) &&
		   !clock_leader_in(subject->model, clock)) {
		start_left_enabled(search, on_ns);
		text_add(&search->text,
			 "it was turned on and never off, and no driver is known to use it.");
		if (node->clk && node->clk->users.count) {
			text_add(&search->text, " The device tree gives it to ");
			add_users(&search->text, node->clk);
			text_add(&search->text, ", with no driver now.");
		}
		add_ancestors(&search->text, node);
		search_found(search, ENABLED_COST,
			     "Find who holds it in /sys/kernel/debug/clk/clk_summary.");
	}
}

static void find_blind_spot(struct search *search)
{
	const struct model *model = search->subject->model;
	const struct status *debugfs = find_object(status, model, .source = CLK_DEBUGFS_SOURCE);
	struct text why = { 0 };

	if (model->clks_heard_since_ns.known && clks_have_blind_spot(model, &why))
		search_missed(search,
			      debugfs && debugfs->why && strstr(debugfs->why, "mount") ?
				      "sudo mount -t debugfs none /sys/kernel/debug" :
				      "sudo socstat clocks",
			      "Some clks: %s", text_string(&why));
	text_free(&why);
}

/* clang-format off */
const struct finding_row clk_findings[] = {
	{ &clock_subjects, "left_enabled", find_left_enabled, .least_seconds = WASTE_SECONDS },
	{ &clock_subjects, .unseen = "Clocks left enabled",
	  .source = "clk-enable", .command = SWITCH_ON("activity") },
	{ &system_subjects, .find = find_blind_spot },
	{ 0 },
};
/* clang-format on */
