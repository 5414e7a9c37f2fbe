/* SPDX-License-Identifier: GPL-2.0-only */
/* Stands in for kbase's counter virtualizer. */
#ifndef BOARD_KBASE_HWCNT_VIRTUALIZER_H
#define BOARD_KBASE_HWCNT_VIRTUALIZER_H

#include "mali_kbase_hwcnt_types.h"

struct kbase_hwcnt_virtualizer {
	struct kbase_hwcnt_metadata metadata;
	bool deaf; /* the firmware's next interrupt will be lost */
	int clients;
};

struct kbase_hwcnt_virtualizer_client {
	struct kbase_hwcnt_virtualizer *owner;
	struct board_kbase_client client;
};

static inline const struct kbase_hwcnt_metadata *
kbase_hwcnt_virtualizer_metadata(struct kbase_hwcnt_virtualizer *virtualizer)
{
	return virtualizer ? &virtualizer->metadata : NULL;
}

static inline int
kbase_hwcnt_virtualizer_client_create(struct kbase_hwcnt_virtualizer *virtualizer,
				      const struct kbase_hwcnt_enable_map *map,
				      struct kbase_hwcnt_virtualizer_client **result)
{
	struct kbase_hwcnt_virtualizer_client *made = kzalloc(sizeof(*made), GFP_KERNEL);
	int err = made ? board_kbase_join(&made->client, "bridge") : -ENOMEM;

	if (err) {
		kfree(made);
		return err;
	}
	if (virtualizer->deaf || memchr(map->enabled, false, map->metadata->blocks))
		made->client.dead = true;
	made->owner = virtualizer;
	virtualizer->clients++;
	*result = made;
	return 0;
}

static inline int kbase_hwcnt_virtualizer_client_dump(struct kbase_hwcnt_virtualizer_client *from,
						      u64 *start_ns, u64 *end_ns,
						      struct kbase_hwcnt_dump_buffer *buffer)
{
	const struct kbase_hwcnt_metadata *metadata = &from->owner->metadata;
	int err = board_kbase_dump(&from->client);
	size_t kind, i;

	if (err)
		return err;
	for (kind = 0; kind < metadata->kinds; kind++)
		for (i = 0; i < metadata->kind[kind].instances; i++)
			board_kbase_fill(&from->client, metadata->kind[kind].type, i,
					 find_block(buffer, kind, i), board_kbase_gpu.values,
					 sizeof(*buffer->dump_buf));
	*start_ns = from->client.start_ns;
	*end_ns = from->client.end_ns;
	return 0;
}

static inline void
kbase_hwcnt_virtualizer_client_destroy(struct kbase_hwcnt_virtualizer_client *client)
{
	client->owner->clients--;
	board_kbase_leave();
	kfree(client);
}

#endif
