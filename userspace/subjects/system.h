/* SPDX-License-Identifier: GPL-2.0-only */
/* The board as a whole. */
#ifndef SOCSTAT_SUBJECTS_SYSTEM_H
#define SOCSTAT_SUBJECTS_SYSTEM_H

#include "figures/figures.h"

extern const struct subject_type system_subjects;

/* How often the system suspended. NAN if the kernel has no such count. */
double system_suspends(const struct model *model);

#endif
