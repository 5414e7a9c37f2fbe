// SPDX-License-Identifier: GPL-2.0-only
/* The board as a whole: its session, its sources, and its attempts to suspend. */
#include "subjects/system.h"

#include <fcntl.h>

#include "context/context.h"
#include "figures/promql.h"
#include "findings/findings.h"
#include "metrics/metrics.h"
#include "output/tables.h"
#include "socstat/version.h"
#include "subjects/cgroup.h"
#include "subjects/cpu/cpu.h"
#include "subjects/engine.h"

/* It costs energy, by an amount that only the board's maker knows. It ranks below lost speed. */
#define FAILED_SUSPEND_COST 0.04
/* Of one CPU, for all of them together; and of each GPU or engine. */
#define IDLE_LOAD_MAX 0.4

/* clang-format off */
/* The result is "success" or "fail". The last two describe the latest failure. */
#define SUSPENDS_FIELDS(X)						\
	X(result, NAME, "suspends", 0, "result", NULL)			\
	SINCE_BOOT_FIELD(X, "suspends")					\
	X(count, TOTAL, "suspends", SOCSTAT_FIELD_REQUIRED,		\
	  "socstat_suspends", "Attempts to suspend since boot.")	\
	X(step, TEXT, "suspends", 0, NULL, NULL)			\
	X(device, TEXT, "suspends", 0, NULL, NULL)
/* clang-format on */

struct suspends {
	SUSPENDS_FIELDS(FIELD_MEMBER)
};

extern const struct kind suspends_kind;

static struct suspends *add_suspends(struct model *model, int folder, const char *result)
{
	const struct number count = sysfs_number(folder, result, 1);
	struct suspends *suspends;

	if (!count.known)
		return NULL;
	suspends = add_object(suspends, model, model, .result = result);
	if (suspends) {
		suspends->since_ns = known(0);
		suspends->count = count;
	}
	return suspends;
}

static void collect_suspends(struct model *model, bool watching)
{
	const int folder = sysfs_open(AT_FDCWD, "/sys/power/suspend_stats");
	struct suspends *failed = add_suspends(model, folder, "fail");

	(void)watching;
	add_suspends(model, folder, "success");
	if (failed && failed->count.value) {
		failed->step = sysfs_name(&model->pool, folder, "last_failed_step");
		failed->device = sysfs_name(&model->pool, folder, "last_failed_dev");
	}
	sysfs_close(folder);
}

#define SUSPENDS_ROW(...) FIELD_ROW(struct suspends, __VA_ARGS__)

static const struct field suspends_fields[] = { SUSPENDS_FIELDS(SUSPENDS_ROW) };

const struct kind suspends_kind = {
	KIND_FIELDS(struct suspends, suspends_fields),
	.parent = &model_kind,
	.limit = MODEL_ITEMS_MAX,
	.collect = collect_suspends,
};

static void collect_up(struct walk *walk, const void *object)
{
	const struct model *model = object;

	walk_emit(walk, known(!!model->session));
}

static void collect_build(struct walk *walk, const void *object)
{
	const struct model *model = object;

	walk_label(walk, "version", SOCSTAT_VERSION);
	walk_label(walk, "backend", model->backend);
	walk_emit(walk, known(1));
}

static void collect_board(struct walk *walk, const void *object)
{
	const struct model *model = object;
	char board[256], kernel[256];

	if (model->board)
		walk_label(walk, "board", model_unescape(board, sizeof(board), model->board));
	if (model->kernel)
		walk_label(walk, "kernel", model_unescape(kernel, sizeof(kernel), model->kernel));
	if (model->board || model->kernel)
		walk_emit(walk, known(1));
}

static void collect_os(struct walk *walk, const void *object)
{
	static const char *const names[] = { "id", "version_id", "build_id", "image_version" };
	const struct model *model = object;
	const char *const values[] = { model->os_id, model->os_version_id, model->os_build_id,
				       model->os_image_version };
	char plain[COUNT_OF(names)][SYSFS_TEXT_SIZE];
	bool any = false;

	for (size_t i = 0; i < COUNT_OF(names); i++) {
		if (values[i])
			walk_label(walk, names[i],
				   model_unescape(plain[i], sizeof(plain[i]), values[i]));
		any |= values[i] != NULL;
	}
	if (any)
		walk_emit(walk, known(1));
}

static void collect_session(struct walk *walk, const void *object)
{
	const struct model *model = object;

	if (!model->session)
		return;
	walk_label(walk, "session", model->session);
	walk_label(walk, "module_version", model->module);
	walk_emit(walk, known(1));
}

static void collect_elapsed(struct walk *walk, const void *model)
{
	walk_emit(walk, model_elapsed_ns(model));
}

static void collect_withheld(struct walk *walk, const void *object)
{
	const struct model *model = object;

	if (model->session)
		walk_emit(walk, known(model_withholds_counters(model)));
}

static void collect_source_up(struct walk *walk, const void *status)
{
	walk_emit(walk, known(!strcmp(status_state(status), "working")));
}

static void collect_source(struct walk *walk, const void *status)
{
	walk_label(walk, "state", status_state(status));
	walk_emit(walk, known(1));
}

/* clang-format off */
const struct family system_families[] = {
	GAUGE(model, "socstat_up",
	      "1 if the totals could be read.",
	      collect_up),
	INFO(model, "socstat_build",
	     "The reader's release, and where its totals come from.",
	     collect_build),
	INFO(model, "socstat_board",
	     "The board and its kernel.",
	     collect_board),
	INFO(model, "socstat_os",
	     "The board's system, from its os-release.",
	     collect_os),
	INFO(model, "socstat_session",
	     "The session, which is new whenever the totals start from zero.",
	     collect_session),
	COUNTER(model, "socstat_elapsed_seconds",
		"Time since the session began, time suspended included.",
		collect_elapsed),
	FIELD(model, suspended_ns),
	GAUGE(model, "socstat_counters_withheld",
	      "1 if the reader may not see the GPU and CPU counters.",
	      collect_withheld),
	GAUGE(status, "socstat_source_up",
	      "1 if the source is working.",
	      collect_source_up),
	INFO(status, "socstat_source",
	     "The source's state: working, off, absent or failed.",
	     collect_source),
	FIELD(dropped, events),
	{ 0 },
};
/* clang-format on */

double system_suspends(const struct model *model)
{
	const struct suspends *suspends = find_object(suspends, model, .result = "success");

	return suspends ? as_double(suspends->count) : NAN;
}

/* The cgroups' time leaves out a storm of interrupts, and covers only the session. */
static double cpu_load(const struct search *search)
{
	const struct model *model = search->subject->model;
	double load = NAN;

	for_each_subject(cgroup, &search->findings->subjects, &cgroup_subjects)
		if (model->cgroups_observed_ns.value)
			load = or_else(load, 0) +
			       or_else(figure_value(cgroup, &cgroup_figures.load), 0);
	if (!isnan(load))
		return load;
	foreach(const struct cpu *, cpu, objects_of(cpu, model))
		if ((!cpu->online.known || cpu->online.value) && !isnan(cpu_idle_share(model, cpu)))
			load = or_else(load, 0) + 1 - cpu_idle_share(model, cpu);
	return load;
}

bool system_is_mostly_idle(const struct search *search)
{
	for_each_subject(gpu, &search->findings->subjects, &gpu_subjects)
		if (gpu_work(gpu) >= IDLE_LOAD_MAX)
			return false;
	foreach(const struct engine *, engine, objects_of(engine, search->subject->model))
		if (engine_busy_share(search->subject->model, engine->name) >= IDLE_LOAD_MAX)
			return false;
	return cpu_load(search) < IDLE_LOAD_MAX;
}

/* NULL if the kernel has no such count. */
static const struct suspends *failed_suspends(const struct model *model)
{
	return find_object(suspends, model, .result = "fail");
}

static double suspended(struct result *result)
{
	const struct model *model = result->subject->model;

	return ratio(as_double(model->suspended_ns), as_double(model_elapsed_ns(model)));
}

static double elapsed(struct result *result)
{
	return as_double(model_elapsed_ns(result->subject->model)) / 1e9;
}

static double failed(struct result *result)
{
	const struct suspends *suspends = failed_suspends(result->subject->model);

	return suspends ? as_double(suspends->count) : NAN;
}

/* clang-format off */
static const struct {
	struct figure suspended, failed_suspends, elapsed;
} system_figures = {
	.suspended = {
		"suspended", suspended,
		PROMQL(RATIO(RATE("suspended_seconds"), RATE("elapsed_seconds"))),
		.unit = UNIT_SHARE, .flags = FIGURE_MAIN | FIGURE_POWER },
	.failed_suspends = {
		"failed suspends", failed,
		PROMQL("increase(socstat_suspends_total{result=\"fail\"}[5m])"),
		.unit = UNIT_COUNT },
	.elapsed = {
		"elapsed", elapsed, PROMQL(INCREASE("elapsed_seconds")),
		.unit = UNIT_SECONDS, .flags = FIGURE_OF_RUN },
};
/* clang-format on */

static void list_system(struct subjects *subjects, const struct model *model)
{
	subjects_add(subjects,
		     &(struct subject){ .type = &system_subjects, .model = model, .object = model },
		     "system", NULL);
}

static void add_line(struct screen *screen, const struct subject *subject)
{
	const double count = figure_value(subject, &system_figures.failed_suspends);

	if (count > 0)
		screen_add(screen, INK_YELLOW, "Failed suspends: %.0f.\n", count);
}

static const struct drawing drawing = { .line = add_line };

const struct subject_type system_subjects = {
	.name = "system",
	TYPE_FIGURES(system_figures),
	.list = list_system,
	.drawing = &drawing,
};

static void find_failed_suspends(struct search *search)
{
	const struct suspends *failed = failed_suspends(search->subject->model);
	const double count = figure_value(search->subject, &system_figures.failed_suspends);

	if (!(count >= 1))
		return;
	text_add(&search->text, "The system failed to suspend");
	if (!search->step)
		text_printf(&search->text, " %.0f time%s%s", count, count > 1 ? "s" : "",
			    failed->since_ns.value ? "" : " since boot");
	text_add(&search->text, ".");
	if (failed->step)
		text_printf(&search->text, " The last step to fail was %s.", failed->step);
	if (failed->device)
		text_printf(&search->text, " The last device to refuse was %s.", failed->device);
	search_value(search, count);
	search_found(search, FAILED_SUSPEND_COST, "The kernel's log gives the reason.");
}

static void find_unseen(struct search *search)
{
	const struct model *model = search->subject->model;

	foreach(const struct status *, status, &model->statuses)
		if (!strcmp(status_state(status), "failed"))
			search_missed(search, "sudo socstat doctor",
				      "What the source %s counts: it failed.", status->source);
	foreach(const struct dropped *, dropped, &model->dropped)
		if (dropped->events.value)
			search_missed(search, "sudo socstat doctor",
				      "Some of what the source %s counts: it found no room.",
				      dropped->source);
	if (model_withholds_counters(model))
		search_missed(
			search, "sudo socstat why",
			"Who was running, and the counters: they are for root, and the module's gid group.");
}

/* clang-format off */
const struct finding_row system_findings[] = {
	{ &system_subjects, "suspend_failed", find_failed_suspends, .unit = UNIT_COUNT },
	{ &system_subjects, .find = find_unseen },
	{ 0 },
};
/* clang-format on */
