// SPDX-License-Identifier: GPL-2.0-only
#include "model/gap.h"

#define GAP_ROW(...) FIELD_ROW(struct gap, __VA_ARGS__)

static const struct field gap_fields[] = { GAP_FIELDS(GAP_ROW) };

const struct kind gap_kind = {
	KIND_FIELDS(struct gap, gap_fields),
	KIND_PARENT(&model_kind, struct model, gaps),
	.limit = MODEL_ITEMS_MAX,
	.transient = true,
};
