// SPDX-License-Identifier: GPL-2.0-only
/*
 * The busy time of a stock kbase, from its debugfs. That total wraps every 1,100 s,
 * so only a program that keeps reading it can add it up.
 */
#include <fcntl.h>
#include <stdio.h>

#include "context/context.h"
#include "subjects/gpu/gpu.h"

#define NODES_MAX 4
#define UNIT_NS 256
#define WRAP_NS ((uint64_t)UNIT_NS << 32)

static struct totals {
	uint32_t busy, idle; /* as last read */
	struct number active_ms; /* by runtime PM */
	uint64_t read_ns; /* 0 before the first read */
	uint64_t observed_ns, busy_ns;
} nodes[NODES_MAX];

static bool read_totals(unsigned int node, struct totals *now)
{
	char text[SYSFS_TEXT_SIZE], path[64], *end;

	snprintf(path, sizeof(path), "/sys/kernel/debug/mali%u/dvfs_utilization", node);
	if (!sysfs_read(AT_FDCWD, path, text) || strncmp(text, "busy_time: ", 11) != 0)
		return false;
	now->busy = strtoul(text + 11, &end, 10);
	if (strncmp(end, " idle_time: ", 12) != 0)
		return false;
	now->idle = strtoul(end + 12, NULL, 10);
	now->read_ns = monotonic_ns();
	return true;
}

/* Whether the GPU has been off for all the time since @before. */
static bool stayed_suspended(int device, const struct totals *before, const struct totals *now)
{
	char status[SYSFS_TEXT_SIZE];

	return now->active_ms.known && now->active_ms.value == before->active_ms.value &&
	       sysfs_read(device, "power/runtime_status", status) && !strcmp(status, "suspended");
}

static void advance(struct totals *totals, struct totals now, int device)
{
	const uint64_t elapsed_ns = now.read_ns - totals->read_ns;
	const uint64_t busy_ns = (uint64_t)(uint32_t)(now.busy - totals->busy) * UNIT_NS;
	bool is_live;

	now.active_ms = sysfs_number(device, "power/runtime_active_time", 1);
	/* With no governor to poll them, the totals stand still even while the GPU works. */
	is_live = busy_ns || now.idle != totals->idle || stayed_suspended(device, totals, &now);
	now.observed_ns = totals->observed_ns;
	now.busy_ns = totals->busy_ns;
	/* The totals lag by a poll. Much more than the elapsed time means that kbase restarted. */
	if (totals->read_ns && elapsed_ns < WRAP_NS && is_live && busy_ns <= elapsed_ns + BILLION) {
		now.observed_ns += elapsed_ns;
		now.busy_ns += busy_ns;
	}
	*totals = now;
}

/* The module has this GPU only once its counters have been sampled. */
static struct gpu *find_or_add_gpu(struct model *model, unsigned int node)
{
	const char *name;
	char path[64];
	struct gpu *added;

	snprintf(path, sizeof(path), "/sys/class/misc/mali%u/device", node);
	name = sysfs_link(&model->pool, path);
	if (!name)
		return NULL;
	foreach(struct gpu *, gpu, objects_of(gpu, model))
		if (gpu->device_name && !strcmp(gpu->device_name, name))
			return gpu;
	snprintf(path, sizeof(path), "mali%zu", objects_of(gpu, model)->count);
	added = add_object(gpu, model, model, .name = path);
	if (added)
		added->device_name = name;
	return added;
}

void collect_kbase_busy_time(struct model *model, bool watching)
{
	for (unsigned int node = 0; watching && node < NODES_MAX; node++) {
		struct totals now = { 0 };
		struct gpu *gpu;
		int device;

		gpu = read_totals(node, &now) ? find_or_add_gpu(model, node) : NULL;
		if (!gpu || gpu->busy_definition)
			continue;
		device = sysfs_open(AT_FDCWD, "/sys/class/misc/mali%u/device", node);
		advance(&nodes[node], now, device);
		sysfs_close(device);
		gpu->busy_definition = "kbase";
		gpu->busy_observed_ns = known(nodes[node].observed_ns);
		gpu->busy_ns = known(nodes[node].busy_ns);
	}
}
