// SPDX-License-Identifier: GPL-2.0-only
/*
 * watch-totals snapshot|sysfs STOP_FILE: read socstat over and over until that
 * file exists, and fail if a total falls within one session. The module may
 * come and go meanwhile. After each round, prints how many totals it has compared.
 */
#define _GNU_SOURCE
#include <err.h>
#include <fcntl.h>
#include <ftw.h>
#include <search.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#define ROOT "/sys/kernel/socstat"
#define KEY_SIZE 512
#define SESSION_SIZE 17

struct total {
	char key[KEY_SIZE];
	unsigned long long value;
};

/*
 * Each column after the record's name is a key (k), a total (t) or neither (.).
 * An s is when the totals began, of this record and of those below it that follow.
 * A * stands for free text. This table is written by hand on purpose: a record or
 * a column that it lacks is an error, so that no new total goes unwatched.
 */
static const struct {
	const char *record, *columns;
} layouts[] = {
	{ "socstat", "." },
	{ "session", "." },
	{ "module", "." },
	{ "boot_id", "." },
	{ "kernel", "." },
	{ "board", "." },
	{ "monotonic_ns", "t" },
	{ "boottime_ns", "t" },
	{ "loaded_ns", "." },
	{ "withheld", "." },
	{ "status", "..*" },
	{ "suspended_ns", "t" },
	{ "dropped", "kt" },
	{ "clks_heard_since_ns", "." },
	{ "clk", "k......" },
	{ "clk_user", "kkk." },
	{ "clock", "kk..tttt" },
	{ "clock_info", "kk.." },
	{ "clock_limits", "kk..tttt" },
	{ "clock_activity", "kk.ttt" },
	{ "clock_load", "kktt" },
	{ "clock_gate", "kk..." },
	{ "clock_runtime_suspended", "kkt" },
	{ "clock_offline", "kkt" },
	{ "clock_bins", "kk.t.t.t." },
	{ "clock_other", "kkt.tt.tt." },
	{ "clock_causes", "kk..ttt" },
	{ "owner", "kkkttt." },
	{ "owner_load", "kkkttt" },
	{ "limit", "kkkt" },
	{ "governor", "kkkt" },
	{ "power", "kkk.." },
	{ "residency", "kkkt" },
	{ "active_residency", "kkktt" },
	{ "engine", "k..ttt" },
	{ "engine_client", "kkkst" },
	{ "gpu", "k......" },
	{ "gpu_samples", "ktt.tt" },
	{ "gpu_counter", "kkt" },
	{ "gpu_raw", "kkt" },
	{ "gpu_busy", "k.tt" },
	{ "gpu_full_load", "kt" },
	{ "gpu_busy_residency", "kkt" },
	{ "gpu_client", "kkkst" },
	{ "cpu", "k.." },
	{ "cpu_counter", "kktttt" },
	{ "cgroups_observed_ns", "t" },
	{ "cgroup", "ks" },
	{ "cgroup_cpu", "kktt.t" },
	{ "cgroup_residency", "kkkt" },
	{ "thermal_peak", "kk.." },
	{ "device", "ks.tt..." },
	{ "device_holder", "kks.t" },
	{ "wakeups_observed_ns", "t" },
	{ "cpu_wake", "ks.t" },
	{ "cpu_latency", "ks.t" },
	{ "resume", "kst" },
	{ "firmware_observed_ns", "t" },
	{ "firmware_condition", "kt" },
	{ "firmware_clock", "ktt." },
	{ "end", "" },
};

static const char gauges[] =
	" session status rate top_rate limit floor active cpus label bin_width"
	" limit_owner floor_owner busy_definition driver clks thermal_peaks"
	" model cores l2_slices bus_bytes via device_name last_sample_ns core_type online ";

static char text[1 << 22];
static char session[SESSION_SIZE];
static char since[24];
static void *totals;
static unsigned long compared;

static int compare_keys(const void *a, const void *b)
{
	return strcmp(a, b);
}

static void note(const char *key, const char *number)
{
	struct total **found = tfind(key, &totals, compare_keys);
	unsigned long long value = strtoull(number, NULL, 10);
	struct total *total;

	if (*number == '-')
		return;
	if (found) {
		if (value < (*found)->value)
			errx(1, "%s fell from %llu to %llu", key, (*found)->value, value);
		(*found)->value = value;
		compared++;
		return;
	}
	total = malloc(sizeof(*total));
	if (!total)
		err(1, "malloc");
	snprintf(total->key, KEY_SIZE, "%s", key);
	total->value = value;
	tsearch(total, &totals, compare_keys);
}

static void enter_session(const char *id)
{
	if (!strncmp(session, id, SESSION_SIZE - 1))
		return;
	memcpy(session, id, SESSION_SIZE - 1);
	tdestroy(totals, free);
	totals = NULL;
}

static bool read_file(const char *path, char *into, size_t size)
{
	int fd = open(path, O_RDONLY);
	size_t length = 0;
	ssize_t got;

	if (fd < 0)
		return false;
	while ((got = read(fd, into + length, size - 1 - length)) > 0)
		length += got;
	close(fd);
	into[length] = '\0';
	return got == 0;
}

static const char *columns_of(const char *record)
{
	for (size_t i = 0; i < sizeof(layouts) / sizeof(*layouts); i++)
		if (!strcmp(record, layouts[i].record))
			return layouts[i].columns;
	errx(1, "the table in %s lacks the record %s", __FILE__, record);
}

static void note_record(char *line)
{
	const char *record = strsep(&line, " "), *columns = columns_of(record);
	char key[KEY_SIZE];
	int length = snprintf(key, sizeof(key), "%s", record);

	if (!strcmp(record, "session"))
		enter_session(line);
	if (strncmp(record, "cgroup_", strlen("cgroup_")) != 0)
		*since = '\0';
	for (const char *column = columns; *column; column++) {
		const char *word = strsep(&line, " ");

		if (*column == '*')
			return;
		if (!word)
			errx(1, "%s is cut short", key);
		if (*column == 'k')
			length += sprintf(key + length, " %s", word);
		if (*column == 's')
			snprintf(since, sizeof(since), "%s", word);
		if (*column == 't') {
			sprintf(key + length, " column %td %s", column - columns + 1, since);
			note(key, word);
		}
	}
	if (line)
		errx(1, "the table in %s lacks a column of %s", __FILE__, record);
}

static void read_snapshot(void)
{
	char *rest = text;

	if (!read_file("/dev/socstat", text, sizeof(text)))
		return;
	if (!strstr(text, "\nend\n"))
		errx(1, "a snapshot has no end");
	while (*rest)
		note_record(strsep(&rest, "\n"));
}

/* Its lines are "NUMBER" or "KEY NUMBER". Stops the walk at a reload. */
static int read_attribute(const char *path, const struct stat *stat, int type, struct FTW *place)
{
	char key[KEY_SIZE], id[2 * SESSION_SIZE], *rest = text;

	(void)stat;
	if (type != FTW_F || !read_file(path, text, sizeof(text)))
		return 0;
	if (!read_file(ROOT "/session", id, sizeof(id)) ||
	    strncmp(id, session, SESSION_SIZE - 1) != 0)
		return 1;
	snprintf(key, sizeof(key), " %s ", path + place->base);
	/* In those folders a name can go and come back, and only the snapshot tells when. */
	if (strstr(gauges, key) || strstr(path, ROOT "/devices/") || strstr(path, ROOT "/wakeups/"))
		return 0;
	while (*rest) {
		char *number = strsep(&rest, "\n");
		char *name = strchr(number, ' ') ? strsep(&number, " ") : "";

		snprintf(key, sizeof(key), "%s %s", path, name);
		note(key, number);
	}
	return 0;
}

static void read_sysfs(void)
{
	if (!read_file(ROOT "/session", text, sizeof(text)))
		return;
	enter_session(text);
	nftw(ROOT, read_attribute, 8, FTW_PHYS);
}

int main(int argc, char **argv)
{
	if (argc != 3)
		errx(2, "usage: watch-totals snapshot|sysfs STOP_FILE");
	while (access(argv[2], F_OK)) {
		clock_t start = clock();

		if (!strcmp(argv[1], "sysfs"))
			read_sysfs();
		else
			read_snapshot();
		dprintf(STDOUT_FILENO, "%lu\n", compared);
		/* An open snapshot pins the module, which must get its chance to go. */
		usleep(20000 + 2 * (clock() - start));
	}
	return 0;
}
