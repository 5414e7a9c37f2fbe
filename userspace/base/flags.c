// SPDX-License-Identifier: GPL-2.0-only
#include "base/flags.h"

#include <ctype.h>
#include <getopt.h>
#include <inttypes.h>
#include <string.h>

#include "base/file.h"
#include "base/units.h"

#define FLAGS_MAX 48
#define FIRST_FLAG 256 /* past every short option */

static void list_choices(struct text *text, const char *const *choices, const char *separator)
{
	for (size_t i = 0; choices[i]; i++)
		text_printf(text, "%s%s", i ? separator : "", choices[i]);
}

int flags_choose(const char *what, const char *word, const char *const *choices)
{
	struct text list = { 0 };

	for (int i = 0; choices[i]; i++)
		if (!strcmp(word, choices[i]))
			return i;
	list_choices(&list, choices, ", ");
	die_of_usage("unknown %s '%s'; the choices are %s", what, word, text_string(&list));
}

uint64_t flags_count(const char *what, const char *word, uint64_t most)
{
	uint64_t count;

	if (!parse_u64(word, &count) || !count || count > most)
		die_of_usage("%s must be a whole number from 1 to %" PRIu64 ", not '%s'", what,
			     most, word);
	return count;
}

uint64_t flags_duration_ns(const char *what, const char *word)
{
	char *unit;
	double seconds = strtod(word, &unit);

	seconds *= *unit ? unit_factor(UNIT_SECONDS, unit) : 1;
	if (!(seconds >= 0.01 && seconds <= 86400))
		die_of_usage(
			"%s must be a time from 10 ms to a day, such as 2, 0.5s, 250ms or 5m, not '%s'",
			what, word);
	return (uint64_t)(seconds * 1e9 + 0.5);
}

uint64_t flags_bytes(const char *what, const char *word, uint64_t least)
{
	static const char prefixes[] = "KMG";
	char *unit;
	double bytes = strtod(word, &unit);
	const char *prefix = *unit ? strchr(prefixes, toupper((unsigned char)*unit)) : NULL;

	if (prefix) {
		bytes *= 1 << 10 * (prefix - prefixes + 1);
		unit += 1 + (unit[1] == 'i');
	}
	if ((*unit && strcmp(unit, "B") != 0) || !(bytes >= (double)least && bytes <= 1e15))
		die_of_usage("%s must be a size of at least %" PRIu64
			     "K, such as 512K, 64M or 1G, not '%s'",
			     what, least >> 10, word);
	return (uint64_t)bytes;
}

static _Noreturn void help(const struct usage *usage)
{
	struct text out = { 0 };

	text_printf(&out, "Usage: socstat %s\n\n%s\n\nOptions:\n", usage->synopsis, usage->summary);
	for (const struct flag *flag = usage->flags; flag->name; flag++) {
		text_printf(&out, "  --%s", flag->name);
		if (flag->choices) {
			text_add(&out, flag->optional ? "[=" : " ");
			list_choices(&out, flag->choices, "|");
			text_add(&out, flag->optional ? "]" : "");
		} else if (flag->value) {
			text_printf(&out, " %s", flag->value);
		}
		text_printf(&out, "\n      %s\n", flag->help);
	}
	text_printf(&out, "  -h, --help\n      Show this help.\n\nExamples:\n%s", usage->examples);
	print_text(&out);
	exit(EXIT_SUCCESS);
}

static _Noreturn void refuse(const struct usage *usage, const char *word)
{
	const char letter[] = { '-', (char)optopt, '\0' };
	struct text list = { 0 };

	if (optopt >= FIRST_FLAG) {
		const struct flag *flag = &usage->flags[optopt - FIRST_FLAG];

		die_of_usage("--%s %s value", flag->name, flag->given ? "takes no" : "needs a");
	}
	for (const struct flag *flag = usage->flags; flag->name; flag++)
		text_printf(&list, "--%s, ", flag->name);
	die_of_usage("unknown option '%s'; the choices are %s--help", optopt ? letter : word,
		     text_string(&list));
}

static void store(const struct flag *flag, const char *value)
{
	if (flag->given) {
		*flag->given = true;
	} else if (flag->text) {
		*flag->text = value;
	} else if (flag->choice) {
		*flag->choice = value ? flags_choose(flag->name, value, flag->choices) : 0;
	} else if (flag->words->count < WORDS_MAX) {
		flag->words->items[flag->words->count++] = value;
	} else {
		die_of_usage("--%s can be given at most %d times", flag->name, WORDS_MAX);
	}
}

static struct {
	const char *option;
	void (*otherwise)(void);
} required_bare;

void flags_require_bare(const char *option, void (*otherwise)(void))
{
	required_bare.option = option;
	required_bare.otherwise = otherwise;
}

static bool is_bare(const struct usage *usage, const char *option)
{
	for (const struct flag *flag = usage->flags; flag->name; flag++)
		if (!strncmp(option, "--", 2) && !strcmp(option + 2, flag->name))
			return flag->given || flag->optional;
	return !strcmp(option, "-h") || !strcmp(option, "--help");
}

int flags_parse(int argc, char **argv, const struct usage *usage)
{
	struct option options[FLAGS_MAX] = { { .name = "help", .val = 'h' } };
	const int most = usage->most_operands;
	int found;

	if (required_bare.option && !is_bare(usage, required_bare.option))
		required_bare.otherwise();
	for (int i = 0; usage->flags[i].name; i++) {
		struct option *option = &options[i + 1];

		option->name = usage->flags[i].name;
		option->val = FIRST_FLAG + i;
		if (usage->flags[i].optional)
			option->has_arg = optional_argument;
		else if (!usage->flags[i].given)
			option->has_arg = required_argument;
	}

	opterr = 0;
	while ((found = getopt_long(argc, argv, most < 0 ? "+h" : "h", options, NULL)) != -1) {
		if (found == 'h')
			help(usage);
		if (found < FIRST_FLAG)
			refuse(usage, argv[optind - 1]);
		store(&usage->flags[found - FIRST_FLAG], optarg);
	}
	if (most >= 0 && argc - optind > most)
		die_of_usage("unexpected '%s'; usage: socstat %s", argv[optind + most],
			     usage->synopsis);
	return optind;
}
