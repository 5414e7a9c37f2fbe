/* SPDX-License-Identifier: GPL-2.0-only */
/* Each clock's time at each rate, and its share of that clock's whole time. */
#ifndef SOCSTAT_RESIDENCY_SHARES_H
#define SOCSTAT_RESIDENCY_SHARES_H

#include "base/screen.h"
#include "model/model.h"
#include "model/selection.h"

void shares_write_table(struct screen *screen, const struct model *model,
			const struct selection *selection);
void shares_write_tsv(struct text *out, const struct model *model,
		      const struct selection *selection);

/* Perfetto's android_dvfs metric, as JSON. */
void shares_write_perfetto(struct text *out, const struct model *model,
			   const struct selection *selection);

#endif
