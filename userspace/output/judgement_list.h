/* SPDX-License-Identifier: GPL-2.0-only */
/* The results of socstat check. */
#ifndef SOCSTAT_OUTPUT_JUDGEMENT_LIST_H
#define SOCSTAT_OUTPUT_JUDGEMENT_LIST_H

#include "base/screen.h"
#include "check/judge.h"

void judgement_list_write(struct screen *screen, const struct judgements *judgements);
void judgement_list_write_junit(struct text *out, const struct judgements *judgements);

#endif
