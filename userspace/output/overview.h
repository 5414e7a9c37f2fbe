/* SPDX-License-Identifier: GPL-2.0-only */
/* The main figures, on one screen. */
#ifndef SOCSTAT_OUTPUT_OVERVIEW_H
#define SOCSTAT_OUTPUT_OVERVIEW_H

#include "base/screen.h"
#include "model/model.h"

/* The lists of cgroups and programs take what is left of @rows. @screen must cut long lines. */
void overview_write(struct screen *screen, size_t rows, const struct model *model,
		    const char *span);

#endif
