// SPDX-License-Identifier: GPL-2.0-only
/*
 * The clks that the module can't reach, such as DRAM's, from each one's folder in debugfs.
 * clk_summary is never read: on newer kernels that wakes every clock controller.
 */
#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "context/context.h"
#include "model/snapshot.h"
#include "subjects/clock/clk.h"

#define FOLDER "/sys/kernel/debug/clk"
/* A change of state has an event, so only a new parent is learnt this late. */
#define PARENTS_NS (60 * BILLION)
#define DEPTH_MAX 256

struct entry {
	const char *name, *folder; /* as in struct sysfs_device */
	const char *parent_name;
	struct entry *parent;
	struct number count, rate;
	bool has_disabled_below;
	bool is_in_use; /* it was on, or has had an event since */
	bool had_event; /* the module had a clock for it, once it had been read */
};

/* It takes thousands of reads, so a program that keeps watch keeps it. */
static struct {
	SET_OF(struct entry) entries; /* by name */
	const char *session;
	uint64_t heard_since_ns, read_ns, parents_ns;
	struct stat folder;
	struct pool pool;
} listing;

static int by_name(const void *context, const void *left, const void *right)
{
	(void)context;
	return strcmp(((const struct entry *)left)->name, ((const struct entry *)right)->name);
}

static struct entry *find_entry(const char *name)
{
	size_t at;

	return name && set_locate(as_set(&listing.entries), by_name, NULL,
				  &(struct entry){ .name = name }, &at) ?
		       listing.entries.items[at] :
		       NULL;
}

static bool has_had_event(const struct model *model, const char *name)
{
	const struct clock *clock = model_clock(model, "clk", name);

	return clock && !clock->is_derived;
}

static void link_entries(void)
{
	foreach(struct entry *, entry, &listing.entries)
		entry->parent = find_entry(entry->parent_name);
	foreach(const struct entry *, entry, &listing.entries)
		for (struct entry *above = entry->parent;
		     above && !entry->count.value && !above->has_disabled_below;
		     above = above->parent)
			above->has_disabled_below = true;
}

static void read_listing(int top, const struct model *model, const struct stat *about_top)
{
	struct pool *pool = &listing.pool;
	struct model later = { 0 };
	struct sysfs_devices folders;
	struct error error;

	pool_free(pool);
	memset(&listing, 0, sizeof(listing));
	folders = sysfs_devices(pool, top, "", NULL);
	foreach(const struct sysfs_device *, device, &folders) {
		const int folder = sysfs_open(top, "%s", device->folder);
		struct entry entry = { .name = device->name,
				       .folder = device->folder,
				       .parent_name = sysfs_name(pool, folder, "clk_parent"),
				       .count = sysfs_number(folder, "clk_enable_count", 1) };

		sysfs_close(folder);
		entry.is_in_use = entry.count.value;
		/* The module registers that one, to take the framework's lock. */
		if (entry.count.known && strcmp(entry.name, "socstat") != 0)
			set_append(pool, &listing.entries, pool_clone(pool, &entry));
	}
	link_entries();

	/* A clk that was first enabled just now must not pass for one that was on all along. */
	snapshot_read(SNAPSHOT_DEVICE, &later, &error);
	foreach(struct entry *, entry, &listing.entries)
		entry->had_event = has_had_event(&later, entry->name);
	model_free(&later);
	listing.session = pool_copy(pool, model->session);
	listing.heard_since_ns = model->clks_heard_since_ns.value;
	listing.read_ns = listing.parents_ns = monotonic_ns();
	listing.folder = *about_top;
}

/* Only those of the clks that are or were in use, which are few. */
static void read_parents(int top)
{
	foreach(struct entry *, entry, &listing.entries) {
		struct pool pool = { 0 };
		const char *name;

		if (!entry->is_in_use)
			continue;
		name = sysfs_name(&pool, top, pool_join(&pool, entry->folder, "/", "clk_parent"));
		entry->parent = find_entry(name);
		entry->parent_name = entry->parent ? entry->parent->name : NULL;
		pool_free(&pool);
	}
	listing.parents_ns = monotonic_ns();
}

/* A clk that comes adds a link to the folder, and one that goes changes its time. */
static void refresh_listing(int top, const struct model *model)
{
	struct stat folder = { 0 };

	fstat(top, &folder);
	if (!listing.session || strcmp(listing.session, model->session) != 0 ||
	    listing.heard_since_ns != model->clks_heard_since_ns.value ||
	    folder.st_nlink != listing.folder.st_nlink ||
	    memcmp(&folder.st_mtim, &listing.folder.st_mtim, sizeof(folder.st_mtim)) != 0)
		read_listing(top, model, &folder);
	foreach(const struct clock *, clock, objects_of(clock, model)) {
		struct entry *entry = clock->is_derived ? NULL : find_entry(clock->name);

		if (entry)
			entry->is_in_use = true;
	}
	if (monotonic_ns() - listing.parents_ns > PARENTS_NS)
		read_parents(top);
}

static bool is_rate_cached(int folder)
{
	const int fd = openat(folder, "clk_flags", O_RDONLY | O_CLOEXEC);
	char flags[1024] = "";
	bool is_read;

	if (fd < 0)
		return false;
	is_read = read(fd, flags, sizeof(flags) - 1) >= 0;
	close(fd);
	return is_read && !strstr(flags, "CLK_GET_RATE_NOCACHE");
}

/*
 * Reading a rate that the framework doesn't cache asks the drivers of that clk and of all below
 * it, and wakes their devices. Only the device of an enabled clk is sure to be awake.
 */
static struct number read_rate(int top, const struct entry *entry)
{
	const int folder = sysfs_open(top, "%s", entry->folder);
	const bool is_fresh = monotonic_ns() - listing.read_ns < BILLION;
	struct number rate = { 0 };

	if (is_rate_cached(folder) ||
	    (is_fresh && entry->count.value && !entry->has_disabled_below))
		rate = sysfs_number(folder, "clk_rate", 1);
	sysfs_close(folder);
	return rate.value ? rate : (struct number){ 0 };
}

/* A mux that switches sends no event for the clks below it. */
static bool rate_has_held(const struct model *model, const struct entry *entry)
{
	for (size_t depth = 0; entry && depth < DEPTH_MAX; entry = entry->parent, depth++) {
		const struct clock *clock = model_clock(model, "clk", entry->name);

		if (clock && !clock->is_derived &&
		    (clock->transitions.value || clock->unknown_ns.value))
			return false;
	}
	return !entry;
}

static void add_steady(int top, struct model *model, struct clk *clk, struct entry *entry)
{
	const bool enabled = entry->count.value;

	/* A gate that firmware left open has a count of 0, so only a count above that corrects. */
	if (!clk->enabled.known || enabled > clk->enabled.value)
		clk->debugfs_enabled = known(enabled);
	if (!enabled || clk->rate.known)
		return;
	clk->debugfs_rate_has_held = known(rate_has_held(model, entry));
	if (!entry->rate.known || !clk->debugfs_rate_has_held.value)
		entry->rate = read_rate(top, entry);
	clk->debugfs_rate = entry->rate;
}

static void add_entry(int top, struct model *model, struct entry *entry)
{
	struct clock *clock = find_object(clock, model, .source = "clk", .name = entry->name);
	struct clk *clk = find_object(clk, model, .name = entry->name);

	if (!clk) {
		clk = add_object(clk, model, model, .name = entry->name);
		if (!clk)
			return;
		clk->parent = entry->parent_name ? model_name(model, entry->parent_name) : NULL;
	}
	if (!clock || clock->is_derived) {
		if (!entry->had_event)
			add_steady(top, model, clk, entry);
		return;
	}
	/* Its events were all of one sort, and so told only its rate or only its state. */
	if (!clock->observed_ns.known)
		clock->active = known(!!entry->count.value);
	if (clock->active.value && !clock->rate.known)
		clock->rate = read_rate(top, entry);
}

/* Most clks are off and have had no event, and those have no series. */
static void add_entries(int top, struct model *model)
{
	foreach(struct entry *, entry, &listing.entries)
		if (!model->is_for_metrics || entry->is_in_use)
			add_entry(top, model, entry);
}

static const char *fix_for(const struct model *model, int cause)
{
	if (model_source_is(model, "clk-enable", "off"))
		return "set the module's parameter activity to 1";
	if (!model->clks_heard_since_ns.known)
		return "the module must hear every clk: load it with no include or exclude, and a high enough max_clocks";
	if (cause == EACCES || cause == EPERM)
		return "run socstat as root, on a kernel that is not locked down";
	return "mount debugfs on /sys/kernel/debug, and run socstat as root";
}

void clks_read_debugfs(struct model *model)
{
	const int top = model->clks_heard_since_ns.known ? sysfs_open(AT_FDCWD, FOLDER) : -1;
	int cause = errno;

	if (top >= 0)
		refresh_listing(top, model);
	if (top >= 0 && (listing.entries.count || !objects_of(clk, model)->count)) {
		add_entries(top, model);
		model_add_status(model, CLK_DEBUGFS_SOURCE, "working", FOLDER);
	} else if (find_object(status, model, .source = "inventory")) {
		/* Under a lockdown the folders can be listed, but their files can't be opened. */
		cause = top >= 0 ? EPERM : cause;
		model_add_status(model, CLK_DEBUGFS_SOURCE, "absent", fix_for(model, cause));
	}
	sysfs_close(top);
}
