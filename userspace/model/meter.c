// SPDX-License-Identifier: GPL-2.0-only
#include "model/meter.h"

#define METER_ROW(...) FIELD_ROW(struct meter, __VA_ARGS__)

static const struct field meter_fields[] = { METER_FIELDS(METER_ROW) };

const struct kind meter_kind = {
	KIND_FIELDS(struct meter, meter_fields),
	KIND_PARENT(&model_kind, struct model, meters),
	.limit = MODEL_ITEMS_MAX,
	.transient = true,
};
