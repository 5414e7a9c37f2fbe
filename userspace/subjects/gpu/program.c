// SPDX-License-Identifier: GPL-2.0-only
/* The programs that have used a GPU. */
#include <stdio.h>

#include "subjects/gpu/gpu.h"

#define NAME_WIDTH 38

struct program {
	const struct gpu *gpu;
	const struct gpu_client *client;
};

extern const struct subject_type program_subjects;

static double gpu_time(struct result *result)
{
	const struct program *program = result->subject->object;

	return as_double(program->client->busy_ns) / 1e9;
}

static double gpu_share(struct result *result)
{
	const struct program *program = result->subject->object;

	return gpu_busy_share(program->gpu, program->client->busy_ns);
}

/* clang-format off */
static const struct {
	struct figure time, busy;
} program_figures = {
	.time = {
		"GPU time", gpu_time, PROMQL(INCREASE("gpu_client_busy_seconds")),
		.unit = UNIT_SECONDS, .flags = FIGURE_OF_RUN },
	.busy = {
		"GPU busy", gpu_share, PROMQL(BUSY_SHARE("gpu_client_busy_seconds", "process, cgroup")),
		.unit = UNIT_SHARE, .flags = FIGURE_MAIN | FIGURE_POWER | FIGURE_TIME_ON },
};
/* clang-format on */

void gpu_client_add_subject(struct subjects *subjects, struct subject subject, const char *name,
			    const struct gpu_client *client)
{
	struct pool *pool = &subjects->pool;

	subject.absent_while_off = true;
	subjects_add(subjects, &subject, pool_join(pool, "program", "/", name),
		     pool_join(pool, client->process, *client->cgroup == '/' ? "" : ":",
			       client->cgroup));
}

static void add_program(struct subjects *subjects, const struct model *model, const struct gpu *gpu,
			const struct gpu_client *client)
{
	struct program program = { gpu, client };
	const struct subject subject = { .type = &program_subjects,
					 .model = model,
					 .object = pool_clone(&subjects->pool, &program) };

	gpu_client_add_subject(subjects, subject, gpu->name, client);
}

static void list_programs(struct subjects *subjects, const struct model *model)
{
	foreach(const struct gpu *, gpu, objects_of(gpu, model))
		foreach(const struct gpu_client *, client, &gpu->clients)
			add_program(subjects, model, gpu, client);
}

/* A GPU that was never busy has had no program. */
static bool sees_programs(const struct model *model)
{
	foreach(const struct gpu *, gpu, objects_of(gpu, model))
		if (gpu->clients.count || (gpu->busy_ns.known && !gpu->busy_ns.value))
			return true;
	return false;
}

static bool is_overflow(const struct gpu_client *client)
{
	return !strcmp(client->cgroup, "other");
}

struct coverage gpu_clients_coverage(const struct model *model, const struct set *clients,
				     double observed_ns, double busy_ns)
{
	double nobodys_ns = busy_ns, other_ns = 0;

	foreach(const struct gpu_client *, client, clients) {
		nobodys_ns -= (double)client->busy_ns.value;
		other_ns += is_overflow(client) ? (double)client->busy_ns.value : 0;
	}
	return coverage_of(model, observed_ns - other_ns - fmax(nobodys_ns, 0),
			   other_ns > nobodys_ns ?
				   "programs that found no room were counted as 'other'" :
				   "programs were not counted; that needs gpu_clients=1, and root");
}

static struct coverage rows_coverage(const struct model *model, const struct gpu *gpu)
{
	const double observed_ns = as_double(gpu->busy_observed_ns);

	return coverage_least(coverage_of(model, observed_ns, "the GPU's jobs were not followed"),
			      gpu_clients_coverage(model, as_set(&gpu->clients), observed_ns,
						   as_double(gpu->busy_ns)));
}

/* A row doesn't tell when it was last switched on, so each is in the same doubt. */
static struct coverage program_coverage(const struct result *result)
{
	const struct program *program = result->subject->object;

	return rows_coverage(result->subject->model, program->gpu);
}

static struct coverage program_listing_coverage(const struct model *model, const char *glob)
{
	struct coverage least = COVERS_ALL;
	char prefix[256];

	foreach(const struct gpu *, gpu, objects_of(gpu, model)) {
		snprintf(prefix, sizeof(prefix), "program/%s/", gpu->name);
		if (glob_can_match(glob, prefix, true))
			least = coverage_least(least, rows_coverage(model, gpu));
	}
	return least;
}

static void add_row(struct screen *screen, const struct subject *subject)
{
	const struct program *program = subject->object;

	screen_add(screen, INK_PLAIN, "%s in %s", program->client->process,
		   program->client->cgroup);
	screen_tab(screen, NAME_WIDTH);
	screen_add(screen, INK_PLAIN, " %10s %8s  %s\n",
		   format_figure(subject, &program_figures.time, NULL).text,
		   format_figure(subject, &program_figures.busy, NULL).text, program->gpu->name);
}

static void add_table(struct view *view)
{
	const struct subject_list ranked = subjects_ranked(&view->subjects, &program_figures.time);

	if (!ranked.count)
		return;
	screen_add(view->screen, INK_PLAIN, "\n");
	screen_add(view->screen, INK_BOLD, "%-*s %10s %8s  %s\n", NAME_WIDTH,
		   "program (waiting included)", "GPU time", "busy", "GPU");
	tables_add_ranked(view->screen, &ranked, add_row);
}

static void add_top_row(struct screen *screen, const struct subject *subject)
{
	const struct program *program = subject->object;

	screen_add(screen, INK_PLAIN, "%8s %10s  %s in %s\n",
		   format_figure(subject, &program_figures.busy, NULL).text, program->gpu->name,
		   program->client->process, program->client->cgroup);
}

static const struct drawing drawing = {
	.table = add_table,
	.top_figure = &program_figures.time,
	.top_heading = "GPU busy        GPU  program (waiting included)",
	.top_row = add_top_row,
};

const struct subject_type program_subjects = {
	.name = "program",
	TYPE_FIGURES(program_figures),
	.list = list_programs,
	.watches = sees_programs,
	.coverage = program_coverage,
	.listing_coverage = program_listing_coverage,
	.drawing = &drawing,
};
