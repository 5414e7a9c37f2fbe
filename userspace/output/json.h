/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Writes JSON. @out must end inside an object or a list; each call looks at the
 * last byte to tell whether a comma is needed.
 */
#ifndef SOCSTAT_OUTPUT_JSON_H
#define SOCSTAT_OUTPUT_JSON_H

#include "base/units.h"
#include "model/model.h"

void json_add_string(struct text *out, const char *key, const char *value);
void json_add_u64(struct text *out, const char *key, uint64_t value);

void json_add_bool(struct text *out, const char *key, bool value);

/* A NAN becomes null. */
void json_add_double(struct text *out, const char *key, double value);

/* A list of objects, with a line for each. The caller closes each item. */
void json_begin_list(struct text *out, const char *key);
void json_begin_item(struct text *out);
void json_end_list(struct text *out);

/* Adds start and end, which are times by the wall clock, in ISO 8601. */
void json_add_period(struct text *out, uint64_t start_ns, uint64_t end_ns);

/*
 * Adds start_ns, end_ns and elapsed_ns: the boot time that @model covers. A window
 * of a recording also has start, end and gaps.
 */
void json_add_window(struct text *out, const struct model *model);

/* Adds "backend" if BPF filled @model, to say why its caps and counters are missing. */
void json_add_backend(struct text *out, const struct model *model);

/* Adds subject, figure and unit. */
void json_add_figure(struct text *out, const char *subject, const char *figure, enum unit unit);

/* The board's, if it is known. */
void json_add_time_zone(struct text *out, const struct model *model);

/* This program's at the time @ns, which is the zone of its sentences. */
void json_add_own_time_zone(struct text *out, uint64_t ns);

#endif
