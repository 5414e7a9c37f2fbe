/* SPDX-License-Identifier: GPL-2.0-only */
/* The findings about a model. */
#ifndef SOCSTAT_OUTPUT_FINDING_LIST_H
#define SOCSTAT_OUTPUT_FINDING_LIST_H

#include "base/screen.h"
#include "model/model.h"

/* @span says which time the model covers, as in "since counting began". */
void finding_list_write(struct screen *screen, const struct model *model, const char *span);

/* Two members of a JSON object: findings and unseen. */
void finding_list_write_json(struct text *out, const struct model *model);

/* Those two, after the session and the window. */
void finding_list_write_report(struct text *out, const struct model *model);

#endif
