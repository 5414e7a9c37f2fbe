// SPDX-License-Identifier: GPL-2.0-only
#include <ctype.h>
#include <sys/stat.h>
#include <unistd.h>

#include "backend/bpf/backend.h"
#include "base/file.h"
#include "model/interval.h"
#include "model/snapshot.h"
#include "subjects/energy/energy.h"
#include "subjects/meter/meter.h"

#define NOT_LOADED "the socstat module is not loaded; load it with: modprobe socstat"
#define NO_HINDSIGHT \
	"BPF counts only while socstat runs, so a one-shot command can't look back in time; use serve, stat, or show with an interval"

/* The device is open only while it is read, so the module can be unloaded. */
static bool read_snapshot(struct input *input, struct model *model, struct error *error)
{
	return snapshot_read(input->file ? input->file : SNAPSHOT_DEVICE, model, error);
}

static const struct backend module_backend = { .name = "module", .read = read_snapshot };
static const struct backend file_backend = { .name = "file", .read = read_snapshot };

bool is_recording(const char *path)
{
	struct stat file;

	if (!path || stat(path, &file))
		return false;
	/* Reading a pipe or a file of the kernel's would use up a snapshot. */
	return S_ISDIR(file.st_mode) || (S_ISREG(file.st_mode) && file.st_size &&
					 recording_is_segment && recording_is_segment(path));
}

/* HOST:PORT needs no http://, unless a file has that name. */
bool is_remote(const char *source)
{
	const char *rest = source, *colon;

	if (!source)
		return false;
	while (isalpha((unsigned char)*rest))
		rest++;
	if (!strncmp(rest, "://", strlen("://")))
		return true;
	rest = source + strcspn(source, "/");
	colon = memrchr(source, ':', rest - source);
	return colon && colon > source && colon + 1 < rest &&
	       colon + 1 + strspn(colon + 1, "0123456789") == rest &&
	       (*source == '[' || strchr(source, ':') == colon) && access(source, F_OK);
}

bool input_is_recording(const struct input *input)
{
	return is_recording(input->file) ||
	       (is_remote(input->file) &&
		(input->until || (input->since && access(input->since, F_OK))));
}

/* For a source that is no recording, --since names an earlier snapshot. */
static void read_earlier(const char *since, const char *until, struct model *earlier)
{
	struct error error;
	uint64_t ns;

	if (until || (since && access(since, F_OK) &&
		      (wall_clock_parse(since, UINT64_MAX, &ns) ||
		       wall_clock_parse_time_of_day(since, 0, true, &ns))))
		die_of_usage(
			"a time in --since or --until needs a recording; give its folder to --source");
	if (since && !snapshot_read(since, earlier, &error))
		die("%s", error.text);
}

/* NULL if the user left the choice to us. */
static const struct backend *chosen_backend(const struct input *input)
{
	static const struct backend *const backends[] = { &module_backend, &bpf_backend };
	static const char *const names[] = { "module", "bpf", NULL };
	const char *name = input->backend_name ? input->backend_name : getenv("SOCSTAT_BACKEND");
	const struct backend *chosen = NULL;

	if (name && (*name || input->backend_name))
		chosen = backends[flags_choose("backend", name, names)];
	if (!input->file)
		return chosen;
	if (input->watching && !strcmp(input->file, "-"))
		die_of_usage("standard input can be read only once; give --source a file");
	if (!is_remote(input->file) && !is_recording(input->file))
		return &file_backend;
	chosen = input_is_recording(input) ? &recording_backend : &remote_backend;
	if (!chosen)
		die_of_usage("reading a server or a recording" NOT_LINKED);
	return chosen;
}

static void open_best_backend(struct input *input)
{
	struct error error;

	if (!access(SNAPSHOT_DEVICE, F_OK) || !access("/sys/kernel/socstat", F_OK)) {
		input->backend = &module_backend;
		if (input->watching && !input->quiet)
			note("reading the module's totals");
	} else if (!input->watching) {
		die(NOT_LOADED "%s", bpf_is_built_in ? ". " NO_HINDSIGHT : "");
	} else if (bpf_backend.open(input, &error)) {
		input->backend = &bpf_backend;
		note("the module is not loaded, so counting residency through BPF, from now; capped and active time, and GPU and CPU counters, are absent");
	} else if (input->waits_for_module) {
		input->backend = &module_backend;
		note("BPF can't stand in for the module: %s", error.text);
	} else {
		die(NOT_LOADED ". Nor can BPF stand in: %s", error.text);
	}
}

static void prepare_energy(struct input *input)
{
	if (input->power_file)
		power_file_read(input->power_file, &input->power_tables);
	if (input->power_file && !objects_of(clock, &input->power_tables)->count)
		die("%s has no watts in it", file_title(input->power_file));
	if (!input->file)
		meters_choose(&input->meters, input->watching);
	else if (input->meters.count)
		note("--meter has no effect with --source, which has its own meters or none");
}

bool input_open(struct input *input, struct model *model)
{
	struct error error;
	bool done;

	input->backend = chosen_backend(input);
	if (!input_is_recording(input))
		read_earlier(input->since, input->until, &input->earlier);
	if (!input->backend)
		open_best_backend(input);
	else if (input->backend == &bpf_backend && bpf_is_built_in && !input->watching)
		die(NO_HINDSIGHT);
	else if (input->backend->open && !input->backend->open(input, &error))
		die("%s", error.text);

	prepare_energy(input);
	done = input_read(input, model, &error);
	input->down = !done;
	if (done)
		power_file_note_mismatches(&input->power_tables, model);
	if (!done && input->waits_for_module &&
	    (input->backend == &module_backend || input->backend == &remote_backend))
		note("%s", error.text);
	else if (!done)
		die("%s", error.text);
	if (counting_is_given(&input->counting) && input->backend != &bpf_backend)
		note("the --clock options have no effect here; the module has parameters for them");
	return done;
}

static void keep_growth(const struct input *input, struct model *model)
{
	struct model interval = { 0 };

	if (interval_between(&interval, &input->earlier, model))
		note("counting began again after %s was saved, so this covers only the time since then",
		     file_title(input->since));
	interval_rename_session(&interval, interval.loaded_ns.value);
	model_free(model);
	*model = interval;
}

bool input_read(struct input *input, struct model *model, struct error *error)
{
	bool done = input->backend->read(input, model, error);

	model->backend = input->backend->name;
	/* A steady clk has series if it has a power table. */
	model->is_for_metrics =
		input->is_for_metrics && !input->power_file && !input->earlier.session;
	if (done && !input->file)
		context_collect(model, input->watching, !input->skips_sensors);
	if (done)
		power_file_apply(&input->power_tables, model);
	if (done && input->earlier.session)
		keep_growth(input, model);
	return done;
}

bool input_read_or_note(struct input *input, struct model *model, struct error *error)
{
	const bool down = !input_read(input, model, error);

	if (down != input->down)
		note("%s", down ? error->text : "the totals can be read again");
	input->down = down;
	return !down;
}

const char *input_span(const struct input *input)
{
	return input->since && input->backend != &recording_backend ? "since the earlier snapshot" :
								      "since counting began";
}

void input_close(struct input *input)
{
	model_free(&input->earlier);
	model_free(&input->power_tables);
	if (input->backend->close)
		input->backend->close(input);
}
