/* SPDX-License-Identifier: GPL-2.0-only */
/* A model, or an interval, for a person: the tables of show, and the screen of top. */
#ifndef SOCSTAT_OUTPUT_TABLES_H
#define SOCSTAT_OUTPUT_TABLES_H

#include "base/screen.h"
#include "figures/figures.h"

#define TABLE_ROWS_MAX 10 /* of a ranked list */
#define TABLE_VALUE_COLUMN 30

/* What is being drawn. */
struct view {
	struct screen *screen;
	const struct model *model;
	const struct selection *selection; /* NULL in top */
	struct subjects subjects;
};

/* For a type of subject that draws itself. Each member is optional. */
struct drawing {
	/* Its part of the tables, which starts with a blank line. */
	void (*table)(struct view *view);
	/* Likewise, after the tables of every type. */
	void (*last_table)(struct view *view);
	/* A line for @subject, in the block that ends the tables. */
	void (*line)(struct screen *screen, const struct subject *subject);
	/* Sentences for the page, about what is wrong with the totals of @subject. */
	void (*warn)(struct screen *screen, const struct subject *subject);

	/* Its part of top's upper half. */
	void (*top)(struct view *view);
	/*
	 * Below that, as many of its subjects as there is room for, ranked by @top_figure. A type
	 * with no @table has this list in the tables too.
	 */
	const struct figure *top_figure;
	const char *top_heading;
	void (*top_row)(struct screen *screen, const struct subject *subject);
	/* What top says at the very end. */
	void (*top_hint)(struct view *view);
};

/* @span says which time the model covers, as in "since counting began". */
void tables_write(struct screen *screen, const struct model *model,
		  const struct selection *selection, const char *span);

/* Only the first line, which names the board and that time. */
void tables_write_title(struct screen *screen, const struct model *model, const char *span);

/* The lists of subjects take what is left of @rows. @screen must cut long lines. */
void top_write(struct screen *screen, size_t rows, const struct model *model, const char *span);

/* What @model is missing, and a reader of its figures should know. */
void warnings_write(struct screen *screen, const struct model *model);

/* The member "warnings" of a JSON object: those sentences, and each subject's own. */
void warnings_write_json(struct text *out, const struct model *model);

/* The rest is for a struct drawing. */

/* The name of @subject, up to TABLE_VALUE_COLUMN. */
void tables_add_name(struct screen *screen, const struct subject *subject);

/* That name, and each figure that is known, as one line. */
void tables_add_figures(struct screen *screen, const struct subject *subject);

void tables_add_bar(struct screen *screen, enum ink ink, const char *name, double share,
		    const char *detail);

/* After @title, the items whose share in @figure is above @least. Says whether there are any. */
bool tables_add_shares(struct screen *screen, const struct subject *subject,
		       const struct figure *figure, const char *title, double least);

/* Up to TABLE_ROWS_MAX of @ranked, and then how many more there are. */
void tables_add_ranked(struct screen *screen, const struct subject_list *ranked,
		       void (*add_row)(struct screen *screen, const struct subject *subject));

/* The subjects of @type that have any figure, the greatest in the first figure first. */
struct subject_list tables_rank(struct subjects *subjects, const struct subject_type *type);

/* A name and a bar, which start a row of top. The other returns the column at which they end. */
void top_add_load(struct screen *screen, const char *name, double load);
int top_load_width(const struct screen *screen);

/* As many go in a line of top as fit. */
void top_add_reading(struct screen *screen, const char *name, const char *value);

#endif
