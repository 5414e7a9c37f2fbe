// SPDX-License-Identifier: GPL-2.0-only
/* The thread that finds GPUs and steps their sessions. */
#include "sampler/sampler.h"

#include <errno.h>
#include <glob.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "base/util.h"
#include "sampler/session.h"

#define MAX_GPUS 8
#define SEARCH_PERIOD_NS (1000 * GPU_MS)
/* Longer than a driver waits for a dump. */
#define FLUSH_TIMEOUT_NS (3000 * GPU_MS)

static const struct gpu_driver *const drivers[] = {
	&gpu_panfrost_driver,
	&gpu_kbase_driver,
};

struct gpu_sampler {
	pthread_t thread;

	/* Guards the next three; a change of any is broadcast. */
	pthread_mutex_t lock;
	pthread_cond_t changed;
	uint64_t flushes_asked, flushes_done;
	bool stopping;

	/* The rest is the thread's. */
	enum gpu_sample_mode mode;
	uint64_t module_session;
	uint64_t search_due_ns;
	const char *shown;
	bool had_problem;
	size_t count;
	struct gpu_session sessions[MAX_GPUS];
	struct gpu_dump dump;
};

static void show_once(struct gpu_sampler *sampler, const char *problem)
{
	if (problem && problem != sampler->shown)
		note("%s", problem);
	sampler->shown = problem;
	sampler->had_problem |= problem != NULL;
}

static void forget_gpu(struct gpu_sampler *sampler, size_t index)
{
	gpu_session_close(&sampler->sessions[index]);
	sampler->had_problem |= sampler->sessions[index].had_problem;
	sampler->sessions[index] = sampler->sessions[--sampler->count];
}

static void forget_all(struct gpu_sampler *sampler)
{
	while (sampler->count)
		forget_gpu(sampler, 0);
}

static void consider(struct gpu_sampler *sampler, const struct gpu_driver *driver, const char *node)
{
	for (size_t i = 0; i < sampler->count; i++)
		if (!strcmp(sampler->sessions[i].device.node, node))
			return;
	if (sampler->count < MAX_GPUS &&
	    gpu_session_init(&sampler->sessions[sampler->count], driver, node, sampler->mode))
		sampler->count++;
}

/* After a rebind, its node may be gone or another device's. */
static bool is_still_there(const struct gpu_session *session)
{
	struct gpu_session now;

	return gpu_session_init(&now, session->driver, session->device.node, session->mode) &&
	       !strcmp(now.sysfs, session->sysfs) && !strcmp(now.device.name, session->device.name);
}

static void search(struct gpu_sampler *sampler)
{
	for (size_t i = sampler->count; i-- > 0;)
		if (!is_still_there(&sampler->sessions[i]))
			forget_gpu(sampler, i);

	for (size_t i = 0; i < COUNT_OF(drivers); i++) {
		glob_t found;

		if (glob(drivers[i]->nodes, 0, NULL, &found))
			continue;
		for (size_t j = 0; j < found.gl_pathc; j++)
			consider(sampler, drivers[i], found.gl_pathv[j]);
		globfree(&found);
	}
	show_once(
		sampler,
		sampler->count ?
			NULL :
			"no GPU to sample: neither panfrost nor kbase drives one (panthor offers no counters)");
	sampler->search_due_ns = monotonic_ns() + SEARCH_PERIOD_NS;
}

/* Does what is due, and returns when more will be. */
static uint64_t work(struct gpu_sampler *sampler, bool flush)
{
	uint64_t session = gpu_module_session(), due_ns;

	/* A new session has to see the counters being enabled. */
	if (session != sampler->module_session) {
		forget_all(sampler);
		sampler->module_session = session;
		sampler->search_due_ns = 0;
	}
	if (!session) {
		show_once(
			sampler,
			"the GPU is not sampled while the module is not loaded: modprobe socstat");
		return monotonic_ns() + GPU_DUMP_PERIOD_NS;
	}

	if (monotonic_ns() >= sampler->search_due_ns)
		search(sampler);
	due_ns = sampler->search_due_ns;
	for (size_t i = 0; i < sampler->count; i++) {
		struct gpu_session *gpu = &sampler->sessions[i];

		if (monotonic_ns() >= gpu->due_ns || (flush && gpu->counting))
			gpu_session_step(gpu, &sampler->dump);
		if (gpu->due_ns < due_ns)
			due_ns = gpu->due_ns;
	}
	return due_ns;
}

/* With the lock held. False once the deadline has passed. */
static bool wait_for_change(struct gpu_sampler *sampler, uint64_t deadline_ns)
{
	struct timespec deadline = {
		.tv_sec = (time_t)(deadline_ns / BILLION),
		.tv_nsec = (long)(deadline_ns % BILLION),
	};

	return !pthread_cond_timedwait(&sampler->changed, &sampler->lock, &deadline);
}

static void *run(void *argument)
{
	struct gpu_sampler *sampler = argument;
	bool last;

	pthread_mutex_lock(&sampler->lock);
	do {
		uint64_t asked = sampler->flushes_asked, due_ns;
		bool flush = asked != sampler->flushes_done;

		last = sampler->stopping;
		pthread_mutex_unlock(&sampler->lock);
		due_ns = work(sampler, flush || last);
		pthread_mutex_lock(&sampler->lock);

		sampler->flushes_done = asked;
		pthread_cond_broadcast(&sampler->changed);
		while (!sampler->stopping && sampler->flushes_asked == asked &&
		       wait_for_change(sampler, due_ns))
			continue;
	} while (!last);
	pthread_mutex_unlock(&sampler->lock);

	forget_all(sampler);
	return NULL;
}

/* With the lock held. */
static void wait_for_flush(struct gpu_sampler *sampler, uint64_t ticket)
{
	uint64_t deadline_ns = monotonic_ns() + FLUSH_TIMEOUT_NS;

	while (sampler->flushes_done < ticket && wait_for_change(sampler, deadline_ns))
		continue;
}

static void destroy(struct gpu_sampler *sampler)
{
	pthread_cond_destroy(&sampler->changed);
	pthread_mutex_destroy(&sampler->lock);
	free(sampler);
}

struct gpu_sampler *gpu_sampler_start(enum gpu_sample_mode mode)
{
	struct gpu_sampler *sampler = calloc(1, sizeof(*sampler));
	pthread_condattr_t monotonic;
	sigset_t all, before;
	int error;

	if (!sampler)
		return NULL;
	sampler->mode = mode;
	sampler->flushes_asked = 1;
	pthread_mutex_init(&sampler->lock, NULL);
	pthread_condattr_init(&monotonic);
	pthread_condattr_setclock(&monotonic, CLOCK_MONOTONIC);
	pthread_cond_init(&sampler->changed, &monotonic);
	pthread_condattr_destroy(&monotonic);

	/* A signal would interrupt a dump, and lose its counts. */
	sigfillset(&all);
	pthread_sigmask(SIG_SETMASK, &all, &before);
	error = pthread_create(&sampler->thread, NULL, run, sampler);
	pthread_sigmask(SIG_SETMASK, &before, NULL);
	if (error) {
		destroy(sampler);
		errno = error;
		return NULL;
	}

	pthread_mutex_lock(&sampler->lock);
	wait_for_flush(sampler, 1);
	pthread_mutex_unlock(&sampler->lock);
	return sampler;
}

void gpu_sampler_flush(struct gpu_sampler *sampler)
{
	if (!sampler)
		return;
	pthread_mutex_lock(&sampler->lock);
	pthread_cond_broadcast(&sampler->changed);
	wait_for_flush(sampler, ++sampler->flushes_asked);
	pthread_mutex_unlock(&sampler->lock);
}

bool gpu_sampler_stop(struct gpu_sampler *sampler)
{
	bool had_problem;

	if (!sampler)
		return false;
	pthread_mutex_lock(&sampler->lock);
	sampler->stopping = true;
	pthread_cond_broadcast(&sampler->changed);
	pthread_mutex_unlock(&sampler->lock);
	pthread_join(sampler->thread, NULL);
	had_problem = sampler->had_problem;
	destroy(sampler);
	return !had_problem;
}
