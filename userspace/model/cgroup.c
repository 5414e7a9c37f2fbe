// SPDX-License-Identifier: GPL-2.0-only
#include "model/cgroup.h"

#include "model/selection.h"

#define ROWS_MAX 65536

#define CGROUP_ROW(...) FIELD_ROW(struct cgroup, __VA_ARGS__)
#define CPU_ROW(...) FIELD_ROW(struct cgroup_cpu, __VA_ARGS__)
#define RATE_ROW(...) FIELD_ROW(struct cgroup_rate, __VA_ARGS__)

/* clang-format off */
static const struct field cgroup_fields[] = { SOCSTAT_CGROUP_FIELDS(CGROUP_ROW) };
static const struct field cpu_fields[] = { SOCSTAT_CGROUP_CPU_FIELDS(CPU_ROW) };
static const struct field rate_fields[] = { SOCSTAT_CGROUP_RATE_FIELDS(RATE_ROW) };
/* clang-format on */

static bool rates_selected(const struct selection *selection, const void *object)
{
	const struct clock_filter *filter = &selection->cgroups;
	const struct cgroup *cgroup = object;

	return (selection->cgroup_rates || filter->include.count || filter->exclude.count) &&
	       clock_filter_passes(filter, NULL, cgroup->path, NULL);
}

const struct kind cgroup_kind = {
	KIND_FIELDS(struct cgroup, cgroup_fields),
	KIND_PARENT(&model_kind, struct model, cgroups),
	KIND_CHILDREN(&cgroup_cpu_kind, &cgroup_rate_kind),
	.limit = MODEL_ITEMS_MAX,
	.transient = true,
};

const struct kind cgroup_cpu_kind = {
	KIND_FIELDS(struct cgroup_cpu, cpu_fields),
	KIND_PARENT(&cgroup_kind, struct cgroup, policies),
	.limit = ROWS_MAX,
};

const struct kind cgroup_rate_kind = {
	KIND_FIELDS(struct cgroup_rate, rate_fields),
	KIND_PARENT(&cgroup_kind, struct cgroup, rates),
	.limit = ROWS_MAX,
	.selected = rates_selected,
};

void cgroups_note_unused(const struct selection *selection, const struct model *model)
{
	struct used_globs used = { 0 };

	foreach(const struct cgroup *, cgroup, &model->cgroups)
		clock_filter_passes(&selection->cgroups, NULL, cgroup->path, &used);
	clock_filter_note_unused(&selection->cgroups, &used, "cgroup");
}
