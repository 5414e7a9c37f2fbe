// SPDX-License-Identifier: GPL-2.0-only
/* Hears the thermal_temperature tracepoint, which the core fires after each of its own readings. */
#include <linux/cpu.h>
#include <linux/perf_event.h>
#include <linux/thermal.h>
#include <linux/trace_events.h>
#include <linux/version.h>

#include "core/tracepoint.h"
#include "thermal/peaks.h"

#define EVENT "thermal_temperature"

#if LINUX_VERSION_CODE < KERNEL_VERSION(6, 10, 0)

static void on_temperature(void *data, struct thermal_zone_device *zone)
{
	socstat_thermal_update(zone->id, zone->type, zone->temperature);
}

static int attach(void)
{
	return socstat_tracepoint_attach_unchecked(EVENT, on_temperature);
}

static void detach(void)
{
	socstat_tracepoint_detach_by_name(EVENT, on_temperature);
}

#elif defined(CONFIG_PERF_EVENTS) && defined(CONFIG_EVENT_TRACING) && !defined(SOCSTAT_GKI)

/*
 * From 6.10 a zone's struct is private, and a probe has no other way to its temperature. A perf
 * event on the tracepoint gets the record that the core fills in, whose format is public.
 */
struct record {
	struct trace_entry entry;
	u32 type_location;
	int id, temp_prev, temp;
};

/* Only the work changes these, and the stop once the work is over. */
static DEFINE_PER_CPU(struct perf_event *, events);
static struct perf_event_attr attributes = {
	.type = PERF_TYPE_TRACEPOINT,
	.size = sizeof(attributes),
	.sample_period = 1,
	.sample_type = PERF_SAMPLE_RAW,
};

static struct cpumask came_online;
static enum cpuhp_state hotplug_state;

static void on_record(struct perf_event *event, struct perf_sample_data *data, struct pt_regs *regs)
{
	const struct record *record = data->raw->frag.data;

	socstat_thermal_update(record->id, (const char *)record + (u16)record->type_location,
			       record->temp);
}

static void close_event(unsigned int cpu)
{
	if (per_cpu(events, cpu))
		perf_event_release_kernel(per_cpu(events, cpu));
	per_cpu(events, cpu) = NULL;
}

/* An event dies with its CPU. Opening one takes the hotplug lock, so no callback can. */
static void open_events(struct work_struct *work)
{
	struct perf_event *event;
	unsigned int cpu;

	for_each_possible_cpu(cpu) {
		if (!cpumask_test_and_clear_cpu(cpu, &came_online))
			continue;
		event = perf_event_create_kernel_counter(&attributes, cpu, NULL, on_record, NULL);
		/* After the new one is open, or the tracepoint might be turned off and on. */
		close_event(cpu);
		if (!IS_ERR(event))
			per_cpu(events, cpu) = event;
		else if (PTR_ERR(event) != -ENODEV)
			socstat_set_status(&socstat_thermal_source, SOCSTAT_FAILED,
					   "no perf event on CPU %u (%pe)", cpu, event);
	}
}

static DECLARE_WORK(open_work, open_events);

static int on_cpu_online(unsigned int cpu)
{
	cpumask_set_cpu(cpu, &came_online);
	schedule_work(&open_work);
	return 0;
}

static bool has_our_format(const struct trace_event_fields *field)
{
	static const char *const names[] = { "thermal_zone", "id", "temp_prev", "temp" };
	size_t i;

	for (i = 0; i < ARRAY_SIZE(names); i++, field++)
		if (!field->type || strcmp(field->name, names[i]) || field->size != sizeof(int))
			return false;
	return true;
}

static int attach(void)
{
	struct trace_event_file *file = trace_get_event_file(NULL, "thermal", EVENT);
	bool is_known;
	int state;

	if (IS_ERR(file))
		return -ENOENT;
	/* The thermal core is always built in, so the event stays. */
	attributes.config = file->event_call->event.type;
	is_known = has_our_format(file->event_call->class->fields_array);
	trace_put_event_file(file);
	if (!is_known)
		return -ENOENT;
	state = cpuhp_setup_state(CPUHP_AP_ONLINE_DYN, "socstat/thermal:online", on_cpu_online,
				  NULL);
	if (state < 0)
		return state;
	hotplug_state = state;
	flush_work(&open_work);
	return 0;
}

static void detach(void)
{
	unsigned int cpu;

	cpuhp_remove_state_nocalls(hotplug_state);
	cancel_work_sync(&open_work);
	for_each_possible_cpu(cpu)
		close_event(cpu);
	tracepoint_synchronize_unregister();
}

#else

static int attach(void)
{
	return -ENOENT;
}

static void detach(void)
{
}

#endif

static int updates_start(void)
{
	socstat_set_status(&socstat_thermal_source, SOCSTAT_WORKING, EVENT " tracepoint");
	return attach();
}

struct socstat_source socstat_thermal_source = {
	.name = "thermal",
	.needs = "the " EVENT " tracepoint, and from Linux 6.10 perf events, which GKI lacks",
	.start = updates_start,
	.stop = detach,
};
