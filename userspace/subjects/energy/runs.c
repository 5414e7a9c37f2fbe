// SPDX-License-Identifier: GPL-2.0-only
#include <ctype.h>
#include <strings.h>

#include "base/file.h"
#include "subjects/energy/energy.h"

#define CELL_SIZE 64
#define BUSY_CPUS_MAX 8192
#define WATTS_MAX 1e5

enum {
	RATE_HZ,
	SECONDS,
	WATTS,
	BUSY_SECONDS,
	CYCLES,
	COLUMNS
};

static const char *const names[COLUMNS] = { "rate_hz", "seconds", "watts", "busy_seconds",
					    "cycles" };

struct table {
	struct typed_file file;
	char separator;
	bool has_decimal_commas;
	size_t places[COLUMNS]; /* from 1; 0 for a column that it lacks */
};

/* Copies a cell without its quotes and spaces. Returns the next, or NULL after the last. */
static const char *take_cell(const char *at, char separator, char cell[CELL_SIZE], bool *quoted)
{
	size_t length = 0;

	for (; *at && (*quoted || *at != separator); at++) {
		if (*at == '"')
			*quoted = !*quoted;
		else if (!isspace((unsigned char)*at) && length < CELL_SIZE - 1)
			cell[length++] = *at;
	}
	cell[length] = '\0';
	return *at ? at + 1 : NULL;
}

static bool take_heading(struct table *table, const char *line, char separator)
{
	char cell[CELL_SIZE];
	bool quoted = false;
	size_t found = 0;

	memset(table->places, 0, sizeof(table->places));
	table->separator = separator;
	for (size_t place = 1; line; place++) {
		line = take_cell(line, separator, cell, &quoted);
		for (size_t i = 0; i < COLUMNS; i++) {
			if (strcasecmp(cell, names[i]) != 0)
				continue;
			if (table->places[i])
				typed_die(&table->file, EXIT_FAILURE, "two columns are called %s",
					  names[i]);
			table->places[i] = place;
			found++;
		}
	}
	return found > 1;
}

/* Any lines may come before it, such as a title. */
static void find_heading(struct table *table)
{
	const char *line;

	do {
		line = typed_line(&table->file);
		if (!line)
			die("%s has no heading with the columns rate_hz, seconds, watts, and busy_seconds or cycles",
			    table->file.title);
	} while (*line == '#' ||
		 (!take_heading(table, line, ',') && !take_heading(table, line, ';') &&
		  !take_heading(table, line, '\t')));
	for (size_t i = 0; i < BUSY_SECONDS; i++)
		if (!table->places[i])
			typed_die(&table->file, EXIT_FAILURE, "the heading has no column %s",
				  names[i]);
	if (!table->places[BUSY_SECONDS] && !table->places[CYCLES])
		typed_die(&table->file, EXIT_FAILURE,
			  "the heading has no column busy_seconds or cycles");
}

/* The last comma or point is the decimal mark, unless it groups thousands. */
static double parse_number(const struct table *table, size_t column, const char *cell)
{
	const char *comma = strrchr(cell, ','), *point = strrchr(cell, '.');
	const char *mark = comma && (!point || comma > point) ? comma : point;
	char plain[CELL_SIZE], *end = plain;
	double value;

	if (mark && (strchr(cell, *mark) != mark || (mark == point && table->has_decimal_commas &&
						     *cell != '0' && strlen(point + 1) == 3)))
		mark = NULL;
	if (comma && mark == comma && !point && strlen(comma + 1) == 3 && *cell != '0' &&
	    table->separator != ';')
		typed_die(&table->file, EXIT_FAILURE,
			  "the comma in %s, '%s', could mean two things; save the table without it",
			  names[column], cell);
	for (const char *at = cell; *at; at++)
		if (at == mark || (*at != ',' && *at != '.'))
			*end++ = (char)(at == mark ? '.' : *at);
	*end = '\0';
	value = strtod(plain, &end);
	if (!*plain || *end || !(value >= 0 && value < 1e18) ||
	    (value == 0 && column < BUSY_SECONDS))
		typed_die(&table->file, EXIT_FAILURE, "%s must be a positive number, not '%s'",
			  names[column], cell);
	return value;
}

/* False for a row with nothing in those columns. A quoted cell may have several lines. */
static bool take_cells(struct table *table, const char *line, char cells[COLUMNS][CELL_SIZE])
{
	bool quoted = false, any = false;
	char cell[CELL_SIZE];

	memset(cells, 0, sizeof(char[COLUMNS][CELL_SIZE]));
	for (size_t place = 1; line; place++) {
		line = take_cell(line, table->separator, cell, &quoted);
		while (quoted) {
			line = typed_line(&table->file);
			if (!line)
				typed_die(&table->file, EXIT_FAILURE, "a quote is not closed");
			line = take_cell(line, table->separator, cell, &quoted);
		}
		for (size_t i = 0; i < COLUMNS; i++) {
			if (table->places[i] == place) {
				memcpy(cells[i], cell, CELL_SIZE);
				any |= *cell != '\0';
			}
		}
	}
	/* Tables that were joined repeat their heading. */
	return any && strcasecmp(cells[RATE_HZ], names[RATE_HZ]) != 0;
}

static struct measured_run parse_run(const struct table *table, char cells[COLUMNS][CELL_SIZE])
{
	const double rate = parse_number(table, RATE_HZ, cells[RATE_HZ]);
	const double seconds = parse_number(table, SECONDS, cells[SECONDS]);
	const double busy_seconds = *cells[BUSY_SECONDS] || !table->places[CYCLES] ?
					    parse_number(table, BUSY_SECONDS, cells[BUSY_SECONDS]) :
					    parse_number(table, CYCLES, cells[CYCLES]) / rate;
	const struct measured_run run = { (uint64_t)(rate + 0.5), busy_seconds / seconds,
					  parse_number(table, WATTS, cells[WATTS]) };

	if (!(run.busy_cpus <= BUSY_CPUS_MAX) || run.watts > WATTS_MAX)
		typed_die(&table->file, EXIT_FAILURE,
			  "that is %.3g busy CPUs at %.3g W; check the units of the columns",
			  run.busy_cpus, run.watts);
	return run;
}

struct measured_runs runs_read(const char *path, struct pool *pool)
{
	struct table table = { .file = typed_open(path) };
	char cells[COLUMNS][CELL_SIZE];
	struct measured_runs runs = { 0 };

	find_heading(&table);
	for (const char *at = table.file.rest; table.separator == ';' && *at; at++)
		table.has_decimal_commas |= isdigit((unsigned char)at[0]) && at[1] == ',' &&
					    isdigit((unsigned char)at[2]);
	for (const char *line; (line = typed_line(&table.file));) {
		struct measured_run *run;

		if (*line == '#' || !take_cells(&table, line, cells))
			continue;
		run = pool_take(pool, sizeof(*run));
		*run = parse_run(&table, cells);
		set_append(pool, &runs, run);
	}
	if (!runs.count)
		die("%s has a heading, but no runs", table.file.title);
	text_free(&table.file.text);
	return runs;
}
