/* SPDX-License-Identifier: GPL-2.0-only */
/* A metric family, and one series of it. */
#ifndef SOCSTAT_METRICS_SERIES_H
#define SOCSTAT_METRICS_SERIES_H

#include "model/model.h"
#include "model/selection.h"

#define LABELS_MAX 8
#define LABEL_NAME_MAX 32

enum family_type {
	FAMILY_COUNTER,
	FAMILY_GAUGE,
	FAMILY_INFO,
};

struct named_counters;
struct walk;

/* A metric family. It has series only for the objects of @kind. */
struct family {
	const char *name; /* without _total or _info */
	const char *help;
	const struct kind *kind;
	/* Emits the series of @object, if it has one. NULL: emit the field. */
	void (*collect)(struct walk *walk, const void *object);
	/* If set, this entry stands for the families of all those counters. */
	const struct named_counters *named;
	uint16_t offset; /* of the field that it shows; 0 if it shows none */
	uint8_t type; /* enum family_type */
	uint8_t variant; /* for @collect, where several families share it */
};

struct label {
	const char *name;
	const char *value;
};

/* Exact, where a double would lose the low digits. */
struct decimal {
	uint64_t whole;
	uint32_t billionths;
	bool negative;
};

struct series {
	const struct family *family;
	bool first; /* of its family */
	struct label labels[LABELS_MAX];
	size_t label_count;
	/* How many of the first labels are as in the family's previous series. */
	size_t repeated_labels;
	/* The first @owner_labels name this object, which is at @owner_at in its set. */
	const void *owner;
	size_t owner_at, owner_labels;
	struct decimal value;
};

typedef void visit_series(const struct series *series, void *context);

/* What follows a family's name in the name of its series. */
const char *family_suffix(const struct family *family);

/* The unit that ends its name, or "". */
const char *family_unit(const struct family *family);

/* How many of the model's units make one of that unit, as nanoseconds make a second. */
uint32_t family_unit_parts(const struct family *family);

#endif
