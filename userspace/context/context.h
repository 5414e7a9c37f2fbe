/* SPDX-License-Identifier: GPL-2.0-only */
/* Adds to a model what the kernel already totals in sysfs, and the time of day. */
#ifndef SOCSTAT_CONTEXT_H
#define SOCSTAT_CONTEXT_H

#include "model/model.h"

struct context_options {
	bool with_sensors;
	bool watching; /* this program reads again later, so it can keep totals of its own */
};

/* For a @model that was read from this board just now. What can't be read is left out. */
void context_collect(struct model *model, struct context_options options);

#endif
