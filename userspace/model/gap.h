/* SPDX-License-Identifier: GPL-2.0-only */
/* A time within a recording's window that has no samples. */
#ifndef SOCSTAT_MODEL_GAP_H
#define SOCSTAT_MODEL_GAP_H

#include "model/model.h"

/*
 * The times are by the wall clock. A gap is counted if the session went on through
 * it, and the totals include it.
 */
/* clang-format off */
#define GAP_FIELDS(X)							\
	X(start_ns, ID, "gap", 0, NULL, NULL)				\
	X(end_ns, GAUGE, "gap", SOCSTAT_FIELD_REQUIRED, NULL, NULL)	\
	X(counted, GAUGE, "gap", SOCSTAT_FIELD_REQUIRED, NULL, NULL)
/* clang-format on */

struct gap {
	GAP_FIELDS(FIELD_MEMBER)
};

extern const struct kind gap_kind;

#endif
