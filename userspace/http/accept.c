// SPDX-License-Identifier: GPL-2.0-only
#include <strings.h>

#include "http/http.h"

struct entry {
	enum format format;
	int weight; /* in thousandths; 0 rules the entry out */
};

/* Cuts the next part off *@rest, and trims it of spaces and quotes. */
static char *next_part(char **rest, const char *separator)
{
	char *part = strsep(rest, separator);
	size_t length;

	part += strspn(part, " \t\"");
	length = strlen(part);
	while (length && strchr(" \t\"", part[length - 1]))
		part[--length] = '\0';
	return part;
}

static int parse_weight(const char *text)
{
	char *end;
	double weight = strtod(text, &end);

	return !*end && weight > 0 && weight <= 1 ? (int)(weight * 1000 + 0.5) : 0;
}

static struct entry parse_entry(char *rest)
{
	const char *type = next_part(&rest, ";");
	struct entry entry = { FORMAT_PROMETHEUS, 1000 };
	const char *version = "1.0.0";

	while (rest) {
		char *value = next_part(&rest, ";");
		const char *name = next_part(&value, "=");

		if (value && !strcasecmp(name, "q"))
			entry.weight = parse_weight(next_part(&value, ""));
		else if (value && !strcasecmp(name, "version"))
			version = next_part(&value, "");
	}

	if (!strcasecmp(type, "application/openmetrics-text") &&
	    (!strcmp(version, "1.0.0") || !strcmp(version, "0.0.1")))
		entry.format = FORMAT_OPENMETRICS;
	else if (strcasecmp(type, "text/plain") != 0 && strcasecmp(type, "text/*") != 0 &&
		 strcmp(type, "*/*") != 0)
		entry.weight = 0;
	return entry;
}

enum format accept_format(const char *header)
{
	struct entry best = { FORMAT_PROMETHEUS, 0 };
	char *copy = allocated(strdup(header ? header : ""));

	for (char *rest = copy; rest;) {
		struct entry entry = parse_entry(strsep(&rest, ","));

		if (entry.weight > best.weight)
			best = entry;
	}
	free(copy);
	return best.format;
}

bool accept_gzip(const char *header)
{
	char *copy = allocated(strdup(header ? header : ""));
	bool accepted = false;

	for (char *rest = copy; rest;) {
		char *entry = strsep(&rest, ",");
		const char *coding = next_part(&entry, ";");

		if (!strcasecmp(coding, "gzip"))
			accepted = !entry || strcasecmp(next_part(&entry, "="), "q") != 0 ||
				   (entry && parse_weight(next_part(&entry, "")));
	}
	free(copy);
	return accepted;
}
