// SPDX-License-Identifier: GPL-2.0-only
#include "subjects/engine.h"

#include <fnmatch.h>

#include "findings/findings.h"
#include "metrics/metrics.h"

#define ENGINE_ROW(...) FIELD_ROW(struct engine, __VA_ARGS__)
#define CLIENT_ROW(...) FIELD_ROW(struct gpu_client, __VA_ARGS__)

static const struct field engine_fields[] = { ENGINE_FIELDS(ENGINE_ROW) };
static const struct field client_fields[] = { SOCSTAT_ENGINE_CLIENT_FIELDS(CLIENT_ROW) };

static const struct kind engine_client_kind = {
	KIND_FIELDS(struct gpu_client, client_fields),
	KIND_PARENT(&engine_kind, struct engine, clients),
	.limit = MODEL_ITEMS_MAX,
	.transient = true,
};

const struct kind engine_kind = {
	KIND_FIELDS(struct engine, engine_fields),
	.parent = &model_kind,
	KIND_CHILDREN(&engine_client_kind),
	.limit = MODEL_ITEMS_MAX,
	.collect = collect_rknpu,
};

static void collect_busy(struct walk *walk, const void *engine)
{
	walk_label(walk, "driver", ((const struct engine *)engine)->driver);
	walk_emit_field(walk, engine);
}

static void collect_info(struct walk *walk, const void *engine)
{
	walk_label(walk, "definition", ((const struct engine *)engine)->busy_definition);
	walk_emit(walk, known(1));
}

/* clang-format off */
const struct family engine_families[] = {
	FIELD(engine, busy_ns, .collect = collect_busy),
	INFO(engine, "socstat_engine", "What counts as busy: jobs, queued or sampled.", collect_info),
	{ 0 },
};
/* clang-format on */

static double share_of(const struct model *model, const struct engine *engine, struct number ns)
{
	return at_most_one(ratio(as_double(ns), engine->sampled_ns.known ?
							as_double(engine->sampled_ns) :
							awake_ns(model)));
}

double engine_busy_share(const struct model *model, const char *name)
{
	/* msm's scheduler has the DRM device, which is the display's, and not the Adreno's own. */
	foreach(const struct engine *, engine, objects_of(engine, model))
		if (!strcmp(engine->name, name) ||
		    (!fnmatch("msm*", engine->driver, 0) && !fnmatch("*.gpu", name, 0)))
			return share_of(model, engine, engine->busy_ns);
	return NAN;
}

static double busy(struct result *result)
{
	const struct engine *engine = result->subject->object;

	result->estimated = engine->sampled_ns.known;
	return share_of(result->subject->model, engine, engine->busy_ns);
}

static double program_busy(struct result *result)
{
	const struct gpu_client *client = result->subject->object;

	return share_of(result->subject->model, result->subject->shared, client->busy_ns);
}

/* clang-format off */
static const struct {
	struct figure busy;
} engine_figures = {
	.busy = {
		"busy", busy,
		PROMQL("clamp_max(" RATE("engine_busy_seconds") " / ignoring (driver) group_left ()\n"
		       "  (" RATE("engine_sampled_seconds") " > 0)\n"
		       "  or (" PER_SECOND_AWAKE("engine_busy_seconds", "engine, driver") "\n"
		       "  unless ignoring (driver) socstat_engine_sampled_seconds_total), 1)"),
		.unit = UNIT_SHARE, .flags = FIGURE_MAIN | FIGURE_POWER | FIGURE_TIME_ON },
}, program_figures = {
	.busy = {
		"engine busy", program_busy,
		PROMQL("clamp_max(" PER_SECOND_AWAKE("engine_client_busy_seconds", "engine, process, cgroup") ", 1)"),
		.unit = UNIT_SHARE, .flags = FIGURE_MAIN | FIGURE_POWER | FIGURE_TIME_ON },
};
/* clang-format on */

static bool hears_jobs(const struct model *model)
{
	return model_source_is(model, "engines", "working");
}

static struct coverage coverage_for(const struct model *model, const struct engine *engine)
{
	if (engine->sampled_ns.known)
		return coverage_of(model, as_double(engine->sampled_ns),
				   "its load was not sampled");
	return coverage_of(model, awake_ns(model) - (double)engine->unknown_ns.value,
			   "some of its jobs never ended");
}

static struct coverage engine_coverage(const struct result *result)
{
	return coverage_for(result->subject->model, result->subject->object);
}

static struct coverage program_coverage(const struct result *result)
{
	const struct engine *engine = result->subject->shared;

	return coverage_least(coverage_for(result->subject->model, engine),
			      gpu_clients_coverage(result->subject->model, as_set(&engine->clients),
						   awake_ns(result->subject->model),
						   as_double(engine->busy_ns)));
}

static struct coverage program_listing_coverage(const struct model *model, const char *glob)
{
	struct coverage least = COVERS_ALL;
	struct pool pool = { 0 };

	foreach(const struct engine *, engine, objects_of(engine, model))
		if (glob_can_match(glob, pool_join(&pool, "program/", engine->name, "/"), true))
			least = coverage_least(least,
					       gpu_clients_coverage(model, as_set(&engine->clients),
								    awake_ns(model),
								    as_double(engine->busy_ns)));
	pool_free(&pool);
	return least;
}

static const char *title_of(const struct engine *engine)
{
	if (engine->sampled_ns.known)
		return "busy, sampled";
	return engine->busy_definition && !strcmp(engine->busy_definition, "queued") ?
		       "busy, at most" :
		       "busy";
}

extern const struct subject_type engine_subjects, engine_program_subjects;

static void add_engines(struct view *view)
{
	for_each_subject(subject, &view->subjects, &engine_subjects) {
		const struct engine *engine = subject->object;

		screen_add(view->screen, INK_PLAIN, "\n");
		screen_add(view->screen, INK_BOLD, "%s", subject->name);
		if (engine->driver)
			screen_add(view->screen, INK_PLAIN, " (%s)", engine->driver);
		screen_add(view->screen, INK_PLAIN, "\n");
		tables_add_bar(view->screen, INK_GREEN, title_of(engine),
			       figure_value(subject, &engine_figures.busy),
			       format_ns(engine->busy_ns).text);
	}
}

static void add_top_rows(struct view *view)
{
	for_each_subject(subject, &view->subjects, &engine_subjects) {
		const struct engine *engine = subject->object;

		top_add_load(view->screen, engine->name,
			     figure_value(subject, &engine_figures.busy));
		if (engine->sampled_ns.known)
			screen_add(view->screen, INK_PLAIN, " sampled");
		clock_end_top_row(view, model_clock(view->model, "devfreq", engine->name));
	}
}

static void add_program_row(struct screen *screen, const struct subject *subject)
{
	const struct gpu_client *client = subject->object;

	screen_add(screen, INK_PLAIN, "%8s  %s in %s, on %s\n",
		   format_figure(subject, &program_figures.busy, NULL).text, client->process,
		   client->cgroup, ((const struct engine *)subject->shared)->name);
}

static const struct drawing engine_drawing = { .table = add_engines, .top = add_top_rows };

static const struct drawing program_drawing = {
	.top_figure = &program_figures.busy,
	.top_heading = "    busy  program on an engine (waiting included)",
	.top_row = add_program_row,
};

const struct subject_type engine_subjects = {
	.name = "engine",
	TYPE_FIGURES(engine_figures),
	.kind = &engine_kind,
	.group = "engine",
	.watches = hears_jobs,
	.coverage = engine_coverage,
	.drawing = &engine_drawing,
};

static void list_programs(struct subjects *subjects, const struct model *model)
{
	foreach(const struct engine *, engine, objects_of(engine, model))
		foreach(const struct gpu_client *, client, &engine->clients)
			gpu_client_add_subject(subjects,
					       (struct subject){ .type = &engine_program_subjects,
								 .model = model,
								 .object = client,
								 .shared = engine },
					       engine->name, client);
}

const struct subject_type engine_program_subjects = {
	.name = "engine_program",
	TYPE_FIGURES(program_figures),
	.list = list_programs,
	.watches = hears_jobs,
	.coverage = program_coverage,
	.listing_coverage = program_listing_coverage,
	.drawing = &program_drawing,
};

static void find_engine_bound(struct search *search)
{
	const struct engine *engine = search->subject->object;
	const struct model *model = search->subject->model;
	const struct saturation saturation = {
		.work = share_of(model, engine, engine->busy_ns),
		.full = share_of(model, engine, engine->full_load_ns),
		.full_ns = as_double(engine->full_load_ns),
		.busy_ns = as_double(engine->busy_ns),
		.observed_ns = awake_ns(model),
		.is_upper_bound = !strcmp(title_of(engine), "busy, at most"),
		.clients = as_set(&engine->clients),
	};
	double cost;

	text_printf(&search->text, "The engine %s ", engine->name);
	if (engine->driver)
		text_printf(&search->text, "(%s) ", engine->driver);
	cost = describe_saturation(search, &saturation);
	if (isnan(cost))
		return;
	if (engine->sampled_ns.known)
		text_add(&search->text, " That is by samples, a second apart.");
	search_found(
		search, cost,
		"The engine may be what limits that work. Look at its rate, and at how much the program asks of it.");
}

/* clang-format off */
const struct finding_row engine_findings[] = {
	{ &engine_subjects, "engine_bound", find_engine_bound,
	  .flags = FINDING_ACUTE | FINDING_SYMPTOM, .unit = UNIT_SHARE,
	  .least_seconds = SATURATION_SECONDS },
	{ 0 },
};
/* clang-format on */
