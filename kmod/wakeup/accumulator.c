// SPDX-License-Identifier: GPL-2.0-only
/* The switch of the counts of wake-ups, and their folder in sysfs. */
#include <linux/module.h>

#include "core/accumulator.h"
#include "core/object.h"
#include "core/switch.h"
#include "core/symbol.h"
#include "core/writer.h"
#include "socstat/wakeup_fields.h"
#include "wakeup/wakeup.h"

static struct socstat_wakeup_count *const counts[] = {
	&socstat_cpu_wakes, &socstat_cpu_latency, &socstat_resumes,
};

static struct socstat_source *const sources[] = {
	&socstat_cpu_wakes.source, &socstat_cpu_latency.source, &socstat_resumes.source,
};

static int apply_switch(void)
{
	size_t i;

	for (i = 0; i < ARRAY_SIZE(sources); i++)
		socstat_source_restart(sources[i]);
	return 0;
}

static struct socstat_switch wakeups_switch = { .on = true, .apply = apply_switch };
module_param_cb(wakeups, &socstat_switch_ops, &wakeups_switch, 0644);
__MODULE_PARM_TYPE(wakeups, "bool");
MODULE_PARM_DESC(wakeups, "Count what wakes the CPUs and the system, at a cost on each wake-up (default: on)");

int socstat_require_wakeups(struct socstat_source *source)
{
	if (wakeups_switch.on)
		return 0;
	socstat_set_status(source, SOCSTAT_OFF, "set wakeups=1 to count what wakes the board");
	return -ECANCELED;
}

/* Serializes the reads of the tallies. */
static DEFINE_MUTEX(read_lock);
static struct socstat_object *folder;

static void read_count(struct socstat_wakeup_count *count, socstat_visit_row *visit, void *context)
{
	mutex_lock(&read_lock);
	if (count->flush)
		count->flush();
	socstat_tally_read(&count->pool, &count->tally, count == &socstat_cpu_wakes, visit,
			   context);
	mutex_unlock(&read_lock);
}

struct system_reading {
	SOCSTAT_WAKEUPS_FIELDS(SOCSTAT_FIELD_MEMBER)
};

SOCSTAT_DEFINE_WRITER(system, struct system_reading, SOCSTAT_WAKEUPS_FIELDS)

static int wakeup_snapshot(struct socstat_writer *writer)
{
	u64 observed_ns = socstat_wakeups_observed_ns();
	const struct system_reading system = { socstat_known_if(observed_ns, observed_ns) };
	size_t i;

	write_system(writer, &system);
	/* A row that has been read may make way, so don't read what can't be shown. */
	for (i = 0; i < ARRAY_SIZE(counts); i++) {
		if (writer->counters || counts[i] == &socstat_resumes)
			read_count(counts[i], counts[i]->write, writer);
		else
			counts[i]->flush(); /* so that no row seems to begin after this reading */
	}
	return 0;
}

static ssize_t show_count(struct socstat_object *object, const struct socstat_field *field,
			  char *page);

/* In the order of the counts. */
static const struct socstat_field files[] = {
	SOCSTAT_FILE("cpu_wakeups", SOCSTAT_FIELD_RESTRICTED, show_count),
	SOCSTAT_FILE("cpu_latency_held_ns", SOCSTAT_FIELD_RESTRICTED, show_count),
	SOCSTAT_FILE("resumes", 0, show_count),
};

static ssize_t show_count(struct socstat_object *object, const struct socstat_field *field,
			  char *page)
{
	struct socstat_wakeup_count *count = counts[field - files];
	struct socstat_lines lines = { .page = page };

	read_count(count, socstat_lines_add_row, &lines);
	/* With nothing counted, an empty file would say that nothing happened. */
	return lines.length || READ_ONCE(count->source.running) ? socstat_lines_finish(&lines) :
								  -ENODATA;
}

static const struct socstat_kind folder_kind = { SOCSTAT_KIND_FILES(files), .restricted = true };

static int on_symbols(struct notifier_block *notifier, unsigned long event, void *data)
{
	size_t i;

	for (i = 0; i < ARRAY_SIZE(counts); i++)
		if (counts[i]->on_symbols)
			counts[i]->on_symbols(event);
	return NOTIFY_OK;
}

static struct notifier_block symbols_notifier = { .notifier_call = on_symbols };

static void wakeup_exit(void)
{
	size_t i;

	socstat_object_remove(folder);
	socstat_symbols_unregister_notifier(&symbols_notifier);
	for (i = 0; i < ARRAY_SIZE(counts); i++)
		socstat_tally_pool_exit(&counts[i]->pool);
	socstat_cpu_wakes_exit();
}

static int wakeup_init(struct kobject *root)
{
	int err = socstat_cpu_wakes_init();
	size_t i;

	if (err)
		return err;
	socstat_symbols_register_notifier(&symbols_notifier);
	for (i = 0; i < ARRAY_SIZE(counts) && !err; i++)
		err = socstat_tally_pool_init(&counts[i]->pool, counts[i]->pool.rows_max);
	if (!err) {
		folder = socstat_object_create(&folder_kind, NULL, root, "wakeups");
		err = folder ? socstat_object_update(folder) : -ENOMEM;
	}
	if (err)
		wakeup_exit();
	return err;
}

const struct socstat_accumulator socstat_wakeup_accumulator = {
	SOCSTAT_SOURCES(sources),
	.init = wakeup_init,
	.exit = wakeup_exit,
	.snapshot = wakeup_snapshot,
};
