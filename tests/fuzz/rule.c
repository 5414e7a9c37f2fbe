// SPDX-License-Identifier: GPL-2.0-only
/* A rule that parses is judged at least once, and its results are text. */
#include "check/check.h"
#include "fuzz.h"
#include "model/snapshot.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	static struct runs runs;
	struct text text = fuzz_text(data, size);
	struct screen screen = screen_for(-1);
	struct judgements judgements = { 0 };
	struct error error;
	struct rule rule;

	while (runs.count < 2) {
		struct model model = { 0 };

		assert(snapshot_read("tests/fixtures/board.snapshot", &model, &error));
		runs_add(&runs, &model);
	}
	if (rule_parse(text.data, &rule, &judgements.pool, &error)) {
		judge(&judgements, &rule, &runs, &runs);
		assert(judgements.list.count);
		judgement_list_write(&screen, &judgements);
		judgement_list_write_junit(&screen.text, &judgements);
	}
	for (const char *c = text_string(&screen.text); *c; c++)
		assert(*c == '\n' || (*c >= ' ' && *c <= '~'));
	text_free(&screen.text);
	text_free(&text);
	pool_free(&judgements.pool);
	return 0;
}
