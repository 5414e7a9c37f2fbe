/* SPDX-License-Identifier: GPL-2.0-only */
/* A power meter, and the energy that it has measured. */
#ifndef SOCSTAT_SUBJECTS_METER_METER_H
#define SOCSTAT_SUBJECTS_METER_METER_H

#include "context/context.h"
#include "figures/figures.h"

/*
 * If since_ns is 0, energy_uj is a counter's own value, whose start nobody knows. period_ns
 * is the time between samples, for a meter that gives only power.
 */
/* clang-format off */
#define METER_FIELDS(X)							\
	X(name, NAME, "meter", 0, "meter", NULL)			\
	SINCE_BOOT_FIELD(X, "meter")					\
	X(energy_uj, TOTAL, "meter", SOCSTAT_FIELD_REQUIRED,		\
	  "socstat_meter_energy_joules", "Energy that the meter measured.") \
	X(observed_ns, TOTAL, "meter", SOCSTAT_FIELD_REQUIRED,		\
	  "socstat_meter_observed_seconds", "The time over which it measured that.") \
	X(period_ns, GAUGE, "meter", SOCSTAT_FIELD_REQUIRED,		\
	  "socstat_meter_sample_period_seconds",			\
	  "The time between samples, for a meter that gives only power.")
/* clang-format on */

struct meter {
	METER_FIELDS(FIELD_MEMBER)
};

extern const struct kind meter_kind;

struct meter_figures {
	struct figure energy, power;
};

extern const struct meter_figures meter_figures;
extern const struct subject_type meter_subjects;

/*
 * Adds up the energy of power meters. Every energy counter is read with the other totals. If
 * the program is @watching, a thread also samples each meter that the user names, and polls
 * the other counters to see each wrap. It runs until the program ends.
 *
 * This ends the program if a name fits no meter.
 */
void meters_choose(const struct words *names, bool watching);

/* Finds the power meters in sysfs, and reads one. */

struct meter_files {
	/* Its folder is a path that no other device can take over. */
	struct sysfs_device device;
	const char *chip, *label; /* each may name it too; @label may be NULL */
	const char *channel;
	bool is_counter, is_battery;
	bool autosuspends; /* each read keeps its device awake for a while */
	/* A reading is (first + offset) x second x scale, in microjoules or microwatts. */
	const char *first, *second; /* @second may be NULL */
	double offset, scale;
	const char *current_limit; /* a supply's file; or NULL */
};

struct meter_list {
	SET_OF(struct meter_files);
};

/* No two have one name. This reads no sensor. */
struct meter_list meter_files_find(struct pool *pool);

/* Whether its device is runtime-suspended, so that a read would wake it. */
bool meter_files_asleep(const struct meter_files *meter);

/*
 * Gives the @value before its scale, and returns NULL; or returns a constant text that says
 * why there is none. This calls the driver, and may be slow.
 */
const char *meter_files_read(const struct meter_files *meter, double *value);

#endif
