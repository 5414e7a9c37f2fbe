// SPDX-License-Identifier: GPL-2.0-only
/* socstat top: the main figures on one screen, refreshed. */
#include "cmd/commands.h"
#include "model/interval.h"
#include "sampler/sampler.h"

struct top {
	struct input input;
	struct gpu_sampler *sampler;
	struct model totals; /* the last reading */
	struct model interval; /* zeroed until there is one */
	struct error error; /* of the last read; empty if it worked */
};

static void draw(const struct top *top)
{
	size_t rows;
	struct screen screen = terminal_screen(&rows);

	if (*top->error.text) {
		screen.cuts = false;
		screen_add(&screen, INK_RED, "%s\n", top->error.text);
	} else if (top->interval.session) {
		top_write(&screen, rows, &top->interval, "just now; q quits");
	} else {
		top_write(&screen, rows, &top->totals, input_span(&top->input));
	}
	terminal_show(&screen, rows);
}

static void read_next(struct top *top)
{
	struct model now = { 0 };

	gpu_sampler_flush(top->sampler);
	if (!input_read(&top->input, &now, &top->error))
		return;
	*top->error.text = '\0';
	model_free(&top->interval);
	/* A saved snapshot stands still, and a new session has only its totals. */
	if (!strcmp(now.session, top->totals.session) &&
	    now.boottime_ns.value > top->totals.boottime_ns.value)
		interval_between(&top->interval, &top->totals, &now);
	model_free(&top->totals);
	top->totals = now;
}

int top_main(int argc, char **argv)
{
	struct top top = { .input.watching = true };
	int sampling = SAMPLING_OFF;
	const struct flag flags[] = {
		SAMPLING_FLAG(&sampling),
		COUNTING_FLAGS(&top.input.counting),
		INPUT_FLAGS(&top.input),
		{ 0 },
	};
	const struct usage usage = {
		.synopsis = "top [OPTIONS] [INTERVAL [COUNT]]",
		.summary =
			"Show load, rates, caps, heat and who is running on one screen, every second or\n"
			"every INTERVAL, until q is pressed or COUNT screens have been shown.",
		.examples = "  socstat top\n"
			    "  socstat top --gpu.sample 2\n",
		.flags = flags,
		.most_operands = 2,
	};
	const int first = flags_parse(argc, argv, &usage);
	const uint64_t interval_ns =
		first < argc ? flags_duration_ns("INTERVAL", argv[first]) : BILLION;
	uint64_t count =
		first + 1 < argc ? flags_count("COUNT", argv[first + 1], UINT32_MAX) : UINT64_MAX;

	terminal_block_signals();
	input_open(&top.input, &top.totals);
	top.sampler = sampling_start(sampling, &top.input);
	terminal_enter();
	for (draw(&top); --count; draw(&top)) {
		const uint64_t due_ns = monotonic_ns() + interval_ns;
		enum terminal_event event;

		while ((event = terminal_wait(due_ns)) == TERMINAL_REDRAW)
			draw(&top);
		if (event == TERMINAL_QUIT)
			break;
		read_next(&top);
	}
	terminal_leave();
	gpu_sampler_stop(top.sampler);
	model_free(&top.interval);
	model_free(&top.totals);
	input_close(&top.input);
	return EXIT_SUCCESS;
}
