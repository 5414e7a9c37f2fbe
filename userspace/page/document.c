// SPDX-License-Identifier: GPL-2.0-only
#include "page/document.h"

#include "base/file.h"
#include "output/exposition.h"
#include "output/json.h"
#include "output/output.h"
#include "output/tables.h"

#define DATA_PLACE "<!-- A report has its data here. -->"
/* No more close-ups are added to a report of this size, so that it can be mailed. */
#define CLOSE_UPS_BYTES_MAX 1500000
#define CLOSE_UP_MARGIN_NS (150 * BILLION)
/* A window that is not this many times longer than a close-up shows nearly as much. */
#define CLOSE_UP_GAIN 4

extern const char page_start[], page_end[];

/* The build makes that file from web/. Compressed, the page is a third of its size. */
__asm__(".pushsection .rodata\n"
	".globl page_start, page_end\n"
	".hidden page_start, page_end\n"
	"page_start:\n"
	".incbin \"page.html.gz\"\n"
	"page_end:\n"
	".popsection\n");

void document_write(struct text *out)
{
	size_t used;

	gzip_read(out, page_start, (uintptr_t)page_end - (uintptr_t)page_start, SIZE_MAX, &used);
}

void document_write_present(struct text *out, const struct model *model,
			    const struct selection *selection)
{
	if (model->wall_clock_ns.known)
		json_add_u64(out, "wall_clock_ms", model->wall_clock_ns.value / MILLION);
	json_add_own_time_zone(out, model->wall_clock_ns.value ?: wall_clock_ns());
	expose_json_present(out, model, selection);
	warnings_write_json(out, model);
}

static void add_base64(struct text *out, const struct text *bytes)
{
	static const char digits[] =
		"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
	unsigned int bits = 0, count = 0;

	for (size_t i = 0; i < bytes->length; i++) {
		bits = bits << 8 | (unsigned char)bytes->data[i];
		for (count += 8; count >= 6; count -= 6)
			text_add_bytes(out, &digits[bits >> (count - 6) & 63], 1);
	}
	if (count)
		text_add_bytes(out, &digits[bits << (6 - count) & 63], 1);
}

/* Closes and frees the object in @json. In base64, no name from the board can be markup. */
static void add_data(struct text *out, struct text *json)
{
	struct text packed = { 0 };

	text_add(json, "}");
	gzip_write(&packed, json, GZIP_SMALL);
	text_add(out, "<script type=\"text/plain\" class=\"saved\">");
	add_base64(out, &packed);
	text_add(out, "</script>\n");
	text_free(&packed);
	text_free(json);
}

static void write_with_data(struct text *out, struct text *data)
{
	struct text page = { 0 };
	const char *place;

	document_write(&page);
	place = strstr(text_string(&page), DATA_PLACE);
	text_add_bytes(out, page.data, place - page.data);
	text_add(out,
		 "<meta http-equiv=\"Content-Security-Policy\" content=\"" PAGE_POLICY "\">\n");
	text_add(out, text_string(data));
	text_add(out, place + strlen(DATA_PLACE));
	text_free(&page);
	text_free(data);
}

static void begin_reading(struct text *json, const struct model *model,
			  const struct selection *selection)
{
	text_add(json, "{");
	document_write_present(json, model, selection);
	figure_list_write_json(json, model, selection, true);
}

void document_write_totals(struct text *out, const struct model *model,
			   const struct selection *selection, const char *span)
{
	struct text json = { 0 }, data = { 0 };
	struct findings findings = { 0 };

	begin_reading(&json, model, selection);
	json_add_string(&json, "span", span);
	findings_list(&findings, model);
	finding_list_write_json(&json, &findings);
	findings_free(&findings);
	add_data(&data, &json);
	write_with_data(out, &data);
}

static bool add_history(struct text *data, struct history_source *source, struct period period,
			struct worst_episodes *worst, struct error *error)
{
	struct text json = { 0 };
	bool done;

	text_add(&json, "{");
	done = history_write_json(&json, source, period, worst, error);
	add_data(data, &json);
	return done;
}

static bool contains(struct period outer, struct period inner)
{
	return outer.since.value <= inner.since.value && inner.until.value <= outer.until.value;
}

/* Some time on either side of @episode, in whole seconds, as far as @whole has it. */
static struct period around(struct period episode, struct period whole)
{
	const uint64_t margin_ns =
		CLOSE_UP_MARGIN_NS + (episode.until.value - episode.since.value) / 4;
	const uint64_t since_ns = episode.since.value - margin_ns;
	const uint64_t until_ns = episode.until.value + margin_ns;

	if (episode.since.value > whole.since.value + margin_ns)
		whole.since.value = since_ns - since_ns % BILLION;
	if (until_ns < whole.until.value)
		whole.until.value = until_ns - until_ns % BILLION;
	return whole;
}

/* The points of a long window hide a short episode, so the worst get windows of their own. */
static bool add_close_ups(struct text *data, struct history_source *source, struct period whole,
			  const struct worst_episodes *worst, struct error *error)
{
	struct period added[COUNT_OF(worst->periods)];
	size_t count = 0;

	for (size_t i = 0; i < worst->count && data->length < CLOSE_UPS_BYTES_MAX; i++) {
		const struct period period = around(worst->periods[i], whole);
		bool is_needed = period.until.value - period.since.value <
				 (whole.until.value - whole.since.value) / CLOSE_UP_GAIN;

		for (size_t j = 0; j < count && is_needed; j++)
			is_needed = !contains(added[j], worst->periods[i]);
		if (!is_needed)
			continue;
		added[count++] = period;
		if (!add_history(data, source, period, NULL, error))
			return false;
	}
	return true;
}

bool document_write_recording(struct text *out, const struct model *sum,
			      struct history_source *source, struct period period,
			      struct error *error)
{
	struct text json = { 0 }, data = { 0 };
	struct worst_episodes worst = { 0 };
	bool done;

	begin_reading(&json, sum, source->selection);
	json_add_bool(&json, "has_history", true);
	json_add_bool(&json, "is_recording", true);
	add_data(&data, &json);
	done = add_history(&data, source, period, &worst, error) &&
	       add_close_ups(&data, source, period, &worst, error);
	write_with_data(out, &data);
	return done;
}
