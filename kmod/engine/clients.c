// SPDX-License-Identifier: GPL-2.0-only
#include <linux/module.h>

#include "clock/clock.h"
#include "engine/clients.h"

/* In a full table, a row may end once it has been read, or unused for this much time awake. */
#define UNUSED_NS (300ULL * NSEC_PER_SEC)

static atomic64_t dropped = ATOMIC64_INIT(0);

static bool gpu_clients = true;
module_param(gpu_clients, bool, 0644);
MODULE_PARM_DESC(gpu_clients, "Count each program's time on the GPU and on other engines (default: on)");

void socstat_clients_init(struct socstat_clients *clients)
{
	struct socstat_client *other = clients->rows;

	strscpy(other->process, "other", sizeof(other->process));
	strscpy(other->cgroup, "other", sizeof(other->cgroup));
}

/* The overflow becomes a series only when it is first used. */
struct socstat_client *socstat_unknown_client(struct socstat_clients *clients)
{
	if (!READ_ONCE(gpu_clients))
		return NULL;
	if (!clients->rows[0].since_ns)
		clients->rows[0].since_ns = ktime_get_boottime_ns();
	return clients->rows;
}

u64 socstat_clients_dropped(void)
{
	return atomic64_read(&dropped);
}

static bool may_end(const struct socstat_client *client, u64 now)
{
	return !client->since_ns ||
	       (!client->running && ((client->is_read && !client->is_waiting) ||
				     now >= client->charged_ns + UNUSED_NS));
}

static bool has_name(const struct socstat_client *client, const char *process)
{
	return !strncmp(client->process, process, sizeof(client->process) - 1);
}

static struct socstat_client *find_or_add(struct socstat_clients *clients,
					  const char *process)
{
	u64 id = socstat_task_cgroup_path(current, clients->path), now = socstat_awake_ns();
	struct socstat_client *row, *oldest = NULL;

	for (row = clients->rows + 1; id && row < clients->rows + SOCSTAT_CLIENTS; row++) {
		if (row->since_ns && has_name(row, process) &&
		    !strcmp(row->cgroup, clients->path)) {
			row->cgroup_id = id;
			socstat_client_charge(row, now);
			return row;
		}
		if (may_end(row, now) && (!oldest || row->charged_ns < oldest->charged_ns))
			oldest = row;
	}
	if (!oldest) {
		if (id)
			atomic64_inc(&dropped);
		return socstat_unknown_client(clients);
	}

	memcpy(oldest->process, process, sizeof(oldest->process) - 1);
	strscpy(oldest->cgroup, clients->path, sizeof(oldest->cgroup));
	oldest->cgroup_id = id;
	oldest->since_ns = ktime_get_boottime_ns();
	oldest->busy_ns = 0;
	oldest->is_read = false;
	oldest->charged_ns = now;
	return oldest;
}

struct socstat_client *socstat_current_client(struct socstat_clients *clients,
					      struct socstat_client *likely)
{
	char process[TASK_COMM_LEN];

	if (!READ_ONCE(gpu_clients))
		return NULL;
	/* A program's threads have names of their own. A rename may race with this copy. */
	memcpy(process, current->group_leader->comm, sizeof(process));
	if (!likely || likely->cgroup_id != socstat_task_cgroup_id(current) ||
	    !has_name(likely, process))
		likely = find_or_add(clients, process);
	if (likely)
		likely->is_waiting = true;
	return likely;
}
