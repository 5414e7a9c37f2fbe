/* SPDX-License-Identifier: GPL-2.0-only */
/* One engine's table of programs. Its busy lock guards it, and all of this works in a probe. */
#ifndef SOCSTAT_ENGINE_CLIENTS_H
#define SOCSTAT_ENGINE_CLIENTS_H

#include <linux/sched.h>

#include "core/task_cgroup.h"

#define SOCSTAT_CLIENTS 65 /* the first is for the overflow */

/**
 * struct socstat_client - the programs of one name in one cgroup
 * @process: the name
 * @cgroup_id: of the cgroup that last had the path @cgroup
 * @since_ns: the boot time at which this row began; 0 if it is free
 * @busy_ns: the time with a job in flight
 * @charged_ns: when @busy_ns was last brought up to date, in time awake
 * @running: how many of its queues have a job in flight
 * @is_waiting: a job has been submitted since one last ran
 * @is_read: a snapshot has had all of @busy_ns
 * @cgroup: the path
 */
struct socstat_client {
	char process[TASK_COMM_LEN];
	u64 cgroup_id;
	u64 since_ns;
	u64 busy_ns, charged_ns;
	unsigned int running;
	bool is_waiting, is_read;
	char cgroup[SOCSTAT_PATH_SIZE];
};

struct socstat_clients {
	struct socstat_client rows[SOCSTAT_CLIENTS];
	char path[SOCSTAT_PATH_SIZE]; /* working space */
};

void socstat_clients_init(struct socstat_clients *clients);

/* The row of the current task, which is often @likely; NULL while the parameter is off. */
struct socstat_client *socstat_current_client(struct socstat_clients *clients,
					      struct socstat_client *likely);

/* The row for a job whose submission was not seen; NULL while the parameter is off. */
struct socstat_client *socstat_unknown_client(struct socstat_clients *clients);

/* Over all engines, the jobs whose program found no row. */
u64 socstat_clients_dropped(void);

/* Call this before @client's running changes, and before it is read. */
static inline void socstat_client_charge(struct socstat_client *client, u64 now)
{
	if (now <= client->charged_ns)
		return;
	if (client->running) {
		client->busy_ns += now - client->charged_ns;
		client->is_read = false;
	}
	client->charged_ns = now;
}

#endif
