// SPDX-License-Identifier: GPL-2.0-only
/* The families about the board, the session and the sources. */
#include "metrics/walk.h"
#include "socstat/version.h"

static void collect_up(struct walk *walk, const void *object)
{
	const struct model *model = object;

	walk_emit(walk, known(!!model->session));
}

static void collect_build(struct walk *walk, const void *object)
{
	const struct model *model = object;

	walk_label(walk, "version", SOCSTAT_VERSION);
	walk_label(walk, "backend", model->backend);
	walk_emit(walk, known(1));
}

static void collect_board(struct walk *walk, const void *object)
{
	const struct model *model = object;
	char board[256], kernel[256];

	if (model->board)
		walk_label(walk, "board", model_unescape(board, sizeof(board), model->board));
	if (model->kernel)
		walk_label(walk, "kernel", model_unescape(kernel, sizeof(kernel), model->kernel));
	if (model->board || model->kernel)
		walk_emit(walk, known(1));
}

static void collect_session(struct walk *walk, const void *object)
{
	const struct model *model = object;

	if (!model->session)
		return;
	walk_label(walk, "session", model->session);
	walk_label(walk, "module_version", model->module);
	walk_emit(walk, known(1));
}

static void collect_elapsed(struct walk *walk, const void *model)
{
	walk_emit(walk, model_elapsed_ns(model));
}

static void collect_withheld(struct walk *walk, const void *object)
{
	const struct model *model = object;

	if (model->session)
		walk_emit(walk, known(model_withholds_counters(model)));
}

static void collect_source_up(struct walk *walk, const void *status)
{
	walk_emit(walk, known(!strcmp(status_state(status), "working")));
}

static void collect_source(struct walk *walk, const void *status)
{
	walk_label(walk, "state", status_state(status));
	walk_emit(walk, known(1));
}

/* clang-format off */
const struct family system_families[] = {
	GAUGE(model, "socstat_up",
	      "1 if the totals could be read.",
	      collect_up),
	INFO(model, "socstat_build",
	     "The reader's release, and where its totals come from.",
	     collect_build),
	INFO(model, "socstat_board",
	     "The board and its kernel.",
	     collect_board),
	INFO(model, "socstat_session",
	     "The session, which is new whenever the totals start from zero.",
	     collect_session),
	COUNTER(model, "socstat_elapsed_seconds",
		"Time since the session began, time suspended included.",
		collect_elapsed),
	FIELD(model, suspended_ns),
	GAUGE(model, "socstat_counters_withheld",
	      "1 if the reader may not see the GPU and CPU counters.",
	      collect_withheld),
	GAUGE(status, "socstat_source_up",
	      "1 if the source is working.",
	      collect_source_up),
	INFO(status, "socstat_source",
	     "The source's state: working, off, absent or failed.",
	     collect_source),
	FIELD(dropped, events),
	{ 0 },
};
/* clang-format on */
