/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef SOCSTAT_ACCEPT_H
#define SOCSTAT_ACCEPT_H

#include "output/exposition.h"

/*
 * The text format that an Accept header, which may be NULL, weighs highest.
 * With no match it is Prometheus' own: a refusal would help no scraper.
 */
enum format accept_format(const char *header);

/* Whether an Accept-Encoding header, which may be NULL, asks for gzip. */
bool accept_gzip(const char *header);

#endif
