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

#endif
