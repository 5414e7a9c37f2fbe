/* SPDX-License-Identifier: GPL-2.0-only */
/* The table of measured and modelled energy. */
#ifndef SOCSTAT_OUTPUT_ENERGY_H
#define SOCSTAT_OUTPUT_ENERGY_H

#include "base/screen.h"
#include "figures/figures.h"

/* Lists at most @most cgroups. Writes nothing for a board with no meter and no power table. */
void energy_write(struct screen *screen, struct subjects *subjects, size_t most);

/* A subject's mean power, with a mark if it is relative. Empty if it is not known. */
struct formatted energy_format_power(const struct subject *subject);

#define RELATIVE_NOTE "* Relative: the kernel's model reads about half of the real power.\n"

#endif
