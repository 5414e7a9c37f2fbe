// SPDX-License-Identifier: GPL-2.0-only
#include <linux/overflow.h>
#include <linux/slab.h>

#include "clock/inventory/entry.h"
#include "clock/inventory/survey.h"
#include "clock/inventory/users.h"

/* users.h says what it guards. */
DEFINE_MUTEX(socstat_users_lock);

static bool has_device_of(const struct socstat_user *user, const struct socstat_site *site)
{
	if (!user->device || !site->device)
		return !user->device && !site->device;
	return !strcmp(user->device, site->device) && !strcmp(user->bus, site->bus);
}

static struct socstat_user *make_user(const struct socstat_site *site)
{
	size_t bus_size = site->bus ? strlen(site->bus) + 1 : 1;
	size_t device_size = site->bus ? strlen(site->device) + 1 : 0;
	struct socstat_user *user;

	user = kzalloc(struct_size(user, bus, bus_size + device_size), GFP_KERNEL);
	if (!user)
		return NULL;
	user->node = site->node;
	if (site->bus) {
		memcpy(user->bus, site->bus, bus_size);
		user->device = memcpy(user->bus + bus_size, site->device, device_size);
	}
	return user;
}

/* Only a walk changes the lists, and so it may read them without the lock. */
static struct socstat_user *find_user(struct socstat_entry *entry, const struct socstat_site *site)
{
	struct socstat_user *user;

	list_for_each_entry(user, &entry->users, in_entry)
		if ((user->device || user->node == site->node) && has_device_of(user, site))
			return user;
	return NULL;
}

int socstat_users_add(struct socstat_entry *entry, const struct socstat_site *consumer,
		      unsigned int walk)
{
	struct socstat_user *old = find_user(entry, consumer), *user = old ?: make_user(consumer);

	if (!user)
		return -ENOMEM;
	mutex_lock(&socstat_users_lock);
	user->last_walk = walk;
	user->is_bound = consumer->is_bound;
	if (!old)
		list_add_tail(&user->in_entry, &entry->users);
	mutex_unlock(&socstat_users_lock);
	return 0;
}

void socstat_users_sweep(struct socstat_entry *entry, unsigned int walk)
{
	struct socstat_user *user, *next;

	list_for_each_entry_safe(user, next, &entry->users, in_entry) {
		if (user->last_walk == walk)
			continue;
		mutex_lock(&socstat_users_lock);
		list_del(&user->in_entry);
		mutex_unlock(&socstat_users_lock);
		kfree(user);
	}
}
