// SPDX-License-Identifier: GPL-2.0-only
#include "model/snapshot.h"

#include "model/snapshot_records.h"
#include "socstat/version.h"

static void word(struct text *out, const char *text)
{
	text_add(out, " ");
	text_add(out, text ? text : "-");
}

static void number(struct text *out, struct number value)
{
	char digits[DIGITS_SIZE];

	word(out, value.known ? spell_u64(digits, value.value) : NULL);
}

/* Each record ends the line before it. */
static void record(struct text *out, const char *name, const char *first)
{
	text_add(out, "\n");
	text_add(out, name);
	word(out, first);
}

static void number_record(struct text *out, const char *name,
			  struct number value)
{
	text_printf(out, "\n%s", name);
	number(out, value);
}

static void write_header(struct text *out, const struct model *model)
{
	text_printf(out, "socstat %d", SOCSTAT_SNAPSHOT_FORMAT);
	record(out, "session", model->session);
	record(out, "module", model->module);
	record(out, "boot_id", model->boot_id);
	record(out, "kernel", model->kernel);
	record(out, "board", model->board);
	number_record(out, "monotonic_ns", model->values[MODEL_MONOTONIC_NS]);
	number_record(out, "boottime_ns", model->values[MODEL_BOOTTIME_NS]);
	number_record(out, "loaded_ns", model->values[MODEL_LOADED_NS]);
	number_record(out, "suspended_ns", model->values[MODEL_SUSPENDED_NS]);
	foreach(const struct status *, status, &model->statuses) {
		record(out, "status", status->source);
		word(out, status->state);
		word(out, status->why);
	}
	if (model->withheld)
		record(out, "withheld", "counters");
	foreach(const struct counter *, dropped, &model->dropped) {
		record(out, "dropped", dropped->name);
		number(out, dropped->values[COUNTER_COUNT]);
	}
}

static void clock_record(struct text *out, const char *name,
			 const struct clock *clock)
{
	record(out, name, clock->source);
	word(out, clock->name);
}

static void clock_info(struct text *out, const struct clock *clock,
		       const char *key, const char *value)
{
	if (!value)
		return;
	clock_record(out, "clock_info", clock);
	word(out, key);
	word(out, value);
}

static void clock_info_number(struct text *out, const struct clock *clock,
			      const char *key, enum clock_value which)
{
	char digits[DIGITS_SIZE];

	if (clock->values[which].known)
		clock_info(out, clock, key,
			   spell_u64(digits, clock->values[which].value));
}

static void write_values(struct text *out, const struct clock *clock,
			 const struct values_record *kind)
{
	bool any = false;

	for (size_t i = 0; i < kind->count; i++)
		any |= clock->values[kind->fields[i]].known;
	if (!any)
		return;
	clock_record(out, kind->name, clock);
	for (size_t i = 0; i < kind->count; i++)
		number(out, clock->values[kind->fields[i]]);
}

static void write_rate(struct text *out, const struct clock *clock,
		       const struct rate *rate)
{
	const struct number *values = rate->values;

	clock_record(out, "residency", clock);
	number(out, known(rate->rate));
	number(out, values[RATE_NS]);
	if (!values[RATE_ACTIVE_NS].known && !values[RATE_BUSY_NS].known)
		return;
	clock_record(out, "active_residency", clock);
	number(out, known(rate->rate));
	number(out, values[RATE_ACTIVE_NS]);
	number(out, values[RATE_BUSY_NS]);
}

static void write_clock(struct text *out, const struct clock *clock)
{
	clock_record(out, "clock", clock);
	word(out, clock->in_hz ? "hz" : "raw");
	number(out, clock->values[CLOCK_RATE]);
	number(out, clock->values[CLOCK_TRANSITIONS]);
	number(out, clock->values[CLOCK_TOTAL_NS]);
	number(out, clock->values[CLOCK_OTHER_NS]);
	number(out, clock->values[CLOCK_UNKNOWN_NS]);
	clock_info_number(out, clock, "top_rate", CLOCK_TOP_RATE);
	clock_info(out, clock, "cpus", clock->cpus);
	clock_info(out, clock, "label", clock->label);
	for (size_t i = 0; i < COUNT_OF(values_records); i++)
		write_values(out, clock, &values_records[i]);
	foreach(const struct rate *, rate, &clock->rates)
		write_rate(out, clock, rate);
}

static void write_counters(struct text *out, const char *name,
			   const char *owner, const struct set *counters,
			   size_t values)
{
	foreach(const struct counter *, counter, counters) {
		record(out, name, owner);
		word(out, counter->name);
		for (size_t i = 0; i < values; i++)
			number(out, counter->values[i]);
	}
}

static void write_gpu(struct text *out, const struct gpu *gpu)
{
	record(out, "gpu", gpu->name);
	word(out, gpu->product);
	number(out, gpu->values[GPU_CORES]);
	number(out, gpu->values[GPU_L2_SLICES]);
	number(out, gpu->values[GPU_BUS_BYTES]);
	word(out, gpu->via);
	word(out, gpu->device);

	record(out, "gpu_samples", gpu->name);
	number(out, gpu->values[GPU_SAMPLES]);
	number(out, gpu->values[GPU_SAMPLED_NS]);
	number(out, gpu->values[GPU_LAST_SAMPLE_NS]);
	number(out, gpu->values[GPU_ERRORS]);
	number(out, gpu->values[GPU_SATURATED]);

	write_counters(out, "gpu_counter", gpu->name, &gpu->counters, 1);
	write_counters(out, "gpu_raw", gpu->name, &gpu->raw, 1);
}

static void write_cpu(struct text *out, const struct cpu *cpu)
{
	char digits[DIGITS_SIZE];
	const char *id = spell_u64(digits, cpu->id);

	record(out, "cpu", id);
	word(out, cpu->core_type);
	number(out, cpu->online);
	write_counters(out, "cpu_counter", id, &cpu->counters, COUNTER_TOTALS);
}

void snapshot_write(struct text *out, const struct model *model)
{
	write_header(out, model);
	foreach(const struct clock *, clock, &model->clocks)
		write_clock(out, clock);
	foreach(const struct gpu *, gpu, &model->gpus)
		write_gpu(out, gpu);
	foreach(const struct cpu *, cpu, &model->cpus)
		write_cpu(out, cpu);
	text_add(out, "\nend\n");
}
