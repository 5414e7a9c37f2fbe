// SPDX-License-Identifier: GPL-2.0-only
#include <ctype.h>
#include <sys/param.h>

#include "check/check.h"

/* Levenshtein's, without regard to case. */
static size_t edit_distance(const char *a, const char *b)
{
	const size_t length = strlen(b);
	size_t *row = allocated(calloc(length + 1, sizeof(*row))), distance;

	for (size_t i = 0; i <= length; i++)
		row[i] = i;
	for (; *a; a++) {
		size_t diagonal = row[0]++;

		for (size_t i = 1; i <= length; i++) {
			const size_t replaced = diagonal + (tolower((unsigned char)*a) !=
							    tolower((unsigned char)b[i - 1]));

			diagonal = row[i];
			row[i] = MIN(replaced, MIN(row[i], row[i - 1]) + 1);
		}
	}
	distance = row[length];
	free(row);
	return distance;
}

/* People leave out the start of a name, so each part after a slash is tried too. */
void nearest_offer(struct nearest *nearest, const char *name)
{
	for (const char *part = name; part; part = strchr(part + 1, '/')) {
		const size_t distance = edit_distance(nearest->word, part + (*part == '/'));

		if (distance < nearest->distance) {
			nearest->distance = distance;
			nearest->name = name;
		}
	}
}
