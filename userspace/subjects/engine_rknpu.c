// SPDX-License-Identifier: GPL-2.0-only
/*
 * The NPU on Rockchip's own kernel, which sends no event. Its file "load" has the last second's
 * percentage for each core, so only a program that reads it each second can add it up. Its
 * neighbour "freq" is never read: that powers the NPU on.
 */
#include <fcntl.h>
#include <pthread.h>
#include <stdio.h>

#include "context/context.h"
#include "subjects/engine.h"

#define CORES_MAX 8
#define FULL_LOAD_PERCENT 90
/* With a longer time between two samples, that time is not observed. */
#define SAMPLES_APART_MAX_NS (2 * BILLION)

static const char *const paths[] = { "/sys/kernel/debug/rknpu/load", "/proc/rknpu/load" };

static struct {
	bool has_looked;
	/* These don't change once the thread runs. */
	const char *path;
	char device[64];
	size_t count;
	uint64_t since_ns;
	pthread_mutex_t lock; /* guards the cores */
	struct core {
		uint64_t sampled_ns, busy_ns, full_load_ns;
	} cores[CORES_MAX];
} npu = { .lock = PTHREAD_MUTEX_INITIALIZER };

/* From "NPU load:  Core0: 86%, Core1:  4%," or "NPU load: 33%". Returns how many there are. */
static size_t read_percentages(const char *path, unsigned long percentages[CORES_MAX])
{
	char text[SYSFS_TEXT_SIZE], *end;
	size_t count = 0;

	if (!sysfs_read(AT_FDCWD, path, text) ||
	    strncmp(text, "NPU load:", strlen("NPU load:")) != 0)
		return 0;
	for (const char *at = text; count < CORES_MAX && (at = strchr(at, ':')); at++) {
		percentages[count] = strtoul(at + 1, &end, 10);
		count += end != at + 1 && *end == '%';
	}
	return count;
}

static void *sample_steadily(void *unused)
{
	const uint64_t start_ns = monotonic_ns();

	for (uint64_t last_ns = start_ns, ns;; last_ns += ns) {
		unsigned long percentages[CORES_MAX];
		size_t count;

		sleep_ns(BILLION - (monotonic_ns() - start_ns) % BILLION);
		count = read_percentages(npu.path, percentages);
		ns = monotonic_ns() - last_ns;
		pthread_mutex_lock(&npu.lock);
		for (size_t i = 0; count == npu.count && ns <= SAMPLES_APART_MAX_NS && i < count;
		     i++) {
			/* One release of the driver has printed 20000%. */
			if (percentages[i] > 100)
				continue;
			npu.cores[i].sampled_ns += ns;
			npu.cores[i].busy_ns += ns * percentages[i] / 100;
			if (percentages[i] >= FULL_LOAD_PERCENT)
				npu.cores[i].full_load_ns += ns * percentages[i] / 100;
		}
		pthread_mutex_unlock(&npu.lock);
	}
	return unused;
}

static void find_device(void)
{
	const int driver = sysfs_open(AT_FDCWD, "/sys/bus/platform/drivers/RKNPU");
	struct pool pool = { 0 };
	const struct sysfs_devices entries = sysfs_devices(&pool, driver, "", NULL);

	snprintf(npu.device, sizeof(npu.device), "rknpu");
	foreach(const struct sysfs_device *, entry, &entries)
		if (strstr(entry->name, "npu"))
			snprintf(npu.device, sizeof(npu.device), "%s", entry->name);
	pool_free(&pool);
	sysfs_close(driver);
}

static void start_sampling(void)
{
	unsigned long percentages[CORES_MAX];

	for (size_t i = 0; i < COUNT_OF(paths) && !npu.count; i++) {
		npu.path = paths[i];
		npu.count = read_percentages(npu.path, percentages);
	}
	if (!npu.count)
		return;
	find_device();
	npu.since_ns = clock_ns(CLOCK_BOOTTIME);
	start_background(sample_steadily, "sampling the NPU");
}

void collect_rknpu(struct model *model, bool watching)
{
	if (watching && !npu.has_looked) {
		npu.has_looked = true;
		start_sampling();
	}
	pthread_mutex_lock(&npu.lock);
	for (size_t i = 0; i < npu.count; i++) {
		struct engine *engine;
		char name[sizeof(npu.device) + DIGITS_SIZE];

		snprintf(name, sizeof(name), "%s:%zu", npu.device, i);
		engine =
			add_object(engine, model, model, .name = npu.count > 1 ? name : npu.device);
		if (!engine)
			continue;
		engine->driver = "rknpu";
		engine->busy_definition = "sampled";
		engine->since_ns = known(npu.since_ns);
		engine->sampled_ns = known(npu.cores[i].sampled_ns);
		engine->busy_ns = known(npu.cores[i].busy_ns);
		engine->full_load_ns = known(npu.cores[i].full_load_ns);
	}
	pthread_mutex_unlock(&npu.lock);
}
