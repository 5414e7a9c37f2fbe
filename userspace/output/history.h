/* SPDX-License-Identifier: GPL-2.0-only */
/* A window of a recording as columns of figures, for the page to draw. */
#ifndef SOCSTAT_OUTPUT_HISTORY_H
#define SOCSTAT_OUTPUT_HISTORY_H

#include "base/text.h"
#include "model/selection.h"
#include "recording/steps.h"

/* It is read while the server answers nobody else. */
#define HISTORY_SECONDS_MAX 86400

/*
 * Adds members to a JSON object: points, series, episodes, findings, warnings and gaps.
 * Both ends of @period must be known.
 */
bool history_write_json(struct text *out, const char *folder, struct period period,
			const struct selection *selection, struct error *error);

#endif
