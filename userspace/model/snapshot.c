// SPDX-License-Identifier: GPL-2.0-only
#include "model/snapshot.h"

#include "socstat/escape.h"
#include "model/snapshot_records.h"
#include "socstat/version.h"

#define FIELD_MAX 1024
#define BYTE_ORDER_MARK "\xef\xbb\xbf"

/*
 * A record's parser takes its fields one by one. The first mistake is kept,
 * and later calls give harmless values, so that none needs a check of its own.
 */
struct parser {
	struct model *model;
	char *rest; /* of the line */
	struct clock *clock; /* the last one named */
	bool ended;
	bool failed;
	struct error mistake;
};

static void reject(struct parser *parser, const char *what, const char *field)
{
	if (!parser->failed)
		fail(&parser->mistake, *field ? "%s '%.80s'" : "%s%s", what,
		     field);
	parser->failed = true;
}

static bool is_blank(char c)
{
	return c == ' ' || c == '\t' || c == '\r';
}

static bool at_end_of_line(struct parser *parser)
{
	while (is_blank(*parser->rest))
		parser->rest++;
	return !*parser->rest;
}

static const char *take_word(struct parser *parser)
{
	char *word, *end;

	at_end_of_line(parser);
	word = parser->rest;
	/* The first test settles nearly every byte. */
	for (end = word; *end > ' ' || (*end && !is_blank(*end));)
		end++;
	parser->rest = end + !!*end;
	*end = '\0';
	return word;
}

static const char *take_field(struct parser *parser)
{
	const char *field = take_word(parser);

	if (!*field)
		reject(parser, "lacks a field", "");
	/* The limit is on the escaped form, so that what we write, we can read. */
	if (SOCSTAT_ESCAPED_SIZE(parser->rest - field) > FIELD_MAX &&
	    strlen(model_name(parser->model, field)) > FIELD_MAX)
		reject(parser, "has a field of more than 1024 bytes:", field);
	return parser->failed ? "-" : field;
}

static const char *take_name(struct parser *parser)
{
	const char *field = take_field(parser);

	return strcmp(field, "-") ? model_name(parser->model, field) : NULL;
}

static struct number take_number(struct parser *parser)
{
	const char *field = take_field(parser);
	struct number number = { 0 };

	number.known = parse_u64(field, &number.value);
	if (!number.known && strcmp(field, "-") != 0)
		reject(parser, "needs an unsigned 64-bit number in place of",
		       field);
	return number;
}

static uint64_t take_known(struct parser *parser)
{
	struct number number = take_number(parser);

	if (!number.known)
		reject(parser, "needs a number in place of", "-");
	return number.value;
}

static void *added(struct parser *parser, void *item)
{
	if (!item)
		reject(parser, "repeats an earlier one, or is one too many",
		       "");
	return item;
}

static void *found(struct parser *parser, void *item, const char *name)
{
	if (!item)
		reject(parser, "comes before the record that introduces", name);
	return item;
}

static struct clock *take_clock(struct parser *parser)
{
	struct model *model = parser->model;
	const char *source = take_field(parser);
	const char *name = take_field(parser);

	if (!parser->clock || strcmp(parser->clock->name, name) != 0 ||
	    strcmp(parser->clock->source, source) != 0)
		parser->clock = model_clock(model, model_name(model, source),
					    model_name(model, name));
	return found(parser, parser->clock, name);
}

static struct gpu *take_gpu(struct parser *parser)
{
	const char *name = model_name(parser->model, take_field(parser));

	return found(parser, model_gpu(parser->model, name), name);
}

static void take_counter(struct parser *parser, struct set *counters,
			 size_t values)
{
	struct counter *counter =
		added(parser, model_add_counter(parser->model, counters,
						take_field(parser)));

	for (size_t i = 0; counter && i < values; i++)
		counter->values[i] = take_number(parser);
}

static void parse_status(struct parser *parser)
{
	const char *source = take_field(parser);
	const char *state = take_field(parser);

	at_end_of_line(parser);
	parser->rest[strcspn(parser->rest, "\r")] = '\0';
	added(parser,
	      model_add_status(parser->model, source, state, parser->rest));
}

static void parse_withheld(struct parser *parser)
{
	if (!strcmp(take_field(parser), "counters"))
		parser->model->withheld = true;
}

static void parse_dropped(struct parser *parser)
{
	take_counter(parser, &parser->model->dropped, 1);
}

static void parse_clock(struct parser *parser)
{
	const char *source = take_field(parser);
	const char *name = take_field(parser);
	struct clock *clock =
		added(parser, model_add_clock(parser->model, source, name));

	if (!clock)
		return;
	clock->in_hz = !strcmp(take_field(parser), "hz");
	clock->values[CLOCK_RATE] = take_number(parser);
	clock->values[CLOCK_TRANSITIONS] = take_number(parser);
	clock->values[CLOCK_TOTAL_NS] = take_number(parser);
	clock->values[CLOCK_OTHER_NS] = take_number(parser);
	clock->values[CLOCK_UNKNOWN_NS] = take_number(parser);
	parser->clock = clock;
}

static void parse_clock_info(struct parser *parser)
{
	struct clock *clock = take_clock(parser);
	const char *key = take_field(parser);

	if (!clock)
		return;
	if (!strcmp(key, "top_rate"))
		clock->values[CLOCK_TOP_RATE] = take_number(parser);
	else if (!strcmp(key, "cpus"))
		clock->cpus = take_name(parser);
	else if (!strcmp(key, "label"))
		clock->label = take_name(parser);
}

static void parse_residency(struct parser *parser)
{
	struct clock *clock = take_clock(parser);
	struct rate *rate;

	if (!clock)
		return;
	rate = added(parser,
		     model_add_rate(parser->model, clock, take_known(parser)));
	if (rate)
		rate->values[RATE_NS] = take_number(parser);
}

static void parse_active_residency(struct parser *parser)
{
	struct clock *clock = take_clock(parser);
	uint64_t value = take_known(parser);
	char digits[DIGITS_SIZE];
	struct rate *rate;

	if (!clock)
		return;
	rate = found(parser, model_rate(clock, value),
		     spell_u64(digits, value));
	if (!rate)
		return;
	rate->values[RATE_ACTIVE_NS] = take_number(parser);
	rate->values[RATE_BUSY_NS] = take_number(parser);
}

static void parse_values(struct parser *parser,
			 const struct values_record *record)
{
	struct clock *clock = take_clock(parser);

	for (size_t i = 0; clock && i < record->count; i++)
		clock->values[record->fields[i]] = take_number(parser);
}

static void parse_gpu(struct parser *parser)
{
	struct gpu *gpu =
		added(parser, model_add_gpu(parser->model, take_field(parser)));

	if (!gpu)
		return;
	gpu->product = take_name(parser);
	gpu->values[GPU_CORES] = take_number(parser);
	gpu->values[GPU_L2_SLICES] = take_number(parser);
	gpu->values[GPU_BUS_BYTES] = take_number(parser);
	gpu->via = take_name(parser);
	if (!at_end_of_line(parser))
		gpu->device = take_name(parser);
}

static void parse_gpu_samples(struct parser *parser)
{
	struct gpu *gpu = take_gpu(parser);

	if (!gpu)
		return;
	gpu->values[GPU_SAMPLES] = take_number(parser);
	gpu->values[GPU_SAMPLED_NS] = take_number(parser);
	gpu->values[GPU_LAST_SAMPLE_NS] = take_number(parser);
	gpu->values[GPU_ERRORS] = take_number(parser);
	gpu->values[GPU_SATURATED] = take_number(parser);
}

static void parse_gpu_counter(struct parser *parser)
{
	struct gpu *gpu = take_gpu(parser);

	if (gpu)
		take_counter(parser, &gpu->counters, 1);
}

static void parse_gpu_raw(struct parser *parser)
{
	struct gpu *gpu = take_gpu(parser);

	if (gpu)
		take_counter(parser, &gpu->raw, 1);
}

static void parse_cpu(struct parser *parser)
{
	struct cpu *cpu =
		added(parser, model_add_cpu(parser->model, take_known(parser)));

	if (!cpu)
		return;
	cpu->core_type = take_name(parser);
	cpu->online = take_number(parser);
}

static void parse_cpu_counter(struct parser *parser)
{
	char digits[DIGITS_SIZE];
	uint64_t id = take_known(parser);
	struct cpu *cpu = found(parser, model_cpu(parser->model, id),
				spell_u64(digits, id));

	if (cpu)
		take_counter(parser, &cpu->counters, COUNTER_TOTALS);
}

static void parse_end(struct parser *parser)
{
	parser->ended = true;
}

/* The commonest come first. */
static const struct record {
	const char *name;
	void (*parse)(struct parser *parser);
} records[] = {
	{ "residency", parse_residency },
	{ "active_residency", parse_active_residency },
	{ "clock", parse_clock },
	{ "gpu_raw", parse_gpu_raw },
	{ "cpu_counter", parse_cpu_counter },
	{ "gpu_counter", parse_gpu_counter },
	{ "clock_info", parse_clock_info },
	{ "cpu", parse_cpu },
	{ "gpu", parse_gpu },
	{ "gpu_samples", parse_gpu_samples },
	{ "status", parse_status },
	{ "dropped", parse_dropped },
	{ "withheld", parse_withheld },
	{ "end", parse_end },
};

static void parse_header(struct parser *parser, const char *record)
{
	struct model *model = parser->model;

	if (!strcmp(record, "session"))
		model->session = take_name(parser);
	else if (!strcmp(record, "module"))
		model->module = take_name(parser);
	else if (!strcmp(record, "boot_id"))
		model->boot_id = take_name(parser);
	else if (!strcmp(record, "kernel"))
		model->kernel = take_name(parser);
	else if (!strcmp(record, "board"))
		model->board = take_name(parser);
	else if (!strcmp(record, "monotonic_ns"))
		model->values[MODEL_MONOTONIC_NS] = take_number(parser);
	else if (!strcmp(record, "boottime_ns"))
		model->values[MODEL_BOOTTIME_NS] = take_number(parser);
	else if (!strcmp(record, "loaded_ns"))
		model->values[MODEL_LOADED_NS] = take_number(parser);
	else if (!strcmp(record, "suspended_ns"))
		model->values[MODEL_SUSPENDED_NS] = take_number(parser);
}

static void parse_record(struct parser *parser, const char *record)
{
	for (size_t i = 0; i < COUNT_OF(records); i++) {
		if (!strcmp(record, records[i].name)) {
			records[i].parse(parser);
			return;
		}
	}
	for (size_t i = 0; i < COUNT_OF(values_records); i++)
		if (!strcmp(record, values_records[i].name))
			parse_values(parser, &values_records[i]);
	parse_header(parser, record);
}

/* Text around the snapshot, such as adb's chatter or a prompt, is skipped. */
static bool parse_lines(struct parser *parser, char *next, const char *origin,
			struct error *error)
{
	bool begun = false;
	uint64_t format;

	for (size_t line = 1; next && *next; line++) {
		const char *record;

		parser->rest = next;
		next = strchr(next, '\n');
		if (next)
			*next++ = '\0';
		record = take_word(parser);

		if (!strcmp(record, "socstat") &&
		    parse_u64(take_word(parser), &format)) {
			if (begun)
				return fail(
					error,
					"%s:%zu: a second snapshot starts here; keep one in each file",
					origin, line);
			if (format != SOCSTAT_SNAPSHOT_FORMAT)
				return fail(
					error,
					"%s is in a snapshot format other than %d; update socstat to the module's release",
					origin, SOCSTAT_SNAPSHOT_FORMAT);
			begun = true;
		} else if (begun && !parser->ended) {
			parse_record(parser, record);
		}
		/* A mistake on the last line is where the file was cut. */
		if (parser->failed && next && *next)
			return fail(error, "%s:%zu: this %s record %s", origin,
				    line, record, parser->mistake.text);
	}
	if (!begun)
		return fail(
			error,
			"%s is not a snapshot: it has no 'socstat %d' line; save one with: cat " SNAPSHOT_DEVICE
			" > FILE",
			origin, SOCSTAT_SNAPSHOT_FORMAT);
	return parser->ended ||
	       fail(error,
		    "%s is cut off: it has no 'end' line; save or copy it again",
		    origin);
}

bool snapshot_parse(char *data, size_t length, const char *origin,
		    struct model *model, struct error *error)
{
	struct parser parser = { .model = model };

	data[length] = '\0';
	if (!length)
		return fail(error, "%s is empty; save or copy it again",
			    origin);
	if (!strncmp(data, "\xff\xfe", 2))
		return fail(
			error,
			"%s is UTF-16, as PowerShell's > writes it; save it as UTF-8",
			origin);
	if (strlen(data) != length)
		return fail(error,
			    "%s is not a snapshot: it is binary, and not text",
			    origin);
	if (!strncmp(data, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)))
		data += strlen(BYTE_ORDER_MARK);

	if (parse_lines(&parser, data, origin, error)) {
		if (model->session && model_elapsed_ns(model).known)
			return true;
		fail(error,
		     "%s lacks a session, or a boottime_ns no earlier than its loaded_ns; save it again",
		     origin);
	}
	model_free(model);
	return false;
}
