// SPDX-License-Identifier: GPL-2.0-only
#include <linux/kobject.h>
#include <linux/slab.h>
#include <linux/spinlock.h>
#include <linux/stringhash.h>
#include <linux/sysfs.h>
#include <linux/timekeeping.h>

#include "compat/sysfs.h"
#include "core/accumulator.h"
#include "core/writer.h"
#include "socstat/thermal_fields.h"
#include "thermal/peaks.h"

#define ZONES 128
#define PEAKS 5

struct zone_peaks {
	u32 type_hash;
	unsigned int count;
	/* Each is later and lower than the one before. The last is the latest reading. */
	struct peak {
		u64 at_ns;
		int millidegrees;
	} peaks[PEAKS + 1];
};

struct peak_reading {
	SOCSTAT_THERMAL_PEAK_FIELDS(SOCSTAT_FIELD_MEMBER)
};

SOCSTAT_DEFINE_WRITER(peak, struct peak_reading, SOCSTAT_THERMAL_PEAK_FIELDS)

/* Guards the zones. No lock is taken inside it. */
static DEFINE_RAW_SPINLOCK(zones_lock);
static struct zone_peaks *zones;
static struct kobject *root_folder;

/*
 * Without a peak, a window that starts between it and the one before gets the next one instead.
 * Drop the one for which that time, times that error, is least. So the top of a spike stays.
 */
static void drop_a_peak(struct zone_peaks *zone)
{
	struct peak *peak, *least = NULL, *last = &zone->peaks[zone->count - 1];
	u64 error, least_error = U64_MAX;

	for (peak = zone->peaks + 1; peak < last; peak++) {
		error = ((peak->at_ns - peak[-1].at_ns) >> 20) *
			(peak->millidegrees - peak[1].millidegrees);
		if (error <= least_error) {
			least_error = error;
			least = peak;
		}
	}
	memmove(least, least + 1, (last - least) * sizeof(*least));
	zone->count--;
}

void socstat_thermal_update(int id, const char *type, int millidegrees)
{
	u32 type_hash = hashlen_hash(hashlen_string(NULL, type));
	unsigned long flags;
	struct zone_peaks *zone;

	if (id < 0 || id >= ZONES || millidegrees <= 0 ||
	    millidegrees > SOCSTAT_HOTTEST_MILLIDEGREES)
		return;
	zone = &zones[id];
	raw_spin_lock_irqsave(&zones_lock, flags);
	if (zone->type_hash != type_hash)
		zone->count = 0;
	zone->type_hash = type_hash;
	while (zone->count && zone->peaks[zone->count - 1].millidegrees <= millidegrees)
		zone->count--;
	zone->peaks[zone->count++] = (struct peak){ ktime_get_boottime_ns(), millidegrees };
	if (zone->count > PEAKS)
		drop_a_peak(zone);
	raw_spin_unlock_irqrestore(&zones_lock, flags);
}

/* False for a zone that has had no update. */
static bool read_zone(int id, struct zone_peaks *copy)
{
	if (!READ_ONCE(zones[id].count))
		return false;
	raw_spin_lock_irq(&zones_lock);
	*copy = zones[id];
	raw_spin_unlock_irq(&zones_lock);
	return true;
}

static ssize_t thermal_peaks_show(struct kobject *kobj, struct kobj_attribute *attr, char *page)
{
	struct zone_peaks zone;
	int id, length = 0;

	for (id = 0; id < ZONES; id++)
		if (read_zone(id, &zone))
			length += sysfs_emit_at(page, length, "thermal_zone%d %d\n", id,
						zone.peaks[0].millidegrees);
	return length;
}

static struct kobj_attribute peaks_attribute = __ATTR_RO(thermal_peaks);

static int thermal_snapshot(struct socstat_writer *writer)
{
	char folder[sizeof("thermal_zone000")];
	struct peak_reading reading = { .folder = folder };
	struct zone_peaks zone;
	u8 id;

	for (id = 0; id < ZONES; id++) {
		if (!read_zone(id, &zone))
			continue;
		snprintf(folder, sizeof(folder), "thermal_zone%u", id);
		for (reading.rank = 0; reading.rank < zone.count; reading.rank++) {
			reading.at_ns = socstat_known(zone.peaks[reading.rank].at_ns);
			reading.millidegrees = socstat_known(zone.peaks[reading.rank].millidegrees);
			write_peak(writer, &reading);
		}
	}
	return 0;
}

static int thermal_init(struct kobject *root)
{
	int err;

	zones = kcalloc(ZONES, sizeof(*zones), GFP_KERNEL);
	if (!zones)
		return -ENOMEM;
	root_folder = root;
	err = sysfs_create_file(root, &peaks_attribute.attr);
	if (err)
		kfree(zones);
	return err;
}

static void thermal_exit(void)
{
	sysfs_remove_file(root_folder, &peaks_attribute.attr);
	kfree(zones);
}

static struct socstat_source *const sources[] = { &socstat_thermal_source };

const struct socstat_accumulator socstat_thermal_accumulator = {
	SOCSTAT_SOURCES(sources),
	.init = thermal_init,
	.exit = thermal_exit,
	.snapshot = thermal_snapshot,
};
