/* SPDX-License-Identifier: GPL-2.0-only */
/* What every fuzz target needs. */
#ifndef SOCSTAT_FUZZ_H
#define SOCSTAT_FUZZ_H

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* A terminated copy with no room to spare, so that ASan sees any overrun. */
static inline struct text fuzz_text(const uint8_t *data, size_t size)
{
	struct text text = { allocated(calloc(1, size + 1)), size, size + 1 };

	memcpy(text.data, data, size);
	return text;
}

#endif
