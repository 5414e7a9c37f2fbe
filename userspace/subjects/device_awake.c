// SPDX-License-Identifier: GPL-2.0-only
/* The finding that follows a chain from a domain or a clk, through devices, to a holder. */
#include "subjects/clock/clk.h"
#include "subjects/device.h"
#include "subjects/domain.h"
#include "subjects/engine.h"
#include "subjects/system.h"

#define AT_WORK_SHARE 0.01
/* In a shorter window, a device that nobody holds may only be waiting out its autosuspend delay. */
#define AUTOSUSPEND_NS 9e9
/* It costs energy, by an amount that only the board's maker knows. It ranks below lost speed. */
#define AWAKE_WEIGHT 0.035
#define DOMAIN_WEIGHT 0.01

static const struct holder *longest_holder(const struct device *device)
{
	const struct holder *longest = NULL;

	foreach(const struct holder *, holder, &device->holders)
		if (holder->held_ns.value > (longest ? longest->held_ns.value : 0))
			longest = holder;
	return longest;
}

static bool was_held(const struct model *model, const struct device *device)
{
	return as_double(device->active_ns) >= DEVICE_HELD_SHARE * awake_ns(model);
}

static bool is_held_for_any(const struct model *model, const struct device *device,
			    const struct strings *names)
{
	foreach(const struct holder *, holder, &device->holders)
		if (strings_have(names, holder->name) &&
		    device_behind_holder(model, device, holder))
			return true;
	return false;
}

/* @device, and then each that is active for the sake of one before it. */
static struct strings chain_of(const struct model *model, const struct device *device,
			       struct pool *pool)
{
	struct strings chain = { 0 };
	size_t count = 0;

	set_append(pool, &chain, device->name);
	while (count < chain.count) {
		count = chain.count;
		foreach(const struct device *, other, objects_of(device, model))
			if (was_held(model, other) && !strings_have(&chain, other->name) &&
			    is_held_for_any(model, other, &chain))
				set_append(pool, &chain, other->name);
	}
	return chain;
}

static struct strings clks_on_for(const struct model *model, const struct strings *devices,
				  struct pool *pool)
{
	struct strings names = { 0 };

	foreach(const struct clk *, clk, objects_of(clk, model)) {
		const struct clock *clock = model_clock(model, "clk", clk->name);

		/* One that has several users may be on for another. */
		if (clock && clk->users.count == 1 && !clk->other_users.value &&
		    strings_have(devices, clk->users.items[0]->device) &&
		    ratio(as_double(clock->active_ns), as_double(clock->observed_ns)) >=
			    DEVICE_HELD_SHARE)
			set_append(pool, &names, clk->name);
	}
	return names;
}

static void add_names(struct text *text, const char **separator, const char *noun,
		      const char *const *names, size_t count)
{
	if (!count)
		return;
	text_printf(text, "%sthe %s%s ", *separator, noun, count > 1 ? "s" : "");
	text_add_list(text, names, count);
	*separator = "; ";
}

/* Returns whether a power domain is among them. */
static bool add_consequences(struct search *search)
{
	const struct model *model = search->subject->model;
	struct pool *pool = &search->findings->subjects.pool;
	const struct strings chain = chain_of(model, search->subject->object, pool);
	const struct strings domains = domains_on_for(model, &chain, DEVICE_HELD_SHARE, pool);
	const struct strings clks = clks_on_for(model, &chain, pool);
	const char *separator = " That kept on ";

	add_names(&search->text, &separator, "power domain", domains.items, domains.count);
	add_names(&search->text, &separator, "device", chain.items + 1, chain.count - 1);
	add_names(&search->text, &separator, "clk", clks.items, clks.count);
	text_add(&search->text, *separator == ';' ? "." : "");
	return domains.count;
}

static bool is_at_work(const struct search *search, const struct device *device)
{
	for_each_subject(subject, &search->findings->subjects, &gpu_subjects) {
		const struct gpu *gpu = subject->object;

		if (gpu->device_name && !strcmp(gpu->device_name, device->name) &&
		    !(gpu_work(subject) < AT_WORK_SHARE))
			return true;
	}
	return engine_busy_share(search->subject->model, device->name) >= AT_WORK_SHARE;
}

/* Ends the sentence, and returns the advice. */
static const char *add_holder(struct text *text, const struct device *device,
			      const struct holder *holder)
{
	char name[128];

	model_unescape(name, sizeof(name), holder->name);
	if (holder_is_sort(holder, "control")) {
		text_add(text, ", because its power/control was \"on\".");
		return "Write auto to that file in its folder in /sys/devices, and look for the udev rule or the driver that forbids runtime PM.";
	}
	if (holder_is_dependent(holder)) {
		text_printf(text, ", because its %s %s needed it.", holder->sort, name);
		return "Look at that device: it must use runtime PM, and suspend, before this one can.";
	}
	if (holder_is_sort(holder, "program")) {
		text_printf(text, ", because %s held it.", name);
		return "Look for a device that the program keeps open or keeps using, or else for a reference that the driver took for it and never put.";
	}
	if (holder_is_sort(holder, "module") || holder_is_sort(holder, "function")) {
		text_printf(text, ", because the kernel's %s %s held it.", holder->sort, name);
		return "Look there for a pm_runtime_get() that has no put, or for polling that is faster than the autosuspend delay.";
	}
	text_add(text, ". Its holder is unknown");
	if (device->users.value) {
		text_printf(text, "; its usage count is %.0f.", as_double(device->users));
		return "It was taken before socstat was loaded, or with pm_runtime_get_noresume(). Look in its driver for a reference that is never put, or load socstat earlier.";
	}
	text_add(text, device->active.value ? ", and its usage count is 0." : ".");
	return "Look at its power/autosuspend_delay_ms, and for a driver that refuses to suspend it, or never asks to.";
}

static void find_device_awake(struct search *search)
{
	static const struct holder control = { .name = "control", .sort = "control" };
	const struct subject *subject = search->subject;
	const struct device *device = subject->object;
	const struct model *model = subject->model;
	const double share = device_active_share(model, device->name);
	const struct holder *holder = longest_holder(device);
	const char *advice;

	/* Without the holders, any other may be on for the sake of one that is meant to be. */
	if (!holder && device->forbidden.value)
		holder = &control;
	if (!holder || !was_held(model, device) || awake_ns(model) < LONG_ENOUGH_NS ||
	    (awake_ns(model) < AUTOSUSPEND_NS && !device->users.value &&
	     !holder_is_dependent(holder)) ||
	    device_is_on_for_another(model, device) ||
	    device_is_active_by_design(device, holder->sort) || is_at_work(search, device) ||
	    !system_is_mostly_idle(search))
		return;
	text_printf(&search->text, "The device %s stayed powered", device->name);
	if (!search->step)
		text_printf(&search->text, " for %s of the time", format_share(share).text);
	text_add(&search->text, " on a mostly idle board");
	advice = add_holder(&search->text, device, holder);
	search->owner = holder_is_sort(holder, "other") ? "unknown" : holder->name;
	search_value(search, share);
	search->spell.ns = as_double(device->active_ns);
	search_found(search, (AWAKE_WEIGHT + DOMAIN_WEIGHT * add_consequences(search)) * share,
		     "%s", advice);
}

/* clang-format off */
const struct finding_row device_findings[] = {
	{ &device_subjects, "device_awake", find_device_awake, .flags = FINDING_BY_OWNER,
	  .unit = UNIT_SHARE, .least_seconds = WASTE_SECONDS },
	{ &device_subjects, .unseen = "Devices that stay powered",
	  .source = "devices", .command = SWITCH_ON("devices") },
	{ 0 },
};
/* clang-format on */
