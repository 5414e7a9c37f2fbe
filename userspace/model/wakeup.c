// SPDX-License-Identifier: GPL-2.0-only
#include "model/wakeup.h"

#define WAKEUP_ROW(...) FIELD_ROW(struct wakeup, __VA_ARGS__)
#define SUSPENDS_ROW(...) FIELD_ROW(struct suspends, __VA_ARGS__)

static const struct field wakeup_fields[] = { WAKEUP_FIELDS(WAKEUP_ROW) };
static const struct field suspends_fields[] = { SUSPENDS_FIELDS(SUSPENDS_ROW) };

const struct kind wakeup_kind = {
	KIND_FIELDS(struct wakeup, wakeup_fields),
	KIND_PARENT(&model_kind, struct model, wakeups),
	.limit = 512,
	.transient = true,
};

const struct kind suspends_kind = {
	KIND_FIELDS(struct suspends, suspends_fields),
	KIND_PARENT(&model_kind, struct model, suspends),
	.limit = MODEL_ITEMS_MAX,
};

const struct suspends *failed_suspends(const struct model *model)
{
	return object_find(&suspends_kind, model, &(struct suspends){ .result = "fail" });
}
