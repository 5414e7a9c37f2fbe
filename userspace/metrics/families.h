/* SPDX-License-Identifier: GPL-2.0-only */
/* The metrics: a walk over the model, from which every format is made. */
#ifndef SOCSTAT_METRICS_FAMILIES_H
#define SOCSTAT_METRICS_FAMILIES_H

#include "metrics/series.h"

/* Visits each series, family by family. A zeroed @model is one that is down. */
void families_walk(const struct model *model, const struct selection *selection,
		   visit_series *visit, void *context);

#endif
