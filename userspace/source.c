// SPDX-License-Identifier: GPL-2.0-only
#include "source.h"

#include "snapshot.h"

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

static const struct backend *choose_backend(const struct source *source)
{
	static const char *const names[] = { "module", NULL };

	if (source->backend_name)
		flags_choose("backend", source->backend_name, names);
	if (!source->file)
		return &module_backend;
	if (source->watching && !strcmp(source->file, "-"))
		die_of_usage(
			"standard input can be read only once; give --source a file");
	return &file_backend;
}

void source_open(struct source *source, struct model *model)
{
	struct error error;

	source->backend = choose_backend(source);
	if ((source->backend->open && !source->backend->open(source, &error)) ||
	    !source_read(source, model, &error))
		die("%s", error.text);
	if (counting_is_given(&source->counting))
		note("the --clock options have no effect here; the module has parameters for them");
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
