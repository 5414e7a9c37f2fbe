// SPDX-License-Identifier: GPL-2.0-only
#include "model/thermal.h"

#define ZONE_ROW(...) FIELD_ROW(struct zone, __VA_ARGS__)
#define TRIP_ROW(...) FIELD_ROW(struct trip, __VA_ARGS__)
#define COOLING_ROW(...) FIELD_ROW(struct cooling, __VA_ARGS__)

static const struct field zone_fields[] = { ZONE_FIELDS(ZONE_ROW) };
static const struct field trip_fields[] = { TRIP_FIELDS(TRIP_ROW) };
static const struct field cooling_fields[] = { COOLING_FIELDS(COOLING_ROW) };

const struct kind zone_kind = {
	KIND_FIELDS(struct zone, zone_fields),
	KIND_PARENT(&model_kind, struct model, zones),
	KIND_CHILDREN(&trip_kind, &cooling_kind),
	.limit = 256,
	.transient = true,
};

const struct kind trip_kind = {
	KIND_FIELDS(struct trip, trip_fields),
	KIND_PARENT(&zone_kind, struct zone, trips),
	.limit = MODEL_ITEMS_MAX,
	.transient = true,
};

const struct kind cooling_kind = {
	KIND_FIELDS(struct cooling, cooling_fields),
	KIND_PARENT(&zone_kind, struct zone, coolings),
	.limit = MODEL_ITEMS_MAX,
	.transient = true,
};

const struct cooling *zone_cooling(const struct zone *zone, const struct clock *clock)
{
	const struct cooling key = { .source = clock->source, .clock = clock->name };

	return object_find(&cooling_kind, zone, &key);
}

const struct zone *zone_likeliest(const struct model *model, const struct clock *clock)
{
	const struct zone *cooling_zone = NULL, *hottest = NULL;
	double furthest = 0;

	foreach(const struct zone *, zone, &model->zones) {
		const struct cooling *cooling = zone_cooling(zone, clock);
		double over;

		if (!zone->temperature.known)
			continue;
		if (!hottest || zone->temperature.value > hottest->temperature.value)
			hottest = zone;
		if (!cooling || !cooling->trip.known)
			continue;
		over = (double)zone->temperature.value - (double)cooling->trip.value;
		if (!cooling_zone || over > furthest) {
			cooling_zone = zone;
			furthest = over;
		}
	}
	return cooling_zone ? cooling_zone : hottest;
}
