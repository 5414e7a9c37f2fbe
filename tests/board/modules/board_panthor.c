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
#include <linux/mod_devicetable.h>

#include "board_command.h"
#include "board_platform.h"
#include "board_scheduler.h"

#ifdef BOARD_HAS_SCHEDULER

#define HAS_NUMBERED_RINGS (LINUX_VERSION_CODE >= KERNEL_VERSION(6, 17, 0))

static struct ring rings[] = {
	{ "queue", HAS_NUMBERED_RINGS ? "panthor-queue-1-1-0" : "panthor-queue" },
	{ "queue2", HAS_NUMBERED_RINGS ? "panthor-queue-2-1-0" : "panthor-queue" },
	{ "vm-bind", "panthor-vm-bind" },
	{ "foreign", "panthor-queue" },
};

static struct dentry *command_file;

static unsigned int ns;
module_param(ns, uint, 0444);

/* The best round is the one that the fewest interrupts fell in. */
static void burst(unsigned int count)
{
	u64 start, best = U64_MAX;
	struct dma_fence *finished;
	unsigned int round, i;

	for (round = 0; round < 10; round++) {
		start = ktime_get_ns();
		for (i = 0; i < count; i++) {
			finished = submit(rings, 0, 0);
			if (finished)
				dma_fence_wait(finished, false);
			dma_fence_put(finished);
		}
		best = min(best, ktime_get_ns() - start);
	}
	ns = div_u64(best, count);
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
			dma_fence_put(submit(ring, 0, value));
		return 0;
	}
	return -EINVAL;
}

static void destroy_rings(void *unused)
{
	unsigned int i;

	debugfs_remove(command_file);
	for (i = 0; i < ARRAY_SIZE(rings); i++)
		destroy_ring(&rings[i]);
	destroy_hardware();
}

static int probe(struct platform_device *pdev)
{
	unsigned int i;
	int err = 0;

	hardware = alloc_workqueue(KBUILD_MODNAME, WQ_UNBOUND, 0);
	if (!hardware)
		return -ENOMEM;
	for (i = 0; i < ARRAY_SIZE(rings) && !err; i++)
		err = create_ring(&rings[i],
				  strcmp(rings[i].command, "foreign") ? &pdev->dev :
									pdev->dev.parent,
				  32, MAX_SCHEDULE_TIMEOUT);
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
