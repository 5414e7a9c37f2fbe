// SPDX-License-Identifier: GPL-2.0-only
/* The figures of the CPUs of one core type, taken together. */
#include "model/cpu.h"

#include "figures/figures.h"
#include "figures/promql.h"

/* Two events count the same window if their times enabled are this close. */
#define SAME_WINDOW 0.99

struct core_type {
	const char *name;
	struct set cpus; /* struct cpu */
	struct set
		events; /* struct cpu_counter: one for each event of any CPU */
};

/* The ratio of two events, over the CPUs on which both had a counter. */
static double event_ratio(struct result *result)
{
	const struct core_type *type = result->subject->object;
	const char *const *events = result->figure->counters;
	double numerator = 0, denominator = 0;

	foreach(const struct cpu *, cpu, &type->cpus) {
		const struct cpu_counter *top = cpu_counter(cpu, events[0]);
		const struct cpu_counter *bottom = cpu_counter(cpu, events[1]);
		double windows;

		if (!cpu_counter_ran(top) || !cpu_counter_ran(bottom))
			continue;
		/* Events can be chosen at any time, so one may be the younger. */
		windows = ratio(as_double(bottom->enabled_ns),
				as_double(top->enabled_ns));
		if (windows > SAME_WINDOW && windows < 1 / SAME_WINDOW)
			windows = 1;
		numerator += as_double(top->estimate) * windows;
		denominator += as_double(bottom->estimate);
		result->estimated |= cpu_counter_is_scaled(top) ||
				     cpu_counter_is_scaled(bottom) ||
				     windows != 1;
	}
	return ratio(numerator, denominator);
}

/* The count of all the CPUs, over the time of the one that was online longest. */
static double event_per_second(struct result *result)
{
	const struct core_type *type = result->subject->object;
	const struct cpu_counter *item = result->item;
	double count = 0, longest_ns = 0;

	foreach(const struct cpu *, cpu, &type->cpus) {
		const struct cpu_counter *counter =
			cpu_counter(cpu, item->event);

		if (!cpu_counter_ran(counter))
			continue;
		count += as_double(counter->estimate);
		if (as_double(counter->enabled_ns) > longest_ns)
			longest_ns = as_double(counter->enabled_ns);
		result->estimated |= cpu_counter_is_scaled(counter);
	}
	return ratio(count * 1e9, longest_ns);
}

/* clang-format off */
#define OF_EVENT(total, event) RATE_WHERE("cpu_event_" total, "{event=\"" event "\"}")
#define RAN(event) OF_EVENT("running_seconds", event) " > 0"

#define SUM_WHERE_BOTH_RAN(term, top, bottom)				\
	"sum without (cpu, event) (\n"					\
	"  " term "\n"							\
	"  and ignoring (event) " RAN(top) "\n"				\
	"  and ignoring (event) " RAN(bottom) ")"

#define WINDOWS(top, bottom)						\
	"(" OF_EVENT("enabled_seconds", bottom) " / ignoring (event) " OF_EVENT("enabled_seconds", top) ")"

/* The exponent is 0, which makes the factor 1, where the windows are the same. */
#define SCALED_TO_BOTTOM(top, bottom)					\
	OF_EVENT("estimate", top) " * ignoring (event)\n"		\
	"    " WINDOWS(top, bottom) "\n"				\
	"    ^ (abs(ln" WINDOWS(top, bottom) ")\n"			\
	"      >= bool -scalar(ln(vector(" CONSTANT(SAME_WINDOW) "))))"

#define EVENT_RATIO(top, bottom)					\
	event_ratio,							\
	PROMQL(RATIO(SUM_WHERE_BOTH_RAN(SCALED_TO_BOTTOM(top, bottom), top, bottom) "\n", \
		     SUM_WHERE_BOTH_RAN(OF_EVENT("estimate", bottom), top, bottom))), \
	.counters = { top, bottom }

#define WHERE_IT_RAN(total) "(" RATE("cpu_event_" total) " and " RATE("cpu_event_running_seconds") " > 0)"

static const struct figure figures[] = {
	{ "IPC", EVENT_RATIO("instructions", "cycles"), .unit = UNIT_RATIO },
	{ "cache misses", EVENT_RATIO("cache_misses", "cache_references"), .unit = UNIT_SHARE },
	{ "branch misses", EVENT_RATIO("branch_misses", "branch_instructions"), .unit = UNIT_SHARE },
	{ "EVENT", event_per_second,
	  PROMQL(RATIO("sum without (cpu) " WHERE_IT_RAN("estimate") "\n",
		       "max without (cpu) " WHERE_IT_RAN("enabled_seconds"))),
	  .item_prefix = "", .unit = UNIT_PER_SECOND, .noise = 1e6F },
	{ 0 },
};
/* clang-format on */

static int by_name(const void *left, const void *right)
{
	const struct core_type *a = left, *b = right;

	return strcmp(a->name, b->name);
}

static void add_events(struct pool *pool, struct core_type *type,
		       const struct cpu *cpu)
{
	foreach(const struct cpu_counter *, counter, &cpu->counters) {
		size_t at;

		if (!set_locate(&type->events, object_compare,
				&cpu_counter_kind, counter, &at))
			set_insert(pool, &type->events, at, counter);
	}
}

/* They come in the order of their first CPUs. */
static void list_core_types(struct subjects *subjects,
			    const struct model *model)
{
	static const struct set_type set_type = { sizeof(struct core_type),
						  SIZE_MAX, by_name };
	struct pool *pool = &subjects->pool;
	struct set types = { 0 };

	foreach(const struct cpu *, cpu, &model->cpus) {
		const struct core_type key = { .name = cpu->core_type ?
							       cpu->core_type :
							       "cpu" };
		struct core_type *type = set_find(&types, &set_type, &key);

		if (!type) {
			type = set_add(pool, &types, &set_type, &key);
			subjects_add(
				subjects,
				&(struct subject){ .type = &core_type_subjects,
						   .model = model,
						   .object = type,
						   .items = &type->events },
				"cpu", type->name);
		}
		set_append(pool, &type->cpus, cpu);
		add_events(pool, type, cpu);
	}
}

const struct subject_type core_type_subjects = {
	.name = "core_type",
	.figures = figures,
	.list = list_core_types,
	.item_kind = &cpu_counter_kind,
};
