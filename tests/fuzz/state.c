// SPDX-License-Identifier: GPL-2.0-only
/* A state file, as it is and then under a checksum that lets the rest be read. */
#include "cmd/state.h"
#include "fuzz.h"
#include "model/interval.h"

static void load(struct text *file)
{
	struct state state = { 0 };
	struct text out = { 0 };
	struct error error;

	if (state_parse(file, &state, &error) && state.last.interval.session) {
		struct model interval = { 0 };

		if (interval_is_forward(&state.reached, &state.last.interval))
			interval_advance(&interval, &state.reached, &state.last.interval);
		model_free(&interval);
		report_write(&out, REPORT_TSV, &state.last, &(struct selection){ 0 });
	}
	text_free(&out);
	text_free(file);
	state_free(&state);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct text file = fuzz_text(data, size), body = fuzz_text(data, size);

	load(&file);
	state_seal(&file, &body);
	load(&file);
	return 0;
}
