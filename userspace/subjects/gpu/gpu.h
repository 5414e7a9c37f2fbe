/* SPDX-License-Identifier: GPL-2.0-only */
/* A GPU and its counters. */
#ifndef SOCSTAT_SUBJECTS_GPU_GPU_H
#define SOCSTAT_SUBJECTS_GPU_GPU_H

#include "findings/findings.h"
#include "socstat/gpu_fields.h"
#include "subjects/clock/clock.h"

struct gpu {
	SOCSTAT_GPU_FIELDS(FIELD_MEMBER)
	SET_OF(struct gpu_counter) counters;
	SET_OF(struct gpu_raw) raw;
	SET_OF(struct gpu_rate) rates;
	SET_OF(struct gpu_client) clients;
};

struct gpu_counter {
	SOCSTAT_GPU_COUNTER_FIELDS(FIELD_MEMBER)
};

struct gpu_raw {
	SOCSTAT_GPU_RAW_FIELDS(FIELD_MEMBER)
};

struct gpu_rate {
	SOCSTAT_GPU_RATE_FIELDS(FIELD_MEMBER)
};

struct gpu_client {
	SOCSTAT_GPU_CLIENT_FIELDS(FIELD_MEMBER)
};

extern const struct kind gpu_kind, gpu_counter_kind, gpu_raw_kind, gpu_rate_kind, gpu_client_kind;

/* The total of a portable counter, which is not known if @gpu lacks it. */
struct number gpu_count(const struct gpu *gpu, const char *counter);

/* As under panthor, which has no counters, and whose busy time is an upper bound. */
static inline bool gpu_is_queued(const struct gpu *gpu)
{
	return gpu->busy_definition && !strcmp(gpu->busy_definition, "queued");
}

/* The devfreq clock that drives @gpu, or NULL. */
const struct clock *gpu_clock(const struct model *model, const struct gpu *gpu);

/* The GPU that @clock drives, or NULL. */
const struct gpu *clock_gpu(const struct model *model, const struct clock *clock);

/* The collect method of gpu_kind. Its totals start at the first call. */
void collect_kbase_busy_time(struct model *model, bool watching);

struct gpu_figures {
	struct figure sampled, load, busy, busy_at_rate, read_stalls, write_stalls, counter;
};

extern const struct gpu_figures gpu_figures;
extern const struct subject_type gpu_subjects;
extern const struct drawing gpu_drawing;

/* Whether little of the time awake was left unsampled. */
bool gpu_dumps_cover_nearly_all(const struct model *model, const struct gpu *gpu);

/* @ns as a share of the time for which it is known whether @gpu was busy. */
double gpu_busy_share(const struct gpu *gpu, struct number ns);

/* The load of the subject @gpu; or where its counters give none, its busy share. */
double gpu_work(const struct subject *gpu);

/* The rest is for any engine. Its @clients are a set of struct gpu_client. */

/* Adds @subject for @client, which is of the engine @name. */
void gpu_client_add_subject(struct subjects *subjects, struct subject subject, const char *name,
			    const struct gpu_client *client);

/* Whoever has no row may have had the busy time that the rows don't account for. */
struct coverage gpu_clients_coverage(const struct model *model, const struct set *clients,
				     double observed_ns, double busy_ns);

struct saturation {
	double work, full; /* the shares of the time with work, and at full load */
	double full_ns, busy_ns, observed_ns;
	bool is_upper_bound;
	const struct set *clients;
};

/* Ends the sentence about an engine with no time to spare, and returns the cost; or else NAN. */
double describe_saturation(struct search *search, const struct saturation *saturation);

/* clang-format off */
/* gpu_busy_share() in PromQL, for a total whose series have @labels besides the GPU's. */
#define BUSY_SHARE(name, labels)					\
	"clamp_max(" RATE(name) " / ignoring (" labels ") group_left ()\n" \
	"  (" RATE("gpu_busy_observed_seconds") " > 0), 1)"
/* clang-format on */

#endif
