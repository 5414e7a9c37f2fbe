/* SPDX-License-Identifier: GPL-2.0-only */
/* The page as one HTML document: for a server to send, or with its data inside. */
#ifndef SOCSTAT_PAGE_DOCUMENT_H
#define SOCSTAT_PAGE_DOCUMENT_H

#include "page/history.h"

/* What a browser may do for the page. A server adds where it may connect. */
#define PAGE_POLICY \
	"default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:"

void document_write(struct text *out);

/* Adds members to a JSON object: what the page shows of a reading, besides its figures. */
void document_write_present(struct text *out, const struct model *model,
			    const struct selection *selection);

/* @span says what @model covers, as in "while the command ran". */
void document_write_totals(struct text *out, const struct model *model,
			   const struct selection *selection, const char *span);

/* @sum is that of @period, in the recording of @source. */
bool document_write_recording(struct text *out, const struct model *sum,
			      struct history_source *source, struct period period,
			      struct error *error);

#endif
