// SPDX-License-Identifier: GPL-2.0-only
#include "subjects/meter/meter.h"

#include <pthread.h>

#include "subjects/energy/energy.h"

#define PERIOD_NS (100 * MILLION)
/* With a longer time between two samples of power, that time is not observed. */
#define SAMPLES_APART_MAX_NS (20 * PERIOD_NS)
#define COUNTER_PERIOD_NS (5 * BILLION)
#define READ_NS_MAX (10 * MILLION)
#define READ_TRIES 3
#define WRAP 4294967296.0
/* A counter that fell may have wrapped or been reset. A wrap gives a likely power. */
#define LIKELY_WATTS 100
#define LIKELY_FACTOR 4

struct sample {
	double value;
	uint64_t ns; /* 0 for none */
	const char *fault; /* if so, there is no value */
};

struct tracked {
	struct meter_files files; /* first, since sensors_read() passes its device */
	bool is_named;
	struct sample last;
	uint64_t since_ns, observed_ns;
	double microjoules, largest_step;
	const char *fault; /* the last since the totals were collected */
	bool has_answered, is_reported; /* the main thread's */
};

static struct {
	struct pool pool;
	bool found;
	/* These don't change once the thread runs. */
	SET_OF(struct tracked) all, read, named, polled;
	pthread_mutex_t lock; /* guards their samples and totals; not held in a read */
} meters = { .lock = PTHREAD_MUTEX_INITIALIZER };

/* If the read was preempted, its time is not known well, so a counter is read again. */
static struct sample take_sample(const struct tracked *meter)
{
	uint64_t shortest_ns = UINT64_MAX;
	struct sample best = { 0 };

	for (int tries = meter->files.is_counter ? READ_TRIES : 1;
	     tries && shortest_ns > READ_NS_MAX; tries--) {
		const uint64_t start_ns = clock_ns(CLOCK_BOOTTIME);
		double value;
		const char *fault = meter_files_read(&meter->files, &value);
		const uint64_t ns = clock_ns(CLOCK_BOOTTIME) - start_ns;

		if (ns < shortest_ns) {
			shortest_ns = ns;
			best = (struct sample){ value, start_ns + ns / 2, fault };
		}
	}
	return best;
}

/* NAN if the counter was reset, or wrapped at a value that we can't know. */
static double counted(const struct tracked *meter, double value, double ns)
{
	const double watts =
		meter->observed_ns ?
			LIKELY_FACTOR * meter->microjoules * 1e3 / (double)meter->observed_ns + 1 :
			LIKELY_WATTS;
	const double step = value - meter->last.value, wrapped = (step + WRAP) * meter->files.scale;
	/* The mean hides bursts, and a counter that moves in jumps. */
	const double likely = fmax(watts * ns / 1e3, 2 * meter->largest_step);

	if (step >= 0)
		return step * meter->files.scale;
	/* Over a time in which it could go all the way round, any value is likely. */
	return meter->last.value < WRAP && likely < WRAP * meter->files.scale && wrapped >= 0 &&
			       wrapped <= likely ?
		       wrapped :
		       NAN;
}

static void add_sample(struct tracked *meter, struct sample sample)
{
	pthread_mutex_lock(&meters.lock);
	if (sample.fault) {
		meter->fault = sample.fault;
	} else if (sample.ns > meter->last.ns) {
		const uint64_t ns = sample.ns - meter->last.ns;
		double microjoules = NAN;

		if (!meter->last.ns)
			meter->since_ns = sample.ns;
		else if (meter->files.is_counter)
			microjoules = counted(meter, sample.value, (double)ns);
		else if (ns <= SAMPLES_APART_MAX_NS)
			microjoules = (sample.value + meter->last.value) / 2 * meter->files.scale *
				      (double)ns / 1e9;
		if (microjoules >= 0) {
			meter->microjoules += microjoules;
			meter->observed_ns += ns;
		}
		if (microjoules > meter->largest_step && ns < 2 * COUNTER_PERIOD_NS)
			meter->largest_step = microjoules;
		meter->last = sample;
	}
	pthread_mutex_unlock(&meters.lock);
}

static void read_in_child(const struct sysfs_device *device, void *result, void *context)
{
	const struct tracked *meter = (const struct tracked *)device;

	(void)context;
	if (meter->is_named || !meter_files_asleep(&meter->files))
		*(struct sample *)result = take_sample(meter);
}

static void take_result(const struct sysfs_device *device, const void *result, void *context)
{
	struct tracked *meter = (struct tracked *)device;

	(void)context;
	if (meter->is_named)
		meter->has_answered = true;
	add_sample(meter, *(const struct sample *)result);
}

static void read_meters(const struct set *set)
{
	sensors_read(&(struct sensor_job){ .devices = (const struct sysfs_devices *)set,
					   .result_size = sizeof(struct sample),
					   .read = read_in_child,
					   .take = take_result });
}

static void *sample_steadily(void *unused)
{
	const uint64_t period_ns = meters.named.count ? PERIOD_NS : COUNTER_PERIOD_NS;
	const uint64_t start_ns = monotonic_ns();

	for (uint64_t polls = 0;;) {
		sleep_ns(period_ns - (monotonic_ns() - start_ns) % period_ns);
		foreach(struct tracked *, meter, &meters.named)
			add_sample(meter, take_sample(meter));
		if ((monotonic_ns() - start_ns) / COUNTER_PERIOD_NS > polls) {
			polls = (monotonic_ns() - start_ns) / COUNTER_PERIOD_NS;
			read_meters(as_set(&meters.polled));
		}
	}
	return unused;
}

static void find_meters(void)
{
	const struct meter_list found = meter_files_find(&meters.pool);

	foreach(const struct meter_files *, files, &found) {
		struct tracked *meter = pool_take(&meters.pool, sizeof(*meter));

		meter->files = *files;
		set_append(&meters.pool, &meters.all, meter);
		if (files->is_counter)
			set_append(&meters.pool, &meters.read, meter);
	}
}

static void choose(const char *word, bool watching)
{
	const char *name = name_copy(&meters.pool, word);
	struct text names = { 0 };
	bool any = false;

	foreach(struct tracked *, meter, &meters.all) {
		const struct meter_files *files = &meter->files;

		text_printf(&names, " %s", files->device.name);
		if (strcmp(name, files->device.name) != 0 && strcmp(name, files->chip) != 0 &&
		    (!files->label || strcmp(name, files->label) != 0))
			continue;
		if (!files->is_counter && !watching)
			note("%s gives only power, which needs time to add up; use stat, top, serve or an INTERVAL",
			     files->device.name);
		else if (!files->is_counter && !meter->is_named)
			set_append(&meters.pool, &meters.read, meter);
		any = meter->is_named = true;
	}
	if (!any)
		die("no meter is called %s; this board has%s", word,
		    names.length ? text_string(&names) : " none that this user can read");
	text_free(&names);
}

void meters_choose(const struct words *names, bool watching)
{
	if (meters.found)
		return;
	meters.found = true;
	find_meters();
	for (size_t i = 0; i < names->count; i++)
		choose(names->items[i], watching);
	foreach(struct tracked *, meter, &meters.read) {
		if (meter->is_named)
			set_append(&meters.pool, &meters.named, meter);
		else if (!meter->files.autosuspends)
			set_append(&meters.pool, &meters.polled, meter);
	}
	if (watching && meters.named.count + meters.polled.count)
		start_background(sample_steadily, "sampling the meters");
}

/* Says so once, and again only after a time without a fault. */
static void report_fault(struct tracked *meter)
{
	const char *fault =
		meter->has_answered ? meter->fault : "its driver gave no answer in time";

	if (fault && !meter->is_reported)
		note("the meter %s could not be read: %s", meter->files.device.name, fault);
	meter->is_reported = fault;
	meter->fault = NULL;
	meter->has_answered = false;
}

/* If @watching, the totals start at the first call. If not, only counters give any. */
static void collect_meters(struct model *model, bool watching)
{
	read_meters(as_set(&meters.read));
	pthread_mutex_lock(&meters.lock);
	foreach(struct tracked *, meter, &meters.named)
		report_fault(meter);
	foreach(const struct tracked *, from, &meters.read) {
		const double microjoules =
			watching ? from->microjoules : from->last.value * from->files.scale;
		struct meter *meter =
			from->last.ns && microjoules >= 0 && microjoules < 1e19 ?
				add_object(meter, model, model, .name = from->files.device.name) :
				NULL;

		if (!meter)
			continue;
		meter->since_ns = known(watching ? from->since_ns : 0);
		meter->energy_uj = known((uint64_t)microjoules);
		meter->observed_ns = known(watching ? from->observed_ns : from->last.ns);
		if (!from->files.is_counter)
			meter->period_ns = known(PERIOD_NS);
	}
	pthread_mutex_unlock(&meters.lock);
}

#define METER_ROW(...) FIELD_ROW(struct meter, __VA_ARGS__)

static const struct field meter_fields[] = { METER_FIELDS(METER_ROW) };

const struct kind meter_kind = {
	KIND_FIELDS(struct meter, meter_fields),
	.parent = &model_kind,
	.limit = MODEL_ITEMS_MAX,
	.transient = true,
	.collect = collect_meters,
};

/* A meter is read a moment after the module. */
#define NEARLY_ALL 0.95

static double measured_joules(const struct meter *meter)
{
	return meter->since_ns.value && meter->observed_ns.value ?
		       as_double(meter->energy_uj) / 1e6 :
		       NAN;
}

static double energy(struct result *result)
{
	const struct meter *meter = result->subject->object;

	result->estimated =
		as_double(meter->observed_ns) < NEARLY_ALL * awake_ns(result->subject->model);
	return measured_joules(meter);
}

static double power(struct result *result)
{
	const struct meter *meter = result->subject->object;

	return ratio(measured_joules(meter) * 1e9, as_double(meter->observed_ns));
}

/* clang-format off */
const struct meter_figures meter_figures = {
	.energy = {
		"energy", energy, PROMQL(INCREASE("meter_energy_joules")), .unit = UNIT_JOULES },
	.power = {
		"power", power,
		PROMQL(RATIO(RATE("meter_energy_joules"), RATE("meter_observed_seconds"))),
		.unit = UNIT_WATTS, .flags = FIGURE_MAIN },
};
/* clang-format on */

static struct coverage meter_coverage(const struct result *result)
{
	const struct meter *meter = result->subject->object;

	return coverage_of(result->subject->model, as_double(meter->observed_ns),
			   "the meter could not be read");
}

const struct subject_type meter_subjects = {
	.name = "meter",
	TYPE_FIGURES(meter_figures),
	.kind = &meter_kind,
	.group = "meter",
	.coverage = meter_coverage,
	.drawing = &energy_drawing,
};
