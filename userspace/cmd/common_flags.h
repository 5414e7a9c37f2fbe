/* SPDX-License-Identifier: GPL-2.0-only */
/* The flags that several commands take, as rows for their tables of flags. */
#ifndef SOCSTAT_CMD_COMMON_FLAGS_H
#define SOCSTAT_CMD_COMMON_FLAGS_H

#include "backend/input.h"
#include "base/flags.h"
#include "model/clock.h"
#include "model/selection.h"

/* clang-format off */
#define PERIOD_FLAGS(input)						\
	{ "since", "TIME",						\
	  "In a recording, start at 03:10, 2026-12-29T03:10 or an age such as 10m.\n" \
	  "      For any source it may be a FILE: start at that earlier snapshot.", \
	  .text = &(input)->since },					\
	{ "until", "TIME", "End there in a recording.", .text = &(input)->until }

#define RECORDING_SOURCE_FLAGS(input)					\
	{ "source", "FOLDER", "The recording.", .text = &(input)->file }, \
	PERIOD_FLAGS(input)

#define INPUT_FLAGS(input)						\
	{ "source", "FILE",						\
	  "A saved snapshot, a recording's folder, or another socstat's\n" \
	  "      http://HOST:PORT; - is standard input.",		\
	  .text = &(input)->file },					\
	PERIOD_FLAGS(input),						\
	{ "power-model", "FILE",					\
	  "Watts for each clock and rate, as 'socstat calibrate' writes them.", \
	  .text = &(input)->power_file },				\
	{ "meter", "NAME",						\
	  "Sample that hwmon, iio or power-supply meter every 100 ms. Repeatable.", \
	  .words = &(input)->meters },					\
	{ "backend", "NAME",						\
	  "What counts the totals: module or bpf. The default is $SOCSTAT_BACKEND,\n" \
	  "      or else the module; failing that, a command that keeps watch uses BPF.", \
	  .text = &(input)->backend_name }

#define COUNTING_FLAGS(counting)					\
	{ "clock.include", "GLOB",					\
	  "Count only clocks whose NAME or SOURCE/NAME matches. Repeatable.\n" \
	  "      The --clock options stand for the module's parameters, without it.", \
	  .words = &(counting)->filter.include },			\
	{ "clock.exclude", "GLOB", "Count no clock that matches. Repeatable.", \
	  .words = &(counting)->filter.exclude },			\
	{ "clock.max", "N",						\
	  "Count at most N clocks. The default is 512, or 4096 for a trace.", \
	  .text = &(counting)->max_clocks },				\
	{ "clock.vendor-unit", "UNIT",					\
	  "Of clock_set_rate's values: hz, khz, mhz, or raw to keep them as sent.", \
	  .text = &(counting)->vendor_unit }

#define RESIDENCY_FLAGS(selection)					\
	{ "residency.include", "GLOB",					\
	  "Break down by rate only the clocks whose NAME or SOURCE/NAME matches.\n" \
	  "      Repeatable.",						\
	  .words = &(selection)->rates.include },			\
	{ "residency.exclude", "GLOB",					\
	  "Don't break down the clocks that match. Repeatable.",	\
	  .words = &(selection)->rates.exclude }

#define SELECTION_FLAGS(selection)					\
	RESIDENCY_FLAGS(selection),					\
	{ "cgroup.rates", NULL, "Add each cgroup's time at each rate.",	\
	  .given = &(selection)->cgroup_rates },			\
	{ "cgroup.include", "GLOB",					\
	  "Add that only for the cgroups whose path matches. Repeatable.", \
	  .words = &(selection)->cgroups.include },			\
	{ "cgroup.exclude", "GLOB",					\
	  "Add that for all but the cgroups that match. Repeatable.",	\
	  .words = &(selection)->cgroups.exclude },			\
	{ "gpu.raw", NULL, "Add every GPU counter under Arm's name.",	\
	  .given = &(selection)->gpu_raw }
/* clang-format on */

#endif
