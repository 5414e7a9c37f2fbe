// SPDX-License-Identifier: GPL-2.0-only
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/random.h>
#include <sys/utsname.h>
#include <time.h>

#include "backend/bpf/events.h"
#include "base/file.h"
#include "figures/figures.h"
#include "socstat/escape.h"

#define NAME_BYTES_MAX 255
/* Less than any suspend, and more than the error in reading two clocks. */
#define SHORTEST_SUSPEND_NS 1000000

static const char *escaped(struct model *model, const char *raw)
{
	char name[SOCSTAT_ESCAPED_SIZE(NAME_BYTES_MAX)];

	return model_name(model, socstat_escape(name, sizeof(name), raw));
}

static const char *first_line(struct model *model, const char *path)
{
	const char *name = NULL;
	struct text text = { 0 };

	if (file_read(path, NAME_BYTES_MAX, &text) && text.length) {
		text_string(&text)[strcspn(text_string(&text), "\n")] = '\0';
		name = escaped(model, text.data);
	}
	text_free(&text);
	return name;
}

void header_start(struct header *header)
{
	struct model *fixed = &header->fixed;
	const uint64_t awake_ns = monotonic_ns();
	char session[DIGITS_SIZE];
	struct utsname system;
	uint64_t random;

	header->started_ns = clock_ns(CLOCK_BOOTTIME);
	header->frozen_ns_at_start = header->started_ns - awake_ns;

	/* Early in boot there may be no entropy yet, which is not worth a wait. */
	if (getrandom(&random, sizeof(random), GRND_NONBLOCK) < 0)
		random = header->started_ns ^ (uint64_t)time(NULL) << 32;
	/* As the module's: 63 bits and never zero, so it can be stored signed. */
	random &= INT64_MAX;
	snprintf(session, sizeof(session), "%016" PRIx64, random ? random : 1);
	fixed->session = model_name(fixed, session);
	fixed->boot_id = first_line(fixed, "/proc/sys/kernel/random/boot_id");
	if (!uname(&system))
		fixed->kernel = escaped(fixed, system.release);
	fixed->board = first_line(fixed, "/sys/firmware/devicetree/base/model");
	if (!fixed->board)
		fixed->board = first_line(fixed, "/sys/class/dmi/id/product_name");
}

/* The order of the reads errs low here and high at the start, so this never falls. */
static void fill_times(struct header *header, const struct event_reader *reader,
		       struct model *model)
{
	const uint64_t boot_ns = clock_ns(CLOCK_BOOTTIME);
	const int64_t frozen_ns = (int64_t)(boot_ns - monotonic_ns() - header->frozen_ns_at_start);

	if (frozen_ns > (int64_t)header->frozen_ns + SHORTEST_SUSPEND_NS)
		header->frozen_ns = frozen_ns;
	model->monotonic_ns = known(reader->now);
	model->boottime_ns = known(reader->now + header->frozen_ns_at_start + header->frozen_ns);
	model->loaded_ns = known(header->started_ns);
	model->suspended_ns = known(header->frozen_ns + reader->table.paused_ns);
}

static void add_working(const struct event_reader *reader, int source, const char *tracepoint,
			struct text *why)
{
	text_printf(why, "%s tracepoint, through BPF", tracepoint);
	if (source != SOURCE_SUSPEND) {
		text_printf(why, "; clocks: %zu", reader->table.count_of[source]);
		if (reader->table.dropped[source])
			text_printf(
				why,
				"; events dropped: %" PRIu64
				" (raise --clock.max, or set --clock.exclude; names end at %d bytes)",
				reader->table.dropped[source], SOCSTAT_NAME_MAX);
	}
	if (reader->lost[source])
		text_printf(why,
			    "; events lost: %" PRIu64 " (they came faster than they could be read)",
			    reader->lost[source]);
}

static void fill_status(const struct event_reader *reader, int kind, struct model *model)
{
	const int source = program_kinds[kind].source;
	const struct source_verdict *verdict = &reader->programs.verdicts[source];
	const char *name = source == SOURCE_SUSPEND ? "suspend" : socstat_clock_class_name(source);
	struct dropped *dropped = find_object(dropped, model, .source = name);
	const char *state = "working";
	struct text why = { 0 };

	if (verdict->state) {
		state = verdict->state;
		text_add(&why, verdict->why.text);
	} else if ((source == SOCSTAT_CPUFREQ || source == SOCSTAT_DEVFREQ) &&
		   !reader->devices.ever_seen[source]) {
		state = "absent";
		text_printf(&why, "no %s %s has appeared", name,
			    source == SOCSTAT_CPUFREQ ? "policy" : "device");
	} else {
		add_working(reader, source, program_kinds[kind].tracepoint, &why);
	}
	model_add_status(model, name, state, text_string(&why));
	text_free(&why);
	if (dropped)
		dropped->events.value += reader->lost[source];
}

static const char *copied(struct model *model, const char *name)
{
	return name ? model_name(model, name) : NULL;
}

void header_fill(struct header *header, const struct event_reader *reader, struct model *model)
{
	model->session = copied(model, header->fixed.session);
	model->boot_id = copied(model, header->fixed.boot_id);
	model->kernel = copied(model, header->fixed.kernel);
	model->board = copied(model, header->fixed.board);
	fill_times(header, reader, model);

	/* One kind for each source. Those before only end a rate. */
	for (int kind = EVENT_CLK_RATE; kind < EVENT_KINDS; kind++)
		fill_status(reader, kind, model);
	model_add_status(model, "limits", "absent",
			 "capped and floored time need the module: BPF follows only clock rates");
	model_add_status(model, "mali", "absent",
			 "GPU counters need the module: BPF follows only clock rates");
	model_add_status(model, "pmu", "absent",
			 "CPU counters need the module: BPF follows only clock rates");
}
