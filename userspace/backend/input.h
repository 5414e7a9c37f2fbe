/* SPDX-License-Identifier: GPL-2.0-only */
/* Chooses a back end, and reads totals from it. */
#ifndef SOCSTAT_BACKEND_INPUT_H
#define SOCSTAT_BACKEND_INPUT_H

#include "backend/backend.h"

/*
 * Opens @input and fills a zeroed @model, or ends the program. With
 * @input->waits_for_module, a module that can't be read is reported instead,
 * and the result is false.
 */
bool input_open(struct input *input, struct model *model);

/* Fills a zeroed @model. A later read may succeed where this one fails. */
bool input_read(struct input *input, struct model *model, struct error *error);

/* The same, for a daemon: logs when reads start to fail, and when they work again. */
bool input_read_or_note(struct input *input, struct model *model, struct error *error);

/* Says which time a reading covers, as in "since counting began". */
const char *input_span(const struct input *input);

void input_close(struct input *input);

#endif
