// SPDX-License-Identifier: GPL-2.0-only
/* The clocks' records in the snapshot. */
#include <linux/mutex.h>
#include <linux/seq_file.h>

#include "clock/reading.h"
#include "clock/source.h"
#include "clock/views.h"
#include "compat/gki.h"
#include "socstat/escape.h"

#define ID_SIZE (sizeof("cpufreq ") + SOCSTAT_ESCAPED_SIZE(SOCSTAT_NAME_MAX))

/* Too big for the stack; and static, so that no snapshot can lack its clocks. */
static DEFINE_MUTEX(scratch_lock);
static struct socstat_reading reading;
static char id[ID_SIZE];

static void show_numbers(struct seq_file *m, const u64 *numbers, size_t count)
{
	for (; count--; numbers++) {
		if (*numbers == SOCSTAT_UNKNOWN)
			seq_puts(m, " -");
		else
			socstat_seq_put_decimal_ull(m, " ", *numbers);
	}
	seq_putc(m, '\n');
}

#define end_with(m, ...)						\
	do {								\
		const u64 numbers[] = { __VA_ARGS__ };			\
									\
		show_numbers(m, numbers, ARRAY_SIZE(numbers));		\
	} while (0)

static void begin(struct seq_file *m, const char *record)
{
	seq_puts(m, record);
	seq_putc(m, ' ');
	seq_puts(m, id);
}

static void show_info(struct seq_file *m, struct socstat_clock *clock)
{
	char escaped[SOCSTAT_ESCAPED_SIZE(SOCSTAT_NAME_MAX)];
	const char *label = socstat_clock_label(clock);

	if (reading.top_rate != SOCSTAT_UNKNOWN)
		seq_printf(m, "clock_info %s top_rate %llu\n", id, reading.top_rate);
	if (label)
		seq_printf(m, "clock_info %s %s %s\n", id,
			   clock->clock_class == SOCSTAT_CPUFREQ ? "cpus" : "label",
			   socstat_escape(escaped, sizeof(escaped), label));
}

static void show_conditions(struct seq_file *m, struct socstat_clock *clock)
{
	if (socstat_clock_has_limits(clock)) {
		begin(m, "clock_limits");
		end_with(m, reading.limit, reading.floor, reading.capped_ns, reading.at_limit_ns,
			 reading.floored_ns, reading.at_floor_ns);
	}
	if (reading.runtime_suspended_ns != SOCSTAT_UNKNOWN) {
		begin(m, "clock_runtime_suspended");
		end_with(m, reading.runtime_suspended_ns);
	}
	if (socstat_reading_has_activity(&reading)) {
		begin(m, "clock_activity");
		end_with(m, reading.active, reading.observed_ns, reading.active_ns,
			 reading.busy_ns);
	}
}

static void show_rate(struct seq_file *m, const struct socstat_rate_reading *rate)
{
	begin(m, "residency");
	end_with(m, rate->rate, rate->ns);
	if (socstat_reading_has_activity(&reading)) {
		begin(m, "active_residency");
		end_with(m, rate->rate, rate->active_ns, rate->busy_ns);
	}
}

static void show_clock(struct seq_file *m, struct socstat_clock *clock)
{
	unsigned int i;
	size_t length;

	lockdep_assert_held(&scratch_lock);

	length = scnprintf(id, sizeof(id), "%s ", socstat_clock_class_name(clock->clock_class));
	socstat_escape(id + length, sizeof(id) - length, clock->name);
	socstat_clock_read(clock, &reading);

	begin(m, "clock");
	seq_puts(m, clock->in_hz ? " hz" : " raw");
	end_with(m, reading.rate, reading.transitions, reading.total_ns, reading.other_ns,
		 reading.unknown_ns);
	show_info(m, clock);
	show_conditions(m, clock);
	for (i = 0; i < reading.rate_count; i++)
		show_rate(m, &reading.rates[i]);
}

void socstat_clock_snapshot(struct seq_file *m, bool counters)
{
	struct socstat_clock *clock;
	int clock_class;

	seq_printf(m, "suspended_ns %llu\n", socstat_suspended_ns());
	for (clock_class = 0; clock_class < SOCSTAT_CLOCK_CLASSES; clock_class++)
		seq_printf(m, "dropped %s %llu\n", socstat_clock_class_name(clock_class),
			   socstat_clocks_dropped(clock_class));

	socstat_for_each_clock(clock) {
		if (seq_has_overflowed(m))
			return;
		mutex_lock(&scratch_lock);
		show_clock(m, clock);
		mutex_unlock(&scratch_lock);
	}
}
