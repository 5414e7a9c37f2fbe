// SPDX-License-Identifier: GPL-2.0-only
#include <linux/kernel.h>
#include <linux/mm.h>
#include <linux/string.h>
#include <uapi/linux/perf_event.h>

#include "pmu/selection.h"

#define SEPARATORS ", \t\r\n"

/* The HWCPipe exporter's events are first in the table. */
#define HWCPIPE_SLOTS 6

#define ROW(name, type, config, ...) { name, type, config },

struct socstat_pmu_event socstat_pmu_events[SOCSTAT_PMU_SLOTS] = { SOCSTAT_PMU_EVENTS(ROW) };

static int select_by_number(struct socstat_pmu_selection *selection, u64 config)
{
	unsigned int slot = SOCSTAT_PMU_NAMED;
	struct socstat_pmu_event *event;

	while (slot < selection->slots && socstat_pmu_events[slot].config != config)
		slot++;
	if (slot == SOCSTAT_PMU_SLOTS)
		return -ENOSPC;
	if (slot == selection->slots) {
		event = &socstat_pmu_events[selection->slots++];
		event->type = PERF_TYPE_RAW;
		event->config = config;
		snprintf(event->name, sizeof(event->name), "r%llx", config);
	}
	__set_bit(slot, selection->wanted);
	return 0;
}

/* As in any parameter's name, - and _ are alike: perf spells cache-misses. */
static int select_word(struct socstat_pmu_selection *selection, const char *text, size_t length)
{
	char word[sizeof(socstat_pmu_events->name)] = "";
	bool known = false;
	unsigned int slot;
	u64 config;

	if (length >= sizeof(word))
		return -EINVAL;
	memcpy(word, text, length);
	strreplace(word, '-', '_');

	for (slot = 0; slot < SOCSTAT_PMU_NAMED; slot++) {
		if (!strcmp(word, socstat_pmu_events[slot].name) || !strcmp(word, "all") ||
		    (slot < HWCPIPE_SLOTS && !strcmp(word, "hwcpipe"))) {
			__set_bit(slot, selection->wanted);
			known = true;
		}
	}
	if (known || !strcmp(word, "none"))
		return 0;
	if (word[0] == 'r' && !kstrtou64(word + 1, 16, &config))
		return select_by_number(selection, config);
	return -EINVAL;
}

int socstat_pmu_parse(struct socstat_pmu_selection *selection, const char *text)
{
	struct socstat_pmu_selection next = { .slots = selection->slots };
	size_t length;
	int err;

	if (strnlen(text, SOCSTAT_PMU_TEXT_MAX + 1) > SOCSTAT_PMU_TEXT_MAX) {
		pr_err_ratelimited("cpu_events: longer than %d bytes\n", SOCSTAT_PMU_TEXT_MAX);
		return -E2BIG;
	}

	/* An empty list is one empty word, and is refused like any wrong one. */
	text += strspn(text, SEPARATORS);
	do {
		length = strcspn(text, SEPARATORS);
		err = select_word(&next, text, length);
		if (err == -ENOSPC)
			pr_err_ratelimited("cpu_events: one load has room for %d numbered events\n",
					   SOCSTAT_PMU_NUMBERED);
		else if (err)
			pr_err_ratelimited("cpu_events: '%*pE' is not an event, rHEX, hwcpipe, all or none\n",
					   (int)min_t(size_t, length, 40), text);
		if (err)
			return err;
		text += length;
		text += strspn(text, SEPARATORS);
	} while (*text);

	*selection = next;
	return 0;
}

int socstat_pmu_format(const struct socstat_pmu_selection *selection, char *page)
{
	unsigned int slot;
	int length = 0;

	for (slot = 0; slot < selection->slots; slot++)
		if (test_bit(slot, selection->wanted))
			length += scnprintf(page + length, PAGE_SIZE - length, "%s%s",
					    length ? "," : "", socstat_pmu_events[slot].name);
	return length + scnprintf(page + length, PAGE_SIZE - length, "%s\n", length ? "" : "none");
}
