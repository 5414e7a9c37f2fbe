/* SPDX-License-Identifier: GPL-2.0-only */
/* A power model, as a text file. docs/energy.md has the format. */
#ifndef SOCSTAT_ENERGY_POWER_FILE_H
#define SOCSTAT_ENERGY_POWER_FILE_H

#include "base/text.h"
#include "model/clock.h"

/* A file is held as a model that has only clocks and their power tables. */
void power_file_read(const char *path, struct model *tables);
void power_file_write(struct text *out, const struct model *tables);

/* Finds or adds the clock SOURCE/NAME in @tables. NULL if @subject is not of that form. */
struct clock *power_file_clock(struct model *tables, const char *subject);

/* Adds a rate to the table of @clock. False if it has it already, or is full. */
bool power_file_add(struct model *tables, struct clock *clock, uint64_t rate, double base_watts,
		    double busy_watts);

/* Replaces the table of each clock of @model that @tables has. */
void power_file_apply(const struct model *tables, struct model *model);

/* Names each clock of @tables that @model lacks, and each rate that a table lacks. */
void power_file_note_mismatches(const struct model *tables, const struct model *model);

#endif
