// SPDX-License-Identifier: GPL-2.0-only
#include "subjects/device.h"

#include "subjects/clock/clk.h"
#include "subjects/domain.h"
#include "subjects/engine.h"
#include "subjects/system.h"

#define HELD_SHARE 0.9
#define SHOWN_SHARE 0.0005 /* any less would be shown as 0.0% */
#define AT_WORK_SHARE 0.01
/* In a shorter window, a device that nobody holds may only be waiting out its autosuspend delay. */
#define AUTOSUSPEND_NS 9e9
/* It costs energy, by an amount that only the board's maker knows. It ranks below lost speed. */
#define AWAKE_WEIGHT 0.035
#define DOMAIN_WEIGHT 0.01

#define DEVICE_ROW(...) FIELD_ROW(struct device, __VA_ARGS__)
#define HOLDER_ROW(...) FIELD_ROW(struct holder, __VA_ARGS__)

static const struct field device_fields[] = { DEVICE_FIELDS(DEVICE_ROW) };
static const struct field holder_fields[] = { SOCSTAT_HOLDER_FIELDS(HOLDER_ROW) };

/* Most devices of a board never wake. */
static bool has_series(const void *device, const struct field *field)
{
	(void)field;
	return ((const struct device *)device)->active_ns.value;
}

const struct kind device_kind = {
	KIND_FIELDS(struct device, device_fields),
	.parent = &model_kind,
	KIND_CHILDREN(&holder_kind),
	.limit = MODEL_ITEMS_MAX,
	.transient = true,
	.has_series = has_series,
	.collect = devices_collect_uses,
};

const struct kind holder_kind = {
	KIND_FIELDS(struct holder, holder_fields),
	KIND_PARENT(&device_kind, struct device, holders),
	.limit = 256,
	.transient = true,
};

static double tracked_ns(const struct device *device)
{
	return as_double(device->active_ns) + as_double(device->suspended_ns);
}

double device_active_share(const struct model *model, const char *name)
{
	const struct device *device = find_object(device, model, .name = name);

	return device ? ratio(as_double(device->active_ns), tracked_ns(device)) : NAN;
}

static double active(struct result *result)
{
	const struct device *device = result->subject->object;

	return ratio(as_double(device->active_ns), tracked_ns(device));
}

/* An owner that isn't listed had no time, unless it may be among the others. */
static double held_by(struct result *result)
{
	const struct device *device = result->subject->object;
	const struct holder *holder = object_find(&holder_kind, device, result->item);
	const struct holder *other = find_object(holder, device, .name = "other");

	if (!holder &&
	    (model_withholds_counters(result->subject->model) || (other && other->held_ns.value)))
		return NAN;
	return at_most_one(ratio(holder ? as_double(holder->held_ns) : 0, tracked_ns(device)));
}

static const char *const usual_holders[] = { "control", "unknown", NULL };
static const struct items holders = { .kind = &holder_kind, .usual_names = usual_holders };

/* clang-format off */
static const struct {
	struct figure active, held_by_owner;
} device_figures = {
	.active = {
		"active", active, PROMQL(DEVICE_ACTIVE),
		.unit = UNIT_SHARE, .flags = FIGURE_MAIN | FIGURE_POWER | FIGURE_TIME_ON },
	.held_by_owner = {
		"held by OWNER", held_by,
		PROMQL("clamp_max(" RATE("device_held_seconds") " / ignoring (owner) group_left ()\n"
		       "  (" DEVICE_TRACKED " > 0), 1)"),
		FOR_EACH(holders, "held by "), .unit = UNIT_SHARE,
		.flags = FIGURE_POWER | FIGURE_TIME_ON },
};
/* clang-format on */

static bool is_sort(const struct holder *holder, const char *sort)
{
	return holder && holder->sort && !strcmp(holder->sort, sort);
}

static bool is_dependent(const struct holder *holder)
{
	return is_sort(holder, "child") || is_sort(holder, "consumer");
}

static const struct holder *longest_holder(const struct device *device)
{
	const struct holder *longest = NULL;

	foreach(const struct holder *, holder, &device->holders)
		if (holder->held_ns.value > (longest ? longest->held_ns.value : 0))
			longest = holder;
	return longest;
}

/* The dependent that @holder stands for, if that accounts for the active time of @device. */
static const struct device *explaining_device(const struct model *model,
					      const struct device *device,
					      const struct holder *holder)
{
	if (!is_dependent(holder) || !device->active_ns.value ||
	    !(as_double(holder->held_ns) >= HELD_SHARE * as_double(device->active_ns)) ||
	    !(device_active_share(model, holder->name) > 0))
		return NULL;
	return find_object(device, model, .name = holder->name);
}

static bool is_on_for_another(const struct model *model, const struct device *device)
{
	foreach(const struct holder *, holder, &device->holders)
		if (explaining_device(model, device, holder))
			return true;
	return false;
}

static void list_devices(struct subjects *subjects, const struct model *model)
{
	foreach(const struct device *, device, objects_of(device, model)) {
		const struct subject subject = { .type = &device_subjects,
						 .model = model,
						 .object = device,
						 .absent_while_off = true,
						 .is_steady = !device->active_ns.value,
						 .is_secondary = is_on_for_another(model, device) };

		subjects_add(subjects, &subject, "device", device->name);
	}
}

static bool counts_devices(const struct model *model)
{
	return model_source_is(model, "devices", "working");
}

static struct coverage device_coverage(const struct result *result)
{
	const struct model *model = result->subject->model;
	const double ns = tracked_ns(result->subject->object);
	struct coverage coverage = coverage_of(
		model, ns, "its runtime PM was disabled, or the module's parameter devices was 0");

	coverage.is_off = ns == 0 && counts_devices(model);
	return coverage;
}

static struct coverage device_listing_coverage(const struct model *model, const char *glob)
{
	const struct dropped *dropped = find_object(dropped, model, .source = "devices");

	if (!glob_can_match(glob, "device/", false))
		return COVERS_ALL;
	if (dropped && dropped->events.value)
		return (struct coverage){ .why = "some devices found no room; raise max_devices" };
	return counts_devices(model) ?
		       COVERS_ALL :
		       (struct coverage){ .why = "devices were not counted; that needs devices=1" };
}

static void add_row(struct screen *screen, const struct subject *subject)
{
	const struct device *device = subject->object;

	screen_add(screen, INK_PLAIN, "%8s  %s",
		   format_figure(subject, &device_figures.active, NULL).text, device->name);
	if (device->use)
		screen_add(screen, INK_PLAIN, " (for the %s)", device->use);
	tables_add_shares(screen, subject, &device_figures.held_by_owner, ", held by", SHOWN_SHARE);
	screen_add(screen, INK_PLAIN, "\n");
}

static const struct drawing drawing = {
	.top_figure = &device_figures.active,
	.top_heading = "  active  device",
	.top_row = add_row,
};

const struct subject_type device_subjects = {
	.name = "device",
	TYPE_FIGURES(device_figures),
	.kind = &device_kind,
	.group = "device",
	.list = list_devices,
	.watches = counts_devices,
	.coverage = device_coverage,
	.listing_coverage = device_listing_coverage,
	.drawing = &drawing,
};

static bool was_held(const struct model *model, const struct device *device)
{
	return as_double(device->active_ns) >= HELD_SHARE * awake_ns(model);
}

static bool is_held_for_any(const struct model *model, const struct device *device,
			    const struct strings *names)
{
	foreach(const struct holder *, holder, &device->holders)
		if (strings_have(names, holder->name) && explaining_device(model, device, holder))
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
		    ratio(as_double(clock->active_ns), as_double(clock->observed_ns)) >= HELD_SHARE)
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
	const struct strings domains = domains_on_for(model, &chain, HELD_SHARE, pool);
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
	if (is_sort(holder, "control")) {
		text_add(text, ", because its power/control was \"on\".");
		return "Write auto to that file in its folder in /sys/devices, and look for the udev rule or the driver that forbids runtime PM.";
	}
	if (is_dependent(holder)) {
		text_printf(text, ", because its %s %s needed it.", holder->sort, name);
		return "Look at that device: it must use runtime PM, and suspend, before this one can.";
	}
	if (is_sort(holder, "program")) {
		text_printf(text, ", because %s held it.", name);
		return "Look for a device that the program keeps open or keeps using, or else for a reference that the driver took for it and never put.";
	}
	if (is_sort(holder, "module") || is_sort(holder, "function")) {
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
	const double share = figure_value(subject, &device_figures.active);
	const struct holder *holder = longest_holder(device);
	const char *advice;

	/* Without the holders, any other may be on for the sake of one that is meant to be. */
	if (!holder && device->forbidden.value)
		holder = &control;
	if (!holder || !was_held(model, device) || awake_ns(model) < LONG_ENOUGH_NS ||
	    (awake_ns(model) < AUTOSUSPEND_NS && !device->users.value && !is_dependent(holder)) ||
	    is_on_for_another(model, device) || device_is_active_by_design(device, holder->sort) ||
	    is_at_work(search, device) || !system_is_mostly_idle(search))
		return;
	text_printf(&search->text, "The device %s stayed powered", device->name);
	if (!search->step)
		text_printf(&search->text, " for %s of the time", format_share(share).text);
	text_add(&search->text, " on a mostly idle board");
	advice = add_holder(&search->text, device, holder);
	search->owner = is_sort(holder, "other") ? "unknown" : holder->name;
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
