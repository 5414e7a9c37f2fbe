/* SPDX-License-Identifier: GPL-2.0-only */
/* A model, or an interval, at a glance. */
#ifndef SOCSTAT_TABLES_H
#define SOCSTAT_TABLES_H

#include "base/screen.h"
#include "model/model.h"
#include "model/selection.h"

/* @span says which time the model covers, as in "since counting began". */
void tables_write(struct screen *screen, const struct model *model,
		  const struct selection *selection, const char *span);

/* Only the first line, which names the board and that time. */
void tables_write_title(struct screen *screen, const struct model *model, const char *span);

#endif
