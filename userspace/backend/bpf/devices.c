// SPDX-License-Identifier: GPL-2.0-only
#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>

#include "backend/bpf/events.h"
#include "base/file.h"
#include "subjects/clock/clock.h"

#define ATTRIBUTE_BYTES_MAX 65536
#define POLICY "policy"
/* sysfs shows a new rate only a moment after its event. */
#define SETTLING_NS 10000000

static const char *const folders[SOCSTAT_CLOCK_CLASSES] = {
	[SOCSTAT_CPUFREQ] = "/sys/devices/system/cpu/cpufreq",
	[SOCSTAT_DEVFREQ] = "/sys/class/devfreq",
};

struct sighting {
	enum socstat_clock_class clock_class;
	char name[SOCSTAT_NAME_MAX + 2];
	bool online;
	uint64_t rate;
};

static int by_class_and_name(const void *left, const void *right)
{
	const struct sighting *a = left, *b = right;

	return a->clock_class != b->clock_class ? (int)a->clock_class - (int)b->clock_class :
						  strcmp(a->name, b->name);
}

static const struct set_type sighting_type = { sizeof(struct sighting), MODEL_CLOCKS_MAX,
					       by_class_and_name };

/* Empty if it can't be read. The caller frees it. */
static char *attribute(const struct sighting *device, const char *file)
{
	struct text path = { 0 }, text = { 0 };

	text_printf(&path, "%s/%s/%s", folders[device->clock_class], device->name, file);
	file_read(text_string(&path), ATTRIBUTE_BYTES_MAX, &text);
	text_free(&path);
	return text_string(&text);
}

static bool next_number(char **at, uint64_t *number)
{
	const char *start = *at;

	*number = strtoull(start, at, 10);
	return *at != start;
}

static uint64_t rate_in(const struct sighting *device, const char *file)
{
	char *text = attribute(device, file);
	const uint64_t rate = strtoull(text, NULL, 10);

	free(text);
	if (!rate)
		return SOCSTAT_RATE_UNKNOWN;
	return device->clock_class == SOCSTAT_CPUFREQ ? rate * HZ_IN_KHZ : rate;
}

/* A driver that picks rates itself offers just these, and has no rate set. */
static bool has_governor(const struct sighting *policy)
{
	char *text = attribute(policy, "scaling_available_governors");
	const bool has = strcmp(text, "performance powersave\n") != 0;

	free(text);
	return has;
}

static void scan_policy(struct devices *devices, struct sighting *policy)
{
	const uint64_t number = strtoull(policy->name + strlen(POLICY), NULL, 10);
	char *cpus = attribute(policy, "affected_cpus"), *at = cpus;
	uint64_t cpu;

	policy->online = next_number(&at, &cpu);
	free(cpus);
	if (!policy->online)
		return;

	at = cpus = attribute(policy, "related_cpus");
	while (next_number(&at, &cpu))
		if (cpu < DEVICES_CPUS_MAX)
			devices->policy_of[cpu] = (uint16_t)(number + 1);
	free(cpus);
	if (!CPUFREQ_IS_MEASURED && has_governor(policy))
		policy->rate = rate_in(policy, "scaling_cur_freq");
}

static void scan_class(struct devices *devices, enum socstat_clock_class clock_class)
{
	const char *prefix = clock_class == SOCSTAT_CPUFREQ ? POLICY : "";
	DIR *folder = opendir(folders[clock_class]);
	const struct dirent *entry;

	if (!folder)
		return;
	while ((entry = readdir(folder))) {
		struct sighting device = { .clock_class = clock_class,
					   .online = true,
					   .rate = SOCSTAT_RATE_UNKNOWN };

		if (entry->d_name[0] == '.' || strncmp(entry->d_name, prefix, strlen(prefix)) != 0)
			continue;
		snprintf(device.name, sizeof(device.name), "%.*s", (int)sizeof(device.name) - 1,
			 entry->d_name);
		/* Unlike cur_freq, target_freq doesn't touch the hardware. */
		if (clock_class == SOCSTAT_DEVFREQ)
			device.rate = rate_in(&device, "target_freq");
		else
			scan_policy(devices, &device);
		devices->ever_seen[clock_class] = true;
		set_add(&devices->pool, as_set(&devices->sightings), &sighting_type, &device);
	}
	closedir(folder);
}

void devices_scan(struct devices *devices, uint64_t now)
{
	devices_free(devices);
	devices->scanned_ns = now;
	for (int clock_class = 0; clock_class < SOCSTAT_CLOCK_CLASSES; clock_class++)
		if (folders[clock_class] && devices->followed[clock_class])
			scan_class(devices, clock_class);
}

static void list_rates(struct clock_entry *clock, const struct sighting *device, const char *file,
		       uint64_t unit)
{
	char *text = attribute(device, file);
	uint64_t rate;

	for (char *at = text; next_number(&at, &rate);)
		if (rate)
			clock_entry_add_rate(clock, rate * unit);
	free(text);
}

static void describe(struct clock_entry *clock, const struct sighting *device)
{
	uint64_t cpu;
	char *cpus;

	if (device->clock_class == SOCSTAT_DEVFREQ) {
		list_rates(clock, device, "available_frequencies", 1);
		return;
	}
	list_rates(clock, device, "cpuinfo_max_freq", HZ_IN_KHZ);
	list_rates(clock, device, "scaling_available_frequencies", HZ_IN_KHZ);
	list_rates(clock, device, "scaling_boost_frequencies", HZ_IN_KHZ);
	if (clock->cpus.length)
		return;
	cpus = attribute(device, "related_cpus");
	for (char *at = cpus; next_number(&at, &cpu);)
		clock_entry_add_cpu(clock, (unsigned int)cpu);
	free(cpus);
}

/* A driver may hide its table, but cpufreq keeps statistics only if there is one. */
static bool has_table(const struct sighting *policy)
{
	char *rates = attribute(policy, "scaling_available_frequencies");
	char *changes = attribute(policy, "stats/total_trans");
	const bool has = *rates || *changes;

	free(rates);
	free(changes);
	return has;
}

/* Finds the device's clock, or starts one. A new policy with no table gets bins. */
static struct clock_entry *get_clock(struct clock_table *table, const struct sighting *device,
				     uint64_t now)
{
	const size_t count = table->count;
	struct clock_entry *clock = clock_table_get(table, device->clock_class, device->name, now);
	struct socstat_bins bins;
	uint64_t top;

	if (table->count == count || device->clock_class != SOCSTAT_CPUFREQ || has_table(device))
		return clock;
	top = rate_in(device, "cpuinfo_max_freq");
	bins = socstat_bins_between(rate_in(device, "cpuinfo_min_freq"), top);
	if (top != SOCSTAT_RATE_UNKNOWN)
		clock->times.bins = bins;
	socstat_rate_times_list_bins(&clock->times);
	return clock;
}

static void lose_the_departed(const struct devices *devices, struct clock_table *table,
			      uint64_t now)
{
	for (size_t i = 0; i < table->count; i++) {
		struct clock_entry *clock = &table->clocks[i];
		struct sighting key = { .clock_class = clock->clock_class };
		const struct sighting *seen;

		if (!folders[clock->clock_class] || clock->set_ns >= devices->scanned_ns)
			continue;
		memcpy(key.name, clock->name, sizeof(clock->name));
		seen = set_find(as_set(&devices->sightings), &sighting_type, &key);
		if (clock->clock_class == SOCSTAT_CPUFREQ)
			clock_entry_set_offline(clock, now, seen && !seen->online);
		/* A policy may return at another rate, with no event. */
		if (!seen || (CPUFREQ_IS_MEASURED && !seen->online))
			clock_entry_set_rate(clock, now, SOCSTAT_RATE_UNKNOWN);
	}
}

void devices_seed(const struct devices *devices, struct clock_table *table, uint64_t now,
		  bool changed)
{
	lose_the_departed(devices, table, now);
	foreach(const struct sighting *, device, &devices->sightings) {
		struct clock_entry *clock;
		uint64_t rate;

		clock = device->online ? get_clock(table, device, now) : NULL;
		if (!clock)
			continue;
		if (device->clock_class == SOCSTAT_CPUFREQ)
			clock_entry_set_offline(clock, now, false);
		if (changed || !clock->top_rate)
			describe(clock, device);

		rate = socstat_rate_times_rate(&clock->times);
		if (device->rate == SOCSTAT_RATE_UNKNOWN || device->rate == rate)
			continue;
		if (rate == SOCSTAT_RATE_UNKNOWN ||
		    (changed && clock->set_ns + SETTLING_NS < devices->scanned_ns))
			clock_entry_set_rate(clock, now, device->rate);
	}
}

struct clock_entry *devices_policy(const struct devices *devices, struct clock_table *table,
				   unsigned int cpu, uint64_t now)
{
	struct sighting policy = { .clock_class = SOCSTAT_CPUFREQ };

	if (cpu >= DEVICES_CPUS_MAX || !devices->policy_of[cpu])
		return NULL;
	snprintf(policy.name, sizeof(policy.name), POLICY "%d", devices->policy_of[cpu] - 1);
	return get_clock(table, &policy, now);
}

void devices_free(struct devices *devices)
{
	pool_free(&devices->pool);
	devices->sightings.count = 0;
}
