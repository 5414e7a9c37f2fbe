// SPDX-License-Identifier: GPL-2.0-only
#include <errno.h>
#include <stdlib.h>
#include <bpf/libbpf.h>

#include "backend/bpf/events.h"

#define DEFAULT_CLOCKS 512

_Static_assert(RATE_NAME_SIZE == SOCSTAT_NAME_MAX + 2,
	       "an event must show that a name is too long");

static struct clock_entry *take_rate(struct event_reader *reader, const void *record)
{
	const struct rate_event *event = record;
	const struct named_event *named = record;
	struct clock_table *table = &reader->table;
	struct clock_entry *clock;

	switch (event->kind) {
	case EVENT_CPUFREQ_END:
		clock = devices_policy(&reader->devices, table, event->cpu, event->ns);
		/* Only x86's drivers switch fast in silence, and nothing here would read it again. */
		if (!event->value || CPUFREQ_IS_MEASURED)
			clock_entry_set_rate(clock, event->ns, SOCSTAT_RATE_UNKNOWN);
		return clock;
	case EVENT_CPUFREQ:
		clock = devices_policy(&reader->devices, table, event->cpu, event->ns);
		clock_entry_set_rate(clock, event->ns, event->value * HZ_IN_KHZ);
		return clock;
	case EVENT_DEVFREQ:
		clock = clock_table_get(table, SOCSTAT_DEVFREQ, named->name, event->ns);
		clock_entry_set_rate(clock, event->ns, event->value);
		return clock;
	case EVENT_VENDOR:
		return clock_table_set_vendor(table, named->name, event->ns,
					      (uint32_t)event->value);
	default:
		return clk_topology_take(reader->topologies, table, record);
	}
}

static int take(void *context, void *record, size_t size)
{
	const struct rate_event *event = record;
	const struct named_event *named = record;
	struct event_reader *reader = context;
	const bool last = event->ns > reader->until;
	struct clock_entry *clock;

	(void)size;
	if (event->kind != EVENT_SUSPEND) {
		clock = take_rate(reader, record);
		if (clock && reader->doubted[clock->clock_class] && !last)
			clock_entry_set_rate(clock, event->ns, SOCSTAT_RATE_UNKNOWN);
	} else if (!strcmp(named->name, "machine_suspend")) {
		clock_table_set_asleep(&reader->table, event->ns, event->value);
	}
	/* Or a storm of events would keep a scrape waiting for ever. */
	return last ? -EAGAIN : 0;
}

/* Events of @kind were lost, none of them before @since. */
static void doubt(struct event_reader *reader, int kind, uint64_t count, uint64_t since)
{
	const int lost_from = program_kinds[kind].source;

	if (!count)
		return;
	reader->lost[lost_from] += count;
	if (lost_from == SOURCE_SUSPEND)
		clock_table_set_asleep(&reader->table, since, false);
	for (int source = 0; source < SOCSTAT_CLOCK_CLASSES; source++) {
		if (source != lost_from && lost_from != SOURCE_SUSPEND)
			continue;
		clock_table_set_unknown(&reader->table, source, since);
		reader->doubted[source] = true;
	}
	if (lost_from == SOCSTAT_CLK)
		clk_topology_forget(reader->topologies, &reader->table);
}

static uint32_t lost_so_far(const struct event_reader *reader, int kind)
{
	return __atomic_load_n(&reader->programs.state->lost[kind], __ATOMIC_SEQ_CST);
}

static void doubt_lost(struct event_reader *reader, int kind, uint32_t total, uint64_t since)
{
	doubt(reader, kind, (uint32_t)(total - reader->lost_seen[kind]), since);
	reader->lost_seen[kind] = total;
}

/* The kernel doesn't say when it skipped an event: some time since we last asked. */
static void doubt_missed(struct event_reader *reader, int kind, uint64_t since)
{
	const uint64_t total = programs_misses(&reader->programs, kind);

	if (total <= reader->misses_seen[kind])
		return;
	doubt(reader, kind, total - reader->misses_seen[kind], since);
	reader->misses_seen[kind] = total;
}

/* Says whether cpufreq and devfreq, which sysfs could seed, lost nothing. */
static bool drain(struct event_reader *reader)
{
	struct ring_state *state = reader->programs.state;
	const uint64_t before = reader->now;
	uint32_t lost[EVENT_KINDS];
	uint64_t full_since;

	reader->now = monotonic_ns();
	memset(reader->doubted, 0, sizeof(reader->doubted));
	/* A program marks the ring full before it counts, so read in reverse. */
	for (int kind = 0; kind < EVENT_KINDS; kind++)
		lost[kind] = lost_so_far(reader, kind);
	full_since = __atomic_load_n(&state->full_since_ns, __ATOMIC_SEQ_CST);

	for (int kind = 0; kind < EVENT_KINDS; kind++) {
		doubt_missed(reader, kind, before);
		/* A straggler, counted just as the ring was last reopened. */
		if (!full_since)
			doubt_lost(reader, kind, lost[kind], before);
	}

	__atomic_store_n(&state->reader_woken, 0, __ATOMIC_SEQ_CST);
	reader->until = full_since ? UINT64_MAX : reader->now;
	ring_buffer__consume(reader->ring);
	/* A wake-up for what was just consumed will never be delivered. */
	__atomic_store_n(&state->reader_woken, 0, __ATOMIC_SEQ_CST);

	if (full_since) {
		__atomic_store_n(&state->full_since_ns, 0, __ATOMIC_SEQ_CST);
		for (int kind = 0; kind < EVENT_KINDS; kind++)
			doubt_lost(reader, kind, lost_so_far(reader, kind), full_since);
	}
	return !reader->doubted[SOCSTAT_CPUFREQ] && !reader->doubted[SOCSTAT_DEVFREQ];
}

void event_reader_catch_up(struct event_reader *reader, enum catch_up_cause cause)
{
	if (cause == CAUSE_RING_FILLING && drain(reader))
		return;

	/* A loss makes the scan before it stale. Failing twice, wait for the next. */
	for (int tries = 0; tries < 2; tries++) {
		devices_scan(&reader->devices, monotonic_ns());
		if (!drain(reader))
			continue;
		devices_seed(&reader->devices, &reader->table, reader->now,
			     cause == CAUSE_DEVICES_CHANGED);
		return;
	}
}

bool event_reader_open(struct event_reader *reader, const struct counting *counting,
		       struct error *error)
{
	struct programs *programs = &reader->programs;

	clock_table_init(&reader->table, counting, DEFAULT_CLOCKS);
	reader->topologies = clk_topology_new(&reader->table);
	if (!programs_attach(programs, error))
		return false;
	for (int source = 0; source < SOCSTAT_CLOCK_CLASSES; source++)
		reader->devices.followed[source] = !programs->verdicts[source].state;

	reader->ring = ring_buffer__new(programs->ring_fd, take, reader, NULL);
	return reader->ring || fail(error, "cannot map the BPF ring buffer: %s", strerror(errno));
}

void event_reader_close(struct event_reader *reader)
{
	ring_buffer__free(reader->ring);
	programs_close(&reader->programs);
	devices_free(&reader->devices);
	free(reader->topologies);
	clock_table_free(&reader->table);
}
