/* SPDX-License-Identifier: GPL-2.0-only */
/* The lines of the tables that say why: owners, heat, idle states and wake-ups. */
#ifndef SOCSTAT_OUTPUT_CAUSES_H
#define SOCSTAT_OUTPUT_CAUSES_H

#include "base/screen.h"
#include "figures/figures.h"

/* Who held the limit and the floor of the clock @subject, and at which rates. */
void causes_write_owners(struct screen *screen, const struct subject *subject);

void causes_write_context(struct screen *screen, const struct set *subjects);

#endif
