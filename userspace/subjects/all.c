// SPDX-License-Identifier: GPL-2.0-only
/*
 * The only list of subjects. There is an array for each stage, so that a program which lacks
 * a stage doesn't link its code. docs/contributing.md says how to add to them.
 */
#include "findings/findings.h"
#include "metrics/metrics.h"

/* clang-format off */
/* The kinds at the top level, in the order of their records in a snapshot. */
#define KINDS(X) \
	X(status) \
	X(withheld) \
	X(dropped) \
	X(clk) \
	X(clock) \
	X(engine) \
	X(gpu) \
	X(cpu) \
	X(cgroup) \
	X(thermal_peak) \
	X(zone) \
	X(device) \
	X(domain) \
	X(cpu_wake) \
	X(cpu_latency) \
	X(resume) \
	X(condition) \
	X(measured) \
	X(wakeup) \
	X(suspends) \
	X(meter) \
	X(gap)

/* What has figures, in the order in which they are shown. */
#define TYPES(X) \
	X(clock) \
	X(gpu) \
	X(engine) \
	X(core_type) \
	X(cgroup) \
	X(program) \
	X(engine_program) \
	X(condition) \
	X(measured) \
	X(zone) \
	X(device) \
	X(domain) \
	X(cpu_wake) \
	X(cpu_latency) \
	X(resume) \
	X(wakeup) \
	X(meter) \
	X(system)

/* Only for metrics that are more than a field. */
#define FAMILIES(X) X(system) X(clock) X(gpu) X(cpu) X(energy) X(domain) X(engine)

/* A cause comes before what it explains. */
#define FINDINGS(X) \
	X(bound) X(firmware) X(clock) X(clk) X(gpu) X(engine) X(cgroup) X(energy) X(thermal) \
	X(device) X(cpu_wake) X(cpu) X(wakeup) X(system)

#define DECLARE_KIND(name) extern const struct kind name##_kind;
#define DECLARE_TYPE(name) extern const struct subject_type name##_subjects;
#define DECLARE_FAMILIES(name) extern const struct family name##_families[];
#define DECLARE_FINDINGS(name) extern const struct finding_row name##_findings[];

KINDS(DECLARE_KIND) /* NOLINT(readability-redundant-declaration): the model's own are among them */
TYPES(DECLARE_TYPE)
FAMILIES(DECLARE_FAMILIES)
FINDINGS(DECLARE_FINDINGS)

#define KIND(name) &name##_kind,
#define TYPE(name) &name##_subjects,
#define FAMILY_LIST(name) name##_families,
#define FINDING_LIST(name) name##_findings,

const struct kind *const model_kinds[] = { KINDS(KIND) NULL };
const struct subject_type *const subject_types[] = { TYPES(TYPE) NULL };
const struct family *const family_lists[] = { FAMILIES(FAMILY_LIST) NULL };
const struct finding_row *const finding_lists[] = { FINDINGS(FINDING_LIST) NULL };
/* clang-format on */

_Static_assert(COUNT_OF(model_kinds) <= MODEL_KINDS_MAX, "a model has a set for each");
