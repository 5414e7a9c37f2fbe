/* SPDX-License-Identifier: GPL-2.0-only */
/* A cgroup, and its CPU time on each policy and at each rate. */
#ifndef SOCSTAT_MODEL_CGROUP_H
#define SOCSTAT_MODEL_CGROUP_H

#include "model/model.h"

struct cgroup {
	SOCSTAT_CGROUP_FIELDS(FIELD_MEMBER)
	struct set policies; /* struct cgroup_cpu */
	struct set rates; /* struct cgroup_rate */
};

struct cgroup_cpu {
	SOCSTAT_CGROUP_CPU_FIELDS(FIELD_MEMBER)
};

struct cgroup_rate {
	SOCSTAT_CGROUP_RATE_FIELDS(FIELD_MEMBER)
};

extern const struct kind cgroup_kind, cgroup_cpu_kind, cgroup_rate_kind;

/* Names each glob of @selection that matches no cgroup of @model. */
void cgroups_note_unused(const struct selection *selection, const struct model *model);

#endif
