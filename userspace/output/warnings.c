// SPDX-License-Identifier: GPL-2.0-only
#include "output/warnings.h"

#include <inttypes.h>

#include "model/gpu.h"
#include "output/json.h"

void warnings_write(struct screen *screen, const struct model *model)
{
	foreach(const struct status *, status, &model->statuses)
		if (!strcmp(status_state(status), "failed"))
			screen_add(screen, INK_RED, "%s failed: %s\n", status->source, status->why);
	foreach(const struct dropped *, dropped, &model->dropped)
		if (dropped->events.value)
			screen_add(screen, INK_YELLOW,
				   "%s dropped %" PRIu64 " events; 'socstat doctor' has the fix.\n",
				   dropped->source, dropped->events.value);
	if (model->omitted_objects.value)
		screen_add(screen, INK_YELLOW,
			   "Objects left out, because there were too many: %" PRIu64 ".\n",
			   model->omitted_objects.value);
	if (model_withholds_counters(model))
		screen_add(screen, INK_YELLOW,
			   "GPU and CPU counters are for root, and the module's gid group.\n");
}

void warnings_write_json(struct text *out, const struct model *model)
{
	struct screen screen = screen_for(-1);
	char *rest;

	screen.columns = SIZE_MAX;
	warnings_write(&screen, model);
	foreach(const struct gpu *, gpu, &model->gpus)
		if (gpu->errors.value || gpu->saturated.value)
			screen_add(&screen, INK_PLAIN,
				   "%s had %" PRIu64 " failed dumps, and %" PRIu64
				   " values stuck at their maximum.\n",
				   gpu->name, gpu->errors.value, gpu->saturated.value);
	json_begin_list(out, "warnings");
	for (char *line = strtok_r(text_string(&screen.text), "\n", &rest); line;
	     line = strtok_r(NULL, "\n", &rest)) {
		json_begin_item(out);
		json_add_string(out, "text", line);
		text_add(out, "}");
	}
	json_end_list(out);
	text_free(&screen.text);
}
