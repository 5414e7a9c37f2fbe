/* SPDX-License-Identifier: GPL-2.0-only */
/* The metrics as text. */
#ifndef SOCSTAT_EXPOSITION_H
#define SOCSTAT_EXPOSITION_H

#include "metrics/metrics.h"

enum format {
	FORMAT_OPENMETRICS,
	FORMAT_PROMETHEUS,
	FORMAT_JSON,
};

/* One scrape. @problem, for JSON, is why a zeroed @model could not be read. */
void expose(struct text *out, enum format format, const struct model *model,
	    const struct selection *selection, const char *problem);

/*
 * Adds what describes the present to a JSON object: the list "status", and as
 * "gauges" the series that are not counters.
 */
void expose_json_present(struct text *out, const struct model *model,
			 const struct selection *selection);

/* The lines of OpenMetrics that come before the series of @family. */
void expose_metadata(struct text *out, const struct family *family);

/* The parts of one series. */
void expose_name(struct text *out, const struct series *series);
void expose_labels(struct text *out, const struct series *series);
void expose_value(struct text *out, const struct series *series);

/* Adds {"name", "labels", "value"} to the JSON list that @out ends in. */
void expose_json_series(struct text *out, const struct series *series);

#endif
