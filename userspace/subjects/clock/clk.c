// SPDX-License-Identifier: GPL-2.0-only
#include "subjects/clock/clk.h"

#include <fcntl.h>
#include <limits.h>
#include <sys/param.h>

#include "context/context.h"
#include "schema/totals.h"

#define CLKS_MAX 16384

/* What has held for a steady clk, and from which time awake in the session. */
struct state {
	struct number rate, rate_since_ns;
	struct number enabled, enabled_since_ns;
};

static struct state module_state(const struct clk *clk)
{
	return (struct state){ clk->rate, clk->since_ns, clk->enabled, clk->enabled_since_ns };
}

/* With no event, what debugfs says now has held for as long as the module has listened. */
static struct state best_state(const struct model *model, const struct clk *clk)
{
	struct state state = module_state(clk);

	if (clk->debugfs_enabled.known) {
		state.enabled = clk->debugfs_enabled;
		state.enabled_since_ns = model->clks_heard_since_ns;
	}
	if (clk->debugfs_rate.known) {
		state.rate = clk->debugfs_rate;
		state.rate_since_ns = clk->debugfs_rate_has_held.value ?
					      model->clks_heard_since_ns :
					      (struct number){ 0 };
	}
	return state;
}

static uint64_t session_awake_ns(const struct model *model)
{
	const uint64_t elapsed_ns = model_elapsed_ns(model).value;

	return elapsed_ns - MIN(elapsed_ns, model->suspended_ns.value);
}

static struct number held_for(struct number value, struct number since_ns, uint64_t now_ns)
{
	return value.known && since_ns.known ? known(now_ns - MIN(now_ns, since_ns.value)) :
					       (struct number){ 0 };
}

/* Gives @clock the totals that the module would, if the clk had its first event at @now_ns. */
static void fill_clock(struct pool *pool, struct clock *clock, struct state state, uint64_t now_ns)
{
	const struct number rate_ns = held_for(state.rate, state.rate_since_ns, now_ns);
	const struct number observed_ns = held_for(state.enabled, state.enabled_since_ns, now_ns);
	const uint64_t active_ns = state.enabled.value ? observed_ns.value : 0;
	struct rate *rate = NULL;

	*clock = (struct clock){ .source = clock->source, .name = clock->name, .unit = "hz" };
	clock->is_derived = true;
	clock->steady = known(1);
	clock->rate = state.rate;
	clock->active = state.enabled;
	clock->total_ns = known(MAX(rate_ns.value, observed_ns.value));
	clock->unknown_ns = known(clock->total_ns.value - rate_ns.value);
	clock->other_ns = known(0);
	if (rate_ns.known) {
		clock->transitions = known(0);
		rate = object_add(pool, &rate_kind, clock,
				  &(struct rate){ .rate = state.rate.value });
		rate->residency_ns = rate_ns;
	}
	if (!observed_ns.known)
		return;
	clock->observed_ns = observed_ns;
	clock->active_ns = clock->busy_ns = known(active_ns);
	if (rate)
		rate->active_residency_ns = rate->busy_residency_ns =
			known(MIN(active_ns, rate_ns.value));
}

static void derive_clocks(struct model *model)
{
	const uint64_t now_ns = session_awake_ns(model);

	foreach(const struct clk *, clk, objects_of(clk, model)) {
		struct clock *clock = find_object(clock, model, .source = "clk", .name = clk->name);

		if (clock && !clock->is_derived)
			continue;
		if (!clock)
			clock = add_object(clock, model, model, .source = "clk", .name = clk->name);
		if (clock)
			fill_clock(&model->pool, clock, best_state(model, clk), now_ns);
	}
}

/*
 * A clk that is still steady had the same state before, whoever could see it then. One that has
 * had its first event since has totals that include what the module knew, and only that.
 */
static void subtract_steady_time(struct model *growth, const struct model *now,
				 const struct model *before, struct span *span)
{
	struct pool pool = { 0 };

	foreach(struct clock *, clock, objects_of(clock, growth)) {
		const struct clock *later = object_find(&clock_kind, now, clock);
		const struct clock *earlier = object_find(&clock_kind, before, clock);
		struct clock past = { 0 };

		if (earlier ? !object_is_implied(&clock_kind, earlier) : !later->is_derived)
			continue;
		fill_clock(&pool, &past,
			   later->is_derived ?
				   best_state(now, find_object(clk, now, .name = clock->name)) :
				   module_state(find_object(clk, before, .name = clock->name)),
			   session_awake_ns(before));
		totals_subtract(&clock_kind, clock, later, &past, span);
	}
	pool_free(&pool);
}

static bool is_suspended(const struct clk_user *user)
{
	char bus[NAME_MAX + 1], device[NAME_MAX + 1], status[SYSFS_TEXT_SIZE];
	const int folder = sysfs_open(AT_FDCWD, "/sys/bus/%s/devices/%s/power",
				      model_unescape(bus, sizeof(bus), user->bus),
				      model_unescape(device, sizeof(device), user->device));
	const bool has_status = sysfs_read(folder, "runtime_status", status);

	sysfs_close(folder);
	return has_status && !strcmp(status, "suspended");
}

/*
 * A node with no driver may need the clk all the same, as a CPU or an early timer does. So may a
 * clock controller: the one for Exynos's audio holds its PLL on by design, to reach its registers.
 */
static bool all_users_are_suspended(const struct clk *clk)
{
	if (!clk->users.count || clk->other_users.value)
		return false;
	foreach(const struct clk_user *, user, &clk->users)
		if (!user->bound.value || strstr(user->device, ".clock-controller") ||
		    !is_suspended(user))
			return false;
	return true;
}

static void collect(struct model *model, bool watching)
{
	(void)watching;
	clks_read_debugfs(model);
	foreach(struct clk *, clk, objects_of(clk, model))
		if (!model->is_for_metrics && best_state(model, clk).enabled.value &&
		    all_users_are_suspended(clk))
			clk->users_suspended = known(1);
	derive_clocks(model);
}

#define CLK_ROW(...) FIELD_ROW(struct clk, __VA_ARGS__)
#define USER_ROW(...) FIELD_ROW(struct clk_user, __VA_ARGS__)

static const struct field clk_fields[] = { CLK_FIELDS(CLK_ROW) };
static const struct field user_fields[] = { SOCSTAT_CLK_USER_FIELDS(USER_ROW) };

const struct kind clk_kind = {
	KIND_FIELDS(struct clk, clk_fields),
	.parent = &model_kind,
	KIND_CHILDREN(&clk_user_kind),
	.limit = CLKS_MAX,
	.transient = true,
	.collect = collect,
	.derive = derive_clocks,
	.subtract_derived = subtract_steady_time,
};

const struct kind clk_user_kind = {
	KIND_FIELDS(struct clk_user, user_fields),
	KIND_PARENT(&clk_kind, struct clk, users),
	.limit = MODEL_ITEMS_MAX,
	.transient = true,
};

bool clks_have_blind_spot(const struct model *model, struct text *why)
{
	const struct status *debugfs = find_object(status, model, .source = CLK_DEBUGFS_SOURCE);
	size_t listed = 0, seen = 0;

	if (model_source_is(model, CLK_DEBUGFS_SOURCE, "working"))
		return false;
	if (!why)
		return true;
	foreach(const struct clock *, clock, objects_of(clock, model)) {
		listed += !strcmp(clock->source, "clk");
		seen += !strcmp(clock->source, "clk") && clock->active.known;
	}
	text_printf(why, "The state is known for %zu of the %zu clks that socstat has found. ",
		    seen, listed);
	text_add(why, "Any others are unknown, not off. ");
	if (debugfs && debugfs->why)
		text_printf(why, "To see them, %s.", debugfs->why);
	else
		text_add(why, "A snapshot has them if root saves it with 'socstat snapshot'.");
	return true;
}
