// SPDX-License-Identifier: GPL-2.0-only
/* The snapshot's gpu records. */
#include <linux/mutex.h>
#include <linux/seq_file.h>

#include "socstat/escape.h"
#include "mali/gpu.h"
#include "mali/views.h"

/* Too big for the stack, and a snapshot has no way to report a failure. */
static DEFINE_MUTEX(totals_lock);
static u64 totals[SOCSTAT_MALI_TOTAL_COUNT];

static void put_known(struct seq_file *m, u64 value)
{
	if (value)
		seq_printf(m, " %llu", value);
	else
		seq_puts(m, " -");
}

static void put_totals(struct seq_file *m, struct socstat_mali_gpu *gpu,
		       unsigned int bus_bytes)
{
	const struct socstat_mali_counter_map *map = &gpu->map;
	unsigned int i;

	mutex_lock(&totals_lock);
	socstat_mali_read(gpu, 0, ARRAY_SIZE(totals), totals);

	seq_printf(m, "gpu_samples %s %llu %llu", gpu->name,
		   totals[SOCSTAT_MALI_SAMPLES], totals[SOCSTAT_MALI_SAMPLED_NS]);
	put_known(m, totals[SOCSTAT_MALI_LAST_SAMPLE_NS]);
	seq_printf(m, " %llu %llu\n", totals[SOCSTAT_MALI_ERRORS],
		   totals[SOCSTAT_MALI_SATURATED]);

	for (i = 0; i < SOCSTAT_MALI_PORTABLE_COUNT; i++)
		if (socstat_mali_map_has(map, i, bus_bytes))
			seq_printf(m, "gpu_counter %s %s %llu\n", gpu->name,
				   socstat_mali_portable_names[i],
				   totals[SOCSTAT_MALI_FIRST_PORTABLE + i]);
	for (i = 0; i < map->raw_count; i++)
		seq_printf(m, "gpu_raw %s %s %llu\n", gpu->name, map->raw[i]->name,
			   totals[SOCSTAT_MALI_FIRST_RAW + i]);
	mutex_unlock(&totals_lock);
}

void socstat_mali_snapshot(struct seq_file *m, bool counters)
{
	char device[SOCSTAT_ESCAPED_SIZE(SOCSTAT_MALI_DEVICE_SIZE)];
	struct socstat_mali_gpu *gpu;
	unsigned int number;

	if (counters)
		socstat_mali_catch_up();
	for (number = 0; (gpu = socstat_mali_gpu_at(number)); number++) {
		struct socstat_mali_description description = socstat_mali_describe(gpu);

		seq_printf(m, "gpu %s %s %u %u", gpu->name, gpu->map.product->model,
			   description.cores, description.l2_slices);
		put_known(m, description.bus_bytes);
		seq_printf(m, " %s %s\n", description.via,
			   socstat_escape(device, sizeof(device), gpu->device));
		if (counters)
			put_totals(m, gpu, description.bus_bytes);
	}
}
