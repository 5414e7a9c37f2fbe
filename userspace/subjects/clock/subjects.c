// SPDX-License-Identifier: GPL-2.0-only
/* Clocks as subjects: how they are listed, paired and ranked. */
#include "subjects/clock/clk.h"
#include "subjects/cpu/cpu.h"
#include "subjects/device.h"

static bool is_on_for_another(const struct model *model, const struct clk_node *node)
{
	if (node->clk)
		foreach(const struct clk_user *, user, &node->clk->users)
			if (device_active_share(model, user->device) > 0)
				return true;
	return node->children_on;
}

static void list_clocks(struct subjects *subjects, const struct model *model)
{
	struct clock_context *context = pool_take(&subjects->pool, sizeof(*context));

	context->cycles_window_ns = cpu_window_ns(model, "cycles");
	context->tree = clk_tree_build(model, &subjects->pool);
	foreach(const struct clock *, clock, objects_of(clock, model)) {
		const struct clk_node *node = clk_tree_find(&context->tree, clock);
		const struct subject subject = {
			.type = &clock_subjects,
			.model = model,
			.object = clock,
			.shared = context,
			/* Outside its inventory, the module first hears of a clk when it is used. */
			.absent_while_off = node,
			.is_steady = clock_is_steady(clock),
			.is_secondary = node && is_on_for_another(model, node),
		};

		subjects_add(subjects, &subject, clock->source, clock->name);
	}
}

static bool counts_activity(const struct model *model)
{
	foreach(const struct clock *, clock, objects_of(clock, model))
		if (clock->observed_ns.value)
			return true;
	return false;
}

static double significance(const struct subject *subject)
{
	return or_else(figure_value(subject, &clock_figures.active), 1);
}

static bool same_unit(const struct subject *a, const struct subject *b)
{
	return clock_in_hz(a->object) == clock_in_hz(b->object);
}

const struct subject_type clock_subjects = {
	.name = "clock",
	TYPE_FIGURES(clock_figures),
	.group = "clk",
	.list = list_clocks,
	.watches = counts_activity,
	.has_blind_spot = clks_have_blind_spot,
	.coverage = clock_coverage,
	.listing_coverage = clock_listing_coverage,
	.significance = significance,
	.comparable = same_unit,
	.leader = clock_leader,
	.drawing = &clock_drawing,
};
