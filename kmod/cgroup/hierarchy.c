// SPDX-License-Identifier: GPL-2.0-only
#include <trace/events/cgroup.h>

#include "cgroup/hierarchy.h"
#include "core/tracepoint.h"

/* Both are set before the probes are attached. */
static const struct socstat_hierarchy_events *events;
static unsigned int depth;

static bool is_counted(const struct cgroup *cgroup)
{
	return cgroup->root == &cgrp_dfl_root && cgroup->level <= depth;
}

static bool is_removed(const void *data)
{
	const struct cgroup_subsys_state *css = data;

	return css->parent && !(READ_ONCE(css->flags) & CSS_ONLINE);
}

static bool add(struct cgroup *cgroup, const char *path, bool at_once)
{
	const struct socstat_new_cgroup new = {
		.id = cgroup_id(cgroup),
		.parent_id = cgroup->level ? socstat_ancestor_id(cgroup, cgroup->level - 1) : 0,
		.path = path,
		.css = &cgroup->self,
		.is_removed = is_removed,
		.at_once = at_once,
	};

	return socstat_row_add_cgroup(&new);
}

static void on_mkdir(void *data, struct cgroup *cgroup, const char *path)
{
	if (is_counted(cgroup) && !add(cgroup, path, false))
		events->rows_changed();
}

static void on_rmdir(void *data, struct cgroup *cgroup, const char *path)
{
	if (!is_counted(cgroup))
		return;
	socstat_row_remove(cgroup_id(cgroup));
	events->rows_changed();
}

static void on_attach(void *data, struct cgroup *cgroup, const char *path,
		      struct task_struct *task, bool threadgroup)
{
	if (cgroup->root == &cgrp_dfl_root)
		events->moved(task);
}

/* Level by level, so that if there are too many, it is the deepest that find no room. */
static void add_existing(bool at_once)
{
	char path[SOCSTAT_PATH_SIZE + 1];
	struct cgroup_subsys_state *css;
	unsigned int level;

	for (level = 0; level <= depth; level++) {
		rcu_read_lock();
		css_for_each_descendant_pre(css, &cgrp_dfl_root.cgrp.self) {
			/* A path that was cut short fills the buffer, and is refused. */
			if (css->cgroup->level == level &&
			    cgroup_path(css->cgroup, path, sizeof(path)) > 0)
				add(css->cgroup, path, at_once);
		}
		rcu_read_unlock();
	}
}

void socstat_hierarchy_retry(void)
{
	add_existing(false);
}

int socstat_hierarchy_start(unsigned int levels, const struct socstat_hierarchy_events *handlers)
{
	int err;

	depth = levels;
	events = handlers;
	/* Any of them may have gone since the last stop. */
	socstat_rows_remove_all();
	err = socstat_tracepoint_attach(cgroup_rmdir, on_rmdir);
	if (err)
		return err;
	err = socstat_tracepoint_attach(cgroup_mkdir, on_mkdir);
	if (err)
		goto detach_rmdir;
	err = socstat_tracepoint_attach(cgroup_attach_task, on_attach);
	if (err)
		goto detach_mkdir;
	add_existing(true);
	return 0;

detach_mkdir:
	socstat_tracepoint_detach(cgroup_mkdir, on_mkdir);
detach_rmdir:
	socstat_tracepoint_detach(cgroup_rmdir, on_rmdir);
	return err;
}

void socstat_hierarchy_stop(void)
{
	socstat_tracepoint_detach(cgroup_attach_task, on_attach);
	socstat_tracepoint_detach(cgroup_mkdir, on_mkdir);
	socstat_tracepoint_detach(cgroup_rmdir, on_rmdir);
}
