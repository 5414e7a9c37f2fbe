/* SPDX-License-Identifier: GPL-2.0-only */
/* One gzip member at a time. */
#ifndef SOCSTAT_GZIP_H
#define SOCSTAT_GZIP_H

#include "base/text.h"

enum gzip_effort {
	GZIP_FAST,
	GZIP_SMALL,
};

void gzip_write(struct text *out, const struct text *plain, enum gzip_effort effort);

enum gzip_result {
	GZIP_DONE,
	GZIP_CUT_OFF,
	GZIP_DAMAGED, /* or it holds more than the limit */
};

/* Appends what the member at @data holds, and says in @used how long that member is. */
enum gzip_result gzip_read(struct text *out, const char *data, size_t length, size_t limit,
			   size_t *used);

#endif
