// SPDX-License-Identifier: GPL-2.0-only
/* A window of a recording as a source of totals. */
#include <unistd.h>

#include "backend/backend.h"
#include "model/snapshot.h"

static uint64_t time_of_snapshot(const char *flag, const char *path)
{
	struct model model = { 0 };
	struct error error;
	struct number ns;

	if (access(path, F_OK))
		die_of_usage(
			"--%s takes a time such as 03:10, 2026-12-29T03:10 or 10m, or a saved snapshot; not '%s'",
			flag, path);
	if (!snapshot_read(path, &model, &error))
		die("%s", error.text);
	ns = model.wall_clock_ns;
	model_free(&model);
	if (!ns.known)
		die("%s has no wall clock; save one with 'socstat snapshot', or give --%s a time",
		    path, flag);
	return ns.value;
}

/* In a recording that was copied some days ago, a time of day is on its own last day. */
static uint64_t present_of(struct number last)
{
	const uint64_t now = wall_clock_ns();

	return last.known && (last.value > now || last.value + DAY_NS < now) ? last.value : now;
}

/* A last boot that never got the date has only the times of day that it has reached. */
static bool parse_last_time_of_day(const char *word, const char *folder, uint64_t *ns)
{
	const struct extent extent = recording_extent(folder);

	if (!wall_clock_parse_time_of_day(word, present_of(extent.last), false, ns))
		return false;
	if (extent.last_dated.known && !is_dated(extent.last.value) &&
	    (!*ns || *ns < extent.last_boot_ns))
		wall_clock_parse_time_of_day(word, present_of(extent.last_dated), false, ns);
	return true;
}

static struct number parse(const char *flag, const char *word, const char *folder,
			   struct number after)
{
	uint64_t ns;

	if (!word)
		return (struct number){ 0 };
	if (wall_clock_parse(word, after.known ? after.value : UINT64_MAX, &ns) ||
	    (after.known ? wall_clock_parse_time_of_day(word, after.value, true, &ns) :
			   parse_last_time_of_day(word, folder, &ns)))
		return known(ns);
	return known(time_of_snapshot(flag, word));
}

static struct period period_parse(const char *folder, const char *since, const char *until)
{
	struct period period = { .since = parse("since", since, folder, (struct number){ 0 }) };

	period.until = parse("until", until, folder, period.since);
	if (since && until && period.since.value >= period.until.value)
		die_of_usage("--since, %s, is not before --until, %s",
			     wall_clock_text(period.since.value).text,
			     wall_clock_text(period.until.value).text);
	return period;
}

struct period period_of_recording(const char *folder, const char *since, const char *until)
{
	if (!folder)
		die_of_usage("give --source the folder of a recording; 'socstat record' makes one");
	if (!is_recording(folder) && !is_remote(folder))
		die("%s is not the folder of a recording; 'socstat record' makes one", folder);
	return period_parse(folder, since, until);
}

static bool open_recording(struct input *input, struct error *error)
{
	(void)error;
	input->period = period_parse(input->file, input->since, input->until);
	return true;
}

static bool read_recording(struct input *input, struct model *model, struct error *error)
{
	return sum_read(input->file, input->period, input->on_step, input->step_context, model,
			error);
}

const struct backend recording_backend = { .name = "recording",
					   .open = open_recording,
					   .read = read_recording };
