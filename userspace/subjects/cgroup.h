/* SPDX-License-Identifier: GPL-2.0-only */
/* A cgroup, and its CPU time on each policy and at each rate. */
#ifndef SOCSTAT_SUBJECTS_CGROUP_H
#define SOCSTAT_SUBJECTS_CGROUP_H

#include "figures/figures.h"

struct cgroup {
	SOCSTAT_CGROUP_FIELDS(FIELD_MEMBER)
	SET_OF(struct cgroup_cpu) policies;
	SET_OF(struct cgroup_rate) rates;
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

/* A cgroup has a part in the power of busy CPUs, but none in the base power. NAN if not known. */
double cgroup_joules(const struct model *model, const struct cgroup *cgroup, const char *policy);

/* The cgroup that ran most on a policy's CPUs, or NULL; and its part of their work. */
struct top_user {
	const struct cgroup *cgroup;
	double part;
};

struct top_user cgroup_top_user(const struct model *model, const char *policy);

/* Its name in a sentence. */
struct cgroup_title {
	char text[256];
};

struct cgroup_title cgroup_title(const struct cgroup *cgroup);

struct cgroup_figures {
	struct figure time, load, cycles, mean, load_on_clock, mean_on_clock, energy, power;
};

extern const struct cgroup_figures cgroup_figures;

extern const struct subject_type cgroup_subjects;

#endif
