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

#include "base/units.h"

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

/* clang-format on */

/* clang-format off */
/* The rest of the row of a figure for the total @member of @owner, whose metric is @name. */
#define SHARE_OF_TIME_AWAKE(owner, member, name, labels)				\
	share_of_time_awake, PROMQL("clamp_max(" PER_SECOND_AWAKE(name, labels) ", 1)"), \
	.offset = offsetof(owner, member), .unit = UNIT_SHARE
#define COUNT_PER_SECOND_AWAKE(owner, member, name, labels)				\
	count_per_second_awake, PROMQL(PER_SECOND_AWAKE(name, labels)),			\
	.offset = offsetof(owner, member), .unit = UNIT_PER_SECOND
/* clang-format on */

#endif
