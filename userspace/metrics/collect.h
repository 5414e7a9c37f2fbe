/* SPDX-License-Identifier: GPL-2.0-only */
/* How each family in families.c finds its series. */
#ifndef SOCSTAT_COLLECT_H
#define SOCSTAT_COLLECT_H

#include "metrics/families.h"

struct walk {
	const struct model *model;
	const struct selection *selection;
	visit_series *visit;
	void *context;
	bool in_seconds; /* so the model's values are nanoseconds */
	struct series series;
};

void collect_up(struct walk *walk);
void collect_build_info(struct walk *walk);
void collect_board_info(struct walk *walk);
void collect_session_info(struct walk *walk);
void collect_elapsed(struct walk *walk);
void collect_model_value(struct walk *walk);
void collect_withheld(struct walk *walk);
void collect_source_up(struct walk *walk);
void collect_source_info(struct walk *walk);
void collect_dropped(struct walk *walk);

void collect_clock_info(struct walk *walk);
void collect_clock_value(struct walk *walk);
void collect_clock_hertz(struct walk *walk);
void collect_clock_raw(struct walk *walk);
void collect_clock_cycles(struct walk *walk);
void collect_clock_known(struct walk *walk);
void collect_clock_delivered(struct walk *walk);
void collect_residency(struct walk *walk);

void collect_gpu_info(struct walk *walk);
void collect_gpu_value(struct walk *walk);
void collect_gpu_sample_age(struct walk *walk);
void collect_gpu_counter(struct walk *walk);
void collect_gpu_sum(struct walk *walk);
void collect_gpu_raw(struct walk *walk);

void collect_cpu_online(struct walk *walk);
void collect_cpu_counter(struct walk *walk);
void collect_cpu_sum(struct walk *walk);
void collect_cpu_raw(struct walk *walk);
void collect_cpu_event_value(struct walk *walk);

#endif
