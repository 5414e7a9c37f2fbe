/* SPDX-License-Identifier: GPL-2.0-only */
/* An interval's counters, for a program to read. */
#ifndef SOCSTAT_REPORT_H
#define SOCSTAT_REPORT_H

#include "metrics/families.h"
#include "base/text.h"

enum report_format {
	REPORT_TSV,
	REPORT_JSON,
};

struct report {
	uint64_t sequence;
	bool restart;
	struct model interval;
	const char *warnings; /* NULL, or lines that could not go to standard error */
};

void report_write(struct text *out, enum report_format format, const struct report *report,
		  const struct selection *selection);

#endif
