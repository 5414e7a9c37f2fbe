/* SPDX-License-Identifier: GPL-2.0-only */
/* The commands, and the flags that several of them take. */
#ifndef SOCSTAT_CMD_COMMANDS_H
#define SOCSTAT_CMD_COMMANDS_H

#include "backend/backend.h"
#include "subjects/cgroup.h"
#include "subjects/clock/clock.h"

/* Each takes its own name as argv[0], and returns the exit status. */
typedef int command_main(int argc, char **argv);

command_main metrics_main, serve_main, snapshot_main;
OPTIONAL command_main calibrate_main, check_main, clocks_main, delta_main, diff_main, doctor_main,
	episodes_main, export_main, record_main, report_main, residency_main, show_main, stat_main,
	top_main, why_main;

/* These are rows for a table of flags. */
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

/* Names each glob of @selection that matches nothing in @model. */
static inline void selection_note_unused(const struct selection *selection,
					 const struct model *model)
{
	clocks_note_unused(selection, model);
	cgroups_note_unused(selection, model);
}

/* The --gpu.sample flag. */

#define SAMPLING_OFF (-1)

extern const char *const sampling_modes[];

/* clang-format off */
#define SAMPLING_FLAG(mode)						\
	{ "gpu.sample", NULL,						\
	  "Ask the GPU's driver for counter dumps. That keeps the GPU awake and\n" \
	  "      profilers out; =busy lets go while it idles.",		\
	  .choice = (mode), .choices = sampling_modes, .optional = true }
/* clang-format on */

/* Takes the flag's value and an open @input. NULL if sampling is off. */
struct gpu_sampler *sampling_start(int mode, const struct input *input);

/*
 * Whether @interval has the dumps that @mode asked for. @untroubled is the result
 * of gpu_sampler_stop(). If it lacks them, this says so.
 */
bool sampling_check(int mode, bool untroubled, const struct model *interval);

/* Says how to turn it on, if a GPU in @model has nothing to feed it. */
void sampling_hint(const struct model *model);

/* What record and serve --record share. */

/* Starts zeroed. The flags fill in the first three. */
struct recording {
	const char *folder, *interval, *keep;
	uint64_t interval_ns;
	struct recorder *recorder;
};

/* clang-format off */
#define RECORDING_FLAGS(recording)					\
	{ "interval", "TIME", "Record a sample this often. The default is 10s.", \
	  .text = &(recording)->interval },				\
	{ "keep", "SIZE",						\
	  "Past this size the oldest samples are removed. The default is the size\n" \
	  "      that the folder was last given, or 64M.",		\
	  .text = &(recording)->keep }
/* clang-format on */

/* Ends the program if the flags or the folder are unfit. */
OPTIONAL void recording_start(struct recording *recording, const struct input *input);

/* Reads @input and appends that. A failure is reported, and leaves a gap. */
OPTIONAL void recording_sample(struct recording *recording, struct input *input, bool gpu_raw);

/* Whether any sample was recorded. */
OPTIONAL bool recording_stop(struct recording *recording);

#endif
