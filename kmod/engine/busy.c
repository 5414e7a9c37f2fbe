// SPDX-License-Identifier: GPL-2.0-only
#include <linux/mm.h>
#include <linux/slab.h>
#include <linux/sort.h>

#include "engine/busy.h"

/* Full load is 90%, so it takes nine times an idle time to make up for it. */
#define DEBT_OF_IDLE 9
#define DEBT_MAX_NS (900 * NSEC_PER_MSEC)
#define SPELL_MIN_NS (2ULL * NSEC_PER_SEC)

void socstat_busy_exit(struct socstat_busy *busy)
{
	struct socstat_clock *clock = busy->clock;

	if (clock) {
		raw_spin_lock_irq(&clock->lock);
		clock->activity = NULL;
		raw_spin_unlock_irq(&clock->lock);
	}
	kvfree(busy->clients);
}

/* Between two reads, ten seconds at full load look like twenty at half. This tells them apart. */
static void charge_spell(struct socstat_busy *busy, u64 ns)
{
	if (!busy->running) {
		busy->debt_ns += DEBT_OF_IDLE * min_t(u64, ns, DEBT_MAX_NS);
		if (busy->debt_ns > DEBT_MAX_NS || !busy->spell_ns) {
			busy->spell_ns = 0;
			busy->debt_ns = 0;
		}
		return;
	}
	busy->debt_ns -= min(ns, busy->debt_ns);
	if (busy->spell_ns >= SPELL_MIN_NS)
		busy->full_load_ns += ns;
	else if (busy->spell_ns + ns >= SPELL_MIN_NS)
		busy->full_load_ns += busy->spell_ns + ns;
	busy->spell_ns += ns;
}

static void charge(struct socstat_busy *busy, u64 now)
{
	if (now <= busy->charged_ns)
		return;
	charge_spell(busy, now - busy->charged_ns);
	if (busy->observing)
		busy->observed_ns += now - busy->charged_ns;
	if (busy->running)
		busy->busy_ns += now - busy->charged_ns;
	busy->charged_ns = now;
}

/* The clock may appear a moment after its driver has bound, or never. */
static void find_clock(struct socstat_busy *busy)
{
	struct socstat_clock *clock = socstat_clock_find(SOCSTAT_DEVFREQ, busy->device);

	if (!clock)
		return;
	raw_spin_lock(&clock->lock);
	if (!clock->activity) {
		socstat_clock_charge(clock);
		busy->rates.buckets = busy->buckets;
		WRITE_ONCE(clock->activity, &busy->rates);
		busy->clock = clock;
	}
	raw_spin_unlock(&clock->lock);
}

/* The time since the clock's last charge was busy time only if @was_busy. */
static void tell_clock(struct socstat_busy *busy, bool was_busy)
{
	if (unlikely(!busy->clock))
		find_clock(busy);
	if (!busy->clock)
		return;
	raw_spin_lock(&busy->clock->lock);
	busy->rates.users &= was_busy;
	socstat_clock_charge(busy->clock);
	busy->rates.known = true;
	busy->rates.users = !!busy->running;
	raw_spin_unlock(&busy->clock->lock);
}

void socstat_busy_add(struct socstat_busy *busy, const char *definition, u64 observed_ns,
		      u64 busy_ns)
{
	unsigned long flags;

	raw_spin_lock_irqsave(&busy->lock, flags);
	busy->definition = definition;
	busy->observed_ns += observed_ns;
	busy->busy_ns += busy_ns;
	raw_spin_unlock_irqrestore(&busy->lock, flags);
}

int socstat_busy_start(struct socstat_busy *busy, const char *definition)
{
	struct socstat_clients *clients = busy->clients;

	if (!clients) {
		clients = kvzalloc(sizeof(*clients), GFP_KERNEL);
		if (!clients)
			return -ENOMEM;
		socstat_clients_init(clients);
	}
	raw_spin_lock_irq(&busy->lock);
	charge(busy, socstat_awake_ns());
	busy->clients = clients;
	busy->definition = definition;
	busy->observing = true;
	raw_spin_unlock_irq(&busy->lock);
	return 0;
}

void socstat_busy_stop(struct socstat_busy *busy)
{
	charge(busy, socstat_awake_ns());
	busy->observing = false;
}

void socstat_busy_change(struct socstat_busy *busy, struct socstat_client *client,
			 int change, u64 now)
{
	bool was_busy = busy->running;

	if (client) {
		socstat_client_charge(client, now);
		client->running += change;
		client->is_waiting = false;
	}
	charge(busy, now);
	busy->running += change;
	if (was_busy != !!busy->running)
		tell_clock(busy, was_busy);
}

void socstat_busy_abandon(struct socstat_busy *busy, struct socstat_client *client,
			  u64 now)
{
	if (client)
		client->running--;
	if (--busy->running)
		return;
	now = max(busy->charged_ns, now);
	busy->abandoned_ns += now - busy->charged_ns;
	busy->charged_ns = now;
	tell_clock(busy, false);
}

static void read_rates(struct socstat_busy *busy, struct socstat_busy_totals *totals)
{
	const struct socstat_rate_times *times = &busy->clock->times;
	unsigned int bucket;

	raw_spin_lock(&busy->clock->lock);
	socstat_clock_charge(busy->clock);
	for (bucket = SOCSTAT_BUCKET_FIRST_RATE; bucket < times->end; bucket++)
		totals->rates[totals->rate_count++] = (struct socstat_bucket){
			.rate = times->buckets[bucket].rate,
			.ns = busy->rates.buckets[bucket].active_ns,
		};
	raw_spin_unlock(&busy->clock->lock);
}

void socstat_busy_read(struct socstat_busy *busy, struct socstat_busy_totals *totals)
{
	raw_spin_lock_irq(&busy->lock);
	charge(busy, socstat_awake_ns());
	totals->definition = busy->definition;
	totals->observed_ns = busy->observed_ns;
	totals->busy_ns = busy->busy_ns;
	totals->full_load_ns = busy->full_load_ns;
	totals->abandoned_ns = busy->abandoned_ns;
	totals->has_full_load = busy->clients;
	totals->rate_count = 0;
	if (!busy->clock && busy->observing)
		tell_clock(busy, false);
	if (busy->clock)
		read_rates(busy, totals);
	raw_spin_unlock_irq(&busy->lock);
	sort(totals->rates, totals->rate_count, sizeof(totals->rates[0]), socstat_compare_buckets,
	     NULL);
}

static bool read_client(struct socstat_busy *busy, unsigned int index,
			struct socstat_client *copy)
{
	struct socstat_client *client;
	bool used;

	raw_spin_lock_irq(&busy->lock);
	client = busy->clients ? &busy->clients->rows[index] : NULL;
	used = client && client->since_ns;
	/* An idle row keeps the time of its last use. */
	if (used && client->running)
		socstat_client_charge(client, socstat_awake_ns());
	if (used) {
		*copy = *client;
		client->is_read = true;
	}
	raw_spin_unlock_irq(&busy->lock);
	return used;
}

int socstat_busy_write_clients(struct socstat_busy *busy, const struct socstat_writer *writer,
			       socstat_write_client *write)
{
	struct socstat_client_reading *row;
	unsigned int i;

	if (!writer->counters)
		return 0;
	row = kzalloc(sizeof(*row), GFP_KERNEL);
	if (!row)
		return -ENOMEM;
	for (i = 0; i < SOCSTAT_CLIENTS; i++) {
		if (!read_client(busy, i, &row->client))
			continue;
		row->process = socstat_escape(row->escaped_process, sizeof(row->escaped_process),
					      row->client.process);
		row->cgroup = socstat_escape_path(row->escaped_cgroup, sizeof(row->escaped_cgroup),
						  row->client.cgroup);
		row->since_ns = socstat_known(row->client.since_ns);
		row->busy_ns = socstat_known(row->client.busy_ns);
		write(writer, row);
	}
	kfree(row);
	return 0;
}
