// SPDX-License-Identifier: GPL-2.0-only
#include <linux/err.h>
#include <linux/ktime.h>
#include <linux/mutex.h>
#include <linux/slab.h>

#include "mali/gpu.h"

/* Guards the table, and serializes attaches. Taken before any GPU's own lock. */
static DEFINE_MUTEX(gpus_lock);
static struct socstat_mali_gpu *gpus[SOCSTAT_MALI_MAX_GPUS];
static int (*publish_gpu)(struct socstat_mali_gpu *gpu);

void socstat_mali_gpus_init(int (*publish)(struct socstat_mali_gpu *gpu))
{
	publish_gpu = publish;
}

void socstat_mali_gpus_exit(void)
{
	unsigned int number;

	for (number = 0; number < ARRAY_SIZE(gpus); number++) {
		kfree(gpus[number]);
		gpus[number] = NULL;
	}
}

struct socstat_mali_gpu *socstat_mali_gpu_at(unsigned int number)
{
	struct socstat_mali_gpu *gpu;

	mutex_lock(&gpus_lock);
	gpu = number < ARRAY_SIZE(gpus) ? gpus[number] : NULL;
	mutex_unlock(&gpus_lock);
	return gpu;
}

static struct socstat_mali_gpu *
find_or_create(const char *device, const char *model, const struct socstat_mali_product *product,
	       const struct socstat_mali_geometry *geometry)
{
	struct socstat_mali_gpu *gpu;
	unsigned int number;
	int err;

	for (number = 0; number < ARRAY_SIZE(gpus) && gpus[number]; number++)
		if (gpus[number]->map.product == product &&
		    !strncmp(gpus[number]->device, device, sizeof(gpu->device) - 1))
			return gpus[number];
	if (number == ARRAY_SIZE(gpus))
		return ERR_PTR(-ENOSPC);

	gpu = kzalloc(sizeof(*gpu), GFP_KERNEL);
	if (!gpu)
		return ERR_PTR(-ENOMEM);
	gpu->number = number;
	snprintf(gpu->name, sizeof(gpu->name), "mali%u", number);
	strscpy(gpu->device, device, sizeof(gpu->device));
	gpu->model = model;
	if (product)
		socstat_mali_map_init(&gpu->map, product);
	socstat_busy_init(&gpu->busy, gpu->device);
	spin_lock_init(&gpu->lock);
	gpu->geometry = *geometry;

	err = publish_gpu(gpu);
	if (err) {
		kfree(gpu);
		return ERR_PTR(err);
	}
	gpus[number] = gpu;
	return gpu;
}

static int claim(struct socstat_mali_gpu *gpu, struct socstat_mali_geometry *geometry,
		 enum socstat_mali_via via)
{
	int err = 0;

	spin_lock(&gpu->lock);
	if (gpu->via == SOCSTAT_VIA_NONE || gpu->via == SOCSTAT_VIA_FEED) {
		/* A source that can't tell the width doesn't make it unknown. */
		if (!geometry->bus_bytes)
			geometry->bus_bytes = gpu->geometry.bus_bytes;
		if (geometry->bus_bytes && !gpu->geometry.bus_bytes)
			gpu->needs_publish = true;
		gpu->geometry = *geometry;
		gpu->via = via;
		gpu->attached_ns = ktime_get_ns();
	} else {
		err = -EBUSY;
	}
	spin_unlock(&gpu->lock);

	if (err || !gpu->needs_publish)
		return err;
	err = publish_gpu(gpu);
	if (err)
		socstat_mali_detach(gpu, via);
	else
		gpu->needs_publish = false;
	return err;
}

/* Only a lookup if @via is SOCSTAT_VIA_NONE. */
struct socstat_mali_gpu *
socstat_mali_attach(const char *device,
		    const struct socstat_mali_identity *identity,
		    enum socstat_mali_via via)
{
	const struct socstat_mali_product *product;
	struct socstat_mali_geometry geometry;
	struct socstat_mali_gpu *gpu;
	int err;

	product = socstat_mali_find_product(identity->product_id);
	if (!product)
		return ERR_PTR(-EOPNOTSUPP);
	err = socstat_mali_geometry_init(&geometry, product, identity);
	if (err)
		return ERR_PTR(err);

	mutex_lock(&gpus_lock);
	gpu = find_or_create(device, product->model, product, &geometry);
	err = PTR_ERR_OR_ZERO(gpu);
	if (!err && via != SOCSTAT_VIA_NONE)
		err = claim(gpu, &geometry, via);
	mutex_unlock(&gpus_lock);
	return err ? ERR_PTR(err) : gpu;
}

struct socstat_mali_gpu *socstat_mali_get(const char *device,
					  const struct socstat_mali_identity *identity)
{
	return socstat_mali_attach(device, identity, SOCSTAT_VIA_NONE);
}

struct socstat_mali_gpu *socstat_mali_get_without_counters(const char *device, const char *model)
{
	static const struct socstat_mali_geometry none;
	struct socstat_mali_gpu *gpu;

	mutex_lock(&gpus_lock);
	gpu = find_or_create(device, model, NULL, &none);
	mutex_unlock(&gpus_lock);
	return gpu;
}

void socstat_mali_detach(struct socstat_mali_gpu *gpu, enum socstat_mali_via via)
{
	spin_lock(&gpu->lock);
	if (gpu->via == via)
		gpu->via = SOCSTAT_VIA_NONE;
	spin_unlock(&gpu->lock);
}

/* A total must never fall, so it stops at its maximum and doesn't wrap. */
static void grow(u64 *total, u64 growth)
{
	u64 sum = *total + growth;

	*total = sum < growth ? U64_MAX : sum;
}

/*
 * A reset turns the counters off, and panfrost may then hand out its last
 * buffer again and again. Real work never repeats in every counter.
 */
static bool repeats_work(const struct socstat_mali_gpu *gpu)
{
	return (gpu->sums[SOCSTAT_MALI_FRAGMENT_QUEUE_ACTIVE_CYCLES] ||
		gpu->sums[SOCSTAT_MALI_NON_FRAGMENT_QUEUE_ACTIVE_CYCLES]) &&
	       !memcmp(gpu->raw[0], gpu->raw[1], sizeof(gpu->raw[0]));
}

static int add_blocks(struct socstat_mali_gpu *gpu, u64 covered_ns, u64 end_ns,
		      bool may_be_stale)
{
	unsigned int i, raw_count = gpu->map.raw_count;
	u64 *raw = gpu->raw[gpu->next_raw], *totals = gpu->totals;
	int saturated;

	lockdep_assert_held(&gpu->lock);

	saturated = socstat_mali_sum_blocks(&gpu->geometry, &gpu->map,
					    &gpu->blocks, raw);
	if (saturated < 0)
		return saturated;
	socstat_mali_map_apply(&gpu->map, gpu->geometry.bus_bytes, raw, gpu->sums);
	if (may_be_stale && repeats_work(gpu))
		return -ESTALE;
	gpu->next_raw ^= 1;

	for (i = 0; i < raw_count; i++)
		grow(&totals[SOCSTAT_MALI_FIRST_RAW + i], raw[i]);
	for (i = 0; i < SOCSTAT_MALI_PORTABLE_COUNT; i++)
		grow(&totals[SOCSTAT_MALI_FIRST_PORTABLE + i], gpu->sums[i]);
	grow(&totals[SOCSTAT_MALI_SAMPLED_NS], covered_ns);
	totals[SOCSTAT_MALI_SATURATED] += saturated;
	totals[SOCSTAT_MALI_SAMPLES]++;
	totals[SOCSTAT_MALI_LAST_SAMPLE_NS] = end_ns;
	return 0;
}

int socstat_mali_add(struct socstat_mali_gpu *gpu, enum socstat_mali_via via,
		     const struct socstat_mali_sample *sample)
{
	int err = -EBUSY;

	spin_lock(&gpu->lock);
	if (gpu->via == via) {
		err = socstat_mali_sort_sample(&gpu->geometry, sample, &gpu->blocks);
		if (!err)
			err = add_blocks(gpu, sample->covered_ns, ktime_get_ns(), false);
		if (err)
			gpu->totals[SOCSTAT_MALI_ERRORS]++;
	}
	spin_unlock(&gpu->lock);
	return err;
}

int socstat_mali_add_dump(struct socstat_mali_gpu *gpu,
			  enum socstat_mali_via via, const void *dump,
			  size_t bytes, u64 covered_ns, u64 end_ns)
{
	int err = -EBUSY;

	spin_lock(&gpu->lock);
	if (gpu->via == via) {
		err = socstat_mali_split_dump(&gpu->geometry, dump, bytes, &gpu->blocks);
		if (!err) {
			/* If the GPU's timer runs, a new timestamp proves that the dump is new. */
			u32 timestamp = *(const u32 *)gpu->blocks.values[0];

			err = add_blocks(gpu, covered_ns, end_ns,
					 timestamp == gpu->last_timestamp);
			gpu->last_timestamp = timestamp;
		}
		if (err)
			gpu->totals[SOCSTAT_MALI_ERRORS]++;
	}
	spin_unlock(&gpu->lock);
	return err;
}

void socstat_mali_count_errors(struct socstat_mali_gpu *gpu, enum socstat_mali_via via,
			       unsigned int count)
{
	spin_lock(&gpu->lock);
	if (gpu->via == via)
		gpu->totals[SOCSTAT_MALI_ERRORS] += count;
	spin_unlock(&gpu->lock);
}

size_t socstat_mali_dump_bytes(const struct socstat_mali_gpu *gpu)
{
	return gpu->geometry.dump_bytes;
}

const char *socstat_mali_name(const struct socstat_mali_gpu *gpu)
{
	return gpu->name;
}

const char *socstat_mali_explain(int error)
{
	switch (error) {
	case -EBUSY:
		return "it is counted another way";
	case -EOPNOTSUPP:
		return "unknown GPU, so its dumps are not decoded";
	case -EINVAL:
		return "no GPU has these cores and L2 slices";
	case -ENOSPC:
		return "too many GPUs";
	case -ENOMEM:
		return "out of memory";
	case -EMSGSIZE:
		return "a dump was short, or had other blocks than the GPU";
	case -ERANGE:
		return "a dump held an impossible value";
	case -ESTALE:
		return "a dump repeated the last one, as happens after a GPU reset";
	default:
		return "unexpected error";
	}
}

struct socstat_mali_description socstat_mali_describe(struct socstat_mali_gpu *gpu)
{
	static const char *const via_names[] = {
		[SOCSTAT_VIA_NONE] = NULL,
		[SOCSTAT_VIA_FEED] = "feed",
		[SOCSTAT_VIA_PANFROST] = "panfrost",
		[SOCSTAT_VIA_KBASE] = "kbase",
	};
	struct socstat_mali_description description;
	enum socstat_mali_via via;

	spin_lock(&gpu->lock);
	description.cores = gpu->geometry.cores;
	description.l2_slices = gpu->geometry.l2_slices;
	description.bus_bytes = gpu->geometry.bus_bytes;
	via = gpu->via;
	/* The feed attaches for each message, and never says that it has left. */
	if (via == SOCSTAT_VIA_FEED &&
	    ktime_get_ns() - gpu->attached_ns > SOCSTAT_MALI_FEED_TIMEOUT_NS)
		via = SOCSTAT_VIA_NONE;
	spin_unlock(&gpu->lock);

	description.via = via_names[via];
	return description;
}

void socstat_mali_read(struct socstat_mali_gpu *gpu, unsigned int first,
		       unsigned int count, u64 *totals)
{
	spin_lock(&gpu->lock);
	memcpy(totals, &gpu->totals[first], count * sizeof(*totals));
	spin_unlock(&gpu->lock);
}
