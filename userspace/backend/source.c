// SPDX-License-Identifier: GPL-2.0-only
#include "backend/source.h"

#include <stdlib.h>
#include <unistd.h>

#include "backend/bpf/backend.h"
#include "model/snapshot.h"

#define NOT_LOADED \
	"the socstat module is not loaded; load it with: modprobe socstat"
#define NO_HINDSIGHT \
	"BPF counts only while socstat runs, so a one-shot command can't look back in time; use serve, stat, or show with an interval"

/* The device is open only while it is read, so the module can be unloaded. */
static bool read_snapshot(struct source *source, struct model *model,
			  struct error *error)
{
	return snapshot_read(source->file ? source->file : SNAPSHOT_DEVICE,
			     model, error);
}

static const struct backend module_backend = { .name = "module",
					       .read = read_snapshot };
static const struct backend file_backend = { .name = "file",
					     .read = read_snapshot };

/* NULL if the user left the choice to us. */
static const struct backend *chosen_backend(const struct source *source)
{
	static const struct backend *const backends[] = { &module_backend,
							  &bpf_backend };
	static const char *const names[] = { "module", "bpf", NULL };
	const char *name = source->backend_name ? source->backend_name :
						  getenv("SOCSTAT_BACKEND");
	const struct backend *chosen = NULL;

	if (name && (*name || source->backend_name))
		chosen = backends[flags_choose("backend", name, names)];
	if (!source->file)
		return chosen;
	if (source->watching && !strcmp(source->file, "-"))
		die_of_usage(
			"standard input can be read only once; give --source a file");
	return &file_backend;
}

static void open_best_backend(struct source *source)
{
	const char *choice = "reading the module's totals";
	struct error error;

	if (!access(SNAPSHOT_DEVICE, F_OK) ||
	    !access("/sys/kernel/socstat", F_OK)) {
		source->backend = &module_backend;
	} else if (!source->watching) {
		die(NOT_LOADED "%s", bpf_is_built_in ? ". " NO_HINDSIGHT : "");
	} else if (bpf_backend.open(source, &error)) {
		source->backend = &bpf_backend;
		choice =
			"the module is not loaded, so counting residency through BPF, from now; GPU and CPU counters are absent";
	} else if (source->waits_for_module) {
		source->backend = &module_backend;
		note("BPF can't stand in for the module: %s", error.text);
		return;
	} else {
		die(NOT_LOADED ". Nor can BPF stand in: %s", error.text);
	}
	if (source->watching && !source->quiet)
		note("%s", choice);
}

bool source_open(struct source *source, struct model *model)
{
	struct error error;
	bool done;

	source->backend = chosen_backend(source);
	if (!source->backend)
		open_best_backend(source);
	else if (source->backend == &bpf_backend && bpf_is_built_in &&
		 !source->watching)
		die(NO_HINDSIGHT);
	else if (source->backend->open &&
		 !source->backend->open(source, &error))
		die("%s", error.text);

	done = source_read(source, model, &error);
	if (!done && source->waits_for_module &&
	    source->backend == &module_backend)
		note("%s", error.text);
	else if (!done)
		die("%s", error.text);
	if (counting_is_given(&source->counting) &&
	    source->backend != &bpf_backend)
		note("the --clock options have no effect here; the module has parameters for them");
	return done;
}

bool source_read(struct source *source, struct model *model,
		 struct error *error)
{
	bool done = source->backend->read(source, model, error);

	model->backend = source->backend->name;
	return done;
}

void source_close(struct source *source)
{
	if (source->backend->close)
		source->backend->close(source);
}
