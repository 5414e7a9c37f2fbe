// SPDX-License-Identifier: GPL-2.0-only
/*
 * A segment, as it is and then with each part between form feeds compressed as a sample.
 * Those parts are also texts, whose edits must give them back.
 */
#include <stdio.h>
#include <unistd.h>

#include "base/file.h"
#include "fuzz.h"
#include "page/history.h"
#include "recording/format.h"

#define START_SECONDS UINT64_C(1798509600)

static void read_segment(struct text *segment)
{
	const struct period hour = { known(START_SECONDS * BILLION),
				     known((START_SECONDS + SEGMENT_SECONDS) * BILLION) };
	const struct period seconds = { known((START_SECONDS + 12) * BILLION),
					known((START_SECONDS + 18) * BILLION) };
	char folder[] = "/tmp/socstat-fuzz-XXXXXX";
	struct history_source source = { .folder = folder,
					 .selection = &(struct selection){ 0 },
					 .power_tables = &(struct model){ 0 } };
	struct text path = { 0 }, out = { 0 };
	struct error error;
	FILE *file;

	assert(mkdtemp(folder));
	text_printf(&path, "%s/%s", folder, segment_new(1, START_SECONDS).name);
	file = fopen(text_string(&path), "w");
	assert(file);
	fwrite(text_string(segment), 1, segment->length, file);
	fclose(file);
	text_add(&out, "{");
	history_write_json(&out, &source, hour, NULL, &error);
	/* This one is likelier to cut a cap. */
	history_write_json(&out, &source, seconds, &(struct worst_episodes){ 0 }, &error);
	history_source_forget(&source);
	unlink(path.data);
	rmdir(folder);
	text_free(&out);
	text_free(&path);
	text_free(segment);
}

/* As in a snapshot, each line starts with a letter. */
static void check_edits(struct text *before, const char *part)
{
	struct text now = { 0 }, edits = { 0 }, result = { 0 };

	for (size_t length; *part; part += length + !!part[length]) {
		length = strcspn(part, "\n");
		text_printf(&now, "a%.*s\n", (int)length, part);
	}
	edits_write(&edits, text_string(before), text_string(&now));
	assert(edits_apply(&result, before->data, text_string(&edits), SAMPLE_BYTES_MAX));
	assert(!strcmp(text_string(&result), now.data));
	text_free(&edits);
	text_free(&result);
	text_free(before);
	*before = now;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct text segment = fuzz_text(data, size), parts = fuzz_text(data, size), before = { 0 };
	char *rest = parts.data;

	read_segment(&segment);
	for (char *part; (part = strsep(&rest, "\f"));) {
		gzip_write(&segment, &(struct text){ .data = part, .length = strlen(part) },
			   GZIP_FAST);
		check_edits(&before, part);
	}
	read_segment(&segment);
	text_free(&before);
	text_free(&parts);
	return 0;
}
