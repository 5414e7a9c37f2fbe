// SPDX-License-Identifier: GPL-2.0-only
#include "model/snapshot.h"

#include "schema/writer.h"
#include "socstat/version.h"

void snapshot_write(struct text *out, const struct model *model)
{
	text_printf(out, "socstat %d\n", SOCSTAT_SNAPSHOT_FORMAT);
	records_write(out, &model_kind, model);
	text_add(out, "end\n");
}
