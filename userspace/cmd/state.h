/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * What "socstat delta" remembers for one consumer. The file is
 *
 *	socstat-state 1 CHECKSUM
 *	SEQUENCE RESTART
 *	a snapshot: the totals that the last report reached
 *	a snapshot: that report's interval, until it has been printed
 *
 * CHECKSUM is the FNV-1a hash of all the lines after its own.
 */
#ifndef SOCSTAT_STATE_H
#define SOCSTAT_STATE_H

#include "output/output.h"

/* Starts zeroed, which is the state of a consumer that has had no report. */
struct state {
	struct model reached;
	struct report last; /* its interval is zeroed once it is printed */
};

/* Fills a zeroed @state from @text, which it overwrites. */
bool state_parse(struct text *text, struct state *state, struct error *error);

/* Puts the first line before @body, which it frees. */
void state_seal(struct text *out, struct text *body);

/* Each ends the program if it fails, and leaves the file as it was. */
void state_load(const char *path, struct state *state);
void state_save(const char *path, const struct state *state);

void state_free(struct state *state);

#endif
