// SPDX-License-Identifier: GPL-2.0-only
/* The families about clocks. */
#include "metrics/metrics.h"
#include "subjects/cpu/cpu.h"

static void collect_info(struct walk *walk, const void *object)
{
	const struct clock *clock = object;

	walk_label(walk, "unit", clock_in_hz(clock) ? "hz" : "raw");
	walk_label(walk, "cpus", clock->cpus);
	walk_label(walk, "label", clock->label);
	walk_emit(walk, known(1));
}

static void collect_if_hertz(struct walk *walk, const void *clock)
{
	if (clock_in_hz(clock))
		walk_emit_field(walk, clock);
}

/* With no rate at all, the time at a bound stays 0, which would read as "never". */
static void collect_if_rate_known(struct walk *walk, const void *object)
{
	const struct clock *clock = object;

	if (!clock->unknown_ns.value || clock->unknown_ns.value < clock->total_ns.value)
		walk_emit_field(walk, clock);
}

static void collect_if_raw(struct walk *walk, const void *clock)
{
	if (!clock_in_hz(clock))
		walk_emit_field(walk, clock);
}

/*
 * Adds @rate times @ns / 10^9, exactly, so that increments add up to totals.
 * It is long multiplication in base 10^9: 32-bit Arm has no 128-bit integers.
 * Returns false on overflow.
 */
static bool add_cycles(struct decimal *sum, uint64_t rate, uint64_t ns)
{
	uint64_t low = rate % BILLION * (ns % BILLION) + sum->billionths;
	uint64_t middle = rate / BILLION * (ns % BILLION);
	uint64_t high;

	sum->billionths = low % BILLION;
	return !__builtin_mul_overflow(rate, ns / BILLION, &high) &&
	       !__builtin_add_overflow(sum->whole, high, &sum->whole) &&
	       !__builtin_add_overflow(sum->whole, middle + low / BILLION, &sum->whole);
}

static void collect_cycles(struct walk *walk, const void *object)
{
	const enum rate_time which = walk->series.family->variant;
	const struct clock *clock = object;
	struct decimal cycles = { 0 };

	if (!clock_has_time(clock, which))
		return;
	if (clock->bin_width.known) {
		walk_emit(walk, clock_sums(clock, which).binned_cycles);
		return;
	}
	foreach(const struct rate *, rate, &clock->rates)
		if (!add_cycles(&cycles, rate->rate, rate_time_ns(rate, which).value))
			return;
	walk_emit_decimal(walk, cycles);
}

static void collect_known_time(struct walk *walk, const void *object)
{
	const enum rate_time which = walk->series.family->variant;
	const struct clock *clock = object;
	struct number ns = known(0);

	if (!clock_has_time(clock, which))
		return;
	foreach(const struct rate *, rate, &clock->rates)
		number_add(&ns, rate_time_ns(rate, which));
	walk_emit(walk, ns);
}

static void collect_time_at_top(struct walk *walk, const void *clock)
{
	walk_emit(walk, clock_time_at_top(clock, RATE_TIME_ALL));
}

static void collect_cpu_count(struct walk *walk, const void *object)
{
	const struct clock *clock = object;

	if (clock->cpus)
		walk_emit(walk, known(clock_cpus_online(walk->model, clock)));
}

static void collect_delivered(struct walk *walk, const void *clock)
{
	walk_emit(walk, cpu_cycles_of_policy(walk->model, clock));
}

/* PromQL can't read a list such as 0-3, and needs this to join CPUs to policies. */
static void collect_cpus(struct walk *walk, const void *policy)
{
	struct policy_cpus cpus = policy_cpus(walk->model, policy);
	const size_t policy_labels = walk->series.label_count;
	char digits[DIGITS_SIZE];
	const struct cpu *cpu;

	if (!clock_has_time(policy, RATE_TIME_BUSY))
		return;
	while ((cpu = policy_cpus_next(&cpus))) {
		if (!cpu_counter(cpu, "cycles"))
			continue;
		walk->series.label_count = policy_labels;
		walk_label(walk, "cpu", spell_u64(digits, cpu->id));
		walk_label(walk, "core_type", cpu->core_type);
		walk_emit(walk, known(1));
	}
}

static void collect_owner(struct walk *walk, const void *object)
{
	const struct clock *clock = object;
	const char *owner =
		owner_now(walk->series.family->variant ? clock->floor_owner : clock->limit_owner);

	walk_label(walk, "owner", owner);
	if (owner)
		walk_emit(walk, known(1));
}

/* clang-format off */
const struct family clock_families[] = {
	INFO(clock, "socstat_clock",
	     "A clock's unit, its CPUs and its device-tree label.",
	     collect_info),
	FIELD(rate, residency_ns),
	COUNTER(clock, "socstat_clock_cycles",
		"Rate times time, over the known seconds; gated time included.",
		collect_cycles, .variant = RATE_TIME_ALL),
	COUNTER(clock, "socstat_clock_known_seconds",
		"Time at the rates that the clock's table holds.",
		collect_known_time, .variant = RATE_TIME_ALL),
	COUNTER(clock, "socstat_clock_at_top_seconds",
		"Time that a policy or a device was set to its top rate.",
		collect_time_at_top),
	FIELD(clock, other_ns),
	FIELD(clock, unknown_ns),
	FIELD(clock, total_ns),
	FIELD(clock, transitions),
	FIELD(clock, rate, .collect = collect_if_hertz),
	FIELD(clock, rate, .collect = collect_if_raw, .name = "socstat_clock_raw_rate",
	      .help = "The rate now, as sent, of a vendor clock with no known unit."),
	FIELD(clock, top_rate, .collect = collect_if_hertz),

	FIELD(clock, limit, .collect = collect_if_hertz),
	FIELD(clock, floor, .collect = collect_if_hertz),
	FIELD(clock, capped_ns),
	FIELD(clock, at_limit_ns, .collect = collect_if_rate_known),
	FIELD(clock, floored_ns),
	FIELD(clock, at_floor_ns, .collect = collect_if_rate_known),
	FIELD(clock, runtime_suspended_ns),

	FIELD(clock, active),
	FIELD(clock, observed_ns),
	FIELD(clock, active_ns),
	FIELD(rate, active_residency_ns),
	FIELD(clock, active_ns, .name = "socstat_clock_active_cycles",
	      .help = "Rate times time, over the known active seconds.",
	      .collect = collect_cycles, .variant = RATE_TIME_ACTIVE),
	FIELD(clock, active_ns, .name = "socstat_clock_known_active_seconds",
	      .help = "Active time at the rates that the clock's table holds.",
	      .collect = collect_known_time, .variant = RATE_TIME_ACTIVE),
	FIELD(clock, busy_ns),
	FIELD(clock, busy_ns, .name = "socstat_clock_known_busy_seconds",
	      .help = "A policy's busy time at the rates that its table holds.",
	      .collect = collect_known_time, .variant = RATE_TIME_BUSY),
	FIELD(clock, busy_ns, .name = "socstat_clock_requested_cycles",
	      .help = "A policy's rate times time, over the known busy seconds.",
	      .collect = collect_cycles, .variant = RATE_TIME_BUSY),
	COUNTER(clock, "socstat_clock_delivered_cycles",
		"Cycles that a policy's CPUs counted; an estimate where multiplexed.",
		collect_delivered),
	GAUGE(clock, "socstat_clock_cpus", "How many of a policy's CPUs are online.",
	      collect_cpu_count),
	INFO(clock, "socstat_clock_cpu",
	     "A CPU whose cycles count towards the policy's delivered cycles.",
	     collect_cpus),
	INFO(clock, "socstat_clock_limit_owner", "Who caps the clock now.",
	     collect_owner),
	INFO(clock, "socstat_clock_floor_owner", "Who raises the clock's floor now.",
	     collect_owner, .variant = true),
	{ 0 },
};
/* clang-format on */
