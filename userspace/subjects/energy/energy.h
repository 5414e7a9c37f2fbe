/* SPDX-License-Identifier: GPL-2.0-only */
/* Modelled energy: time at each rate, times the clock's power table. */
#ifndef SOCSTAT_SUBJECTS_ENERGY_ENERGY_H
#define SOCSTAT_SUBJECTS_ENERGY_ENERGY_H

#include "subjects/clock/clock.h"

#define JOULES_IN_UW_NS 1e-15

struct energy {
	double joules; /* NAN if it is not known */
	double observed_ns; /* the time that it covers */
	const char *why_unknown; /* a clause; NULL if it is known, or the clock has no table */
};

/* Whether @clock's table is the kernel's, which leaves out idle power, leakage and caches. */
bool power_is_relative(const struct clock *clock);

/* NULL if the table lacks @rate. */
const struct power *power_at(const struct clock *clock, uint64_t rate);

struct energy clock_energy(const struct model *model, const struct clock *clock);

/* A mean power, with a mark if it is relative. Empty if it is not known. */
struct formatted format_power(struct result power);

/* Measured and modelled energy share one table. */
extern const struct drawing energy_drawing;

/* A power model, as a text file. docs/power.md has the format. */

/* A file is held as a model that has only clocks and their power tables. */
void power_file_read(const char *path, struct model *tables);

/* The file at @old_path, which may be NULL, with new rows for @clock. Its comments are kept. */
void power_file_write(struct text *out, struct model *tables, const struct clock *clock,
		      const char *old_path);

/* Finds or adds the clock SOURCE/NAME in @tables. NULL if @subject is not of that form. */
struct clock *power_file_clock(struct model *tables, const char *subject);

/* Adds a rate to the table of @clock. False if it has it already, or is full. */
bool power_file_add(struct model *tables, struct clock *clock, uint64_t rate, double base_watts,
		    double busy_watts);

/* Replaces the table of each clock of @model that @tables has. */
void power_file_apply(const struct model *tables, struct model *model);

/* Names each clock of @tables that @model lacks, and each rate that a table lacks. */
void power_file_note_mismatches(const struct model *tables, const struct model *model);

/* A table of measured runs, in CSV as a script or a spreadsheet saves it. */

struct measured_run {
	uint64_t rate;
	double busy_cpus; /* the mean number */
	double watts;
};

struct measured_runs {
	SET_OF(struct measured_run);
};

/* Ends the program if it can't. */
struct measured_runs runs_read(const char *path, struct pool *pool);

/* Fits watts = base + busy x CPUs to the runs at one rate, with no negative term. */

/* What least squares needs of the runs, with x the busy CPUs and y the watts. Starts zeroed. */
struct fit_sums {
	double count, x, y, xx, xy;
};

struct fit {
	double base_watts, busy_watts;
	bool tells_apart; /* if not, one term has all of the power */
};

/* A @weight of -1 takes the run out again. */
void fit_add(struct fit_sums *sums, const struct measured_run *run, double weight);

/* @sums has at least one run. */
struct fit fit_solve(const struct fit_sums *sums);

#endif
