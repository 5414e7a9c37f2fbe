// SPDX-License-Identifier: GPL-2.0-only
#include "backend/bpf/intake.h"

#include <bpf/libbpf.h>
#include <errno.h>
#include <stdlib.h>

#define DEFAULT_CLOCKS 512

_Static_assert(RATE_NAME_SIZE == SOCSTAT_NAME_MAX + 2,
	       "an event must show that a name is too long");

static struct tally_clock *take_rate(struct intake *intake, const void *record)
{
	const struct rate_event *event = record;
	const struct named_event *named = record;
	struct tally *tally = &intake->tally;
	struct tally_clock *clock;

	switch (event->kind) {
	case EVENT_CPUFREQ:
		clock = devices_policy(&intake->devices, tally, event->cpu,
				       event->ns);
		tally_set(clock, event->ns, event->value * HZ_IN_KHZ);
		return clock;
	case EVENT_DEVFREQ:
		clock = tally_get(tally, TALLY_DEVFREQ, named->name, event->ns);
		tally_set(clock, event->ns, event->value);
		return clock;
	case EVENT_VENDOR:
		return tally_set_vendor(tally, named->name, event->ns,
					(uint32_t)event->value);
	default:
		return lineage_take(intake->lineage, tally, record);
	}
}

static int take(void *context, void *record, size_t size)
{
	const struct rate_event *event = record;
	const struct named_event *named = record;
	struct intake *intake = context;
	const bool last = event->ns > intake->until;
	struct tally_clock *clock;

	(void)size;
	if (event->kind != EVENT_SUSPEND) {
		clock = take_rate(intake, record);
		if (clock && intake->doubted[clock->source] && !last)
			tally_set(clock, event->ns, SOCSTAT_RATE_UNKNOWN);
	} else if (!strcmp(named->name, "machine_suspend")) {
		tally_set_asleep(&intake->tally, event->ns, event->value);
	}
	/* Or a storm of events would keep a scrape waiting for ever. */
	return last ? -EAGAIN : 0;
}

/* Events of @kind were lost, none of them before @since. */
static void doubt(struct intake *intake, int kind, uint64_t count,
		  uint64_t since)
{
	const int lost_from = program_kinds[kind].source;

	if (!count)
		return;
	intake->lost[lost_from] += count;
	if (lost_from == SOURCE_SUSPEND)
		tally_set_asleep(&intake->tally, since, false);
	for (int source = 0; source < TALLY_SOURCES; source++) {
		if (source != lost_from && lost_from != SOURCE_SUSPEND)
			continue;
		tally_lose(&intake->tally, source, since);
		intake->doubted[source] = true;
	}
	if (lost_from == TALLY_CLK)
		lineage_forget(intake->lineage, &intake->tally);
}

static uint32_t lost_so_far(const struct intake *intake, int kind)
{
	return __atomic_load_n(&intake->programs.state->lost[kind],
			       __ATOMIC_SEQ_CST);
}

static void doubt_lost(struct intake *intake, int kind, uint32_t total,
		       uint64_t since)
{
	doubt(intake, kind, (uint32_t)(total - intake->lost_seen[kind]), since);
	intake->lost_seen[kind] = total;
}

/* The kernel doesn't say when it skipped an event: some time since we last asked. */
static void doubt_missed(struct intake *intake, int kind, uint64_t since)
{
	const uint64_t total = programs_misses(&intake->programs, kind);

	if (total <= intake->misses_seen[kind])
		return;
	doubt(intake, kind, total - intake->misses_seen[kind], since);
	intake->misses_seen[kind] = total;
}

/* Says whether cpufreq and devfreq, which sysfs could seed, lost nothing. */
static bool drain(struct intake *intake)
{
	struct ring_state *state = intake->programs.state;
	const uint64_t before = intake->now;
	uint32_t lost[EVENT_KINDS];
	uint64_t full_since;

	intake->now = monotonic_ns();
	memset(intake->doubted, 0, sizeof(intake->doubted));
	/* A program marks the ring full before it counts, so read in reverse. */
	for (int kind = 0; kind < EVENT_KINDS; kind++)
		lost[kind] = lost_so_far(intake, kind);
	full_since = __atomic_load_n(&state->full_since_ns, __ATOMIC_SEQ_CST);

	for (int kind = 0; kind < EVENT_KINDS; kind++) {
		doubt_missed(intake, kind, before);
		/* A straggler, counted just as the ring was last reopened. */
		if (!full_since)
			doubt_lost(intake, kind, lost[kind], before);
	}

	__atomic_store_n(&state->reader_woken, 0, __ATOMIC_SEQ_CST);
	intake->until = full_since ? UINT64_MAX : intake->now;
	ring_buffer__consume(intake->ring);
	/* A wake-up for what was just consumed will never be delivered. */
	__atomic_store_n(&state->reader_woken, 0, __ATOMIC_SEQ_CST);

	if (full_since) {
		__atomic_store_n(&state->full_since_ns, 0, __ATOMIC_SEQ_CST);
		for (int kind = 0; kind < EVENT_KINDS; kind++)
			doubt_lost(intake, kind, lost_so_far(intake, kind),
				   full_since);
	}
	return !intake->doubted[TALLY_CPUFREQ] &&
	       !intake->doubted[TALLY_DEVFREQ];
}

void intake_catch_up(struct intake *intake, enum intake_cause cause)
{
	if (cause == INTAKE_RING_FILLING && drain(intake))
		return;

	/* A loss makes the scan before it stale. Failing twice, wait for the next. */
	for (int tries = 0; tries < 2; tries++) {
		devices_scan(&intake->devices, monotonic_ns());
		if (!drain(intake))
			continue;
		devices_seed(&intake->devices, &intake->tally, intake->now,
			     cause == INTAKE_DEVICES_CHANGED);
		return;
	}
}

bool intake_open(struct intake *intake, const struct counting *counting,
		 struct error *error)
{
	struct programs *programs = &intake->programs;

	tally_init(&intake->tally, counting, DEFAULT_CLOCKS);
	intake->lineage = lineage_new(&intake->tally);
	if (!programs_attach(programs, error))
		return false;
	for (int source = 0; source < TALLY_SOURCES; source++)
		intake->devices.followed[source] =
			!programs->verdicts[source].state;

	intake->ring = ring_buffer__new(programs->ring_fd, take, intake, NULL);
	return intake->ring || fail(error, "cannot map the BPF ring buffer: %s",
				    strerror(errno));
}

void intake_close(struct intake *intake)
{
	ring_buffer__free(intake->ring);
	programs_close(&intake->programs);
	devices_free(&intake->devices);
	free(intake->lineage);
	tally_free(&intake->tally);
}
