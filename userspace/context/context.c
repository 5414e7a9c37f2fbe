// SPDX-License-Identifier: GPL-2.0-only
#include "context/context.h"

void context_collect(struct model *model, bool watching, bool with_sensors)
{
	model->wall_clock_ns = known(wall_clock_ns());
	context_collect_identity(model);
	/* Totals come first, so that they are of nearly the same moment as the module's. */
	for_each_child_kind(kind, &model_kind)
		if (kind->collect)
			kind->collect(model, watching);
	if (with_sensors)
		context_read_sensors(model);
}

void context_read_sensors(struct model *model)
{
	for_each_child_kind(kind, &model_kind)
		if (kind->read_sensors)
			kind->read_sensors(model);
}
