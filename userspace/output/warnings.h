/* SPDX-License-Identifier: GPL-2.0-only */
/* What a model is missing, and a reader of its figures should know. */
#ifndef SOCSTAT_OUTPUT_WARNINGS_H
#define SOCSTAT_OUTPUT_WARNINGS_H

#include "base/screen.h"
#include "model/model.h"

void warnings_write(struct screen *screen, const struct model *model);

/* The member "warnings" of a JSON object: those sentences, and any about a GPU's dumps. */
void warnings_write_json(struct text *out, const struct model *model);

#endif
