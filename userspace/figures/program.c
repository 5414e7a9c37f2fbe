// SPDX-License-Identifier: GPL-2.0-only
/* The figures of a program that has used a GPU. */
#include "figures/gpu.h"
#include "figures/promql.h"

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
static const struct figure figures[] = {
	{ "GPU time", gpu_time, PROMQL(INCREASE("gpu_client_busy_seconds")),
	  .unit = UNIT_SECONDS, .flags = FIGURE_OF_RUN },
	{ "GPU busy", gpu_share, PROMQL(BUSY_SHARE("gpu_client_busy_seconds", "process, cgroup")),
	  .unit = UNIT_SHARE, .flags = FIGURE_POWER | FIGURE_TIME_ON },
	{ 0 },
};
/* clang-format on */

static void add_program(struct subjects *subjects, const struct model *model, const struct gpu *gpu,
			const struct gpu_client *client)
{
	struct pool *pool = &subjects->pool;
	struct program *program = pool_take(pool, sizeof(*program));
	const struct subject subject = { .type = &program_subjects,
					 .model = model,
					 .object = program,
					 .absent_while_off = true };

	*program = (struct program){ gpu, client };
	subjects_add(subjects, &subject, pool_join(pool, "program", "/", gpu->name),
		     pool_join(pool, client->process, *client->cgroup == '/' ? "" : ":",
			       client->cgroup));
}

static void list_programs(struct subjects *subjects, const struct model *model)
{
	foreach(const struct gpu *, gpu, &model->gpus)
		foreach(const struct gpu_client *, client, &gpu->clients)
			add_program(subjects, model, gpu, client);
}

/* A GPU that was never busy has had no program. */
static bool sees_programs(const struct model *model)
{
	foreach(const struct gpu *, gpu, &model->gpus)
		if (gpu->clients.count || (gpu->busy_ns.known && !gpu->busy_ns.value))
			return true;
	return false;
}

const struct subject_type program_subjects = {
	.name = "program",
	.figures = figures,
	.list = list_programs,
	.sees_all = sees_programs,
};
