// SPDX-License-Identifier: GPL-2.0-only
#include <inttypes.h>

#include "subjects/clock/clock.h"

#define BAR_COLUMNS 30

static void table_row(struct screen *screen, const struct clock *clock, const char *rate,
		      struct number ns)
{
	static const char bar[BAR_COLUMNS + 1] = "##############################";
	const double share = clock_share(clock, ns);
	const int length = share <= 1 ? (int)(share * BAR_COLUMNS + 0.5) : 0;

	if (!ns.value)
		return;
	screen_add(screen, INK_PLAIN, "%20s %16.6f s %7s", rate, as_double(ns) / 1e9,
		   format_value(share, UNIT_SHARE).text);
	if (length)
		screen_add(screen, INK_CYAN, "  %.*s", length, bar);
	screen_add(screen, INK_PLAIN, "\n");
}

static void table_clock(struct screen *screen, const struct clock *clock)
{
	screen_add(screen, INK_BOLD, "%s/%s", clock->source, clock->name);
	if (clock->cpus)
		screen_add(screen, INK_PLAIN, " (CPUs %s)", clock->cpus);
	if (clock->bin_width.known)
		screen_add(screen, INK_PLAIN, " (in bins of %s)",
			   format_value(as_double(clock->bin_width), UNIT_HERTZ).text);
	if (!clock_in_hz(clock))
		screen_add(screen, INK_PLAIN, " (unit not known)");
	screen_add(screen, INK_PLAIN, ": %.6f s\n", as_double(clock->total_ns) / 1e9);

	foreach(const struct rate *, rate, &clock->rates)
		table_row(screen, clock, format_rate(rate->rate, clock_unit(clock)).text,
			  rate->residency_ns);
	table_row(screen, clock, "other", clock->other_ns);
	table_row(screen, clock, "unknown", clock->unknown_ns);
	table_row(screen, clock, "of that, offline", clock->offline_ns);
}

void shares_write_table(struct screen *screen, const struct model *model,
			const struct selection *selection)
{
	foreach(const struct clock *, clock, objects_of(clock, model)) {
		if (!clock_rates_selected(selection, clock))
			continue;
		if (screen->text.length)
			screen_add(screen, INK_PLAIN, "\n");
		table_clock(screen, clock);
	}
}

static void tsv_row(struct text *out, const struct clock *clock, const char *rate, struct number ns)
{
	const double share = clock_share(clock, ns);

	if (ns.value && !isnan(share))
		text_printf(out, "%s\t%s\t%s\t%" PRIu64 "\t%.6f\n", clock->source, clock->name,
			    rate, ns.value, 100 * share);
}

void shares_write_tsv(struct text *out, const struct model *model,
		      const struct selection *selection)
{
	char digits[DIGITS_SIZE];

	foreach(const struct clock *, clock, objects_of(clock, model)) {
		if (!clock_rates_selected(selection, clock))
			continue;
		foreach(const struct rate *, rate, &clock->rates)
			tsv_row(out, clock, spell_u64(digits, rate->rate), rate->residency_ns);
		tsv_row(out, clock, "other", clock->other_ns);
		tsv_row(out, clock, "unknown", clock->unknown_ns);
	}
}

struct track {
	const struct clock *clock;
	struct text name;
};

static int by_track_name(const void *left, const void *right)
{
	const struct track *a = left, *b = right;

	return strcmp(a->name.data, b->name.data);
}

static struct track track_of(const struct clock *clock)
{
	const size_t size = strlen(clock->name) + 1;
	struct track track = { .clock = clock };
	char *plain = allocated(malloc(size));

	if (strcmp(clock->source, "vendor") != 0)
		text_printf(&track.name, "%s/", clock->source);
	text_printf(&track.name, "%s Frequency", model_unescape(plain, size, clock->name));
	text_string(&track.name);
	free(plain);
	return track;
}

/* Perfetto leaves out a rate that was held for no time. */
static bool is_band(const struct clock *clock, const struct rate *rate)
{
	return clock_share(clock, rate->residency_ns) > 0;
}

static bool has_band(const struct clock *clock)
{
	foreach(const struct rate *, rate, &clock->rates)
		if (is_band(clock, rate))
			return true;
	return false;
}

static void write_track(struct text *out, const struct track *track)
{
	const struct clock *clock = track->clock;
	const char *comma = "";

	text_add(out, "\n  {\"freq_name\": ");
	text_add_quoted(out, track->name.data);
	text_add(out, ", \"band_stat\": [");
	foreach(const struct rate *, rate, &clock->rates) {
		if (!is_band(clock, rate))
			continue;
		text_printf(out,
			    "%s\n    {\"freq_value\": %" PRIu64
			    ", \"percentage\": %.6f, \"duration_ns\": %" PRIu64 "}",
			    comma, rate->rate, 100 * clock_share(clock, rate->residency_ns),
			    rate->residency_ns.value);
		comma = ",";
	}
	text_add(out, "]}");
}

void shares_write_perfetto(struct text *out, const struct model *model,
			   const struct selection *selection)
{
	struct track *tracks =
		allocated(calloc(objects_of(clock, model)->count + 1, sizeof(*tracks)));
	size_t count = 0;

	foreach(const struct clock *, clock, objects_of(clock, model))
		if (clock_rates_selected(selection, clock) && has_band(clock))
			tracks[count++] = track_of(clock);
	qsort(tracks, count, sizeof(*tracks), by_track_name);

	text_add(out, "{\"android_dvfs\": {\"freq_residencies\": [");
	for (size_t i = 0; i < count; i++) {
		text_add(out, i ? "," : "");
		write_track(out, &tracks[i]);
		text_free(&tracks[i].name);
	}
	text_add(out, "\n]}}\n");
	free(tracks);
}
