// SPDX-License-Identifier: GPL-2.0-only
/*
 * The firmware sends no event, so it is sampled. A deferrable timer wakes no idle CPU, but may
 * wait on an idle one while another is busy. So each CPU has one, and the first that is due asks.
 */
#include <linux/cpuhotplug.h>
#include <linux/module.h>
#include <linux/workqueue.h>

#include "clock/clock.h"
#include "compat/timer.h"
#include "core/accumulator.h"
#include "core/object.h"
#include "core/switch.h"
#include "core/tally.h"
#include "core/writer.h"
#include "firmware/raspberrypi.h"
#include "socstat/firmware_fields.h"

#define PERIOD HZ
/* A sample stands for the time up to halfway to the next, but for no more than this. */
#define REACH_NS (5ULL * NSEC_PER_SEC)

static const char *const condition_names[SOCSTAT_CONDITIONS] = {
	[SOCSTAT_UNDER_VOLTAGE] = "under_voltage",
	[SOCSTAT_FREQUENCY_CAPPED] = "frequency_capped",
	[SOCSTAT_THROTTLED] = "throttled",
	[SOCSTAT_SOFT_TEMPERATURE_LIMIT] = "soft_temperature_limit",
};

struct totals {
	bool has_conditions, has_rate; /* the firmware has ever answered */
	u64 observed_ns, held_ns[SOCSTAT_CONDITIONS];
	u64 rate_observed_ns;
	struct socstat_cycles cycles;
};

/* Guards the totals. It is not held while the firmware is asked, so no read waits for that. */
static DEFINE_MUTEX(totals_lock);
static struct totals totals;

/* Only the work uses these while it may run. */
static struct socstat_firmware_sample last;
static u64 last_ns; /* 0 before the first sample */

static DEFINE_PER_CPU(struct timer_list, timers);
static unsigned long due;
static enum cpuhp_state hotplug_state;
static struct socstat_source source;
static struct socstat_object *folder;

static void add_sample(const struct socstat_firmware_sample *sample, u64 ns)
{
	unsigned int i;

	totals.has_conditions |= sample->has_conditions;
	totals.has_rate |= sample->arm_hz;
	if (sample->has_conditions) {
		totals.observed_ns += ns;
		for (i = 0; i < SOCSTAT_CONDITIONS; i++)
			totals.held_ns[i] += sample->conditions & BIT(i) ? ns : 0;
	}
	if (sample->arm_hz) {
		totals.rate_observed_ns += ns;
		socstat_cycles_add(&totals.cycles, sample->arm_hz, ns);
	}
}

static void report(int err, const struct socstat_firmware_sample *sample)
{
	if (err == -ENODEV)
		socstat_set_status(&source, SOCSTAT_ABSENT, "the firmware's driver has not bound");
	else if (err)
		socstat_set_status(&source, SOCSTAT_FAILED, "the firmware did not answer: %pe",
				   ERR_PTR(err));
	else if (!sample->has_conditions && !sample->arm_hz)
		socstat_set_status(&source, SOCSTAT_ABSENT,
				   "the firmware tells neither its conditions nor the rate");
	else
		socstat_set_status(&source, SOCSTAT_WORKING,
				   "a Raspberry Pi's, sampled each second while a CPU is awake%s",
				   !sample->has_conditions ? "; it doesn't tell its conditions" :
				   !sample->arm_hz ? "; it doesn't tell the rate" : "");
}

static void take_sample(struct work_struct *work)
{
	struct socstat_firmware_sample sample = {};
	int err = socstat_raspberrypi_sample(&sample);
	u64 now = socstat_awake_ns();
	u64 ns = last_ns && now > last_ns ? min((now - last_ns) / 2, REACH_NS) : 0;

	mutex_lock(&totals_lock);
	add_sample(&last, ns);
	add_sample(&sample, ns);
	mutex_unlock(&totals_lock);
	last = sample;
	last_ns = now;
	report(err, &sample);
}

static DECLARE_WORK(sample_work, take_sample);

/* The mailbox may be suspended with the system, and a freezable queue is not run then. */
static void on_timer(struct timer_list *timer)
{
	unsigned long was_due = READ_ONCE(due), now = jiffies;

	if (time_after_eq(now, was_due) && cmpxchg(&due, was_due, now + PERIOD) == was_due)
		queue_work(system_freezable_wq, &sample_work);
	mod_timer(timer, READ_ONCE(due));
}

/* Both run on @cpu. */
static int start_cpu(unsigned int cpu)
{
	struct timer_list *timer = per_cpu_ptr(&timers, cpu);

	timer_setup(timer, on_timer, TIMER_PINNED | TIMER_DEFERRABLE);
	mod_timer(timer, jiffies + 1);
	return 0;
}

static int stop_cpu(unsigned int cpu)
{
	timer_delete_sync(per_cpu_ptr(&timers, cpu));
	return 0;
}

static int apply_switch(void)
{
	socstat_source_restart(&source);
	return 0;
}

static struct socstat_switch firmware_switch = { .on = true, .apply = apply_switch };
module_param_cb(firmware, &socstat_switch_ops, &firmware_switch, 0644);
__MODULE_PARM_TYPE(firmware, "bool");
MODULE_PARM_DESC(firmware, "Ask a Raspberry Pi's firmware each second whether it slows the CPUs (default: on)");

static int firmware_start(void)
{
	int state;

	if (!socstat_raspberrypi_is_present()) {
		socstat_set_status(&source, SOCSTAT_ABSENT,
				   "this is no Raspberry Pi, or the kernel lacks its firmware's driver");
		return -ECANCELED;
	}
	if (!firmware_switch.on) {
		socstat_set_status(&source, SOCSTAT_OFF, "set firmware=1 to ask the firmware");
		return -ECANCELED;
	}
	last_ns = 0;
	take_sample(NULL);
	due = jiffies + PERIOD;
	state = cpuhp_setup_state(CPUHP_AP_ONLINE_DYN, "socstat/firmware:online", start_cpu,
				  stop_cpu);
	if (state < 0)
		return state;
	hotplug_state = state;
	return 0;
}

static void firmware_stop(void)
{
	cpuhp_remove_state(hotplug_state);
	cancel_work_sync(&sample_work);
}

static struct socstat_source source = {
	.name = "firmware",
	.start = firmware_start,
	.stop = firmware_stop,
};

static struct totals read_totals(void)
{
	struct totals copy;

	mutex_lock(&totals_lock);
	copy = totals;
	mutex_unlock(&totals_lock);
	return copy;
}

struct system_reading {
	SOCSTAT_FIRMWARE_FIELDS(SOCSTAT_FIELD_MEMBER)
};

struct condition_reading {
	SOCSTAT_CONDITION_FIELDS(SOCSTAT_FIELD_MEMBER)
};

struct measured_reading {
	SOCSTAT_MEASURED_FIELDS(SOCSTAT_FIELD_MEMBER)
};

SOCSTAT_DEFINE_WRITER(system, struct system_reading, SOCSTAT_FIRMWARE_FIELDS)
SOCSTAT_DEFINE_WRITER(condition, struct condition_reading, SOCSTAT_CONDITION_FIELDS)
SOCSTAT_DEFINE_WRITER(measured, struct measured_reading, SOCSTAT_MEASURED_FIELDS)

static int firmware_snapshot(struct socstat_writer *writer)
{
	const struct totals now = read_totals();
	unsigned int i;

	write_system(writer, &(struct system_reading){
		socstat_known_if(now.has_conditions, now.observed_ns) });
	for (i = 0; now.has_conditions && i < SOCSTAT_CONDITIONS; i++)
		write_condition(writer, &(struct condition_reading){
			condition_names[i], socstat_known(now.held_ns[i]) });
	if (now.has_rate)
		write_measured(writer, &(struct measured_reading){
			"arm", socstat_known(now.rate_observed_ns),
			socstat_known_cycles(&now.cycles) });
	return 0;
}

static ssize_t show_conditions(struct socstat_object *object, const struct socstat_field *field,
			       char *page)
{
	struct socstat_lines lines = { .page = page };
	const struct totals now = read_totals();
	unsigned int i;

	if (!now.has_conditions)
		return -ENODATA;
	for (i = 0; i < SOCSTAT_CONDITIONS; i++)
		socstat_lines_add(&lines, condition_names[i], now.held_ns[i]);
	return socstat_lines_finish(&lines);
}

struct folder_reading {
	struct socstat_number observed_ns, arm_observed_ns, arm_cycles;
};

static void read_folder(void *data, void *result)
{
	const struct totals now = read_totals();
	struct folder_reading *reading = result;

	reading->observed_ns = socstat_known_if(now.has_conditions, now.observed_ns);
	reading->arm_observed_ns = socstat_known_if(now.has_rate, now.rate_observed_ns);
	if (now.has_rate)
		reading->arm_cycles = socstat_known_cycles(&now.cycles);
}

#define NUMBER(name) SOCSTAT_FIELD(struct folder_reading, socstat_field_show, name, TOTAL, NULL, 0)

static const struct socstat_field files[] = {
	NUMBER(observed_ns) NUMBER(arm_observed_ns) NUMBER(arm_cycles)
	SOCSTAT_FILE("condition_ns", 0, show_conditions),
};

static const struct socstat_kind folder_kind = {
	SOCSTAT_KIND_FILES(files),
	.reading_size = sizeof(struct folder_reading),
	.read = read_folder,
};

static void firmware_exit(void)
{
	socstat_object_remove(folder);
}

static int firmware_init(struct kobject *root)
{
	int err;

	if (!socstat_raspberrypi_is_present())
		return 0;
	folder = socstat_object_create(&folder_kind, NULL, root, "firmware");
	err = folder ? socstat_object_update(folder) : -ENOMEM;
	if (err)
		firmware_exit();
	return err;
}

static struct socstat_source *const sources[] = { &source };

const struct socstat_accumulator socstat_firmware_accumulator = {
	SOCSTAT_SOURCES(sources),
	.init = firmware_init,
	.exit = firmware_exit,
	.snapshot = firmware_snapshot,
};
