// SPDX-License-Identifier: GPL-2.0-only
#include <inttypes.h>
#include <stdio.h>

#include "base/file.h"
#include "subjects/energy/energy.h"

#define MAGIC "socstat-power-model"
#define FORMAT 1
#define WATTS_MAX 1e5
#define SPACES " \t"

struct clock *power_file_clock(struct model *tables, const char *subject)
{
	const char *slash = strchr(subject, '/');
	struct clock key = { 0 }, *clock;
	char *source;

	if (!slash || slash == subject || !slash[1])
		return NULL;
	source = allocated(strndup(subject, slash - subject));
	key.source = model_name(tables, source);
	key.name = model_name(tables, slash + 1);
	free(source);
	clock = object_find(&clock_kind, tables, &key);
	return clock ? clock : object_add(&tables->pool, &clock_kind, tables, &key);
}

bool power_file_add(struct model *tables, struct clock *clock, uint64_t rate, double base_watts,
		    double busy_watts)
{
	struct power *power =
		object_add(&tables->pool, &power_kind, clock, &(struct power){ .rate = rate });

	if (!power)
		return false;
	power->base_uw = known((uint64_t)(base_watts * 1e6 + 0.5));
	power->busy_uw = known((uint64_t)(busy_watts * 1e6 + 0.5));
	return true;
}

/* Takes a number, and its suffix if it has one. @name is that of @unit. */
static double take_number(const struct typed_file *file, char **at, enum unit unit,
			  const char *name, double most)
{
	char *start = *at, suffix[8] = "";
	double value = strtod(start, at);
	int length = 0;

	if (*at == start)
		typed_die(
			file, EXIT_FAILURE,
			"a line has a clock, a rate and two powers, as in: cpufreq/policy0 600MHz 0.05 0.2");
	if (sscanf(*at, "%7s%n", suffix, &length) == 1 && !isnan(unit_factor(unit, suffix))) {
		value *= unit_factor(unit, suffix);
		*at += length;
	}
	if ((**at && !strchr(SPACES, **at)) || !(value >= 0 && value <= most)) {
		start += strspn(start, SPACES);
		typed_die(file, EXIT_FAILURE, "'%.*s' is no number of %s from 0 to %g",
			  (int)strcspn(start, SPACES), start, name, most);
	}
	return value;
}

static void take_row(const struct typed_file *file, const char *subject, char *rest,
		     struct model *tables)
{
	struct clock *clock = power_file_clock(tables, subject);
	double rate, base, busy;

	if (!clock)
		typed_die(
			file, EXIT_FAILURE,
			"'%s' is no clock; write SOURCE/NAME, as in cpufreq/policy0, or start a comment with #",
			subject);
	rate = take_number(file, &rest, UNIT_HERTZ, "Hz", 1e15);
	base = take_number(file, &rest, UNIT_WATTS, "W", WATTS_MAX);
	busy = take_number(file, &rest, UNIT_WATTS, "W", WATTS_MAX);
	if (rest[strspn(rest, SPACES)])
		typed_die(file, EXIT_FAILURE, "unexpected '%s' after the two powers",
			  rest + strspn(rest, SPACES));
	if (!power_file_add(tables, clock, (uint64_t)(rate + 0.5), base, busy))
		typed_die(file, EXIT_FAILURE, "%s has that rate already, or has too many", subject);
}

void power_file_read(const char *path, struct model *tables)
{
	struct typed_file file = typed_open(path);

	for (char *line, *rest; (line = typed_line(&file));) {
		const char *word;

		line[strcspn(line, "#")] = '\0';
		word = strtok_r(line, SPACES, &rest);
		if (word && strcmp(word, MAGIC) != 0)
			take_row(&file, word, rest ? rest : "", tables);
		else if (word && (!rest || strtol(rest, NULL, 10) != FORMAT))
			typed_die(&file, EXIT_FAILURE,
				  "this power model is in a format other than %d; update socstat",
				  FORMAT);
	}
	text_free(&file.text);
}

static void add_rows(struct text *out, const struct clock *clock)
{
	foreach(const struct power *, power, &clock->powers)
		text_printf(out, "%s/%s %" PRIu64 " %.6f %.6f\n", clock->source, clock->name,
			    power->rate, (double)power->base_uw.value / 1e6,
			    (double)power->busy_uw.value / 1e6);
}

void power_file_write(struct text *out, struct model *tables, const struct clock *clock,
		      const char *old_path)
{
	struct typed_file file = { .rest = (char[]){ "" } };
	bool has_rows = false;

	if (old_path)
		file = typed_open(old_path);
	if (!strstr(file.rest, MAGIC))
		text_printf(
			out,
			MAGIC
			" %d\n# clock, rate in Hz, watts while set to it, watts for each busy CPU\n",
			FORMAT);
	for (const char *line; (line = typed_line(&file));) {
		const char *start = line + strspn(line, SPACES), *comment = strchr(line, '#');
		char *word = allocated(strndup(start, strcspn(start, SPACES "#")));
		const struct clock *named = power_file_clock(tables, word);
		const bool is_replaced = named && named == clock;

		free(word);
		if (is_replaced && !has_rows)
			add_rows(out, clock);
		has_rows |= is_replaced;
		if (!is_replaced || comment)
			text_printf(out, "%s\n", is_replaced ? comment : line);
	}
	if (!has_rows)
		add_rows(out, clock);
	text_free(&file.text);
}

void power_file_apply(const struct model *tables, struct model *model)
{
	foreach(const struct clock *, table, objects_of(clock, tables)) {
		struct clock *clock = object_find(&clock_kind, model, table);

		if (!clock)
			continue;
		clock->powers.count = 0;
		foreach(const struct power *, power, &table->powers)
			*(struct power *)object_add(&model->pool, &power_kind, clock, power) =
				*power;
	}
}

void power_file_note_mismatches(const struct model *tables, const struct model *model)
{
	foreach(const struct clock *, table, objects_of(clock, tables)) {
		const struct clock *clock = object_find(&clock_kind, model, table);
		struct text missing = { 0 };

		if (!clock) {
			note("the power model has %s/%s, but this board has no such clock",
			     table->source, table->name);
			continue;
		}
		foreach(const struct rate *, rate, &clock->rates)
			if (!power_at(
				    &(struct clock){ .unit = clock->unit, .powers = table->powers },
				    rate->rate))
				text_printf(&missing, " %" PRIu64, rate->rate);
		if (missing.length)
			note("the power model leaves out rates of %s/%s, so a time that includes one has no energy:%s",
			     clock->source, clock->name, text_string(&missing));
		text_free(&missing);
	}
}
