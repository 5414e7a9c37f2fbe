// SPDX-License-Identifier: GPL-2.0-only
/* Wake-up sources, which block automatic suspend while they are held. */
#include <fcntl.h>

#include "context/context.h"
#include "figures/promql.h"
#include "findings/findings.h"
#include "output/tables.h"
#include "subjects/system.h"

#define NS_IN_MS 1000000
#define SHOWN_SHARE 0.0005 /* any less would be shown as 0.0% */
#define KEEPS_AWAKE_SHARE 0.1
#define ALWAYS_SHARE 0.99
/* It costs energy, by an amount that only the board's maker knows. It ranks below lost speed. */
#define KEEPS_AWAKE_WEIGHT 0.05

/* clang-format off */
#define WAKEUP_FIELDS(X)						\
	X(name, NAME, "wakeup", 0, "name", NULL)			\
	SINCE_BOOT_FIELD(X, "wakeup")					\
	X(active_ns, TOTAL, "wakeup", SOCSTAT_FIELD_REQUIRED,		\
	  "socstat_wakeup_active_seconds",				\
	  "Time since boot that the wake-up source was held.")	\
	X(events, TOTAL, "wakeup", SOCSTAT_FIELD_REQUIRED,		\
	  "socstat_wakeup_events", "Events of the wake-up source since boot.") \
	X(inode, GAUGE, "wakeup_id", SOCSTAT_FIELD_IDENTITY, NULL, NULL)
/* clang-format on */

struct wakeup {
	WAKEUP_FIELDS(FIELD_MEMBER)
};

extern const struct kind wakeup_kind;

static void collect(struct model *model, bool watching)
{
	const int class = sysfs_open(AT_FDCWD, "/sys/class/wakeup");
	const struct sysfs_devices devices = sysfs_devices(&model->pool, class, "wakeup", "name");

	(void)watching;
	foreach(const struct sysfs_device *, device, &devices) {
		struct wakeup *wakeup = add_object(wakeup, model, model, .name = device->name);
		int folder;

		if (!wakeup)
			continue;
		folder = sysfs_open(class, "%s", device->folder);
		wakeup->since_ns = known(0);
		wakeup->active_ns = sysfs_number(folder, "total_time_ms", NS_IN_MS);
		wakeup->events = sysfs_number(folder, "event_count", 1);
		wakeup->inode = sysfs_identity(folder);
		sysfs_close(folder);
	}
	sysfs_close(class);
}

#define WAKEUP_ROW(...) FIELD_ROW(struct wakeup, __VA_ARGS__)

static const struct field wakeup_fields[] = { WAKEUP_FIELDS(WAKEUP_ROW) };

const struct kind wakeup_kind = {
	KIND_FIELDS(struct wakeup, wakeup_fields),
	.parent = &model_kind,
	.limit = 512,
	.transient = true,
	.collect = collect,
};

/* clang-format off */
static const struct {
	struct figure keeps_awake, events;
} wakeup_figures = {
	.keeps_awake = {
		"keeps awake",
		SHARE_OF_TIME_AWAKE(struct wakeup, active_ns, "wakeup_active_seconds", "name"),
		.flags = FIGURE_POWER | FIGURE_TIME_ON },
	.events = {
		"wake-up events",
		COUNT_PER_SECOND_AWAKE(struct wakeup, events, "wakeup_events", "name"),
		.noise = 10 },
};
/* clang-format on */

static void add_wakeup(struct screen *screen, const struct subject *subject)
{
	const double share = figure_value(subject, &wakeup_figures.keeps_awake);

	if (!(share >= SHOWN_SHARE))
		return;
	tables_add_name(screen, subject);
	screen_add(screen, INK_PLAIN, "held for %s of the time awake\n",
		   format_value(share, UNIT_SHARE).text);
}

static const struct drawing drawing = { .line = add_wakeup };

const struct subject_type wakeup_subjects = {
	.name = "wakeup",
	TYPE_FIGURES(wakeup_figures),
	.kind = &wakeup_kind,
	.group = "wakeup",
	.drawing = &drawing,
};

static void find_wakeup(struct search *search)
{
	const struct subject *subject = search->subject;
	const struct wakeup *wakeup = subject->object;
	const double share = figure_value(subject, &wakeup_figures.keeps_awake);

	if (!(share >= KEEPS_AWAKE_SHARE))
		return;
	/* The system suspended while it was held, as a write to /sys/power/state does. */
	if (share >= ALWAYS_SHARE && as_double(wakeup->events) < system_suspends(subject->model))
		return;
	text_printf(
		&search->text,
		"The wake-up source %s was held for %s of the time awake%s. That blocks only automatic suspend, as on Android.",
		wakeup->name, format_share(share).text,
		wakeup->since_ns.value ? "" : " since boot");
	search_value(search, share);
	search->spell.ns = share * awake_ns(subject->model);
	search_found(
		search, KEEPS_AWAKE_WEIGHT * share,
		"Find its device in /sys/class/wakeup, or its wake lock in /sys/power/wake_lock.");
}

/* clang-format off */
const struct finding_row wakeup_findings[] = {
	{ &wakeup_subjects, "keeps_awake", find_wakeup, .unit = UNIT_SHARE,
	  .least_seconds = WASTE_SECONDS },
	{ 0 },
};
/* clang-format on */
