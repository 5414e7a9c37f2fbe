// SPDX-License-Identifier: GPL-2.0-only
/* Any Accept header gets a text format, and OpenMetrics only by name. */
#include "fuzz.h"
#include "http/http.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct text header = fuzz_text(data, size);
	const enum format format = accept_format(header.data);

	assert(format == FORMAT_PROMETHEUS ||
	       (format == FORMAT_OPENMETRICS &&
		strcasestr(header.data, "application/openmetrics-text")));
	text_free(&header);
	return 0;
}
