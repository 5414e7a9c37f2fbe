// SPDX-License-Identifier: GPL-2.0-only
/* The figures and findings of the CPUs of one core type, taken together. */
#include <inttypes.h>

#include "findings/findings.h"
#include "socstat/cpu_events.h"
#include "subjects/cpu/cpu.h"
#include "subjects/cpu_wake.h"

/* Two events count the same window if their times enabled are this close. */
#define SAME_WINDOW 0.99

/* Past these shares of a window, misplaced idle time makes an estimate, and then no value. */
#define MISPLACED_EXACT 0.02
#define MISPLACED_MAX 0.2
/* In a window this long, time is misplaced by the cost of going idle, and not by one spell. */
#define MANY_SPELLS_NS 60e9

#define IDLE_SHARE 0.5
#define DEEP_PART_OF_IDLE 0.01
/* It costs energy, by an amount that only the board's maker knows. It ranks below lost speed. */
#define SHALLOW_IDLE_WEIGHT 0.03

/* The ratio of two events, over the CPUs on which both had a counter. */
static double event_ratio(struct result *result)
{
	const struct core_type *type = result->subject->object;
	const char *const *names = result->figure->counters;
	double numerator = 0, denominator = 0;

	foreach(const struct cpu *, cpu, &type->cpus) {
		const struct cpu_counter *top = cpu_counter(cpu, names[0]);
		const struct cpu_counter *bottom = cpu_counter(cpu, names[1]);
		double windows;

		if (!cpu_counter_ran(top) || !cpu_counter_ran(bottom))
			continue;
		/* Events can be chosen at any time, so one may be the younger. */
		windows = ratio(as_double(bottom->enabled_ns), as_double(top->enabled_ns));
		if (windows > SAME_WINDOW && windows < 1 / SAME_WINDOW)
			windows = 1;
		numerator += as_double(top->estimate) * windows;
		denominator += as_double(bottom->estimate);
		result->estimated |=
			cpu_counter_is_scaled(top) || cpu_counter_is_scaled(bottom) || windows != 1;
	}
	return ratio(numerator, denominator);
}

static double longest_enabled_ns(const struct core_type *type, const char *event)
{
	double longest_ns = 0;

	foreach(const struct cpu *, cpu, &type->cpus) {
		const struct cpu_counter *counter = cpu_counter(cpu, event);

		if (cpu_counter_ran(counter))
			longest_ns = fmax(longest_ns, as_double(counter->enabled_ns));
	}
	return longest_ns;
}

/* The count of all the CPUs, over the time of the one that was online longest. */
static double event_per_second(struct result *result)
{
	const struct core_type *type = result->subject->object;
	const struct cpu_counter *item = result->item;
	double count = 0;

	foreach(const struct cpu *, cpu, &type->cpus) {
		const struct cpu_counter *counter = cpu_counter(cpu, item->event);

		if (!cpu_counter_ran(counter))
			continue;
		count += as_double(counter->estimate);
		result->estimated |= cpu_counter_is_scaled(counter);
	}
	return ratio(count * 1e9, longest_enabled_ns(type, item->event));
}

/* Sums a total of an idle state for each nanosecond awake. */
static double sum_idle(const struct result *result)
{
	const struct core_type *type = result->subject->object;
	bool any = false;
	double sum = 0;

	foreach(const struct cpu *, cpu, &type->cpus) {
		const struct idle_state *state = object_find(&idle_state_kind, cpu, result->item);

		if (!state)
			continue;
		sum += ratio(as_double(FIELD_IN(struct number, state, result->figure)),
			     awake_since_ns(result->subject->model, state->since_ns));
		any = true;
	}
	return any ? sum : NAN;
}

/* A CPU that lacks this state, but has others, spent no time in it. */
static double idle_share(struct result *result)
{
	const struct core_type *type = result->subject->object;
	double cpus = 0, misplaced = 0;

	foreach(const struct cpu *, cpu, &type->cpus) {
		cpus += cpu->idle_states.count > 0;
		misplaced += or_else(idle_misplaced(result->subject->model, cpu), 0);
	}
	result->estimated = misplaced > MISPLACED_EXACT * cpus;
	return misplaced > MISPLACED_MAX * cpus ? NAN : at_most_one(ratio(sum_idle(result), cpus));
}

static double idle_entries(struct result *result)
{
	return sum_idle(result) * 1e9;
}

static const struct set *events_of(const struct subject *subject)
{
	return as_set(&((const struct core_type *)subject->object)->events);
}

static const struct set *idle_states_of(const struct subject *subject)
{
	return as_set(&((const struct core_type *)subject->object)->idle_states);
}

#define EVENT_NAME(name, ...) name,

static bool is_event(const char *name, enum unit *unit)
{
	static const char *const names[] = { SOCSTAT_PMU_EVENTS(EVENT_NAME) };

	*unit = UNIT_PER_SECOND;
	for (size_t i = 0; i < COUNT_OF(names); i++)
		if (!strcmp(name, names[i]))
			return true;
	return cpu_event_is_raw(name);
}

static const struct items events = { &cpu_counter_kind, .of = events_of, .is_name = is_event };
static const struct items idle_states = { &idle_state_kind, .of = idle_states_of };

/* clang-format off */
#define IDLE_LABELS "cpu, core_type, state"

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

const struct core_type_figures core_type_figures = {
	.ipc = {
		"IPC", EVENT_RATIO("instructions", "cycles"),
		.unit = UNIT_RATIO, .flags = FIGURE_MAIN | FIGURE_OF_WORK },
	.cache_misses = {
		"cache misses", EVENT_RATIO("cache_misses", "cache_references"),
		.unit = UNIT_SHARE, .flags = FIGURE_OF_WORK },
	.branch_misses = {
		"branch misses", EVENT_RATIO("branch_misses", "branch_instructions"),
		.unit = UNIT_SHARE, .flags = FIGURE_OF_WORK },
	.event = {
		"EVENT", event_per_second,
		PROMQL(RATIO("sum without (cpu) " WHERE_IT_RAN("estimate") "\n",
			       "max without (cpu) " WHERE_IT_RAN("enabled_seconds"))),
		FOR_EACH(events, ""), .unit = UNIT_PER_SECOND, .flags = FIGURE_OF_WORK, .noise = 1e6F },
	.idle_in_state = {
		"idle in STATE", idle_share,
		PROMQL("clamp_max(sum without (cpu) (" PER_SECOND_AWAKE("cpu_idle_seconds", IDLE_LABELS) ")\n"
		       "  / ignoring (state) group_left ()\n"
		       "  count without (cpu) (count without (state) (socstat_cpu_idle_seconds_total)), 1)"),
		FOR_EACH(idle_states, "idle in "), .offset = offsetof(struct idle_state, time_ns),
		.unit = UNIT_SHARE },
	.entries_to_state = {
		"entries to STATE", idle_entries,
		PROMQL("sum without (cpu) (" PER_SECOND_AWAKE("cpu_idle_entries", IDLE_LABELS) ")"),
		FOR_EACH(idle_states, "entries to "), .offset = offsetof(struct idle_state, entries),
		.unit = UNIT_PER_SECOND, .noise = 1000 },
};
/* clang-format on */

static int by_name(const void *left, const void *right)
{
	const struct core_type *a = left, *b = right;

	return strcmp(a->name, b->name);
}

static void add_new_names(struct pool *pool, struct set *names, const struct kind *kind,
			  const struct cpu *cpu)
{
	foreach(const void *, item, kind_objects(kind, cpu)) {
		size_t at;

		if (!set_locate(names, object_compare, kind, item, &at))
			set_insert(pool, names, at, item);
	}
}

/* They come in the order of their first CPUs. */
static void list_core_types(struct subjects *subjects, const struct model *model)
{
	static const struct set_type set_type = { sizeof(struct core_type), SIZE_MAX, by_name };
	struct pool *pool = &subjects->pool;
	struct set types = { 0 };

	foreach(const struct cpu *, cpu, objects_of(cpu, model)) {
		const struct core_type key = { .name = cpu->core_type ? cpu->core_type : "cpu" };
		struct core_type *type = set_find(&types, &set_type, &key);

		if (!type) {
			type = set_add(pool, &types, &set_type, &key);
			subjects_add(subjects,
				     &(struct subject){ .type = &core_type_subjects,
							.model = model,
							.object = type },
				     "cpu", type->name);
		}
		set_append(pool, &type->cpus, cpu);
		add_new_names(pool, as_set(&type->events), &cpu_counter_kind, cpu);
		add_new_names(pool, as_set(&type->idle_states), &idle_state_kind, cpu);
	}
}

static struct coverage core_type_coverage(const struct result *result)
{
	const struct core_type *type = result->subject->object;
	const char *const *names = result->figure->counters;
	const struct cpu_counter *item = result->item;
	double ns;

	if (result->figure == &core_type_figures.event)
		ns = longest_enabled_ns(type, item->event);
	else if (*names)
		ns = fmin(longest_enabled_ns(type, names[0]), longest_enabled_ns(type, names[1]));
	else
		return COVERS_ALL;
	return coverage_of(result->subject->model, ns, "the event was not counted");
}

static double busiest(const struct subject *subject)
{
	const struct core_type *type = subject->object;
	double most = NAN;

	foreach(const struct cpu *, cpu, &type->cpus)
		most = fmax(most, 1 - cpu_idle_share(subject->model, cpu));
	return or_else(most, 1);
}

const struct subject_type core_type_subjects = {
	.name = "core_type",
	TYPE_FIGURES(core_type_figures),
	.list = list_core_types,
	.coverage = core_type_coverage,
	.significance = busiest,
	.drawing = &core_type_drawing,
};

/* The first state only halts the CPU, unless it is x86's POLL; then the second does. */
static double idle_of(const struct model *model, const struct cpu *cpu)
{
	double in_states = 0;

	foreach(const struct idle_state *, state, &cpu->idle_states)
		in_states +=
			ratio(as_double(state->time_ns), awake_since_ns(model, state->since_ns));
	return at_most_one(or_else(cpu_idle_share(model, cpu), in_states));
}

/* One such CPU keeps its whole cluster powered, and the others hide it in a mean. */
static bool find_disabled_on_some(struct search *search, const struct idle_state *deepest)
{
	const struct core_type *type = search->subject->object;
	size_t disabled = 0, idle = 0;
	struct text cpus = { 0 };

	foreach(const struct cpu *, cpu, &type->cpus) {
		const struct idle_state *state = object_find(&idle_state_kind, cpu, deepest);

		if (!state || !state->disabled.value)
			continue;
		disabled++;
		if (idle_of(search->subject->model, cpu) >= IDLE_SHARE)
			text_printf(&cpus, "%s%" PRIu64, idle++ ? ", " : "", cpu->id);
	}
	if (idle && disabled < type->cpus.count) {
		text_printf(
			&search->text,
			"CPU%s %s could not reach deep idle, though mostly idle: %s is disabled there, and not on the other %s CPUs.",
			idle > 1 ? "s" : "", text_string(&cpus), deepest->name, type->name);
		search->is_cause = true;
		search_found(
			search, SHALLOW_IDLE_WEIGHT * IDLE_SHARE,
			"Look for what writes /sys/devices/system/cpu/cpu%.*s/cpuidle/state%" PRIu64
			"/disable.",
			(int)strcspn(cpus.data, ","), cpus.data, deepest->depth.value);
	}
	text_free(&cpus);
	return idle && disabled < type->cpus.count;
}

/* A request forbids deep idle if it is below the latency of @first, the shallowest such state. */
static bool find_latency_request(struct search *search, const struct idle_state *first)
{
	const struct core_type *type = search->subject->object;
	const struct model *model = search->subject->model;
	const struct cpu_latency *request = cpu_latency_below(model, first->latency_us);
	double idle = 0;
	char name[64];

	foreach(const struct cpu *, cpu, &type->cpus)
		idle += or_else(idle_of(model, cpu), 0) / (double)type->cpus.count;
	if (!request || idle < IDLE_SHARE)
		return false;
	search->owner = request->owner;
	search->is_cause = true;
	text_printf(
		&search->text,
		"The %s CPUs could not reach deep idle, though mostly idle: %s limited their latency to %.0f us, and %s takes %.0f us.",
		type->name,
		strcmp(request->owner, "unknown") ?
			model_unescape(name, sizeof(name), request->owner) :
			"an unknown owner",
		as_double(request->limit_us), first->name, as_double(first->latency_us));
	search_found(
		search, SHALLOW_IDLE_WEIGHT * idle,
		"Look for a program that holds /dev/cpu_dma_latency open, or for a driver that calls cpu_latency_qos_add_request().");
	return true;
}

static void find_shallow_idle(struct search *search)
{
	const struct subject *subject = search->subject;
	const struct core_type *type = subject->object;
	const uint64_t halt = !!find_object(idle_state, type->cpus.items[0], .name = "POLL");
	double idle = 0, deep = 0, enough_ns = LONG_ENOUGH_NS;
	const struct idle_state *deepest = NULL, *first = NULL;

	foreach(const struct idle_state *, state, &type->idle_states) {
		const struct result share =
			figure_get(subject, &core_type_figures.idle_in_state, state);

		idle += share.value;
		deep += state->depth.value > halt ? share.value : 0;
		if (share.estimated)
			enough_ns = MANY_SPELLS_NS;
		if (!deepest || state->depth.value > deepest->depth.value)
			deepest = state;
		if (state->depth.value == halt + 1)
			first = state;
	}
	if (!deepest || deepest->depth.value <= halt ||
	    !(awake_since_ns(subject->model, deepest->since_ns) >= LONG_ENOUGH_NS) ||
	    (first && find_latency_request(search, first)) ||
	    find_disabled_on_some(search, deepest) ||
	    !(awake_since_ns(subject->model, deepest->since_ns) >= enough_ns &&
	      idle >= IDLE_SHARE && deep < DEEP_PART_OF_IDLE * idle))
		return;
	text_printf(
		&search->text,
		"The %s CPUs hardly reached deep idle: they were idle for %s of the time, but in a deep state such as %s for %s.",
		type->name, format_share(at_most_one(idle)).text, deepest->name,
		format_share(deep).text);
	search->is_cause = deepest->disabled.value;
	search_found(
		search, SHALLOW_IDLE_WEIGHT * idle, "%s",
		deepest->disabled.value ?
			"That state is disabled, in /sys/devices/system/cpu/cpu*/cpuidle." :
			"Look at the wake-ups in 'sudo socstat show', and at each CPU's power/pm_qos_resume_latency_us. A vendor's driver may also disable the state, which sysfs doesn't show.");
}

/* clang-format off */
const struct finding_row cpu_findings[] = {
	{ &core_type_subjects, "no_deep_idle", find_shallow_idle, .flags = FINDING_SYMPTOM,
	  .least_seconds = WASTE_SECONDS },
	{ 0 },
};
/* clang-format on */
