// SPDX-License-Identifier: GPL-2.0-only
/* No clock of any trace has more time than the trace, and outputs are text. */
#include <sys/mman.h>
#include <unistd.h>

#include "backend/trace/replay.h"
#include "fuzz.h"
#include "model/snapshot.h"
#include "subjects/clock/clock.h"

static void check_model(const struct model *model)
{
	const uint64_t awake = model_elapsed_ns(model).value - model->suspended_ns.value;
	const struct selection all = { 0 };
	struct screen screen = screen_for(-1);
	struct text *out = &screen.text;
	struct model copy = { 0 };
	struct error error;

	foreach(const struct clock *, clock, objects_of(clock, model))
		assert(clock->total_ns.value <= awake);

	snapshot_write(out, model);
	assert(snapshot_parse(text_string(out), out->length, "the copy", &copy, &error));
	assert(objects_of(clock, &copy)->count == objects_of(clock, model)->count);
	model_free(&copy);
	text_free(out);

	shares_write_table(&screen, model, &all);
	shares_write_tsv(out, model, &all);
	shares_write_perfetto(out, model, &all);
	for (const char *c = text_string(out); *c; c++)
		assert(*c == '\n' || *c == '\t' || (*c >= ' ' && *c <= '~'));
	text_free(out);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	/* So few that a short input fills the table. */
	const struct counting counting = { .max_clocks = "8" };
	const int trace = memfd_create("trace", 0);
	struct model model = { 0 };
	struct error error;

	assert(pwrite(trace, data, size, 0) == (ssize_t)size);
	if (replay_trace(trace, "input", &counting, &model, &error))
		check_model(&model);
	model_free(&model);
	return 0;
}
