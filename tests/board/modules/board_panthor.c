// SPDX-License-Identifier: GPL-2.0-only
/*
 * A stand-in for panthor, over the real GPU scheduler from Linux 6.8 on. It has
 * panthor's name, and its rings'. Before that it is only a driver with the name.
 *
 *   run RING MS     submit a job. RING is queue, queue2, vm-bind, or foreign: a
 *                   ring with a queue's name that belongs to another device
 *   burst COUNT     run that many jobs that end at once, and leave the cost of
 *                   one in the parameter "ns"
 *   fini RING       destroy the ring's scheduler, whatever it has in flight
 */
#include <linux/delay.h>
#include <linux/mod_devicetable.h>
#include <linux/version.h>

#include "board_command.h"
#include "board_platform.h"

#if IS_ENABLED(CONFIG_DRM_SCHED) && LINUX_VERSION_CODE >= KERNEL_VERSION(6, 8, 0)

#include <drm/gpu_scheduler.h>

#define HAS_NUMBERED_RINGS (LINUX_VERSION_CODE >= KERNEL_VERSION(6, 17, 0))

static struct ring {
	const char *command, *name;
	struct drm_gpu_scheduler sched;
	struct drm_sched_entity entity;
	bool exists;
} rings[] = {
	{ "queue", HAS_NUMBERED_RINGS ? "panthor-queue-1-1-0" : "panthor-queue" },
	{ "queue2", HAS_NUMBERED_RINGS ? "panthor-queue-2-1-0" : "panthor-queue" },
	{ "vm-bind", "panthor-vm-bind" },
	{ "foreign", "panthor-queue" },
};

struct job {
	struct dma_fence done; /* first, since its release frees the job */
	struct drm_sched_job base;
	struct work_struct end;
	unsigned int ms;
};

static DEFINE_SPINLOCK(fence_lock);
static struct dentry *command_file;
static struct device *foreign_device;

static unsigned int ns;
module_param(ns, uint, 0444);

static const char *fence_name(struct dma_fence *fence)
{
	return KBUILD_MODNAME;
}

static const struct dma_fence_ops fence_ops = {
	.get_driver_name = fence_name,
	.get_timeline_name = fence_name,
};

static void end_job(struct work_struct *work)
{
	struct job *job = container_of(work, struct job, end);

	usleep_range_state(job->ms * 1000UL, job->ms * 1000UL + 1, TASK_IDLE);
	dma_fence_signal(&job->done);
	dma_fence_put(&job->done);
}

static struct workqueue_struct *hardware;

static struct dma_fence *run_job(struct drm_sched_job *base)
{
	struct job *job = container_of(base, struct job, base);

	if (!job->ms)
		return NULL;
	dma_fence_get(&job->done);
	queue_work(hardware, &job->end);
	return dma_fence_get(&job->done);
}

static void free_job(struct drm_sched_job *base)
{
	drm_sched_job_cleanup(base);
	dma_fence_put(&container_of(base, struct job, base)->done);
}

static const struct drm_sched_backend_ops sched_ops = { .run_job = run_job, .free_job = free_job };

static struct dma_fence *submit(struct ring *ring, unsigned int ms)
{
	struct job *job = kzalloc(sizeof(*job), GFP_KERNEL);
	struct dma_fence *finished;

	if (!job || drm_sched_job_init(&job->base, &ring->entity, 1, NULL, 1)) {
		kfree(job);
		return NULL;
	}
	job->ms = ms;
	dma_fence_init(&job->done, &fence_ops, &fence_lock, dma_fence_context_alloc(1), 1);
	INIT_WORK(&job->end, end_job);
	drm_sched_job_arm(&job->base);
	finished = dma_fence_get(&job->base.s_fence->finished);
	drm_sched_entity_push_job(&job->base);
	return finished;
}

/* The best round is the one that the fewest interrupts fell in. */
static void burst(unsigned int count)
{
	u64 start, best = U64_MAX;
	struct dma_fence *finished;
	unsigned int round, i;

	for (round = 0; round < 10; round++) {
		start = ktime_get_ns();
		for (i = 0; i < count; i++) {
			finished = submit(rings, 0);
			if (finished)
				dma_fence_wait(finished, false);
			dma_fence_put(finished);
		}
		best = min(best, ktime_get_ns() - start);
	}
	ns = div_u64(best, count);
}

/* The scheduler leaves its pending jobs to the driver, and sends no event for them. */
static void destroy_ring(struct ring *ring)
{
	struct drm_sched_job *base, *next;
	LIST_HEAD(dropped);

	if (!ring->exists)
		return;
	ring->exists = false;
	drm_sched_entity_destroy(&ring->entity);
	drm_sched_wqueue_stop(&ring->sched);
	list_splice_init(&ring->sched.pending_list, &dropped);
	list_for_each_entry(base, &dropped, list) {
		struct job *job = container_of(base, struct job, base);

		/* One that ended at once was never given a callback. */
		if (job->ms)
			dma_fence_remove_callback(&job->done, &base->cb);
	}
	drm_sched_fini(&ring->sched);
	list_for_each_entry_safe(base, next, &dropped, list) {
		dma_fence_signal(&base->s_fence->finished);
		free_job(base);
	}
}

static int board_command(int argc, char **argv)
{
	unsigned int value;
	struct ring *ring;

	if (argc == 2 && !strcmp(argv[0], "burst") && !kstrtouint(argv[1], 10, &value) && value) {
		burst(value);
		return 0;
	}
	for (ring = rings; argc >= 2 && ring < rings + ARRAY_SIZE(rings); ring++) {
		if (strcmp(argv[1], ring->command) || !ring->exists)
			continue;
		if (!strcmp(argv[0], "fini"))
			destroy_ring(ring);
		else if (argc == 3 && !kstrtouint(argv[2], 10, &value))
			dma_fence_put(submit(ring, value));
		return 0;
	}
	return -EINVAL;
}

static int create_ring(struct ring *ring, struct device *dev)
{
	struct drm_gpu_scheduler *sched = &ring->sched;
	const struct drm_sched_init_args args = {
		.ops = &sched_ops,
		.num_rqs = DRM_SCHED_PRIORITY_COUNT,
		.credit_limit = 32,
		.timeout = MAX_SCHEDULE_TIMEOUT,
		.name = ring->name,
		.dev = strcmp(ring->command, "foreign") ? dev : foreign_device,
	};
	int err;

	memset(sched, 0, sizeof(*sched));
	err = drm_sched_init(sched, &args);
	if (err)
		return err;
	err = drm_sched_entity_init(&ring->entity, DRM_SCHED_PRIORITY_NORMAL, &sched, 1, NULL);
	if (err)
		drm_sched_fini(sched);
	ring->exists = !err;
	return err;
}

static void destroy_rings(void *unused)
{
	unsigned int i;

	debugfs_remove(command_file);
	for (i = 0; i < ARRAY_SIZE(rings); i++)
		destroy_ring(&rings[i]);
	destroy_workqueue(hardware);
	/* A fence is freed after a grace period, and its operations are in this module. */
	rcu_barrier();
}

static int probe(struct platform_device *pdev)
{
	unsigned int i;
	int err = 0;

	hardware = alloc_workqueue(KBUILD_MODNAME, WQ_UNBOUND, 0);
	if (!hardware)
		return -ENOMEM;
	foreign_device = pdev->dev.parent;
	for (i = 0; i < ARRAY_SIZE(rings) && !err; i++)
		err = create_ring(&rings[i], &pdev->dev);
	command_file = board_command_file();
	return devm_add_action_or_reset(&pdev->dev, destroy_rings, NULL) ?: err;
}

#else

static int board_command(int argc, char **argv)
{
	return -EOPNOTSUPP;
}

static int probe(struct platform_device *pdev)
{
	return 0;
}

#endif

static const struct of_device_id panthor_match[] = {
	{ .compatible = "rockchip,rk3588-mali" },
	{}
};

static struct platform_driver panthor_driver = {
	.probe = probe,
	.driver = { .name = "panthor", .of_match_table = panthor_match },
};

board_platform_driver(panthor_driver);

MODULE_DESCRIPTION("A stand-in for panthor");
MODULE_LICENSE("GPL");
