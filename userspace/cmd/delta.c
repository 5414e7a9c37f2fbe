// SPDX-License-Identifier: GPL-2.0-only
/* socstat delta: what grew since this consumer's last report. */
#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "cmd/commands.h"
#include "cmd/state.h"
#include "model/interval.h"
#include "subjects/clock/clk.h"

/* Held until exit. The state file can't carry it, since saving replaces that. */
static void lock_state(const char *path)
{
	struct text name = { 0 };
	struct stat file;
	int fd;

	if (!strcmp(path, "-") || (!stat(path, &file) && !S_ISREG(file.st_mode)))
		die("the state file %s must be a regular file", path);
	text_printf(&name, "%s.lock", path);
	/* Read-only, so that it can't stand in for a closed standard output. */
	fd = open(text_string(&name), O_RDONLY | O_CREAT | O_CLOEXEC, 0666);
	if (fd < 0 || flock(fd, LOCK_EX))
		die("cannot lock %s: %s; keep the state in a folder that you can write to",
		    name.data, strerror(errno));
	text_free(&name);
}

static void advance(struct state *state, struct input *input)
{
	struct model now = { 0 };

	input_open(input, &now);
	input_close(input);
	state->last.sequence++;
	/* A total that the state lacks has never been reported. */
	state->reached.is_carried = true;
	state->last.restart = interval_advance(&state->last.interval, &state->reached, &now);
	/* A steady clk has no counters, so its time so far is reported once it gets some. */
	objects_of(clk, &now)->count = 0;
	model_free(&state->reached);
	state->reached = now;
}

static void print_durably(struct text *out)
{
	struct stat file;

	print_text(out);
	if (!fstat(STDOUT_FILENO, &file) && S_ISREG(file.st_mode) && fsync(STDOUT_FILENO) &&
	    errno != EINVAL)
		die("cannot write to standard output: %s", strerror(errno));
}

int delta_main(int argc, char **argv)
{
	static const char *const formats[] = { [REPORT_TSV] = "tsv", [REPORT_JSON] = "json", NULL };
	struct selection selection = { 0 };
	struct input input = { 0 };
	const char *path = "";
	int format = REPORT_TSV;
	const struct flag flags[] = {
		{ "state", "FILE",
		  "This consumer's own memory; the first run creates it. Required.",
		  .text = &path },
		{ "format", NULL, "The default is tsv.", .choice = &format, .choices = formats },
		SELECTION_FLAGS(&selection),
		INPUT_FLAGS(&input),
		{ 0 },
	};
	const struct usage usage = {
		.synopsis = "delta --state FILE [OPTIONS]",
		.summary =
			"Report what grew since this consumer's last report. A report that may not have\n"
			"been printed whole is printed again, under the same sequence number.",
		.examples =
			"  socstat delta --state /var/lib/uploader/socstat.state --format json\n",
		.flags = flags,
	};
	struct state state = { 0 };
	struct text out = { 0 };

	flags_parse(argc, argv, &usage);
	if (!*path)
		die_of_usage("delta needs --state FILE, a file of this consumer's own");

	lock_state(path);
	state_load(path, &state);
	/* A report is saved before it is printed, and forgotten only after. */
	if (!state.last.interval.session) {
		advance(&state, &input);
		state_save(path, &state);
	}
	selection_note_unused(&selection, &state.last.interval);
	report_write(&out, format, &state.last, &selection);
	print_durably(&out);
	model_free(&state.last.interval);
	state_save(path, &state);
	state_free(&state);
	return EXIT_SUCCESS;
}
