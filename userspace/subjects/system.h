/* SPDX-License-Identifier: GPL-2.0-only */
/* The board as a whole. */
#ifndef SOCSTAT_SUBJECTS_SYSTEM_H
#define SOCSTAT_SUBJECTS_SYSTEM_H

#include "findings/findings.h"

extern const struct subject_type system_subjects;

/* How often the system suspended. NAN if the kernel has no such count. */
double system_suspends(const struct model *model);

/* Whether the CPUs, the GPUs and the engines had little work. False if that is not known. */
bool system_is_mostly_idle(const struct search *search);

#endif
