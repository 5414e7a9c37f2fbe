// SPDX-License-Identifier: GPL-2.0-only
/* The parameters of the count for each device, its records, and its folder in sysfs. */
#include <linux/module.h>
#include <linux/seq_file.h>

#include "core/accumulator.h"
#include "core/object.h"
#include "core/probe_work.h"
#include "core/switch.h"
#include "core/writer.h"
#include "device/probes.h"
#include "device/table.h"
#include "device/walk.h"
#include "socstat/device_fields.h"

#define DEVICES_MAX 4096

static unsigned int max_devices = 384;
module_param(max_devices, uint, 0444);
MODULE_PARM_DESC(max_devices, "Devices with runtime PM to keep totals for (1 to 4096; default 384)");

static struct socstat_source source;

static int apply_switch(void)
{
	socstat_source_restart(&source);
	return 0;
}

static struct socstat_switch devices_switch = { .on = true, .apply = apply_switch };
module_param_cb(devices, &socstat_switch_ops, &devices_switch, 0644);
__MODULE_PARM_TYPE(devices, "bool");
MODULE_PARM_DESC(devices, "Count each device's runtime PM and who holds it, at a cost on each get (default: on)");

/* Guards the two below. It serializes the walks, and the reads of the entries. */
static DEFINE_MUTEX(walk_lock);
static bool counting;
/* Grows at each walk for as long as some have no entry, so that an alert on it stays up. */
static u64 dropped;

static struct socstat_probe_work walk_work;
static struct socstat_object *folder;

static void walk(void)
{
	unsigned int refused;

	lockdep_assert_held(&walk_lock);

	if (!counting)
		return;
	refused = socstat_devices_walk();
	dropped += refused;
	socstat_set_status(&source, SOCSTAT_WORKING, "rpm tracepoints; up to %u devices%s",
			   max_devices,
			   refused ? "; overflow: some found no room (raise max_devices)" : "");
}

/* With no reader, nothing else would free the entries of devices that have gone. */
static void walk_in_worker(struct work_struct *work)
{
	mutex_lock(&walk_lock);
	walk();
	mutex_unlock(&walk_lock);
}

static void on_device_added(void)
{
	socstat_probe_work_queue(&walk_work);
}

static int on_symbols(struct notifier_block *notifier, unsigned long event, void *data)
{
	struct socstat_device *entry;

	socstat_for_each_device_entry(entry) {
		raw_spin_lock_irq(&socstat_devices.lock);
		socstat_taker_resolve(&entry->taker);
		if (event == SOCSTAT_SYMBOLS_GONE) {
			entry->taker.context = NULL;
			entry->taker.stack = (struct socstat_stack){};
		}
		raw_spin_unlock_irq(&socstat_devices.lock);
	}
	return NOTIFY_OK;
}

static struct notifier_block symbols_notifier = { .notifier_call = on_symbols };

static int devices_start(void)
{
	int err;

	if (!devices_switch.on) {
		socstat_set_status(&source, SOCSTAT_OFF,
				   "set devices=1 to count each device's runtime PM");
		return -ECANCELED;
	}
	err = socstat_device_probes_attach(on_device_added);
	if (err)
		return err;
	mutex_lock(&walk_lock);
	counting = true;
	walk();
	mutex_unlock(&walk_lock);
	return 0;
}

/* The totals stay, so that none falls. */
static void devices_stop(void)
{
	struct socstat_device *entry;

	socstat_device_probes_detach();
	mutex_lock(&walk_lock);
	walk();
	counting = false;
	/* No probe and no walk runs, so these need no lock. */
	socstat_devices.has_all = false;
	socstat_for_each_device_entry(entry)
		entry->is_paused = !!entry->dev;
	mutex_unlock(&walk_lock);
}

static u64 devices_dropped(void)
{
	u64 count;

	mutex_lock(&walk_lock);
	count = dropped;
	mutex_unlock(&walk_lock);
	return count;
}

static struct socstat_source source = {
	.name = "devices",
	.needs = "the rpm tracepoints (CONFIG_TRACING)",
	.start = devices_start,
	.stop = devices_stop,
	.dropped = devices_dropped,
};

struct device_reading {
	SOCSTAT_DEVICE_FIELDS(SOCSTAT_FIELD_MEMBER)
	char escaped_name[SOCSTAT_ESCAPED_SIZE(SOCSTAT_DEVICE_NAME_SIZE)];
	char escaped_subsystem[SOCSTAT_ESCAPED_SIZE(sizeof_field(struct socstat_device,
								 subsystem))];
};

struct holder_reading {
	SOCSTAT_HOLDER_FIELDS(SOCSTAT_FIELD_MEMBER)
};

SOCSTAT_DEFINE_WRITER(device, struct device_reading, SOCSTAT_DEVICE_FIELDS)
SOCSTAT_DEFINE_WRITER(holder, struct holder_reading, SOCSTAT_HOLDER_FIELDS)

typedef void visit_device(const struct device_reading *reading, struct socstat_device *entry,
			  void *context);

static void read_device(struct device_reading *reading, const struct socstat_device *entry)
{
	reading->name = socstat_escape(reading->escaped_name, sizeof(reading->escaped_name),
				       entry->name);
	reading->subsystem = !*entry->subsystem ? NULL :
			     socstat_escape(reading->escaped_subsystem,
					    sizeof(reading->escaped_subsystem), entry->subsystem);
	reading->since_ns = socstat_known(entry->since_ns);
	reading->users = socstat_known_if(counting && entry->users >= 0, entry->users);

	raw_spin_lock_irq(&socstat_devices.lock);
	reading->active_ns = socstat_known(entry->active_ns);
	reading->suspended_ns = socstat_known(entry->suspended_ns);
	reading->active = socstat_known_if(counting, entry->is_active);
	reading->forbidden = socstat_known_if(counting, entry->is_forbidden);
	raw_spin_unlock_irq(&socstat_devices.lock);
}

static void read_devices(visit_device *visit, void *context)
{
	struct device_reading reading;
	struct socstat_device *entry;

	mutex_lock(&walk_lock);
	walk();
	socstat_for_each_device_entry(entry) {
		if (!entry->since_ns)
			continue;
		read_device(&reading, entry);
		visit(&reading, entry, context);
	}
	mutex_unlock(&walk_lock);
}

static void snapshot_holder(const struct socstat_tally_reading *row, void *writer)
{
	static const char *const sorts[] = {
		[SOCSTAT_HOLDER_UNKNOWN] = "unknown",
		[SOCSTAT_HOLDER_PROGRAM] = "program",
		[SOCSTAT_HOLDER_MODULE] = "module",
		[SOCSTAT_HOLDER_FUNCTION] = "function",
		[SOCSTAT_HOLDER_CONTROL] = "control",
		[SOCSTAT_HOLDER_CHILD] = "child",
		[SOCSTAT_HOLDER_CONSUMER] = "consumer",
	};
	const struct holder_reading reading = {
		.name = row->name,
		.since_ns = socstat_known(row->since_ns),
		.sort = row->detail < ARRAY_SIZE(sorts) ? sorts[row->detail] : SOCSTAT_TALLY_OTHER,
		.held_ns = socstat_known(row->total),
	};

	write_holder(writer, &reading);
}

static void snapshot_device(const struct device_reading *reading, struct socstat_device *entry,
			    void *writer)
{
	struct socstat_writer below = write_device(writer, reading);

	if (below.counters && reading->active_ns.value)
		socstat_tally_read(&socstat_devices.holders, &entry->holders, false,
				   snapshot_holder, &below);
}

static int device_snapshot(struct socstat_writer *writer)
{
	read_devices(snapshot_device, writer);
	return 0;
}

static void add_active_line(const struct device_reading *reading, struct socstat_device *entry,
			    void *lines)
{
	if (reading->active_ns.value)
		socstat_lines_add(lines, reading->name, reading->active_ns.value);
}

static void add_held_lines(const struct device_reading *reading, struct socstat_device *entry,
			   void *context)
{
	struct socstat_lines *lines = context;

	lines->prefix = reading->name;
	socstat_tally_read(&socstat_devices.holders, &entry->holders, false, socstat_lines_add_row,
			   lines);
}

static ssize_t show_lines(visit_device *visit, char *page)
{
	struct socstat_lines lines = { .page = page };

	read_devices(visit, &lines);
	/* With nothing counted, an empty file would say that no device was active. */
	return lines.length || READ_ONCE(source.running) ? socstat_lines_finish(&lines) : -ENODATA;
}

static ssize_t show_active(struct socstat_object *object, const struct socstat_field *field,
			   char *page)
{
	return show_lines(add_active_line, page);
}

static ssize_t show_held(struct socstat_object *object, const struct socstat_field *field,
			 char *page)
{
	return show_lines(add_held_lines, page);
}

static const struct socstat_field files[] = {
	SOCSTAT_FILE("active_ns", 0, show_active),
	SOCSTAT_FILE("held_ns", SOCSTAT_FIELD_RESTRICTED, show_held),
};

static const struct socstat_kind folder_kind = { SOCSTAT_KIND_FILES(files), .restricted = true };

static void device_exit(void)
{
	socstat_object_remove(folder);
	socstat_symbols_unregister_notifier(&symbols_notifier);
	socstat_probe_work_cancel(&walk_work);
	socstat_device_table_exit();
}

static int device_init(struct kobject *root)
{
	int err;

	if (!max_devices || max_devices > DEVICES_MAX) {
		pr_err("max_devices=%u is not from 1 to %u\n", max_devices, DEVICES_MAX);
		return -EINVAL;
	}
	err = socstat_device_table_init(max_devices);
	if (err)
		return err;
	socstat_probe_work_init(&walk_work, walk_in_worker, false);
	socstat_symbols_register_notifier(&symbols_notifier);
	folder = socstat_object_create(&folder_kind, NULL, root, "devices");
	err = folder ? socstat_object_update(folder) : -ENOMEM;
	if (err)
		device_exit();
	return err;
}

static struct socstat_source *const sources[] = { &source };

const struct socstat_accumulator socstat_device_accumulator = {
	SOCSTAT_SOURCES(sources),
	.init = device_init,
	.exit = device_exit,
	.snapshot = device_snapshot,
};
