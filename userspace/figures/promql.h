/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * For writing a figure's formula in PromQL. A text must keep whatever labels
 * the targets have, and give no series where the formula in C gives NAN.
 *
 * Only packaging/generate/ reads the texts, to make the recording rules and the
 * dashboard, so they are left out of the socstat program.
 */
#ifndef SOCSTAT_FIGURES_PROMQL_H
#define SOCSTAT_FIGURES_PROMQL_H

#ifdef SOCSTAT_WITH_PROMQL
#define PROMQL(text) .promql = (text)
#else
#define PROMQL(text) .promql = NULL
#endif

/* A number that the formula in C uses too. */
#define CONSTANT(macro) CONSTANT_TEXT(macro)
#define CONSTANT_TEXT(number) #number

#define RATE_WHERE(name, labels) "rate(socstat_" name "_total" labels "[5m])"
#define RATE(name) RATE_WHERE(name, "")
#define INCREASE(name) "increase(socstat_" name "_total[5m])"

/* As ratio() does, this gives nothing where it would divide by zero. */
#define RATIO(numerator, denominator) numerator " / (" denominator " > 0)"

/* clang-format off */
#define ELAPSED INCREASE("elapsed_seconds")
#define AWAKE "(" ELAPSED " - " INCREASE("suspended_seconds") " or " ELAPSED ")"

/* What the total @name grew by in each second awake. Its series have @labels. */
#define PER_SECOND_AWAKE(name, labels) \
	INCREASE(name) " / ignoring (" labels ") group_left ()\n  (" AWAKE " > 0)"

#define SCRAPES(name, labels) "count_over_time(socstat_" name "_total" labels "[5m])"

/*
 * A clock's mean rate, where @cycles and @time end the names of its totals. The
 * series of its other cycles appears with its first other time, so there is no
 * mean until that series spans the window.
 */
#define MEAN_WHERE(cycles, time, labels)				\
	"((" RATE_WHERE("clock_" cycles, labels) " + " RATE_WHERE("clock_other_" cycles, labels) ")\n" \
	"  / (" RATE_WHERE("clock_known_" time, labels) " + " RATE_WHERE("clock_other_" time, labels) " > 0)\n" \
	"  and " SCRAPES("clock_other_" cycles, labels) " == " SCRAPES("clock_" cycles, labels) "\n" \
	"  or " RATIO(RATE_WHERE("clock_" cycles, labels), RATE_WHERE("clock_known_" time, labels)) "\n" \
	"  unless socstat_clock_other_" cycles "_total" labels ")"
/* clang-format on */

#endif
