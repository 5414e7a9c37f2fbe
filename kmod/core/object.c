// SPDX-License-Identifier: GPL-2.0-only
#include <linux/bitops.h>
#include <linux/slab.h>

#include "compat/kobject.h"
#include "core/access.h"
#include "core/object.h"

void *socstat_object_read(struct socstat_object *object)
{
	void *reading = kzalloc(object->kind->reading_size, GFP_KERNEL);

	if (reading)
		object->kind->read(object->data, reading);
	return reading;
}

static ssize_t emit_value(const struct socstat_field *field, const void *reading, char *page)
{
	/* Unknown is an error, since a shell's arithmetic would take any word for zero. */
	if (!socstat_field_is_known(field, reading))
		return field->flags & SOCSTAT_FIELD_DASH ? sysfs_emit(page, "-\n") : -ENODATA;
	if (!socstat_field_is_number(field)) {
		const char *text = socstat_field_text(field, reading);

		/* sysfs_emit() would cut it short in silence. */
		return strlen(text) < PAGE_SIZE - 1 ? sysfs_emit(page, "%s\n", text) : -EFBIG;
	}
	if (field->type == SOCSTAT_FIELD_SIGNED)
		return sysfs_emit(page, "%lld\n", (s64)socstat_field_number(field, reading)->value);
	return sysfs_emit(page, "%llu\n", socstat_field_number(field, reading)->value);
}

ssize_t socstat_field_show(struct socstat_object *object, const struct socstat_field *field,
			   char *page)
{
	void *reading = socstat_object_read(object);
	ssize_t length;

	if (!reading)
		return -ENOMEM;
	length = emit_value(field, reading, page);
	kfree(reading);
	return length;
}

static ssize_t object_show(struct kobject *kobj, struct attribute *attr, char *page)
{
	struct socstat_object *object = container_of(kobj, struct socstat_object, kobj);
	const struct socstat_field *file = container_of(attr, struct socstat_field, attr);

	if (file->flags & SOCSTAT_FIELD_RESTRICTED && object->kind->prepare)
		object->kind->prepare();
	return file->show(object, file, page);
}

static void object_get_ownership(socstat_owned_kobject *kobj, kuid_t *uid, kgid_t *gid)
{
	if (container_of(kobj, struct socstat_object, kobj)->kind->restricted)
		*gid = socstat_counter_gid();
}

static void object_release(struct kobject *kobj)
{
	kfree(container_of(kobj, struct socstat_object, kobj));
}

static const struct sysfs_ops object_ops = { .show = object_show };

static socstat_kobj_type object_type = {
	.release = object_release,
	.sysfs_ops = &object_ops,
	.get_ownership = object_get_ownership,
};

struct socstat_object *socstat_object_create(const struct socstat_kind *kind, void *data,
					     struct kobject *parent, const char *name)
{
	size_t words = BITS_TO_LONGS(kind->file_count + kind->field_count);
	struct socstat_object *object;

	object = kzalloc(struct_size(object, created, words), GFP_KERNEL);
	if (!object)
		return NULL;
	object->kind = kind;
	object->data = data;
	if (kobject_init_and_add(&object->kobj, &object_type, parent, "%s", name)) {
		kobject_put(&object->kobj);
		return NULL;
	}
	return object;
}

static bool should_have(struct socstat_object *object, const struct socstat_field *file)
{
	if (file->flags & SOCSTAT_FIELD_NO_FILE || (file->record && socstat_field_is_key(file)))
		return false;
	return !object->kind->has_file || object->kind->has_file(object->data, file);
}

/* Create the missing files that have SOCSTAT_FIELD_LAST, or those that don't. */
static int create_files(struct socstat_object *object, bool last)
{
	const struct socstat_kind *kind = object->kind;
	const struct socstat_field *file;
	unsigned int i;
	int err;

	for (i = 0; i < kind->file_count + kind->field_count; i++) {
		file = i < kind->file_count ? &kind->files[i] : &kind->fields[i - kind->file_count];
		if (test_bit(i, object->created) || last != !!(file->flags & SOCSTAT_FIELD_LAST) ||
		    !should_have(object, file))
			continue;
		err = sysfs_create_file(&object->kobj, &file->attr);
		if (err)
			return err;
		__set_bit(i, object->created);
	}
	return 0;
}

int socstat_object_update(struct socstat_object *object)
{
	return create_files(object, false) ?: create_files(object, true);
}

void socstat_object_remove(struct socstat_object *object)
{
	if (!object)
		return;
	kobject_del(&object->kobj);
	kobject_put(&object->kobj);
}
