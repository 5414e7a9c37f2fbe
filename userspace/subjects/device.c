// SPDX-License-Identifier: GPL-2.0-only
#include "subjects/device.h"

#include "output/tables.h"

#define SHOWN_SHARE 0.0005 /* any less would be shown as 0.0% */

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

bool holder_is_sort(const struct holder *holder, const char *sort)
{
	return holder && holder->sort && !strcmp(holder->sort, sort);
}

bool holder_is_dependent(const struct holder *holder)
{
	return holder_is_sort(holder, "child") || holder_is_sort(holder, "consumer");
}

const struct device *device_behind_holder(const struct model *model, const struct device *device,
					  const struct holder *holder)
{
	if (!holder_is_dependent(holder) || !device->active_ns.value ||
	    !(as_double(holder->held_ns) >= DEVICE_HELD_SHARE * as_double(device->active_ns)) ||
	    !(device_active_share(model, holder->name) > 0))
		return NULL;
	return find_object(device, model, .name = holder->name);
}

bool device_is_on_for_another(const struct model *model, const struct device *device)
{
	foreach(const struct holder *, holder, &device->holders)
		if (device_behind_holder(model, device, holder))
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
						 .is_secondary =
							 device_is_on_for_another(model, device) };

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
