/* SPDX-License-Identifier: GPL-2.0-only */
/* The metrics: a walk over the model, from which every format is made. */
#ifndef SOCSTAT_FAMILIES_H
#define SOCSTAT_FAMILIES_H

#include "base/flags.h"
#include "model/model.h"

#define LABELS_MAX 6

enum family_type {
	FAMILY_COUNTER,
	FAMILY_GAUGE,
	FAMILY_INFO,
};

struct walk;

struct family {
	const char *name; /* without _total or _info; NULL: there is none */
	const char *help;
	enum family_type type;
	int value; /* for @collect: which of an item's values */
	void (*collect)(struct walk *walk);
	const char *counter; /* for @collect: which counter */
};

struct label {
	const char *name;
	const char *value;
};

/* Exact, where a double would lose the low digits. */
struct decimal {
	uint64_t whole;
	uint32_t billionths;
};

struct series {
	const struct family *family;
	bool first; /* of its family */
	struct label labels[LABELS_MAX];
	size_t label_count;
	struct decimal value;
};

/* Which of the costly series the user wants. Starts zeroed. */
struct selection {
	struct words include;
	struct words exclude;
	bool gpu_raw;
};

/* clang-format off */
#define RESIDENCY_FLAGS(selection)					\
	{ "residency.include", "GLOB",					\
	  "Break down by rate only the clocks whose NAME or SOURCE/NAME matches.\n" \
	  "      Repeatable.",						\
	  .words = &(selection)->include },				\
	{ "residency.exclude", "GLOB",					\
	  "Don't break down the clocks that match. Repeatable.",	\
	  .words = &(selection)->exclude }

#define SELECTION_FLAGS(selection)					\
	RESIDENCY_FLAGS(selection),					\
	{ "gpu.raw", NULL, "Add every GPU counter under Arm's name.",	\
	  .given = &(selection)->gpu_raw }
/* clang-format on */

bool selection_has_rates(const struct selection *selection,
			 const struct clock *clock);

typedef void visit_series(const struct series *series, void *context);

/* Visits each series, family by family. A zeroed @model is one that is down. */
void families_walk(const struct model *model, const struct selection *selection,
		   visit_series *visit, void *context);

/* What follows a family's name in the name of its series. */
const char *family_suffix(const struct family *family);

/* The unit that ends its name, or "". */
const char *family_unit(const struct family *family);

#endif
