// SPDX-License-Identifier: GPL-2.0-only
/* Wake-up sources, and the counts of suspends. */
#include "model/wakeup.h"

#include <fcntl.h>

#include "context/collectors.h"
#include "context/sysfs.h"

#define NS_IN_MS 1000000

void collect_wakeups(struct model *model)
{
	const int class = sysfs_open(AT_FDCWD, "/sys/class/wakeup");
	const struct set devices = sysfs_devices(&model->pool, class, "wakeup", "name");

	foreach(const struct sysfs_device *, device, &devices) {
		struct wakeup *wakeup = model_add(model, &wakeup_kind, model,
						  &(struct wakeup){ .name = device->name });
		int folder;

		if (!wakeup)
			continue;
		folder = sysfs_open(class, "%s", device->folder);
		wakeup->since_ns = known(0);
		wakeup->active_ns = sysfs_number(folder, "total_time_ms", NS_IN_MS);
		wakeup->events = sysfs_number(folder, "event_count", 1);
		wakeup->inode = sysfs_identity(folder);
		sysfs_close(folder);
	}
	sysfs_close(class);
}

static struct suspends *add_suspends(struct model *model, int folder, const char *result)
{
	const struct number count = sysfs_number(folder, result, 1);
	struct suspends *suspends;

	if (!count.known)
		return NULL;
	suspends = model_add(model, &suspends_kind, model, &(struct suspends){ .result = result });
	if (suspends) {
		suspends->since_ns = known(0);
		suspends->count = count;
	}
	return suspends;
}

void collect_suspends(struct model *model)
{
	const int folder = sysfs_open(AT_FDCWD, "/sys/power/suspend_stats");
	struct suspends *failed = add_suspends(model, folder, "fail");

	add_suspends(model, folder, "success");
	if (failed && failed->count.value) {
		failed->step = sysfs_name(&model->pool, folder, "last_failed_step");
		failed->device = sysfs_name(&model->pool, folder, "last_failed_dev");
	}
	sysfs_close(folder);
}
