// SPDX-License-Identifier: GPL-2.0-only
/*
 * An engine is any device but a Mali whose jobs go through the GPU scheduler. It is found by its
 * first job. A probe can't allocate, so that takes a spare. It stays until the module unloads.
 */
#include <linux/device.h>
#include <linux/slab.h>
#include <linux/vmalloc.h>

#include "compat/gpu_scheduler.h"
#include "core/accumulator.h"
#include "core/object.h"
#include "core/probe_work.h"
#include "core/writer.h"
#include "engine/jobs.h"
#include "socstat/engine_fields.h"
#include "socstat/escape.h"

#define ENGINES_MAX 16
/* The RK3588's three NPU cores may get their first jobs at once. */
#define SPARES 3

struct engine {
	struct socstat_followed followed;
	struct socstat_busy busy;
	struct socstat_object *folder;
	char name[SOCSTAT_NAME_MAX + 1];
	char driver[32]; /* may be empty */
};

/* The first @used are engines, and the rest up to @made are spares. Both only grow. */
static struct engine *engines[ENGINES_MAX];
static unsigned int used, made;
/* Guards the changing of those. The lock of the list of jobs.c is taken inside it. */
static DEFINE_RAW_SPINLOCK(engines_lock);
/* Serializes the making of spares. */
static DEFINE_MUTEX(upkeep_lock);
static struct socstat_probe_work upkeep_work;
static atomic64_t dropped = ATOMIC64_INIT(0);
static struct kobject *engines_folder;
static struct socstat_source source;

/* They have a GPU of their own in mali/, or a status that says why not. */
static const char *const mali_drivers[] = { "panfrost", "panthor" };

static struct engine *engine_at(unsigned int number)
{
	/* Pairs with the release in take_spare(). */
	return number < smp_load_acquire(&used) ? engines[number] : NULL;
}

static struct engine *take_spare(const struct device *dev, const char *driver)
{
	struct engine *engine = used < made ? engines[used] : NULL;

	if (!engine || strscpy(engine->name, dev_name(dev), sizeof(engine->name)) < 0)
		return NULL;
	strscpy(engine->driver, driver, sizeof(engine->driver));
	engine->followed.dev = dev;
	engine->followed.name = engine->name;
	socstat_jobs_follow(&engine->followed);
	smp_store_release(&used, used + 1); /* for engine_at() */
	socstat_probe_work_queue(&upkeep_work);
	return engine;
}

static struct socstat_followed *on_new_device(const struct device *dev)
{
	const struct device_driver *driver = READ_ONCE(dev->driver);
	struct engine *engine;
	unsigned long flags;
	unsigned int number;

	if (driver && match_string(mali_drivers, ARRAY_SIZE(mali_drivers), driver->name) >= 0)
		return NULL;
	raw_spin_lock_irqsave(&engines_lock, flags);
	/* A device that comes back gets its totals back. */
	for (number = 0; (engine = engine_at(number)); number++)
		if (!strcmp(engine->name, dev_name(dev)))
			break;
	if (engine)
		WRITE_ONCE(engine->followed.dev, dev);
	else
		engine = take_spare(dev, driver ? driver->name : "");
	raw_spin_unlock_irqrestore(&engines_lock, flags);

	if (!engine)
		atomic64_inc(&dropped);
	return engine ? &engine->followed : NULL;
}

static struct engine *make_spare(void)
{
	struct engine *engine = vzalloc(sizeof(*engine));

	if (!engine)
		return NULL;
	socstat_busy_init(&engine->busy, engine->name);
	engine->followed.queues = socstat_queues_create(&engine->busy, NULL, "jobs");
	if (engine->followed.queues)
		return engine;
	vfree(engine);
	return NULL;
}

static void make_spares(void)
{
	struct engine *engine;

	mutex_lock(&upkeep_lock);
	while (SOCSTAT_SCHED_HAS_DEVICE && made < min(READ_ONCE(used) + SPARES, ENGINES_MAX + 0U) &&
	       (engine = make_spare())) {
		raw_spin_lock_irq(&engines_lock);
		engines[made++] = engine;
		raw_spin_unlock_irq(&engines_lock);
	}
	mutex_unlock(&upkeep_lock);
}

struct engine_reading {
	SOCSTAT_ENGINE_FIELDS(SOCSTAT_FIELD_MEMBER)
	struct socstat_busy_totals totals;
	char escaped_name[SOCSTAT_ESCAPED_SIZE(SOCSTAT_NAME_MAX)];
	char escaped_driver[SOCSTAT_ESCAPED_SIZE(sizeof_field(struct engine, driver))];
};

static void engine_read(void *data, void *result)
{
	struct engine_reading *reading = result;
	struct engine *engine = data;

	socstat_queues_check(engine->followed.queues);
	socstat_busy_read(&engine->busy, &reading->totals);
	reading->name = socstat_escape(reading->escaped_name, sizeof(reading->escaped_name),
				       engine->name);
	if (*engine->driver)
		reading->driver = socstat_escape(reading->escaped_driver,
						 sizeof(reading->escaped_driver), engine->driver);
	reading->busy_definition = reading->totals.definition;
	reading->busy_ns = socstat_known(reading->totals.busy_ns);
	reading->full_load_ns = socstat_known(reading->totals.full_load_ns);
	reading->unknown_ns = socstat_known(reading->totals.abandoned_ns);
}

#define ENGINE(...) SOCSTAT_FIELD(struct engine_reading, socstat_field_show, __VA_ARGS__)

static const struct socstat_field engine_fields[] = { SOCSTAT_ENGINE_FIELDS(ENGINE) };

static const struct socstat_kind engine_kind = {
	SOCSTAT_KIND_FIELDS(engine_fields),
	.reading_size = sizeof(struct engine_reading),
	.read = engine_read,
};

SOCSTAT_DEFINE_WRITER(client, struct socstat_client_reading, SOCSTAT_ENGINE_CLIENT_FIELDS)

static int engine_snapshot(struct socstat_writer *writer)
{
	struct engine_reading *reading;
	struct socstat_writer below;
	struct engine *engine;
	unsigned int number;
	int err = 0;

	for (number = 0; !err && (engine = engine_at(number)); number++) {
		reading = kzalloc(sizeof(*reading), GFP_KERNEL);
		if (!reading)
			return -ENOMEM;
		engine_read(engine, reading);
		below = socstat_write(writer, &engine_kind, reading);
		kfree(reading);
		err = socstat_busy_write_clients(&engine->busy, &below, write_client);
	}
	return err;
}

static void upkeep(struct work_struct *work)
{
	char name[SOCSTAT_ESCAPED_SIZE(SOCSTAT_NAME_MAX)];
	struct engine *engine;
	unsigned int number;

	make_spares();
	for (number = 0; (engine = engine_at(number)); number++) {
		if (!engine->folder)
			engine->folder = socstat_object_create(&engine_kind, engine, engines_folder,
							       socstat_escape(name, sizeof(name),
									      engine->name));
		if (engine->folder)
			socstat_object_update(engine->folder);
	}
}

static int engines_start(void)
{
	static const struct socstat_jobs_events events = { make_spares, on_new_device };

	return socstat_jobs_start(&events);
}

static void engines_update_status(void)
{
	if (!SOCSTAT_SCHED_HAS_DEVICE)
		socstat_set_status(&source, SOCSTAT_ABSENT,
				   "before Linux 5.18 a GPU scheduler doesn't say whose it is");
	else if (!socstat_jobs_are_heard())
		socstat_set_status(&source, SOCSTAT_ABSENT,
				   "the GPU scheduler's tracepoints are not there");
	else
		socstat_set_status(&source, SOCSTAT_WORKING,
				   "the GPU scheduler's tracepoints; engines that have had a job: %u",
				   READ_ONCE(used));
}

static u64 engines_dropped(void)
{
	return atomic64_read(&dropped);
}

static struct socstat_source source = {
	.name = "engines",
	.start = engines_start,
	.stop = socstat_jobs_stop,
	.update_status = engines_update_status,
	.dropped = engines_dropped,
};

static int engine_init(struct kobject *root)
{
	socstat_probe_work_init(&upkeep_work, upkeep, false);
	engines_folder = kobject_create_and_add("engine", root);
	return engines_folder ? 0 : -ENOMEM;
}

static void engine_exit(void)
{
	struct engine *engine;

	socstat_probe_work_cancel(&upkeep_work);
	while (made--) {
		engine = engines[made];
		socstat_object_remove(engine->folder);
		if (made < used)
			socstat_jobs_leave(&engine->followed);
		socstat_queues_destroy(engine->followed.queues);
		socstat_busy_exit(&engine->busy);
		vfree(engine);
	}
	kobject_put(engines_folder);
}

static struct socstat_source *const sources[] = { &source };

const struct socstat_accumulator socstat_engine_accumulator = {
	SOCSTAT_SOURCES(sources),
	.init = engine_init,
	.exit = engine_exit,
	.snapshot = engine_snapshot,
};
