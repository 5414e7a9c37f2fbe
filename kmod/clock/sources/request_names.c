// SPDX-License-Identifier: GPL-2.0-only
#include "clock/owner.h"
#include "clock/sources/request_names.h"

static struct socstat_named_request *find(struct socstat_request_names *names, const void *request)
{
	unsigned int i;

	for (i = 0; i < SOCSTAT_NAMED_REQUESTS; i++)
		if (names->entries[i].request == request)
			return &names->entries[i];
	return NULL;
}

static void forget(struct socstat_request_names *names, const void *request)
{
	struct socstat_named_request *entry = find(names, request);

	if (entry)
		entry->request = NULL;
}

u8 socstat_request_names_get(struct socstat_request_names *names, const void *request)
{
	const struct socstat_named_request *entry = find(names, request);

	return entry ? entry->owner : SOCSTAT_OWNER_UNKNOWN;
}

void socstat_request_names_set(struct socstat_request_names *names, const void *request, u8 owner)
{
	struct socstat_named_request *entry = find(names, request) ?: find(names, NULL);

	if (!entry)
		entry = &names->entries[names->next++ % SOCSTAT_NAMED_REQUESTS];
	*entry = (struct socstat_named_request){ .request = request, .owner = owner };
}

void socstat_request_names_on_add(struct socstat_request_names *names, const void *old_winner,
				  const void *winner)
{
	unsigned int i;

	if (winner != old_winner) {
		forget(names, winner);
		return;
	}
	/* It lost, so it may be at the address of any loser that has gone. */
	for (i = 0; i < SOCSTAT_NAMED_REQUESTS; i++)
		if (names->entries[i].maybe_removed && names->entries[i].request != winner)
			names->entries[i].request = NULL;
}

void socstat_request_names_on_remove(struct socstat_request_names *names, const void *old_winner,
				     const void *winner)
{
	unsigned int i;

	if (winner != old_winner) {
		forget(names, old_winner);
		return;
	}
	/* It may have been any of the losers. */
	for (i = 0; i < SOCSTAT_NAMED_REQUESTS; i++)
		names->entries[i].maybe_removed = names->entries[i].request != winner;
}
