// SPDX-License-Identifier: GPL-2.0-only
/* A snapshot that parses survives being written, and every output is text. */
#include "figures/comparison.h"
#include "fuzz.h"
#include "model/interval.h"
#include "model/snapshot.h"
#include "output/exposition.h"
#include "output/output.h"
#include "output/tables.h"

static void check_printable(struct text *out, size_t columns)
{
	size_t column = 0;

	for (size_t i = 0; i < out->length; i++) {
		const char c = out->data[i];

		column = c == '\n' ? 0 : column + 1;
		assert(c == '\n' || (c >= ' ' && c <= '~'));
		assert(column <= columns);
	}
	text_free(out);
}

static void check_outputs(const struct model *model)
{
	const struct selection selection = { .gpu_raw = true };
	struct screen screen = screen_for(-1);
	struct text out = { 0 };

	expose(&out, FORMAT_OPENMETRICS, model, &selection, NULL);
	expose(&out, FORMAT_JSON, model, &selection, NULL);
	text_add(&out, "{");
	figure_list_write_json(&out, model, &selection, true);
	check_printable(&out, SIZE_MAX);
	tables_write(&screen, model, &selection, "in all");
	check_printable(&screen.text, SCREEN_COLUMNS);
}

/* An interval from nothing is a copy, and so is what is written and parsed. */
static void check_copy(struct model models[2])
{
	struct comparison comparison = { 0 };
	struct text first = { 0 }, second = { 0 };
	struct error error;

	interval_between(&models[1], &(struct model){ 0 }, &models[0]);
	snapshot_write(&first, &models[0]);
	snapshot_write(&second, &models[1]);
	assert(!strcmp(text_string(&first), text_string(&second)));
	model_free(&models[1]);
	assert(snapshot_parse(second.data, second.length, "the copy", &models[1], &error));
	second.length = 0;
	snapshot_write(&second, &models[1]);
	assert(!strcmp(text_string(&first), text_string(&second)));
	compare(&comparison, models);
	assert(!comparison.pairs.count);
	pool_free(&comparison.pool);
	text_free(&first);
	text_free(&second);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct text text = fuzz_text(data, size);
	struct model models[2] = { 0 };
	struct error error;

	if (snapshot_parse(text.data, size, "input", &models[0], &error)) {
		check_outputs(&models[0]);
		check_copy(models);
	}
	model_free(&models[0]);
	model_free(&models[1]);
	text_free(&text);
	return 0;
}
