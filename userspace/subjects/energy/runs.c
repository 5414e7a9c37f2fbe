// SPDX-License-Identifier: GPL-2.0-only
#include <ctype.h>
#include <strings.h>

#include "base/csv.h"
#include "subjects/energy/energy.h"

#define CELL_SIZE 64
#define BUSY_CPUS_MAX 8192
#define WATTS_MAX 1e5
#define SUM_ROUNDING 0.002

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

struct heading {
	char separator;
	size_t places[COLUMNS]; /* from 1; 0 for a column that it lacks */
	size_t found; /* how many of them it has */
	size_t named, count; /* of its cells: up to the last that has a name, and in all */
	size_t twice; /* from 1: a column that it has twice */
};

struct table {
	struct typed_file file;
	struct heading heading;
	bool has_decimal_commas;
	double sums[2][COLUMNS]; /* of the runs: since the last total, and all */
	size_t counts[2];
	struct pool row; /* for one line's cells */
};

static struct heading heading_with(struct table *table, const char *line, char separator)
{
	const struct strings cells = csv_split(&table->row, line, separator, NULL);
	struct heading heading = { .separator = separator };

	foreach(const char *, cell, &cells) {
		heading.count++;
		heading.named = *cell ? heading.count : heading.named;
		for (size_t i = 0; i < COLUMNS; i++) {
			if (strcasecmp(cell + (heading.count == 1 && *cell == '#'), names[i]) != 0)
				continue;
			heading.twice = heading.places[i] ? i + 1 : heading.twice;
			heading.places[i] = heading.count;
			heading.found++;
		}
	}
	return heading;
}

static const char *missing_column(const struct heading *heading)
{
	for (size_t i = 0; i < BUSY_SECONDS; i++)
		if (!heading->places[i])
			return names[i];
	return heading->places[BUSY_SECONDS] || heading->places[CYCLES] ? NULL :
									  "busy_seconds or cycles";
}

/* Tables that were joined have a heading each, and each has its own order. */
static bool take_heading(struct table *table, const char *line)
{
	struct heading heading = { 0 };

	for (const char *separator = ",;\t"; *separator && heading.found < 2; separator++)
		heading = heading_with(table, line, *separator);
	if (heading.found < 2 || (*line == '#' && missing_column(&heading)))
		return false;
	if (heading.twice)
		typed_die(&table->file, EXIT_FAILURE, "two columns are called %s",
			  names[heading.twice - 1]);
	if (missing_column(&heading))
		typed_die(&table->file, EXIT_FAILURE, "the heading has no column %s",
			  missing_column(&heading));
	if (heading.separator != table->heading.separator) {
		table->has_decimal_commas = false;
		for (const char *at = table->file.rest; heading.separator == ';' && *at; at++)
			table->has_decimal_commas |= isdigit((unsigned char)at[0]) &&
						     at[1] == ',' && isdigit((unsigned char)at[2]);
	}
	table->heading = heading;
	return true;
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
	    table->heading.separator != ';')
		typed_die(&table->file, EXIT_FAILURE,
			  "the comma in %s, '%s', could mean two things; save the table without it",
			  names[column], cell);
	for (const char *at = cell; *at && end < plain + CELL_SIZE - 1; at++)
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

static const char *cell_of(const struct table *table, const struct strings *cells, size_t column)
{
	const size_t place = table->heading.places[column];

	return place && place <= cells->count ? cells->items[place - 1] : "";
}

/* A row that starts with # may be a comment, a run that was struck out, or the run "#1". */
static bool is_comment(struct table *table, const char *line)
{
	const struct strings cells = csv_split(&table->row, line, table->heading.separator, NULL);

	if (*line != '#')
		return false;
	for (size_t i = 0; i < BUSY_SECONDS; i++)
		if (!isdigit((unsigned char)*cell_of(table, &cells, i)))
			return true;
	for (size_t i = BUSY_SECONDS; i < COLUMNS; i++)
		if (table->heading.places[i] == 1)
			return true;
	if (!isdigit((unsigned char)line[1]))
		typed_die(&table->file, EXIT_FAILURE,
			  "this could be a run or a comment; remove the # or the line");
	return false;
}

static void check_width(const struct table *table, const struct strings *cells)
{
	for (size_t i = table->heading.named; i < cells->count; i++)
		if (i < table->heading.count ? isdigit((unsigned char)*cells->items[i]) :
					       *cells->items[i])
			typed_die(
				&table->file, EXIT_FAILURE,
				"this row has more cells than the heading; a decimal comma, or a comma in a name, needs quotes");
}

static bool has_label(const struct strings *cells, const char *const *labels)
{
	foreach(const char *, cell, cells)
		for (const char *const *label = labels; *label; label++)
			if (!strncasecmp(cell, *label, strlen(*label)) &&
			    (!cell[strlen(*label)] || !strcmp(cell + strlen(*label), ":")))
				return true;
	return false;
}

/* Whatever a total is called, it has the sum of the rows above. */
static bool is_sum(const struct table *table, const double values[COLUMNS])
{
	for (int all = 0; all < 2; all++) {
		bool is_same = table->counts[all] > 1;

		for (size_t i = SECONDS; i <= WATTS; i++)
			is_same &=
				fabs(values[i] - table->sums[all][i]) <= SUM_ROUNDING * values[i];
		if (is_same)
			return true;
	}
	return false;
}

/* False for a total. */
static bool parse_values(struct table *table, const struct strings *cells, double values[COLUMNS])
{
	static const char *const totals[] = { "total", "totals", "subtotal", "grandtotal", NULL };
	static const char *const summaries[] = { "sum",	   "mean",  "average", "avg",
						 "median", "stdev", NULL };

	if (has_label(cells, totals))
		return false;
	for (size_t i = 0; i < BUSY_SECONDS; i++)
		values[i] = parse_number(table, i, cell_of(table, cells, i));
	if (is_sum(table, values))
		return false;
	if (has_label(cells, summaries))
		typed_die(&table->file, EXIT_FAILURE,
			  "this could be a run or a summary of the others; rename it or remove it");
	values[BUSY_SECONDS] =
		*cell_of(table, cells, BUSY_SECONDS) || !table->heading.places[CYCLES] ?
			parse_number(table, BUSY_SECONDS, cell_of(table, cells, BUSY_SECONDS)) :
			parse_number(table, CYCLES, cell_of(table, cells, CYCLES)) /
				values[RATE_HZ];
	return true;
}

static bool take_run(struct table *table, const char *line, struct measured_run *run)
{
	const struct strings cells =
		csv_split(&table->row, line, table->heading.separator, &table->file);
	double values[COLUMNS] = { 0 };
	bool any = false;

	for (size_t i = 0; i < COLUMNS; i++)
		any |= *cell_of(table, &cells, i) != '\0';
	if (!any)
		return false;
	check_width(table, &cells);
	if (!parse_values(table, &cells, values)) {
		note("%s, line %zu: this row is a total, so it is skipped", table->file.title,
		     table->file.line);
		memset(table->sums[0], 0, sizeof(table->sums[0]));
		table->counts[0] = 0;
		return false;
	}
	for (int all = 0; all < 2; all++) {
		for (size_t i = 0; i < COLUMNS; i++)
			table->sums[all][i] += values[i];
		table->counts[all]++;
	}
	*run = (struct measured_run){ (uint64_t)(values[RATE_HZ] + 0.5),
				      values[BUSY_SECONDS] / values[SECONDS], values[WATTS] };
	if (!(run->busy_cpus <= BUSY_CPUS_MAX) || run->watts > WATTS_MAX)
		typed_die(&table->file, EXIT_FAILURE,
			  "that is %.3g busy CPUs at %.3g W; check the units of the columns",
			  run->busy_cpus, run->watts);
	return true;
}

struct measured_runs runs_read(const char *path, struct pool *pool)
{
	struct table table = { .file = typed_open(path) };
	struct measured_runs runs = { 0 };
	struct measured_run run;

	/* Any lines may come before the heading, such as a title. */
	for (const char *line; (line = typed_line(&table.file)); pool_free(&table.row))
		if (!take_heading(&table, line) && table.heading.found &&
		    !is_comment(&table, line) && take_run(&table, line, &run))
			set_append(pool, &runs, pool_clone(pool, &run));
	if (!table.heading.found)
		die("%s has no heading with the columns rate_hz, seconds, watts, and busy_seconds or cycles",
		    table.file.title);
	if (!runs.count)
		die("%s has a heading, but no runs", table.file.title);
	text_free(&table.file.text);
	return runs;
}
