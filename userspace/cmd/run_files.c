// SPDX-License-Identifier: GPL-2.0-only
#include <dirent.h>
#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "cmd/window.h"
#include "model/interval.h"
#include "model/snapshot.h"
#include "recording/format.h"

#define SUFFIX ".snapshot"

static int is_run(const struct dirent *entry)
{
	const char *dot = strrchr(entry->d_name, '.');

	return *entry->d_name != '.' && dot && !strcmp(dot, SUFFIX);
}

static struct strings list_runs(const char *folder, struct pool *pool)
{
	struct segments segments = { 0 };
	struct strings paths = { 0 };
	struct dirent **entries;
	int count;

	/* A user may have saved a snapshot in the folder of a recording. */
	if (!folder || is_remote(folder) || !segments_list(folder, pool, &segments) ||
	    segments.count)
		return paths;
	count = scandir(folder, &entries, is_run, alphasort);
	for (int i = 0; i < count; i++) {
		set_append(pool, &paths, pool_join(pool, folder, "/", entries[i]->d_name));
		free(entries[i]);
	}
	if (count >= 0)
		free(entries);
	return paths;
}

bool is_folder_of_runs(const char *path)
{
	struct pool pool = { 0 };
	const bool any = list_runs(path, &pool).count;

	pool_free(&pool);
	return any;
}

static void read_one(struct runs *runs, struct input input)
{
	struct model model = { 0 };

	input_open(&input, &model);
	input_close(&input);
	runs_add(runs, &model);
}

void run_files_read(struct runs *runs, struct input input)
{
	struct pool pool = { 0 };
	const struct strings paths = list_runs(input.file, &pool);

	if (!paths.count)
		read_one(runs, input);
	foreach(const char *, path, &paths) {
		input.file = path;
		read_one(runs, input);
	}
	pool_free(&pool);
}

void run_files_prepare(const char *folder)
{
	struct stat file;

	if ((mkdir(folder, 0777) && errno != EEXIST) || stat(folder, &file) || access(folder, W_OK))
		die("cannot save the runs in %s: %s", folder, strerror(errno));
	if (!S_ISDIR(file.st_mode))
		die("with --repeat, --save takes a folder, and %s is a file", folder);
}

bool run_file_save(const struct model *run, const char *path, struct error *error)
{
	struct model copy = { 0 };
	struct text text = { 0 };
	bool done;

	interval_between(&copy, &(struct model){ 0 }, run);
	interval_rename_session(&copy, copy.boottime_ns.value);
	snapshot_write(&text, &copy);
	done = file_replace(path, &text, model_readers(run), error);
	text_free(&text);
	model_free(&copy);
	return done;
}

bool run_files_save(const struct runs *runs, const char *folder, struct error *error)
{
	struct text path = { 0 };
	bool done = true;

	for (size_t i = 0; i < RUNS_MAX && done; i++) {
		path.length = 0;
		text_printf(&path, "%s/run-%03zu" SUFFIX, folder, i + 1);
		if (i < runs->count)
			done = run_file_save(&runs->models[i], text_string(&path), error);
		else
			unlink(text_string(&path));
	}
	text_free(&path);
	return done;
}
