// SPDX-License-Identifier: GPL-2.0-only
#include "model/interval.h"

#include "model/snapshot.h"

/* A walk over the totals of an earlier model, and their places in @into. */
struct merge {
	struct model *into;
	void (*combine)(struct number *into, uint64_t earlier);
	bool create; /* the places that are missing */
};

static void subtract(struct number *into, uint64_t earlier)
{
	/* If a total fell, how much it grew is not known. */
	if (into->known && into->value >= earlier)
		into->value -= earlier;
	else
		*into = (struct number){ 0 };
}

static void keep_greater(struct number *into, uint64_t earlier)
{
	if (into->value <= earlier)
		*into = known(earlier);
}

static void merge_totals(const struct merge *merge, struct number *into,
			 const struct number *earlier, size_t count)
{
	for (size_t i = 0; i < count; i++)
		if (earlier[i].known)
			merge->combine(&into[i], earlier[i].value);
}

static void merge_counters(const struct merge *merge, struct set *into,
			   const struct set *earlier)
{
	foreach(const struct counter *, old, earlier) {
		struct counter *counter = model_counter(into, old->name);

		if (!counter && merge->create)
			counter =
				model_add_counter(merge->into, into, old->name);
		if (counter)
			merge_totals(merge, counter->values, old->values,
				     COUNTER_TOTALS);
	}
}

static void merge_rate(const struct merge *merge, struct clock *clock,
		       const struct rate *old)
{
	struct rate *rate = model_rate(clock, old->rate);

	if (!rate && merge->create)
		rate = model_add_rate(merge->into, clock, old->rate);
	if (rate)
		merge_totals(merge, rate->values, old->values, RATE_TOTALS);
}

static void merge_clock(const struct merge *merge, const struct clock *old)
{
	struct clock *clock = model_clock(merge->into, old->source, old->name);

	if (!clock && merge->create)
		clock = model_add_clock(merge->into, old->source, old->name);
	if (!clock)
		return;
	merge_totals(merge, clock->values, old->values, CLOCK_TOTALS);
	foreach(const struct rate *, rate, &old->rates)
		merge_rate(merge, clock, rate);
}

static void merge_gpu(const struct merge *merge, const struct gpu *old)
{
	struct gpu *gpu = model_gpu(merge->into, old->name);

	if (!gpu && merge->create)
		gpu = model_add_gpu(merge->into, old->name);
	if (!gpu)
		return;
	merge_totals(merge, gpu->values, old->values, GPU_TOTALS);
	merge_counters(merge, &gpu->counters, &old->counters);
	merge_counters(merge, &gpu->raw, &old->raw);
}

static void merge_cpu(const struct merge *merge, const struct cpu *old)
{
	struct cpu *cpu = model_cpu(merge->into, old->id);

	if (!cpu && merge->create)
		cpu = model_add_cpu(merge->into, old->id);
	if (cpu)
		merge_counters(merge, &cpu->counters, &old->counters);
}

static void merge_model(const struct merge *merge, const struct model *old)
{
	merge_totals(merge, merge->into->values, old->values, MODEL_TOTALS);
	merge_counters(merge, &merge->into->dropped, &old->dropped);
	foreach(const struct clock *, clock, &old->clocks)
		merge_clock(merge, clock);
	foreach(const struct gpu *, gpu, &old->gpus)
		merge_gpu(merge, gpu);
	foreach(const struct cpu *, cpu, &old->cpus)
		merge_cpu(merge, cpu);
}

static bool same_session(const struct model *before, const struct model *now)
{
	return before->session && !strcmp(before->session, now->session);
}

static void copy(struct model *into, const struct model *model)
{
	struct text text = { 0 };
	struct error error;

	snapshot_write(&text, model);
	if (!snapshot_parse(text_string(&text), text.length, "the reading",
			    into, &error))
		die("%s", error.text);
	into->backend = model->backend;
	text_free(&text);
}

bool interval_between(struct model *interval, const struct model *before,
		      const struct model *now)
{
	const struct number start = before->values[MODEL_BOOTTIME_NS];

	copy(interval, now);
	if (!same_session(before, now))
		return before->session;
	if (now->values[MODEL_BOOTTIME_NS].value < start.value)
		die("this snapshot is older than the last one of its session; give snapshots in the order that they were taken");
	merge_model(&(struct merge){ interval, subtract, false }, before);
	interval->values[MODEL_LOADED_NS] = start;
	return false;
}

void interval_carry(struct model *now, const struct model *before)
{
	if (same_session(before, now))
		merge_model(&(struct merge){ now, keep_greater, true }, before);
}
