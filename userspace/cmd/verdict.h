/* SPDX-License-Identifier: GPL-2.0-only */
/* What a comparison comes to: the time, the energy, and the likeliest cause. */
#ifndef SOCSTAT_CMD_VERDICT_H
#define SOCSTAT_CMD_VERDICT_H

#include "figures/comparison.h"

struct verdict {
	struct text text; /* the caller frees it */
	double joules[2]; /* of one run; NAN unless both sides have the same sources of it */
};

/* @models are the sums of @runs. */
struct verdict verdict_of(const struct comparison *comparison, const struct model models[2],
			  const struct runs runs[2]);

#endif
