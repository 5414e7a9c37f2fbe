// SPDX-License-Identifier: GPL-2.0-only
#include <linux/cpumask.h>

#include "core/object.h"
#include "pmu/counters.h"
#include "pmu/kinds.h"
#include "pmu/status.h"
#include "socstat/cpu_fields.h"

struct cpu_reading {
	SOCSTAT_CPU_FIELDS(SOCSTAT_FIELD_MEMBER)
	char core_type_text[sizeof_field(struct socstat_pmu_cpu, core_type)];
};

struct counter_reading {
	SOCSTAT_CPU_COUNTER_FIELDS(SOCSTAT_FIELD_MEMBER)
};

static void cpu_read(void *data, void *result)
{
	const struct socstat_pmu_cpu *cpu = data;
	struct cpu_reading *reading = result;

	mutex_lock(&socstat_pmu_lock);
	strscpy(reading->core_type_text, cpu->core_type, sizeof(reading->core_type_text));
	reading->id = cpu->number;
	reading->core_type = *cpu->core_type ? reading->core_type_text : NULL;
	reading->online = socstat_known(cpu->online);
	mutex_unlock(&socstat_pmu_lock);
}

static struct counter_reading counter_read(const struct socstat_pmu_cpu *cpu, unsigned int slot)
{
	const struct socstat_pmu_total *total = &cpu->counters[slot].total;
	bool never_ran = total->sum.enabled_ns && !total->sum.running_ns;

	lockdep_assert_held(&socstat_pmu_lock);
	return (struct counter_reading){
		.event = socstat_pmu_events[slot].name,
		.count = socstat_known(total->sum.count),
		.enabled_ns = socstat_known(total->sum.enabled_ns),
		.running_ns = socstat_known(total->sum.running_ns),
		.estimate = socstat_known_if(!never_ran, total->estimate),
	};
}

static ssize_t show_count(struct socstat_object *object, const struct socstat_field *file,
			  char *page)
{
	struct socstat_pmu_cpu *cpu = object->data;
	const struct socstat_pmu_counter *counter = &cpu->counters[file - object->kind->files];
	ssize_t length = -ENODATA;

	mutex_lock(&socstat_pmu_lock);
	socstat_pmu_refresh(cpu);
	if (counter->known)
		length = sysfs_emit(page, "%llu\n", counter->total.sum.count);
	mutex_unlock(&socstat_pmu_lock);
	return length;
}

static ssize_t show_times(struct socstat_object *object, const struct socstat_field *file,
			  char *page)
{
	struct socstat_pmu_cpu *cpu = object->data;
	const struct socstat_pmu_reading *sum;
	unsigned int slot;
	int length = 0;

	mutex_lock(&socstat_pmu_lock);
	socstat_pmu_refresh(cpu);
	for (slot = 0; slot < socstat_pmu_selection.slots; slot++) {
		sum = &cpu->counters[slot].total.sum;
		if (cpu->counters[slot].known)
			length += sysfs_emit_at(page, length, "%s %llu %llu\n",
						socstat_pmu_events[slot].name, sum->enabled_ns,
						sum->running_ns);
	}
	mutex_unlock(&socstat_pmu_lock);
	return length;
}

static ssize_t show_status(struct socstat_object *object, const struct socstat_field *file,
			   char *page)
{
	return socstat_pmu_status_of_cpu(object->data, page);
}

#define CPU(...) SOCSTAT_FIELD(struct cpu_reading, socstat_field_show, __VA_ARGS__)

static const struct socstat_field cpu_fields[] = { SOCSTAT_CPU_FIELDS(CPU) };

/* The file of each event's count comes first, indexed by the event's slot. */
static struct socstat_field cpu_files[] = {
	[SOCSTAT_PMU_SLOTS] = SOCSTAT_FILE("status", 0, show_status),
	SOCSTAT_FILE("times_ns", SOCSTAT_FIELD_RESTRICTED, show_times),
};

/* A slot that is not used yet gets its name before its file is created. */
void socstat_pmu_kinds_init(void)
{
	unsigned int slot;

	for (slot = 0; slot < SOCSTAT_PMU_SLOTS; slot++)
		cpu_files[slot] = (struct socstat_field)
			SOCSTAT_FILE(socstat_pmu_events[slot].name, SOCSTAT_FIELD_RESTRICTED,
				     show_count);
}

static bool cpu_has_file(void *data, const struct socstat_field *file)
{
	const struct socstat_pmu_cpu *cpu = data;

	lockdep_assert_held(&socstat_pmu_lock);
	return file->show != show_count || cpu->counters[file - cpu_files].was_opened;
}

const struct socstat_kind socstat_pmu_cpu_kind = {
	SOCSTAT_KIND_FIELDS(cpu_fields),
	SOCSTAT_KIND_FILES(cpu_files),
	.reading_size = sizeof(struct cpu_reading),
	.read = cpu_read,
	.has_file = cpu_has_file,
	.restricted = true,
};

SOCSTAT_DEFINE_WRITER(counter, struct counter_reading, SOCSTAT_CPU_COUNTER_FIELDS)

static void write_counters(const struct socstat_writer *writer, struct socstat_pmu_cpu *cpu)
{
	struct counter_reading reading;
	unsigned int slot;

	mutex_lock(&socstat_pmu_lock);
	socstat_pmu_refresh(cpu);
	for (slot = 0; slot < socstat_pmu_selection.slots; slot++) {
		if (!cpu->counters[slot].known)
			continue;
		reading = counter_read(cpu, slot);
		write_counter(writer, &reading);
	}
	mutex_unlock(&socstat_pmu_lock);
}

void socstat_pmu_snapshot(struct socstat_writer *writer)
{
	struct socstat_writer counters;
	unsigned int number;

	for_each_present_cpu(number) {
		struct cpu_reading reading = {};

		cpu_read(socstat_pmu_cpu(number), &reading);
		counters = socstat_write(writer, &socstat_pmu_cpu_kind, &reading);
		/* Refreshing interrupts the CPU, so don't let everyone cause it. */
		if (writer->counters)
			write_counters(&counters, socstat_pmu_cpu(number));
	}
}
