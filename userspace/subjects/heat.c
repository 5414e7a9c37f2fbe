// SPDX-License-Identifier: GPL-2.0-only
/* The findings about thermal zones, and the zone that explains a cap. */
#include "findings/findings.h"
#include "subjects/thermal.h"

#define COLD_TRIP_MAX 30000
/* So that of two spells past one trip, the hotter is the worse. */
#define COST_OF_A_DEGREE 0.001

/* A single reading has no peak, but the module's is that of its session. */
static double hottest(const struct model *model, const struct zone *zone)
{
	if (zone->peak.known)
		return as_celsius(zone->peak);
	return as_celsius(signed_max(zone->temperature,
				     zone_peak_since(model, zone, model->loaded_ns.value)));
}

/* The lowest of that type. Some drivers leave an unused one at 0, or have one for the cold. */
static struct signed_number lowest_trip(const struct zone *zone, const char *type)
{
	struct signed_number lowest = { 0 };

	foreach(const struct trip *, trip, &zone->trips)
		if (trip->type && !strcmp(trip->type, type) &&
		    trip->temperature.value > COLD_TRIP_MAX &&
		    (!lowest.known || trip->temperature.value < lowest.value))
			lowest = trip->temperature;
	return lowest;
}

/* Why a zone may have capped a clock, the weakest first. A passive trip is one that slows. */
enum evidence {
	EVIDENCE_TEMPERATURE,
	EVIDENCE_HAS_PASSIVE_TRIP,
	EVIDENCE_PAST_ACTIVE_TRIP,
	EVIDENCE_PAST_PASSIVE_TRIP,
	EVIDENCE_COOLS_CLOCK,
};

/* Sets @trip to the one that the evidence rests on, if any. */
static enum evidence weigh(const struct zone *zone, double celsius, const struct clock *clock,
			   struct signed_number *trip)
{
	const struct cooling *cooling =
		find_object(cooling, zone, .source = clock->source, .clock = clock->name);
	const struct signed_number active = lowest_trip(zone, "active");

	if (cooling && cooling->trip.known) {
		*trip = cooling->trip;
		return EVIDENCE_COOLS_CLOCK;
	}
	*trip = lowest_trip(zone, "passive");
	if (trip->known)
		return celsius >= as_celsius(*trip) ? EVIDENCE_PAST_PASSIVE_TRIP :
						      EVIDENCE_HAS_PASSIVE_TRIP;
	if (!active.known || celsius < as_celsius(active))
		return EVIDENCE_TEMPERATURE;
	*trip = active;
	return EVIDENCE_PAST_ACTIVE_TRIP;
}

struct heat heat_behind_cap(const struct model *model, const struct clock *clock)
{
	enum evidence strongest = EVIDENCE_TEMPERATURE;
	double furthest = -INFINITY;
	struct heat heat = { .celsius = NAN };

	foreach(const struct zone *, zone, objects_of(zone, model)) {
		struct signed_number trip;
		const double celsius = hottest(model, zone);
		const enum evidence evidence = weigh(zone, celsius, clock, &trip);
		const double over = celsius - or_else(as_celsius(trip), 0);

		if (isnan(celsius) || evidence < strongest ||
		    (evidence == strongest && over <= furthest))
			continue;
		heat = (struct heat){ zone, trip, celsius };
		strongest = evidence;
		furthest = over;
	}
	return heat;
}

static void find_hot(struct search *search)
{
	static const struct {
		const char *type, *advice;
		double cost;
	} trips[] = {
		{ "critical",
		  "The kernel powers the board off at that trip. Look at the cooling at once.",
		  0.5 },
		{ "hot", "The board is close to powering off. Look at the cooling and the load.",
		  0.3 },
		{ "passive",
		  "Look at the cooling and the load, and at what is meant to slow down at that trip.",
		  0.1 },
	};
	const struct zone *zone = search->subject->object;
	const double celsius = hottest(search->subject->model, zone);

	for (size_t i = 0; i < COUNT_OF(trips); i++) {
		const double trip = as_celsius(lowest_trip(zone, trips[i].type));

		if (!(celsius >= trip))
			continue;
		text_printf(&search->text, "%s reached %s; its %s trip is %s.", zone->name,
			    format_value(celsius, UNIT_CELSIUS).text, trips[i].type,
			    format_value(trip, UNIT_CELSIUS).text);
		search_value(search, celsius);
		search->spell.zone = zone->name;
		search->spell.celsius = celsius;
		search->spell.holds_at_end = as_celsius(zone->temperature) >= trip;
		search_found(search, trips[i].cost + COST_OF_A_DEGREE * (celsius - trip), "%s",
			     trips[i].advice);
		return;
	}
}

static void find_silent_sensor(struct search *search)
{
	const struct zone *zone = search->subject->object;

	if (zone->temperature.known || zone->off.value)
		return;
	search_missed(search, "grep . /sys/class/thermal/thermal_zone*/temp",
		      "The temperature of %s: its sensor gave no answer.", zone->name);
}

/* clang-format off */
const struct finding_row thermal_findings[] = {
	{ &zone_subjects, "hot", find_hot,
	  .flags = FINDING_ACUTE | FINDING_SYMPTOM | FINDING_SAMPLED, .unit = UNIT_CELSIUS },
	{ &zone_subjects, .find = find_silent_sensor },
	{ 0 },
};
/* clang-format on */
