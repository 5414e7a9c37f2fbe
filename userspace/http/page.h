/* SPDX-License-Identifier: GPL-2.0-only */
/* The live page: the files of page/, joined and built into the program. */
#ifndef SOCSTAT_PAGE_H
#define SOCSTAT_PAGE_H

#include "base/text.h"

void page_write(struct text *out);

/* The browser is held to it too: the page may ask only its own server. */
#define PAGE_POLICY                                        \
	"default-src 'none'; script-src 'unsafe-inline'; " \
	"style-src 'unsafe-inline'; connect-src 'self'; img-src data:"

#endif
