// SPDX-License-Identifier: GPL-2.0-only
#include "metrics/collect.h"

#include <fnmatch.h>

#include "base/text.h"
#include "socstat/version.h"

static void label(struct walk *walk, const char *name, const char *value)
{
	struct series *series = &walk->series;

	if (value)
		series->labels[series->label_count++] =
			(struct label){ name, value };
}

static void emit_decimal(struct walk *walk, struct decimal value)
{
	walk->series.value = value;
	walk->visit(&walk->series, walk->context);
	walk->series.first = false;
	walk->series.label_count = 0;
}

/* Ends a series, with the labels given since the last. Unknown is absent. */
static void emit(struct walk *walk, struct number number)
{
	if (!number.known)
		walk->series.label_count = 0;
	else if (walk->in_seconds)
		emit_decimal(walk, (struct decimal){ number.value / BILLION,
						     number.value % BILLION });
	else
		emit_decimal(walk, (struct decimal){ number.value, 0 });
}

/* Emits the one of an item's @values that the family stands for. */
static void emit_value(struct walk *walk, const struct number *values)
{
	emit(walk, values[walk->series.family->value]);
}

static struct number family_count(const struct walk *walk,
				  const struct set *counters)
{
	const struct counter *counter =
		model_counter(counters, walk->series.family->counter);

	return counter ? counter->values[COUNTER_COUNT] : (struct number){ 0 };
}

/* A sum is known once any of its terms is. */
static void add(struct number *sum, struct number term)
{
	if (term.known)
		*sum = known(sum->value + term.value);
}

void collect_up(struct walk *walk)
{
	emit(walk, known(!!walk->model->session));
}

void collect_build_info(struct walk *walk)
{
	label(walk, "version", SOCSTAT_VERSION);
	label(walk, "backend", walk->model->backend);
	emit(walk, known(1));
}

void collect_board_info(struct walk *walk)
{
	const struct model *model = walk->model;
	char board[256], kernel[256];

	if (model->board)
		label(walk, "board",
		      model_unescape(board, sizeof(board), model->board));
	if (model->kernel)
		label(walk, "kernel",
		      model_unescape(kernel, sizeof(kernel), model->kernel));
	if (model->board || model->kernel)
		emit(walk, known(1));
}

void collect_session_info(struct walk *walk)
{
	if (!walk->model->session)
		return;
	label(walk, "session", walk->model->session);
	label(walk, "module_version", walk->model->module);
	emit(walk, known(1));
}

void collect_elapsed(struct walk *walk)
{
	emit(walk, model_elapsed_ns(walk->model));
}

void collect_model_value(struct walk *walk)
{
	emit_value(walk, walk->model->values);
}

void collect_withheld(struct walk *walk)
{
	if (walk->model->session)
		emit(walk, known(walk->model->withheld));
}

void collect_source_up(struct walk *walk)
{
	foreach(const struct status *, status, &walk->model->statuses) {
		label(walk, "source", status->source);
		emit(walk, known(!strcmp(status->state, "working")));
	}
}

void collect_source_info(struct walk *walk)
{
	foreach(const struct status *, status, &walk->model->statuses) {
		label(walk, "source", status->source);
		label(walk, "state", status->state);
		emit(walk, known(1));
	}
}

void collect_dropped(struct walk *walk)
{
	foreach(const struct counter *, dropped, &walk->model->dropped) {
		label(walk, "source", dropped->name);
		emit(walk, dropped->values[COUNTER_COUNT]);
	}
}

static void label_clock(struct walk *walk, const struct clock *clock)
{
	label(walk, "source", clock->source);
	label(walk, "clock", clock->name);
}

void collect_clock_info(struct walk *walk)
{
	foreach(const struct clock *, clock, &walk->model->clocks) {
		label_clock(walk, clock);
		label(walk, "unit", clock->in_hz ? "hz" : "raw");
		label(walk, "cpus", clock->cpus);
		label(walk, "label", clock->label);
		emit(walk, known(1));
	}
}

void collect_clock_value(struct walk *walk)
{
	foreach(const struct clock *, clock, &walk->model->clocks) {
		label_clock(walk, clock);
		emit_value(walk, clock->values);
	}
}

static void collect_clocks_in(struct walk *walk, bool in_hz)
{
	foreach(const struct clock *, clock, &walk->model->clocks) {
		if (clock->in_hz != in_hz)
			continue;
		label_clock(walk, clock);
		emit_value(walk, clock->values);
	}
}

void collect_clock_hertz(struct walk *walk)
{
	collect_clocks_in(walk, true);
}

void collect_clock_raw(struct walk *walk)
{
	collect_clocks_in(walk, false);
}

/*
 * Adds @rate times @ns / 10^9, exactly, so that increments add up to totals.
 * It is long multiplication in base 10^9: 32-bit Arm has no 128-bit integers.
 */
static bool add_cycles(struct decimal *sum, uint64_t rate, uint64_t ns)
{
	uint64_t low = rate % BILLION * (ns % BILLION) + sum->billionths;
	uint64_t middle = rate / BILLION * (ns % BILLION);
	uint64_t high;

	sum->billionths = low % BILLION;
	return !__builtin_mul_overflow(rate, ns / BILLION, &high) &&
	       !__builtin_add_overflow(sum->whole, high, &sum->whole) &&
	       !__builtin_add_overflow(sum->whole, middle + low / BILLION,
				       &sum->whole);
}

/* Of all the time, or of the busy time that only a policy is asked about. */
static bool has_sum(const struct clock *clock, enum rate_value which)
{
	return which == RATE_NS ||
	       (clock->cpus && clock->values[CLOCK_BUSY_NS].known);
}

void collect_clock_cycles(struct walk *walk)
{
	const enum rate_value which = walk->series.family->value;

	foreach(const struct clock *, clock, &walk->model->clocks) {
		struct decimal cycles = { 0 };
		bool fits = true;

		if (!has_sum(clock, which))
			continue;
		foreach(const struct rate *, rate, &clock->rates)
			fits &= add_cycles(&cycles, rate->rate,
					   rate->values[which].value);
		if (!fits)
			continue;
		label_clock(walk, clock);
		emit_decimal(walk, cycles);
	}
}

void collect_clock_known(struct walk *walk)
{
	const enum rate_value which = walk->series.family->value;

	foreach(const struct clock *, clock, &walk->model->clocks) {
		struct number ns = known(0);

		if (!has_sum(clock, which))
			continue;
		foreach(const struct rate *, rate, &clock->rates)
			add(&ns, rate->values[which]);
		label_clock(walk, clock);
		emit(walk, ns);
	}
}

void collect_clock_delivered(struct walk *walk)
{
	foreach(const struct clock *, clock, &walk->model->clocks) {
		if (!has_sum(clock, RATE_BUSY_NS))
			continue;
		label_clock(walk, clock);
		emit(walk, model_delivered_cycles(walk->model, clock));
	}
}

static bool matches(const struct words *globs, const struct clock *clock)
{
	struct text path = { 0 };
	bool match = false;

	if (!globs->count)
		return false;
	text_printf(&path, "%s/%s", clock->source, clock->name);
	for (size_t i = 0; i < globs->count && !match; i++)
		match = !fnmatch(globs->items[i],
				 strchr(globs->items[i], '/') ?
					 text_string(&path) :
					 clock->name,
				 0);
	text_free(&path);
	return match;
}

bool selection_has_rates(const struct selection *selection,
			 const struct clock *clock)
{
	return !matches(&selection->exclude, clock) &&
	       (!selection->include.count ||
		matches(&selection->include, clock));
}

void collect_residency(struct walk *walk)
{
	char digits[DIGITS_SIZE];

	foreach(const struct clock *, clock, &walk->model->clocks) {
		if (!selection_has_rates(walk->selection, clock))
			continue;
		foreach(const struct rate *, rate, &clock->rates) {
			if (!rate->values[walk->series.family->value].known)
				continue;
			label_clock(walk, clock);
			label(walk, "rate", spell_u64(digits, rate->rate));
			emit_value(walk, rate->values);
		}
	}
}

void collect_gpu_info(struct walk *walk)
{
	foreach(const struct gpu *, gpu, &walk->model->gpus) {
		const struct clock *clock = model_gpu_clock(walk->model, gpu);

		label(walk, "gpu", gpu->name);
		label(walk, "model", gpu->product);
		label(walk, "via", gpu->via);
		label(walk, "clock", clock ? clock->name : NULL);
		emit(walk, known(1));
	}
}

void collect_gpu_value(struct walk *walk)
{
	foreach(const struct gpu *, gpu, &walk->model->gpus) {
		label(walk, "gpu", gpu->name);
		emit_value(walk, gpu->values);
	}
}

void collect_gpu_sample_age(struct walk *walk)
{
	const struct number now = walk->model->values[MODEL_MONOTONIC_NS];

	foreach(const struct gpu *, gpu, &walk->model->gpus) {
		const struct number last = gpu->values[GPU_LAST_SAMPLE_NS];

		if (!now.known || !last.known)
			continue;
		label(walk, "gpu", gpu->name);
		/* A dump can arrive while the snapshot is being written. */
		emit(walk,
		     known(now.value > last.value ? now.value - last.value :
						    0));
	}
}

void collect_gpu_counter(struct walk *walk)
{
	foreach(const struct gpu *, gpu, &walk->model->gpus) {
		label(walk, "gpu", gpu->name);
		emit(walk, family_count(walk, &gpu->counters));
	}
}

void collect_gpu_sum(struct walk *walk)
{
	struct number sum = { 0 };

	foreach(const struct gpu *, gpu, &walk->model->gpus)
		add(&sum, family_count(walk, &gpu->counters));
	emit(walk, sum);
}

void collect_gpu_raw(struct walk *walk)
{
	if (!walk->selection->gpu_raw)
		return;
	foreach(const struct gpu *, gpu, &walk->model->gpus) {
		foreach(const struct counter *, counter, &gpu->raw) {
			label(walk, "gpu", gpu->name);
			label(walk, "counter", counter->name);
			emit(walk, counter->values[COUNTER_COUNT]);
		}
	}
}

static void emit_for_cpu(struct walk *walk, const struct cpu *cpu,
			 const char *event, struct number number)
{
	char digits[DIGITS_SIZE];

	label(walk, "cpu", spell_u64(digits, cpu->id));
	label(walk, "core_type", cpu->core_type);
	label(walk, "event", event);
	emit(walk, number);
}

void collect_cpu_online(struct walk *walk)
{
	foreach(const struct cpu *, cpu, &walk->model->cpus)
		emit_for_cpu(walk, cpu, NULL, cpu->online);
}

void collect_cpu_counter(struct walk *walk)
{
	foreach(const struct cpu *, cpu, &walk->model->cpus)
		emit_for_cpu(walk, cpu, NULL,
			     family_count(walk, &cpu->counters));
}

void collect_cpu_sum(struct walk *walk)
{
	struct number sum = { 0 };

	foreach(const struct cpu *, cpu, &walk->model->cpus)
		add(&sum, family_count(walk, &cpu->counters));
	emit(walk, sum);
}

static bool is_raw_event(const char *name)
{
	return name[0] == 'r' && name[1] &&
	       !name[1 + strspn(name + 1, "0123456789abcdefABCDEF")];
}

void collect_cpu_raw(struct walk *walk)
{
	foreach(const struct cpu *, cpu, &walk->model->cpus)
		foreach(const struct counter *, event, &cpu->counters)
			if (is_raw_event(event->name))
				emit_for_cpu(walk, cpu, event->name,
					     event->values[COUNTER_COUNT]);
}

void collect_cpu_event_value(struct walk *walk)
{
	const int which = walk->series.family->value;

	foreach(const struct cpu *, cpu, &walk->model->cpus) {
		foreach(const struct counter *, event, &cpu->counters) {
			const struct number *values = event->values;

			/* With no counter, there was nothing to scale up. */
			if (which == COUNTER_ESTIMATE && !values[which].value &&
			    !values[COUNTER_RUNNING_NS].value)
				continue;
			emit_for_cpu(walk, cpu, event->name, values[which]);
		}
	}
}
