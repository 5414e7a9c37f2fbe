/* SPDX-License-Identifier: GPL-2.0-only */
/* An object's folder in sysfs, with a file for each field. Every function here may sleep. */
#ifndef SOCSTAT_OBJECT_H
#define SOCSTAT_OBJECT_H

#include <linux/kobject.h>

#include "core/kind.h"

/**
 * struct socstat_object - the sysfs folder of one object
 * @kobj: the folder
 * @kind: says which files it has, and how to read them
 * @data: the clock, GPU or CPU, which is passed to the methods of @kind
 * @created: a bit for each file that exists: first the kind's files, then its fields
 */
struct socstat_object {
	struct kobject kobj;
	const struct socstat_kind *kind;
	void *data;
	unsigned long created[];
};

/* Make an empty folder. Returns NULL if there is no memory. */
struct socstat_object *socstat_object_create(const struct socstat_kind *kind, void *data,
					     struct kobject *parent, const char *name);

/*
 * Create the files that the object should have, and doesn't have yet. After an
 * error, the next call continues where this one stopped. The caller serializes
 * the calls for one object. This doesn't wait for readers.
 */
int socstat_object_update(struct socstat_object *object);

/* Waits for readers, so the object's data can be freed afterwards. Accepts NULL. */
void socstat_object_remove(struct socstat_object *object);

/* Returns a new reading for the caller to kfree(), or NULL. */
void *socstat_object_read(struct socstat_object *object);

/* The show method of a field that is one value. */
ssize_t socstat_field_show(struct socstat_object *object, const struct socstat_field *field,
			   char *page);

#endif
