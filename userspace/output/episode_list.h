/* SPDX-License-Identifier: GPL-2.0-only */
/* The episodes of capping in a recording. */
#ifndef SOCSTAT_OUTPUT_EPISODE_LIST_H
#define SOCSTAT_OUTPUT_EPISODE_LIST_H

#include "base/screen.h"
#include "recording/episodes.h"

/* Each takes a set of struct episode. */
void episode_list_write(struct screen *screen, const struct set *episodes);
void episode_list_write_tsv(struct text *out, const struct set *episodes);

/* The member "episodes" of a JSON object. */
void episode_list_write_json(struct text *out, const struct set *episodes);

#endif
