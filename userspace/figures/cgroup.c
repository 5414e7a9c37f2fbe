// SPDX-License-Identifier: GPL-2.0-only
/* The figures of a cgroup. */
#include "figures/cgroup.h"

#include "figures/energy.h"
#include "figures/promql.h"

double cgroup_cpu_ns(const struct cgroup *cgroup)
{
	double sum = cgroup->policies.count ? 0 : NAN;

	foreach(const struct cgroup_cpu *, policy, &cgroup->policies)
		sum += as_double(policy->cpu_ns);
	return sum;
}

double cgroup_cycles(const struct cgroup *cgroup)
{
	double sum = cgroup->policies.count ? 0 : NAN;

	foreach(const struct cgroup_cpu *, policy, &cgroup->policies)
		sum += as_double(policy->cycles);
	return sum;
}

static double per_observed_ns(const struct result *result, double total)
{
	return ratio(total, as_double(result->subject->model->cgroups_observed_ns));
}

static double cpu_time(struct result *result)
{
	return cgroup_cpu_ns(result->subject->object) / 1e9;
}

static double load(struct result *result)
{
	return per_observed_ns(result, cgroup_cpu_ns(result->subject->object));
}

static double cycles(struct result *result)
{
	return per_observed_ns(result, cgroup_cycles(result->subject->object)) * 1e9;
}

static double known_ns(const struct cgroup_cpu *policy)
{
	return as_double(policy->cpu_ns) - (double)policy->unknown_ns.value;
}

static double mean(struct result *result)
{
	const struct cgroup *cgroup = result->subject->object;
	double ns = 0;

	foreach(const struct cgroup_cpu *, policy, &cgroup->policies)
		ns += known_ns(policy);
	return ratio(cgroup_cycles(cgroup) * 1e9, ns);
}

static const struct cgroup_cpu *policy_of(const struct result *result)
{
	return object_find(&cgroup_cpu_kind, result->subject->object, result->item);
}

static double load_on(struct result *result)
{
	const struct cgroup_cpu *policy = policy_of(result);

	return policy ? per_observed_ns(result, as_double(policy->cpu_ns)) : NAN;
}

static double mean_on(struct result *result)
{
	const struct cgroup_cpu *policy = policy_of(result);

	return policy ? ratio(as_double(policy->cycles) * 1e9, known_ns(policy)) : NAN;
}

static const struct items policies = { .kind = &cgroup_cpu_kind };

/* clang-format off */
#define CPU RATE("cgroup_cpu_seconds")
#define CYCLES RATE("cgroup_cycles")
#define KNOWN "(" CPU " - " RATE("cgroup_unknown_seconds") " or " CPU ")"
#define SUM(term) "sum without (clock) (" term ")"
#define PER_OBSERVED(term) \
	term " / ignoring (cgroup, clock) group_left ()\n  (" RATE("cgroups_observed_seconds") " > 0)"

static const struct figure figures[] = {
	{ "CPU time", cpu_time, PROMQL(SUM(INCREASE("cgroup_cpu_seconds"))),
	  .unit = UNIT_SECONDS, .flags = FIGURE_OF_RUN },
	{ "CPU load", load, PROMQL(PER_OBSERVED(SUM(CPU))),
	  .unit = UNIT_SHARE, .flags = FIGURE_POWER | FIGURE_TIME_ON },
	{ "CPU cycles", cycles, PROMQL(PER_OBSERVED(SUM(CYCLES))), .unit = UNIT_PER_SECOND },
	{ "mean rate", mean, PROMQL(RATIO(SUM(CYCLES), SUM(KNOWN))), .unit = UNIT_HERTZ },
	{ "load on CLOCK", load_on, PROMQL(PER_OBSERVED(CPU)),
	  FOR_EACH(policies, "load on "), .unit = UNIT_SHARE, .flags = FIGURE_TIME_ON },
	{ "mean on CLOCK", mean_on, PROMQL(RATIO(CYCLES, KNOWN)),
	  FOR_EACH(policies, "mean on "), .unit = UNIT_HERTZ, .flags = FIGURE_NOT_IN_DIFF },
	CGROUP_ENERGY_FIGURES,
	{ 0 },
};
/* clang-format on */

static void list_cgroups(struct subjects *subjects, const struct model *model)
{
	foreach(const struct cgroup *, cgroup, &model->cgroups) {
		const struct subject subject = { .type = &cgroup_subjects,
						 .model = model,
						 .object = cgroup,
						 .absent_while_off = true };

		/* The row "other" must not be taken for a cgroup /other. */
		subjects_add(subjects, &subject,
			     pool_join(&subjects->pool, "cgroup", *cgroup->path == '/' ? "" : ":",
				       cgroup->path),
			     NULL);
	}
}

static bool counts_cgroups(const struct model *model)
{
	return model->cgroups_observed_ns.value;
}

static double significance(const struct subject *subject)
{
	return figure_value(subject, "CPU load");
}

const struct subject_type cgroup_subjects = {
	.name = "cgroup",
	.figures = figures,
	.list = list_cgroups,
	.sees_all = counts_cgroups,
	.significance = significance,
};
