// SPDX-License-Identifier: GPL-2.0-only
/* What the findings could not look at, so that no finding is not taken for health. */
#include "findings/rows.h"
#include "model/thermal.h"

/* It is unseen if no subject of @type has a value for @figure. */
static const struct blind_spot {
	const struct subject_type *type;
	const char *figure;
	const char *text;
	bool only_if_present; /* a board that has no such subject misses nothing */
} blind_spots[] = {
	/* clang-format off */
	{ &clock_subjects, "capped", "Caps and floors: they need the module, and cpufreq or devfreq.", false },
	{ &clock_subjects, "active", "Clocks left enabled: set the module's parameter activity=1.", false },
	{ &clock_subjects, "delivered", "The CPUs' real rate: it needs activity=1, and their cycles counted for as long.", false },
	{ &clock_subjects, "throttled", "Throttling by hardware or firmware: no driver has reported any.", false },
	{ &gpu_subjects, "read stalls", "The GPU's memory stalls: they need counter dumps, as from --gpu.sample.", true },
	{ &cgroup_subjects, "CPU time", "Who was running: set the module's parameter cgroups=1, and read as root.", false },
	{ &clock_subjects, "energy", "Energy: it needs activity=1, and the kernel's energy model or --power-model.", false },
	{ &zone_subjects, "temperature", "Temperatures: no thermal zone was read.", false },
	{ &core_type_subjects, "idle in STATE", "Idle states: none was read.", false },
	{ &wakeup_subjects, "keeps awake", "Wake-up sources: none was read.", false },
	/* clang-format on */
};

static bool has_value(const struct figure *figure, const struct subject *subject)
{
	if (!figure->items)
		return !isnan(figure_compute(figure, subject, NULL).value);
	foreach(const void *, item, figure_items(figure, subject))
		if (!isnan(figure_compute(figure, subject, item).value))
			return true;
	return false;
}

static bool is_unseen(const struct blind_spot *spot, const struct set *subjects)
{
	const struct figure *figure = figure_named(spot->type, spot->figure);
	bool present = false;

	foreach(const struct subject *, subject, subjects) {
		if (subject->type != spot->type)
			continue;
		if (has_value(figure, subject))
			return false;
		present = true;
	}
	return present || !spot->only_if_present;
}

static void add(struct findings *findings, const char *start, const char *name, const char *end)
{
	struct pool *pool = &findings->subjects.pool;

	set_append(pool, &findings->unseen, pool_join(pool, start, name, end));
}

void unseen_list(struct findings *findings, const struct model *model)
{
	for (size_t i = 0; i < COUNT_OF(blind_spots); i++)
		if (is_unseen(&blind_spots[i], &findings->subjects.list))
			add(findings, blind_spots[i].text, "", "");
	foreach(const struct zone *, zone, &model->zones)
		if (!zone->temperature.known)
			add(findings, "The temperature of ", zone->name,
			    ": its sensor gave no answer.");
	foreach(const struct status *, status, &model->statuses)
		if (!strcmp(status_state(status), "failed"))
			add(findings, "What the source ", status->source, " counts: it failed.");
	foreach(const struct dropped *, dropped, &model->dropped)
		if (dropped->events.value)
			add(findings, "Some ", dropped->source, " clocks: they found no room.");
	if (model_withholds_counters(model))
		add(findings,
		    "GPU and CPU counters: they are for root, and the module's gid group.", "", "");
}
