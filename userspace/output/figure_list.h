/* SPDX-License-Identifier: GPL-2.0-only */
/* Every figure that is known, zeros included, for a program to read. */
#ifndef SOCSTAT_OUTPUT_FIGURE_LIST_H
#define SOCSTAT_OUTPUT_FIGURE_LIST_H

#include "base/text.h"
#include "figures/figures.h"
#include "model/selection.h"

/* @name is the figure's public name, and lasts only for the call. */
typedef void visit_figure(void *context, const struct result *result, const char *name);

void figure_list_walk(const struct model *model, const struct selection *selection,
		      visit_figure *visit, void *context);

/* A line of column names, and then a line for each figure. */
void figure_list_write_tsv(struct text *out, const struct model *model,
			   const struct selection *selection);

/*
 * The members of a JSON object, without its braces: session, start_ns, end_ns,
 * elapsed_ns and figures.
 */
void figure_list_write_json(struct text *out, const struct model *model,
			    const struct selection *selection);

#endif
