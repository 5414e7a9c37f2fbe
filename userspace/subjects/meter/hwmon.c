// SPDX-License-Identifier: GPL-2.0-only
/*
 * hwmon numbers each quantity's channels on their own, so in2 and curr2 need not be of one rail.
 * A regulator's may be its input voltage and its output current.
 */
#include <ctype.h>
#include <stdio.h>

#include "subjects/meter/scan.h"

/* Chips that give no power and label no current, and the voltage of each of their currents. */
static const struct {
	char chip[8], current[2], voltage[2];
} known_rails[] = {
	{ "adm1177", "1", "0" }, { "ina3221", "1", "1" }, { "ina3221", "2", "2" },
	{ "ina3221", "3", "3" }, { "ltc4151", "1", "1" }, { "ltc4222", "1", "1" },
	{ "ltc4222", "2", "3" }, { "ltc4260", "1", "1" }, { "max5970", "1", "0" },
	{ "max5970", "2", "1" },
};

/* A channel's label in lower case, less the word for its quantity. False if nothing is left. */
static bool read_rail(const struct scan *scan, const char *type, const char *channel,
		      char rail[SYSFS_TEXT_SIZE])
{
	static const char *const words[] = {
		"voltage", "volt", "current", "curr", "power", "energy"
	};
	char file[64], *end = rail;

	snprintf(file, sizeof(file), "%s%s_label", type, channel);
	if (!sysfs_read(scan->folder, file, rail))
		return false;
	for (const char *at = rail; *at;) {
		size_t i = 0;

		while (i < COUNT_OF(words) && strncasecmp(at, words[i], strlen(words[i])) != 0)
			i++;
		if (i < COUNT_OF(words))
			at += strlen(words[i]);
		else if (strchr(" _", *at))
			at++;
		else
			*end++ = (char)tolower((unsigned char)*at++);
	}
	*end = '\0';
	return *rail;
}

/* Whether a channel is labelled like a current, but perhaps for the symbol: vout1 like iout1. */
static bool is_on_rail(const struct scan *scan, const char *type, char symbol, const char *channel,
		       const char *current)
{
	char rail[SYSFS_TEXT_SIZE];
	size_t at = 0;

	if (!read_rail(scan, type, channel, rail))
		return false;
	while (rail[at] && rail[at] == current[at])
		at++;
	if (rail[at] == symbol && current[at] == 'i')
		rail[at] = 'i';
	return !strcmp(rail, current);
}

/* The voltage that the labels pair with a current. NULL if the chip gives that rail's power. */
static const char *labelled_voltage(const struct scan *scan, const char *channel)
{
	char rail[SYSFS_TEXT_SIZE], digits[DIGITS_SIZE];
	const char *found = NULL;
	size_t count = 0;

	if (!read_rail(scan, "curr", channel, rail))
		return NULL;
	for (unsigned int i = 0; i < scan->channels; i++) {
		const char *other = spell_u64(digits, i);

		if (is_on_rail(scan, "power", 'p', other, rail))
			return NULL;
		if (is_on_rail(scan, "in", 'v', other, rail) && !count++)
			found = pool_copy(scan->pool, other);
	}
	if (count > 1)
		return is_on_rail(scan, "in", 'v', channel, rail) ? channel : NULL;
	return found;
}

static void scan_current(struct scan *scan, const char *channel)
{
	/* Millivolts times milliamperes. */
	struct meter_files meter = { .second = scan_file(scan, "curr%s_input", channel),
				     .scale = 1 };
	const char *voltage = meter.second ? labelled_voltage(scan, channel) : NULL;

	for (size_t i = 0; meter.second && i < COUNT_OF(known_rails); i++)
		if (!strcmp(scan->chip, known_rails[i].chip) &&
		    !strcmp(channel, known_rails[i].current))
			voltage = known_rails[i].voltage;
	meter.first = voltage ? scan_file(scan, "in%s_input", voltage) : NULL;
	if (meter.first)
		scan_add(scan, meter, scan_file(scan, "in%s_label", voltage), channel);
}

static bool labels_differ(const struct scan *scan, const char *channel)
{
	char energy[SYSFS_TEXT_SIZE], power[SYSFS_TEXT_SIZE];

	return read_rail(scan, "energy", channel, energy) &&
	       read_rail(scan, "power", channel, power) && strcmp(energy, power) != 0;
}

void scan_hwmon(struct scan *scan, const char *channel)
{
	const char *energy = scan_file(scan, "energy%s_input", channel);
	const char *power = scan_file(scan, "power%s_input", channel) ?:
				    scan_file(scan, "power%s_average", channel);
	const char *power_label = scan_file(scan, "power%s_label", channel);
	/* ACPI's may name a rail, or only its maker. */
	const char *oem_info = scan_file(scan, "power%s_oem_info", channel);

	if (energy)
		scan_add(scan,
			 (struct meter_files){ .first = energy, .scale = 1, .is_counter = true },
			 scan_file(scan, "energy%s_label", channel) ?: power_label, channel);
	if (power && (!energy || labels_differ(scan, channel)))
		scan_add(scan,
			 (struct meter_files){
				 .first = power,
				 .scale = 1,
				 .label = oem_info ?
						  sysfs_name(scan->pool, scan->folder, oem_info) :
						  NULL },
			 power_label, channel);
	scan_current(scan, channel);
}
