/* SPDX-License-Identifier: GPL-2.0-only */
/* Reads the snapshot of another socstat's server. */
#ifndef SOCSTAT_BACKEND_REMOTE_H
#define SOCSTAT_BACKEND_REMOTE_H

#include "model/model.h"

/* Whether it has the form of a URL, even of one that can't be read. */
bool is_remote(const char *source);

/* Ends the program unless @url is http://HOST[:PORT][/PATH]. */
void remote_check(const char *url);

/* Fills a zeroed @model, within five seconds of finding the host's address. */
bool remote_read(const char *url, struct model *model, struct error *error);

#endif
