/* SPDX-License-Identifier: GPL-2.0-only */
/* Which of the details that make many series the user wants to see. */
#ifndef SOCSTAT_MODEL_SELECTION_H
#define SOCSTAT_MODEL_SELECTION_H

#include "base/flags.h"

/* Starts zeroed, which lets every clock pass. */
struct clock_filter {
	struct words include;
	struct words exclude;
};

/* Starts zeroed. */
struct selection {
	struct clock_filter rates; /* the clocks that are broken down by rate */
	bool gpu_raw;
};

/* A glob matches the escaped @name, or SOURCE/NAME if it has a slash. */
bool clock_filter_passes(const struct clock_filter *filter, const char *source,
			 const char *name);

#endif
