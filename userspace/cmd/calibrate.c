// SPDX-License-Identifier: GPL-2.0-only
/* socstat calibrate: fits a clock's power model to measured runs. */
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "cmd/commands.h"
#include "model/snapshot.h"
#include "subjects/energy/energy.h"

struct rate_runs {
	uint64_t rate;
	struct fit_sums sums;
};

struct rate_groups {
	SET_OF(struct rate_runs);
};

static int by_rate(const void *left, const void *right)
{
	const struct rate_runs *a = left, *b = right;

	return (a->rate > b->rate) - (a->rate < b->rate);
}

static const struct set_type rate_type = { sizeof(struct rate_runs), MODEL_ITEMS_MAX, by_rate };

static struct rate_groups group_by_rate(const struct measured_runs *runs, struct pool *pool)
{
	struct rate_groups rates = { 0 };

	foreach(const struct measured_run *, run, runs) {
		const struct rate_runs key = { .rate = run->rate };
		struct rate_runs *group = set_find(as_set(&rates), &rate_type, &key);

		if (!group)
			group = set_add(pool, as_set(&rates), &rate_type, &key);
		if (!group)
			die("the table has more than %d rates", MODEL_ITEMS_MAX);
		fit_add(&group->sums, run, 1);
	}
	return rates;
}

static void fit_rates(struct screen *screen, const struct rate_groups *rates, struct model *tables,
		      struct clock *clock)
{
	struct text unclear = { 0 };

	clock->powers.count = 0;
	screen_add(screen, INK_BOLD, "%12s %6s %10s %14s\n", "rate", "runs", "base",
		   "each busy CPU");
	foreach(const struct rate_runs *, group, rates) {
		const struct formatted rate = format_rate(group->rate, UNIT_HERTZ);
		const struct fit fit = fit_solve(&group->sums);

		power_file_add(tables, clock, group->rate, fit.base_watts, fit.busy_watts);
		screen_add(screen, INK_PLAIN, "%12s %6.0f %10s %14s\n", rate.text,
			   group->sums.count, format_value(fit.base_watts, UNIT_WATTS).text,
			   format_value(fit.busy_watts, UNIT_WATTS).text);
		if (!fit.tells_apart)
			text_printf(&unclear, "%s%s", unclear.length ? ", " : "", rate.text);
	}
	if (unclear.length)
		note("warning: the runs can't tell the base power from a busy CPU's, so the model holds only for a load like theirs; add idle runs and other numbers of busy CPUs at %s",
		     text_string(&unclear));
	text_free(&unclear);
}

/* Each run is predicted by a fit to the other runs at its rate. */
static void cross_validate(struct screen *screen, const struct measured_runs *runs,
			   const struct rate_groups *rates)
{
	double sum = 0, worst = 0, count = 0;

	foreach(const struct measured_run *, run, runs) {
		const struct rate_runs *group = set_find(as_set(rates), &rate_type,
							 &(struct rate_runs){ .rate = run->rate });
		struct fit_sums others = group->sums;
		struct fit fit;
		double error;

		if (others.count < 2)
			continue;
		fit_add(&others, run, -1);
		fit = fit_solve(&others);
		error = fabs(fit.base_watts + fit.busy_watts * run->busy_cpus - run->watts) /
			run->watts;
		sum += error;
		worst = error > worst ? error : worst;
		count++;
	}
	screen_add(screen, INK_PLAIN, "\n");
	if (count > 0)
		screen_add(screen, INK_PLAIN,
			   "Error on a run that is left out of the fit: mean %s, worst %s.\n",
			   format_value(sum / count, UNIT_SHARE).text,
			   format_value(worst, UNIT_SHARE).text);
	else
		screen_add(screen, INK_YELLOW,
			   "The error is not known, since no rate has a second run.\n");
}

/* Only the board knows which rates the clock has. */
static void check_rates(struct input *input, struct clock *clock)
{
	struct model board = { 0 }, fitted = { 0 };

	if (!input->file && access(SNAPSHOT_DEVICE, R_OK)) {
		note("the runs may leave a rate out; to check, give --source a snapshot of the board");
		return;
	}
	input_open(input, &board);
	input_close(input);
	set_append(&fitted.pool, objects_of(clock, &fitted), clock);
	power_file_note_mismatches(&fitted, &board);
	model_free(&fitted);
	model_free(&board);
}

int calibrate_main(int argc, char **argv)
{
	const char *subject = NULL, *table = NULL, *output = NULL;
	struct input input = { 0 };
	const struct flag flags[] = {
		{ "clock", "SOURCE/NAME", "The clock that the runs measured.", .text = &subject },
		{ "table", "CSV", "The runs: rate_hz, seconds, watts, and busy_seconds or cycles.",
		  .text = &table },
		{ "output", "FILE", "The model, for --power-model. Other clocks in it are kept.",
		  .text = &output },
		{ "source", "FILE", "A snapshot of the board, to check that no rate is left out.",
		  .text = &input.file },
		{ 0 },
	};
	const struct usage usage = {
		.synopsis = "calibrate --clock SOURCE/NAME --table CSV --output FILE",
		.summary = "Fit a power model to measured runs, and report its error.",
		.examples =
			"  socstat calibrate --clock cpufreq/policy4 --table runs.csv --output my.power\n",
		.flags = flags,
	};
	struct model tables = { 0 };
	struct text out = { 0 };
	struct measured_runs runs;
	struct rate_groups rates;
	struct screen screen;
	struct clock *clock;
	struct stat file;
	bool has_old;

	flags_parse(argc, argv, &usage);
	if (!subject || !table || !output)
		die_of_usage("calibrate needs --clock, --table and --output");
	output_check(output);
	has_old = strcmp(output, "-") != 0 && !stat(output, &file) && S_ISREG(file.st_mode);
	if (has_old)
		power_file_read(output, &tables);
	clock = power_file_clock(&tables, subject);
	if (!clock)
		die_of_usage("--clock takes SOURCE/NAME, as in cpufreq/policy0, not '%s'", subject);
	runs = runs_read(table, &tables.pool);
	rates = group_by_rate(&runs, &tables.pool);

	screen = screen_for(STDOUT_FILENO);
	fit_rates(&screen, &rates, &tables, clock);
	cross_validate(&screen, &runs, &rates);
	check_rates(&input, clock);
	power_file_write(&out, &tables, clock, has_old ? output : NULL);
	output_text(output, &out);
	file_write(strcmp(output, "-") ? STDOUT_FILENO : STDERR_FILENO, &screen.text);
	text_free(&screen.text);
	model_free(&tables);
	return EXIT_SUCCESS;
}
