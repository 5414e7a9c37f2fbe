// SPDX-License-Identifier: GPL-2.0-only
#include <linux/bitmap.h>
#include <linux/errno.h>
#include <linux/glob.h>
#include <linux/hashtable.h>
#include <linux/kernel.h>
#include <linux/moduleparam.h>
#include <linux/spinlock.h>
#include <linux/stringhash.h>
#include <linux/vmalloc.h>

#include "clock/filter.h"
#include "socstat/escape.h"
#include "socstat/rate_times.h"

#define GLOBS_MAX 32
#define VERDICTS_MAX 1024
#define VERDICT_INDEX_BITS 9

static char *include[GLOBS_MAX];
static unsigned int include_count;
module_param_array(include, charp, &include_count, 0444);
MODULE_PARM_DESC(include, "Globs for NAME or SOURCE/NAME: count only these clocks");

static char *exclude[GLOBS_MAX];
static unsigned int exclude_count;
module_param_array(exclude, charp, &exclude_count, 0444);
MODULE_PARM_DESC(exclude, "Globs for NAME or SOURCE/NAME: never count these clocks");

/* A bit for each glob that has matched some clock. */
static DECLARE_BITMAP(include_used, GLOBS_MAX);
static DECLARE_BITMAP(exclude_used, GLOBS_MAX);

/*
 * A clock that has no slot comes here at each of its events. The globs never
 * change, so their verdict on a name is kept. When the cache is full, further
 * names are matched each time.
 */
struct verdict {
	struct hlist_node node;
	u8 clock_class;
	bool admitted;
	char name[SOCSTAT_NAME_MAX + 1];
};

/* Guards additions. Lookups take no lock, since a verdict is never changed or removed. */
static DEFINE_RAW_SPINLOCK(verdicts_lock);
static unsigned int verdict_count;

/* NULL if there are no globs. */
static struct {
	DECLARE_HASHTABLE(index, VERDICT_INDEX_BITS);
	struct verdict verdicts[VERDICTS_MAX];
} *cache;

int socstat_filter_init(void)
{
	/* "include=" means that there is no list. An empty list would admit nothing. */
	if (include_count == 1 && !*include[0])
		include_count = 0;
	if (exclude_count == 1 && !*exclude[0])
		exclude_count = 0;
	if (!include_count && !exclude_count)
		return 0;

	if (!IS_ENABLED(CONFIG_GLOB)) {
		pr_err("include and exclude need a kernel with CONFIG_GLOB\n");
		return -EINVAL;
	}
	cache = vzalloc(sizeof(*cache));
	return cache ? 0 : -ENOMEM;
}

void socstat_filter_exit(void)
{
	vfree(cache);
}

static bool any_matches(char *const *globs, unsigned int count, unsigned long *used,
			const char *path, const char *name)
{
	bool any = false;

	while (count--) {
		if (glob_match(globs[count], strchr(globs[count], '/') ? path : name)) {
			set_bit(count, used);
			any = true;
		}
	}
	return any;
}

static bool globs_admit(enum socstat_clock_class clock_class, const char *name)
{
	char path[sizeof("cpufreq/") + SOCSTAT_ESCAPED_SIZE(SOCSTAT_NAME_MAX)];
	size_t length = strlen(socstat_clock_class_name(clock_class));
	bool included, excluded;

	/* Users write globs for the names that they see, which are escaped. */
	memcpy(path, socstat_clock_class_name(clock_class), length);
	path[length++] = '/';
	name = socstat_escape(path + length, sizeof(path) - length, name);

	included = any_matches(include, include_count, include_used, path, name);
	excluded = any_matches(exclude, exclude_count, exclude_used, path, name);
	return (included || !include_count) && !excluded;
}

static u32 hash_of(const char *name)
{
	return hashlen_hash(hashlen_string(NULL, name));
}

static const struct verdict *find_verdict(enum socstat_clock_class clock_class, const char *name)
{
	const struct verdict *verdict;

	/* No verdict is removed, so this needs no rcu_read_lock(). */
	hash_for_each_possible_rcu(cache->index, verdict, node, hash_of(name), true)
		if (verdict->clock_class == clock_class && !strcmp(verdict->name, name))
			return verdict;
	return NULL;
}

/* Two CPUs may both add one name. That wastes an entry, and does no other harm. */
static void keep_verdict(enum socstat_clock_class clock_class, const char *name, bool admitted)
{
	struct verdict *verdict;
	unsigned long flags;

	if (READ_ONCE(verdict_count) == VERDICTS_MAX || strlen(name) > SOCSTAT_NAME_MAX)
		return;

	raw_spin_lock_irqsave(&verdicts_lock, flags);
	if (verdict_count < VERDICTS_MAX) {
		verdict = &cache->verdicts[verdict_count];
		WRITE_ONCE(verdict_count, verdict_count + 1);
		strscpy(verdict->name, name, sizeof(verdict->name));
		verdict->clock_class = clock_class;
		verdict->admitted = admitted;
		hash_add_rcu(cache->index, &verdict->node, hash_of(name));
	}
	raw_spin_unlock_irqrestore(&verdicts_lock, flags);
}

bool socstat_filter_admits(enum socstat_clock_class clock_class, const char *name)
{
	const struct verdict *verdict;
	bool admitted;

	if (!IS_ENABLED(CONFIG_GLOB) || !cache)
		return true;

	verdict = find_verdict(clock_class, name);
	if (verdict)
		return verdict->admitted;
	admitted = globs_admit(clock_class, name);
	keep_verdict(clock_class, name, admitted);
	return admitted;
}

static size_t list_unused(char *text, size_t size, char *const *globs, unsigned int count,
			  const unsigned long *used)
{
	size_t length = 0;
	unsigned int i;

	for (i = 0; i < count; i++)
		if (!test_bit(i, used))
			length += scnprintf(text + length, size - length, " '%s'", globs[i]);
	return length;
}

bool socstat_filter_list_unused(char *text, size_t size)
{
	size_t length = list_unused(text, size, include, include_count, include_used);

	return length + list_unused(text + length, size - length, exclude, exclude_count,
				    exclude_used);
}

bool socstat_filter_is_set(void)
{
	return cache;
}
