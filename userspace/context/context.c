// SPDX-License-Identifier: GPL-2.0-only
#include "context/context.h"

#include <sys/utsname.h>

void context_collect(struct model *model, bool watching, bool with_sensors)
{
	struct utsname system;

	if (!uname(&system) && *system.nodename)
		model->host = model_name(model, system.nodename);
	model->wall_clock_ns = known(wall_clock_ns());
	/* Totals come first, so that they are of nearly the same moment as the module's. */
	for_each_child_kind(kind, &model_kind)
		if (kind->collect)
			kind->collect(model, watching);
	for_each_child_kind(kind, &model_kind)
		if (kind->read_sensors && with_sensors)
			kind->read_sensors(model);
}
