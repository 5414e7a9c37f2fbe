// SPDX-License-Identifier: GPL-2.0-only
/* doctor --verify: socstat's totals beside those that the kernel keeps by itself. */
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <unistd.h>

#include "backend/backend.h"
#include "base/file.h"
#include "cmd/doctor.h"
#include "context/context.h"
#include "model/interval.h"
#include "socstat/version.h"
#include "subjects/cgroup.h"
#include "subjects/cpu/cpu.h"
#include "subjects/cpu_wake.h"
#include "subjects/device.h"

#define WINDOW_NS (10 * BILLION)
#define FILE_BYTES_MAX 65536
/* The kernel counts some times in ticks, and the two sides are read a moment apart. */
#define TOLERANCE 0.03
#define SLACK_SHARE 0.02
#define SLACK_PER_SECOND 3
#define REPORT "send us this output, and the file of: sudo socstat snapshot"

/* Each side's figure is the growth of its total, over that of its time in seconds. */
struct side {
	double total, seconds;
};

struct pair {
	const char *subject, *figure, *file;
	enum unit unit;
	struct side ours, kernel;
};

struct reading {
	struct model model;
	SET_OF(const struct pair) pairs;
};

static void add_pair(struct reading *reading, const char *group, const char *name, struct pair pair)
{
	struct pool *pool = &reading->model.pool;
	const double seconds = as_double(reading->model.monotonic_ns) / 1e9;

	pair.subject = pool_join(pool, group, *name == '/' ? "" : "/", name);
	if (pair.unit != UNIT_HERTZ)
		pair.ours.seconds = pair.kernel.seconds = seconds;
	if (!isnan(pair.ours.total) && !isnan(pair.kernel.total))
		set_append(pool, &reading->pairs, pool_clone(pool, &pair));
}

/* The file's text, or "". The caller frees it. */
static struct text read_file(const char *format, const char *escaped)
{
	char name[PATH_MAX / 2], path[PATH_MAX];
	const char *place = strchr(format, '*');
	struct text text = { 0 };

	snprintf(path, sizeof(path), "%.*s%s%s", (int)(place - format), format,
		 model_unescape(name, sizeof(name), escaped), place + 1);
	if (!file_read(path, FILE_BYTES_MAX, &text))
		text.length = 0;
	text_string(&text);
	return text;
}

/* The number after @label in that file, or NAN. */
static double read_number(const char *format, const char *escaped, const char *label)
{
	struct text text = read_file(format, escaped);
	const char *at = text.length ? strstr(text.data, label) : NULL;
	const double number = at ? strtod(at + strlen(label), NULL) : NAN;

	text_free(&text);
	return number;
}

static void add_policy(struct reading *reading, const struct clock *policy)
{
	struct text text =
		read_file("/sys/devices/system/cpu/cpufreq/*/stats/time_in_state", policy->name);
	struct pair mean = { .figure = "mean", .file = "time_in_state", .unit = UNIT_HERTZ };
	char *at = text.data;
	double khz;

	while ((khz = strtod(at, &at)) > 0) {
		const double seconds = strtod(at, &at) / (double)sysconf(_SC_CLK_TCK);

		mean.kernel.total += 1000 * khz * seconds;
		mean.kernel.seconds += seconds;
	}
	foreach(const struct rate *, rate, &policy->rates) {
		mean.ours.total += (double)rate->rate * as_double(rate->residency_ns) / 1e9;
		mean.ours.seconds += as_double(rate->residency_ns) / 1e9;
	}
	if (text.length)
		add_pair(reading, "cpufreq", policy->name, mean);
	text_free(&text);
	add_pair(reading, "cpufreq", policy->name,
		 (struct pair){ .figure = "changes",
				.file = "total_trans",
				.unit = UNIT_PER_SECOND,
				.ours.total = as_double(policy->transitions),
				.kernel.total = read_number(
					"/sys/devices/system/cpu/cpufreq/*/stats/total_trans",
					policy->name, "") });
}

static void add_devfreq(struct reading *reading, const struct clock *clock)
{
	add_pair(reading, "devfreq", clock->name,
		 (struct pair){ .figure = "changes",
				.file = "trans_stat",
				.unit = UNIT_PER_SECOND,
				.ours.total = as_double(clock->transitions),
				.kernel.total = read_number("/sys/class/devfreq/*/trans_stat",
							    clock->name, "Total transition :") });
}

static void add_device(struct reading *reading, const struct device *device)
{
	const char *format = pool_join(&reading->model.pool, "/sys/bus/", device->subsystem ?: "",
				       "/devices/*/power/runtime_active_time");

	add_pair(reading, "device", device->name,
		 (struct pair){ .figure = "active",
				.file = "runtime_active_time",
				.unit = UNIT_SHARE,
				.ours.total = as_double(device->active_ns) / 1e9,
				.kernel.total = read_number(format, device->name, "") / 1e3 });
}

/* cpu.stat has the descendants too, even those whose rows have ended. So only leaves are compared. */
static void add_cgroup(struct reading *reading, const struct cgroup *cgroup)
{
	double ns = 0;

	if (*cgroup->path != '/' || !cgroup->path[1] ||
	    read_number("/sys/fs/cgroup*/cgroup.stat", cgroup->path, "nr_descendants") != 0)
		return;
	foreach(const struct cgroup_cpu *, policy, &cgroup->policies)
		ns += as_double(policy->cpu_ns);
	add_pair(reading, "cgroup", cgroup->path,
		 (struct pair){ .figure = "CPU load",
				.file = "cpu.stat",
				.unit = UNIT_SHARE,
				.ours.total = ns / 1e9,
				.kernel.total = read_number("/sys/fs/cgroup*/cpu.stat",
							    cgroup->path, "usage_usec") /
						1e6 });
}

static void add_pairs(struct reading *reading)
{
	const struct model *model = &reading->model;

	foreach(const struct clock *, clock, objects_of(clock, model))
		if (clock_is_governed(clock))
			(strcmp(clock->source, "cpufreq") ? add_devfreq : add_policy)(reading,
										      clock);
	foreach(const struct cgroup *, cgroup, objects_of(cgroup, model))
		add_cgroup(reading, cgroup);
	foreach(const struct device *, device, objects_of(device, model))
		add_device(reading, device);
}

struct tally {
	unsigned int compared, unmoved;
};

static void compare(struct doctor *doctor, struct tally *tally, const struct pair *pair,
		    double ours, double kernel)
{
	const double slack = pair->unit == UNIT_SHARE	   ? SLACK_SHARE :
			     pair->unit == UNIT_PER_SECOND ? SLACK_PER_SECOND :
							     0;
	const bool agrees = fabs(ours - kernel) <= TOLERANCE * kernel + slack;

	if (isnan(ours) || isnan(kernel))
		return;
	tally->compared++;
	/* Two zeros prove little, and a board has hundreds of them. */
	if (ours < slack / 20 && kernel < slack / 20) {
		tally->unmoved++;
		return;
	}
	doctor_say(doctor, agrees ? VERDICT_OK : VERDICT_FAIL, pair->subject,
		   agrees ? NULL : REPORT, "%s is %s; by %s it is %s", pair->figure,
		   format_value(ours, pair->unit).text, pair->file,
		   format_value(kernel, pair->unit).text);
}

static double growth(struct side before, struct side after)
{
	return ratio(after.total - before.total, after.seconds - before.seconds);
}

/* A reading has the kernel's side of these already. */
static void compare_cpus(struct doctor *doctor, struct tally *tally, const struct model *window)
{
	double entries = NAN;

	foreach(const struct clock *, policy, objects_of(clock, window)) {
		char subject[64];

		if (!policy->cpus)
			continue;
		snprintf(subject, sizeof(subject), "cpufreq/%s", policy->name);
		compare(doctor, tally,
			&(struct pair){ subject, "load", "/proc/stat", .unit = UNIT_SHARE },
			ratio(as_double(policy->busy_ns),
			      as_double(policy->observed_ns) * clock_cpus_online(window, policy)),
			policy_load(window, policy).mean);
	}
	foreach(const struct cpu *, cpu, objects_of(cpu, window))
		foreach(const struct idle_state *, state, &cpu->idle_states)
			entries = or_else(entries, 0) + as_double(state->entries);
	compare(doctor, tally,
		&(struct pair){ "system", "wake-ups", "cpuidle's usage", .unit = UNIT_PER_SECOND },
		cpu_wakeups_per_second(window), entries * 1e9 / awake_ns(window));
}

void doctor_verify(struct doctor *doctor, struct input *input)
{
	struct reading before = { 0 }, after = { 0 };
	struct model window = { 0 };
	struct tally tally = { 0 };
	struct error error;
	char board[256];

	input->skips_sensors = true;
	input_open(input, &before.model);
	add_pairs(&before);
	note("comparing for %.0f s; the busier the board is meanwhile, the more that shows",
	     WINDOW_NS / 1e9);
	sleep_ns(WINDOW_NS);
	if (!input_read(input, &after.model, &error))
		die("%s", error.text);
	add_pairs(&after);
	input_close(input);
	if (interval_between(&window, &before.model, &after.model) || window.suspended_ns.value)
		die("the module was reloaded or the board suspended meanwhile; try again");

	doctor_section(doctor, "socstat beside the kernel's own totals");
	doctor_say(doctor, VERDICT_OK, "board", NULL, "%s, Linux %s, socstat " SOCSTAT_VERSION,
		   model_unescape(board, sizeof(board), window.board ?: "unnamed"),
		   window.kernel ?: "unknown");
	compare_cpus(doctor, &tally, &window);
	foreach(const struct pair *, now, &after.pairs)
		foreach(const struct pair *, then, &before.pairs)
			if (!strcmp(now->subject, then->subject) &&
			    !strcmp(now->figure, then->figure))
				compare(doctor, &tally, now, growth(then->ours, now->ours),
					growth(then->kernel, now->kernel));
	if (tally.compared > tally.unmoved)
		doctor_say(doctor, VERDICT_OK, "in all", NULL,
			   "%u figures were compared; %u of them were near 0 on both sides",
			   tally.compared, tally.unmoved);
	else
		doctor_say(doctor, VERDICT_FAIL, "in all",
			   "run it as root, with the module's switches on",
			   "nothing could be compared");
	model_free(&window);
	model_free(&before.model);
	model_free(&after.model);
}
