/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * The owners of the requests in one QoS list, by each request's address, which is never read.
 * The caller locks. All zeroes is an empty table.
 */
#ifndef SOCSTAT_CLOCK_REQUEST_NAMES_H
#define SOCSTAT_CLOCK_REQUEST_NAMES_H

#include <linux/types.h>

#define SOCSTAT_NAMED_REQUESTS 8

struct socstat_request_names {
	struct socstat_named_request {
		const void *request; /* NULL if this entry is free */
		u8 owner;
		bool maybe_removed;
	} entries[SOCSTAT_NAMED_REQUESTS];
	unsigned int next; /* the entry to use when none is free */
};

/* Returns SOCSTAT_OWNER_UNKNOWN for a request that has no name. */
u8 socstat_request_names_get(struct socstat_request_names *names, const void *request);
void socstat_request_names_set(struct socstat_request_names *names, const void *request, u8 owner);

/*
 * A new request may get the address of an old one, and must not get its name. The kernel's event
 * doesn't say which request came or went, so these go by the list's winner before and after it.
 */
void socstat_request_names_on_add(struct socstat_request_names *names, const void *old_winner,
				  const void *winner);
void socstat_request_names_on_remove(struct socstat_request_names *names, const void *old_winner,
				     const void *winner);

#endif
