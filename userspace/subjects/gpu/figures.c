// SPDX-License-Identifier: GPL-2.0-only
/* The figures and findings of a GPU. Those from its counters are over the time that dumps cover. */
#include "findings/findings.h"
#include "socstat/mali_counters.h"
#include "subjects/gpu/gpu.h"

/* Dumps cover nearly all of the time if they cover this share, less some slack. */
#define NEARLY_ALL 0.9
#define SLACK_SECONDS 2

#define STALLED_SHARE 0.25
/* A GPU that hardly works may stall without harm, and its load is not always known. */
#define STALLED_CYCLES_PER_SECOND 50e6
#define GPU_BOUND_SHARE 0.9
#define GPU_BOUND_WEIGHT 0.08
#define FULL_LOAD_SHARE 0.01
#define STALLS_MATTER_SHARE 0.25

static double sampled(struct result *result)
{
	const struct gpu *gpu = result->subject->object;

	return at_most_one(ratio(as_double(gpu->sampled_ns), awake_ns(result->subject->model)));
}

bool gpu_dumps_cover_nearly_all(const struct model *model, const struct gpu *gpu)
{
	return as_double(gpu->sampled_ns) + SLACK_SECONDS * 1e9 >= NEARLY_ALL * awake_ns(model);
}

/*
 * The clock's mean is over all of the time. If its rate changed, the mean stands
 * for the sampled time only if little time was left unsampled.
 */
static double rate_while_sampled(const struct model *model, const struct gpu *gpu)
{
	const struct clock *clock = gpu_clock(model, gpu);

	if (!clock || (clock->transitions.value && !gpu_dumps_cover_nearly_all(model, gpu)))
		return NAN;
	return clock_mean(clock, RATE_TIME_ALL);
}

static double load(struct result *result)
{
	const struct gpu *gpu = result->subject->object;

	return at_most_one(ratio(per_second(gpu_count(gpu, "active_cycles"), gpu->sampled_ns),
				 rate_while_sampled(result->subject->model, gpu)));
}

/* The counter is summed over the L2 slices, and GPUs differ in their number. */
static double stalls(struct result *result)
{
	const struct gpu *gpu = result->subject->object;

	return ratio(as_double(gpu_count(gpu, result->figure->counters[0])),
		     as_double(gpu_count(gpu, "active_cycles")) * as_double(gpu->l2_slices));
}

static enum unit unit_of_counter(const char *name)
{
	return strstr(name, "_bytes") ? UNIT_BYTES_PER_SECOND : UNIT_PER_SECOND;
}

static double count_per_second(struct result *result)
{
	const struct gpu *gpu = result->subject->object;
	const struct gpu_counter *counter = result->item;

	result->unit = unit_of_counter(counter->name);
	return per_second(gpu_count(gpu, counter->name), gpu->sampled_ns);
}

double gpu_busy_share(const struct gpu *gpu, struct number ns)
{
	return at_most_one(ratio(as_double(ns), as_double(gpu->busy_observed_ns)));
}

static double busy(struct result *result)
{
	const struct gpu *gpu = result->subject->object;

	return gpu_busy_share(gpu, gpu->busy_ns);
}

static double busy_at_rate(struct result *result)
{
	const struct gpu *gpu = result->subject->object;
	const struct gpu_rate *rate = object_find(&gpu_rate_kind, gpu, result->item);

	return rate ? gpu_busy_share(gpu, rate->busy_residency_ns) : NAN;
}

double gpu_work(const struct subject *gpu)
{
	const double counted = figure_value(gpu, &gpu_figures.load);

	return isnan(counted) ? figure_value(gpu, &gpu_figures.busy) : counted;
}

static struct formatted format_item(const struct subject *subject, const void *item)
{
	const struct gpu_rate *rate = item;

	(void)subject;
	return format_rate(rate->rate, UNIT_HERTZ);
}

#define COUNTER_NAME(id, name, ...) name,

static bool is_counter(const char *name, enum unit *unit)
{
	static const char *const names[] = { SOCSTAT_MALI_PORTABLE(COUNTER_NAME) };

	*unit = unit_of_counter(name);
	for (size_t i = 0; i < COUNT_OF(names); i++)
		if (!strcmp(name, names[i]))
			return true;
	return false;
}

static const struct items counters = { &gpu_counter_kind, .is_name = is_counter };
static const struct items rates = { &gpu_rate_kind, .format = format_item };

/* clang-format off */
#define PER_SECOND(counter) RATIO(RATE("gpu_" counter), RATE("gpu_sampled_seconds"))

#define OF_DEVFREQ "{source=\"devfreq\"}"

#define LOAD								\
	"clamp_max(\n"							\
	"  " PER_SECOND("active_cycles") "\n"				\
	"  * ignoring (model, via, clock) group_left (clock) (\n"	\
	"    socstat_gpu_info and ignoring (gpu, model, via, source) "	\
	RATE_WHERE("clock_transitions", OF_DEVFREQ) " == 0\n"				\
	"    or socstat_gpu_info and ignoring (model, via, clock)\n"	\
	"      " INCREASE("gpu_sampled_seconds") " + " CONSTANT(SLACK_SECONDS) \
	" >= ignoring (gpu) group_left ()\n"				\
	"      " CONSTANT(NEARLY_ALL) " * " AWAKE ")\n"			\
	"  / ignoring (gpu, source) group_left ()\n"			\
	"    (" MEAN_WHERE("cycles", "seconds", OF_DEVFREQ) " > 0),\n" \
	"  1)"

#define STALLS(counter)							\
	stalls,								\
	PROMQL(RATIO(RATE("gpu_" counter), "socstat_gpu_l2_slices * " RATE("gpu_active_cycles"))), \
	.counters = { counter }, .unit = UNIT_SHARE

const struct gpu_figures gpu_figures = {
	.sampled = {
		"sampled", sampled,
		PROMQL("clamp_max(" INCREASE("gpu_sampled_seconds") " / ignoring (gpu) group_left ()\n"
			 "  (" AWAKE " > 0), 1)"),
		.unit = UNIT_SHARE, .flags = FIGURE_NOT_IN_DIFF },
	.load = { "load", load, PROMQL(LOAD), .unit = UNIT_SHARE,
		.flags = FIGURE_MAIN | FIGURE_TIME_ON },
	.busy = {
		"busy", busy, PROMQL(BUSY_SHARE("gpu_busy_seconds", "")),
		.unit = UNIT_SHARE, .flags = FIGURE_MAIN | FIGURE_TIME_ON },
	.busy_at_rate = {
		"busy at RATE", busy_at_rate, PROMQL(BUSY_SHARE("gpu_busy_residency_seconds", "rate")),
		FOR_EACH(rates, "busy at "), .unit = UNIT_SHARE, .flags = FIGURE_NOT_IN_DIFF },
	.read_stalls = { "read stalls", STALLS("external_read_stall_cycles") },
	.write_stalls = { "write stalls", STALLS("external_write_stall_cycles") },
	.counter = {
		"COUNTER", count_per_second, PROMQL(PER_SECOND("COUNTER")),
		FOR_EACH(counters, ""), .unit = UNIT_PER_SECOND, .noise = 1e6F },
};
/* clang-format on */

static struct coverage gpu_coverage(const struct result *result)
{
	const struct model *model = result->subject->model;
	const struct gpu *gpu = result->subject->object;

	if (result->figure == &gpu_figures.sampled)
		return COVERS_ALL;
	if (result->figure == &gpu_figures.busy || result->figure == &gpu_figures.busy_at_rate)
		return coverage_of(model, as_double(gpu->busy_observed_ns),
				   "the GPU's jobs were not followed");
	return coverage_of(model, as_double(gpu->sampled_ns),
			   "the GPU gave no counter dumps, which --gpu.sample asks for");
}

static struct coverage gpu_listing_coverage(const struct model *model, const char *glob)
{
	static const char *const sources[] = { "panfrost", "panthor", "kbase", "gpu-jobs" };
	struct coverage least = COVERS_ALL;

	for (size_t i = 0; i < COUNT_OF(sources) && glob_can_match(glob, "gpu/", false); i++)
		least = coverage_least(least, coverage_of_source(model, sources[i]));
	return least;
}

const struct subject_type gpu_subjects = {
	.name = "gpu",
	TYPE_FIGURES(gpu_figures),
	.kind = &gpu_kind,
	.group = "gpu",
	.coverage = gpu_coverage,
	.listing_coverage = gpu_listing_coverage,
	.drawing = &gpu_drawing,
};

static double gpu_per_second(const struct subject *gpu, const char *counter)
{
	return figure_get(gpu, &gpu_figures.counter, &(struct gpu_counter){ .name = counter })
		.value;
}

static void find_memory_stalls(struct search *search)
{
	const struct subject *gpu = search->subject;
	const double reads = figure_value(gpu, &gpu_figures.read_stalls);
	const double writes = figure_value(gpu, &gpu_figures.write_stalls);
	const bool writing = writes > or_else(reads, 0);
	const double stalls = writing ? writes : reads;
	const double bytes =
		gpu_per_second(gpu, writing ? "external_write_bytes" : "external_read_bytes");

	if (!(stalls >= STALLED_SHARE &&
	      gpu_per_second(gpu, "active_cycles") >= STALLED_CYCLES_PER_SECOND))
		return;
	text_printf(
		&search->text,
		"GPU %s was short of memory bandwidth: its %s stalled in %s of its active cycles",
		((const struct gpu *)gpu->object)->name, writing ? "writes" : "reads",
		format_share(stalls).text);
	if (!isnan(bytes))
		text_printf(&search->text, ", at %s",
			    format_value(bytes, UNIT_BYTES_PER_SECOND).text);
	text_add(&search->text, ".");
	search_value(search, stalls);
	search_found(
		search, stalls * or_else(gpu_work(gpu), 0.5),
		"Look at the rate of the memory bus, and at the size of textures and frame buffers.");
}

static void add_top_program(struct search *search, const struct set *clients, double ns,
			    const char *whole)
{
	const struct gpu_client *user = NULL;
	char name[64];

	foreach(const struct gpu_client *, client, clients)
		if (client->busy_ns.value > (user ? user->busy_ns.value : 0))
			user = client;
	if (!user || !(ns > 0))
		return;
	search->owner = user->process;
	text_printf(&search->text, " %s, in %s, had the most: %s of %s time, waiting included.",
		    model_unescape(name, sizeof(name), user->process), user->cgroup,
		    format_share(at_most_one(as_double(user->busy_ns) / ns)).text, whole);
}

double describe_saturation(struct search *search, const struct saturation *saturation)
{
	const double full_ns = saturation->full_ns;

	if (saturation->work >= GPU_BOUND_SHARE) {
		text_printf(&search->text, "had work for %s%s of the time.",
			    saturation->is_upper_bound ? "up to " : "",
			    format_share(saturation->work).text);
		add_top_program(search, saturation->clients, saturation->observed_ns, "the");
		search_value(search, saturation->work);
		return GPU_BOUND_WEIGHT * saturation->work;
	}
	if (!(search->step ?
		      full_ns > 0 :
		      full_ns >= SATURATION_SECONDS * 1e9 && saturation->full >= FULL_LOAD_SHARE)) {
		search->text.length = 0;
		return NAN;
	}
	text_printf(&search->text, "%s no time to spare",
		    saturation->is_upper_bound ? "may have had" : "had");
	if (!search->step)
		text_printf(&search->text, " for %s in all", format_length(full_ns / 1e9).text);
	text_add(&search->text, ".");
	add_top_program(search, saturation->clients, saturation->busy_ns, "its busy");
	search->spell.ns = full_ns;
	return GPU_BOUND_WEIGHT * saturation->full;
}

static void find_gpu_bound(struct search *search)
{
	const struct gpu *gpu = search->subject->object;
	const struct saturation saturation = {
		.work = gpu_work(search->subject),
		.full = gpu_busy_share(gpu, gpu->full_load_ns),
		.full_ns = as_double(gpu->full_load_ns),
		.busy_ns = as_double(gpu->busy_ns),
		.observed_ns = as_double(gpu->busy_observed_ns),
		.is_upper_bound = gpu_is_queued(gpu),
		.clients = as_set(&gpu->clients),
	};
	double cost;

	text_printf(&search->text, "GPU %s ", gpu->name);
	cost = describe_saturation(search, &saturation);
	if (!isnan(cost))
		search_found(
			search, cost,
			"The GPU may be what limits that work. Look at its rate, and at the program's resolution and frame rate.");
}

static void find_no_dumps(struct search *search)
{
	const struct gpu *gpu = search->subject->object;

	/* They can matter only to a GPU that is hard at work. */
	if (isnan(figure_value(search->subject, &gpu_figures.read_stalls)) && !gpu_is_queued(gpu) &&
	    !model_withholds_counters(search->subject->model) &&
	    !(gpu_work(search->subject) < STALLS_MATTER_SHARE))
		search_missed(search, "sudo socstat why --gpu.sample 10",
			      "The memory stalls of GPU %s: they need counter dumps.", gpu->name);
}

/* clang-format off */
const struct finding_row gpu_findings[] = {
	{ &gpu_subjects, "memory_bound", find_memory_stalls, .flags = FINDING_ACUTE,
	  .unit = UNIT_SHARE, .least_seconds = SATURATION_SECONDS },
	{ &gpu_subjects, "gpu_bound", find_gpu_bound, .flags = FINDING_ACUTE | FINDING_SYMPTOM,
	  .unit = UNIT_SHARE, .least_seconds = SATURATION_SECONDS },
	{ &gpu_subjects, .find = find_no_dumps },
	{ 0 },
};
/* clang-format on */
