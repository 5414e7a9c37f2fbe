// SPDX-License-Identifier: GPL-2.0-only
#include <inttypes.h>

#include "output/exposition.h"
#include "output/json.h"
#include "output/output.h"

struct rows {
	struct text *out;
	struct text first_columns;
};

static void visit_tsv(const struct series *series, void *context)
{
	struct rows *rows = context;

	if (series->family->type != FAMILY_COUNTER)
		return;
	text_add(rows->out, text_string(&rows->first_columns));
	expose_name(rows->out, series);
	/* A shell's read would skip an empty column. */
	text_add(rows->out, series->label_count ? "\t" : "\t-");
	expose_labels(rows->out, series);
	text_add(rows->out, "\t");
	expose_value(rows->out, series);
	text_add(rows->out, "\n");
}

static void visit_json(const struct series *series, void *out)
{
	if (series->family->type == FAMILY_COUNTER)
		expose_json_series(out, series);
}

/* Adds each line of @lines in quotes, between @before and @after. */
static void add_warnings(struct text *out, const char *lines, const char *before, const char *after,
			 const char *separator)
{
	char *copy = allocated(strdup(lines ? lines : "")), *rest;

	for (char *line = strtok_r(copy, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest)) {
		text_printf(out, "%s%s", line == copy ? "" : separator, before);
		text_add_quoted(out, line);
		text_add(out, after);
	}
	free(copy);
}

/* A row, since the columns are fixed. */
static void add_board_row(struct rows *rows, const struct model *model)
{
	char board[256];

	if (!model->host && !model->board)
		return;
	text_printf(rows->out, "%ssocstat_board_info\tboard=", text_string(&rows->first_columns));
	text_add_quoted(rows->out,
			model->board ? model_unescape(board, sizeof(board), model->board) : "");
	text_add(rows->out, ",host=");
	text_add_quoted(rows->out, model->host ? model->host : "");
	text_add(rows->out, "\t1\n");
}

static void write_tsv(struct text *out, const struct report *report,
		      const struct selection *selection)
{
	const struct model *interval = &report->interval;
	struct rows rows = { .out = out };

	text_add(out, "session\tsequence\telapsed_ns\trestart\tname\tlabels\tvalue\n");
	text_printf(&rows.first_columns, "%s\t%" PRIu64 "\t%" PRIu64 "\t%d\t", interval->session,
		    report->sequence, model_elapsed_ns(interval).value, report->restart);
	families_walk(interval, selection, visit_tsv, &rows);
	add_board_row(&rows, interval);
	text_add(&rows.first_columns, "socstat_warning_info\ttext=");
	add_warnings(out, report->warnings, text_string(&rows.first_columns), "\t1\n", "");
	text_free(&rows.first_columns);
}

static void write_json(struct text *out, const struct report *report,
		       const struct selection *selection)
{
	const struct model *interval = &report->interval;
	char board[256];

	text_add(out, "{");
	json_add_string(out, "session", interval->session);
	json_add_u64(out, "sequence", report->sequence);
	json_add_window(out, interval);
	json_add_bool(out, "restart", report->restart);
	if (interval->board)
		json_add_string(out, "board",
				model_unescape(board, sizeof(board), interval->board));
	if (interval->host)
		json_add_string(out, "host", interval->host);
	json_add_backend(out, interval);
	if (report->warnings && *report->warnings) {
		json_begin_list(out, "warnings");
		add_warnings(out, report->warnings, "\n", "", ",");
		json_end_list(out);
	}
	json_begin_list(out, "deltas");
	families_walk(interval, selection, visit_json, out);
	text_add(out, "\n]}\n");
}

void report_write(struct text *out, enum report_format format, const struct report *report,
		  const struct selection *selection)
{
	if (format == REPORT_JSON)
		write_json(out, report, selection);
	else
		write_tsv(out, report, selection);
}
