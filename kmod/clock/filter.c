// SPDX-License-Identifier: GPL-2.0-only
#include <linux/errno.h>
#include <linux/glob.h>
#include <linux/kernel.h>
#include <linux/moduleparam.h>

#include "socstat/escape.h"
#include "clock/filter.h"
#include "socstat/rate_times.h"

#define GLOBS_MAX 32

static char *include[GLOBS_MAX];
static unsigned int include_count;
module_param_array(include, charp, &include_count, 0444);
MODULE_PARM_DESC(include, "Globs for NAME or SOURCE/NAME: count only these clocks");

static char *exclude[GLOBS_MAX];
static unsigned int exclude_count;
module_param_array(exclude, charp, &exclude_count, 0444);
MODULE_PARM_DESC(exclude, "Globs for NAME or SOURCE/NAME: never count these clocks");

int socstat_filter_init(void)
{
	/* "include=" means no list, not a list that nothing is on. */
	if (include_count == 1 && !*include[0])
		include_count = 0;

	if (IS_ENABLED(CONFIG_GLOB) || (!include_count && !exclude_count))
		return 0;
	pr_err("include and exclude need a kernel with CONFIG_GLOB\n");
	return -EINVAL;
}

static bool any_matches(char *const *globs, unsigned int count, const char *path,
			const char *name)
{
	while (count--)
		if (glob_match(globs[count], strchr(globs[count], '/') ? path : name))
			return true;
	return false;
}

bool socstat_filter_admits(const char *clock_class, const char *name)
{
	char path[sizeof("cpufreq/") + SOCSTAT_ESCAPED_SIZE(SOCSTAT_NAME_MAX)];
	size_t length;

	if (!IS_ENABLED(CONFIG_GLOB) || (!include_count && !exclude_count))
		return true;

	/* Users write globs for the names that they see. */
	length = strlen(clock_class);
	memcpy(path, clock_class, length);
	path[length++] = '/';
	name = socstat_escape(path + length, sizeof(path) - length, name);

	return (!include_count || any_matches(include, include_count, path, name)) &&
	       !any_matches(exclude, exclude_count, path, name);
}
