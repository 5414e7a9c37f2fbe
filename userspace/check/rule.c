// SPDX-License-Identifier: GPL-2.0-only
#include <ctype.h>

#include "check/check.h"
#include "socstat/escape.h"

#define RULE_LENGTH_MAX 1000
#define CHANGE " change"
/* A bare number from here on is likely to be in sysfs's unit: kHz, or thousandths of a degree. */
#define LIKELY_KHZ_MIN 1e5
#define LIKELY_KHZ_MAX 1e7
#define LIKELY_MILLIDEGREES_MIN 1000

static const struct {
	char text[3];
	uint8_t holds_if;
} operators[] = {
	{ "<=", HOLDS_IF_LESS | HOLDS_IF_EQUAL },
	{ ">=", HOLDS_IF_GREATER | HOLDS_IF_EQUAL },
	{ "==", HOLDS_IF_EQUAL },
	{ "!=", HOLDS_IF_LESS | HOLDS_IF_GREATER },
	{ "<", HOLDS_IF_LESS },
	{ ">", HOLDS_IF_GREATER },
	{ "=", HOLDS_IF_EQUAL },
};

/* NULL unless @rest can name an item of @figure. */
static const void *item_key(const struct figure *figure, const char *rest, struct pool *pool)
{
	const struct kind *kind = figure->items->kind;
	void *key = pool_take(pool, kind->size);
	struct error error;
	enum unit unit;
	double rate;

	if (kind->fields->type != SOCSTAT_FIELD_ID) {
		FIELD_IN(const char *, key, kind->fields) = rest;
		return *rest && !strchr(rest, ' ') &&
				       (*figure->item_prefix ||
					figure->items->is_name(rest, &unit)) ?
			       key :
			       NULL;
	}
	if (!quantity_parse(rest, UNIT_RAW_RATE, &rate, &error) &&
	    !quantity_parse(rest, UNIT_HERTZ, &rate, &error))
		return NULL;
	if (!(rate >= 0 && rate < 1e18))
		return NULL;
	FIELD_IN(uint64_t, key, kind->fields) = (uint64_t)(rate + 0.5);
	return key;
}

const struct figure *rule_figure(const struct rule *rule, const struct subject_type *type,
				 const void **item, struct pool *pool)
{
	*item = NULL;
	for_each_figure(figure, type) {
		const size_t length = figure->items ? strlen(figure->item_prefix) : 0;

		if (!figure->items && (!strcmp(rule->name, figure->name) ||
				       (figure->raw_name && !strcmp(rule->name, figure->raw_name))))
			return figure;
		if (figure->items && !strncmp(rule->name, figure->item_prefix, length) &&
		    (*item = item_key(figure, rule->name + length, pool)))
			return figure;
	}
	return NULL;
}

static bool find_unit(struct rule *rule, struct pool *pool)
{
	for_each_type(type) {
		const void *item;
		const struct figure *figure = rule_figure(rule, type, &item, pool);

		if (!figure)
			continue;
		rule->unit = figure->unit;
		if (!item && strcmp(rule->name, figure->name) != 0)
			rule->unit = UNIT_RAW_RATE;
		if (item && !*figure->item_prefix)
			figure->items->is_name(rule->name, &rule->unit);
		return true;
	}
	return false;
}

/* With one space between words, and none at the ends. */
static char *tidy(struct pool *pool, const char *text, size_t length)
{
	char *copy = pool_take(pool, length + 1), *end = copy;

	for (size_t i = 0; i < length; i++) {
		if (!isspace((unsigned char)text[i]))
			*end++ = text[i];
		else if (end > copy && end[-1] != ' ')
			*end++ = ' ';
	}
	if (end > copy && end[-1] == ' ')
		end[-1] = '\0';
	return copy;
}

/* Spells @text as names are spelt, so that it may be as systemd or the kernel prints it. */
static const char *escape_glob(struct pool *pool, const char *text)
{
	struct text glob = { 0 };
	const char *copy;

	/* A path needs no group before it. It is then of the first type that has paths. */
	for_each_type(type)
		if (*text == '/' && !glob.length && type->kind &&
		    type->kind->fields->flags & SOCSTAT_FIELD_PATH)
			text_add(&glob, type->group);
	for (const char *at = text; *at; at++) {
		const bool is_escape = *at == '%' && isxdigit((unsigned char)at[1]) &&
				       isxdigit((unsigned char)at[2]);
		const bool negates = at > text && at[-1] == '[' && strchr("!^", *at);

		/* A backslash quotes the next character, but for systemd's own, as in vm\x2d1. */
		if (*at == '\\' && at[1] && at[1] != 'x')
			at++;
		if (socstat_is_plain(*at, false) || strchr("/*?[]", *at) || is_escape || negates)
			text_add_bytes(&glob, at, 1);
		else
			text_printf(&glob, "%%%02X", (unsigned char)*at);
	}
	copy = pool_copy(pool, text_string(&glob));
	text_free(&glob);
	return copy;
}

/* Read in the wrong unit, each of these would make a rule that can't fail. */
static bool check_bare_bound(const struct rule *rule, struct error *error)
{
	const char *text = rule->bound_text;
	char *rest;
	const double size = fabs(strtod(text, &rest));

	if (*rest)
		return true;
	if (rule->unit == UNIT_SHARE && size == 1)
		return fail(error, "a bare %s could mean two things; write 1%% or 100%%", text);
	if (rule->unit == UNIT_HERTZ && size >= LIKELY_KHZ_MIN && size < LIKELY_KHZ_MAX)
		return fail(error, "a bare %s could mean two things; write %sHz or %skHz", text,
			    text, text);
	if (rule->unit == UNIT_CELSIUS && size >= LIKELY_MILLIDEGREES_MIN)
		return fail(error, "a temperature is in degrees; write %gC", rule->bound / 1000);
	if (rule->unit == UNIT_SHARE && size > 0)
		note("in the rule '%.100s', %s is taken as %g%%; write the %% to be sure",
		     rule->text, text, 100 * rule->bound);
	return true;
}

static bool parse_bound(struct rule *rule, struct error *error)
{
	/* A share's change is in points, since a part of a share near 0 means nothing. */
	rule->is_proportion =
		rule->is_change && rule->unit != UNIT_SHARE && strchr(rule->bound_text, '%');
	return quantity_parse(rule->bound_text, rule->is_proportion ? UNIT_SHARE : rule->unit,
			      &rule->bound, error) &&
	       check_bare_bound(rule, error);
}

bool rule_parse(const char *text, struct rule *rule, struct pool *pool, struct error *error)
{
	const char *figure, *sign;
	size_t length, i = 0;
	char *name;

	if (strlen(text) > RULE_LENGTH_MAX)
		return fail(error, "a rule has at most %d characters", RULE_LENGTH_MAX);
	*rule = (struct rule){ .text = tidy(pool, text, strlen(text)) };
	figure = strchrnul(rule->text, ' ');
	sign = figure + strcspn(figure, "<>=!");
	while (i < COUNT_OF(operators) &&
	       strncmp(sign, operators[i].text, strlen(operators[i].text)) != 0)
		i++;
	name = tidy(pool, figure, sign - figure);
	if (i == COUNT_OF(operators) || !*name)
		return fail(
			error,
			"a rule is SUBJECT FIGURE OPERATOR VALUE, in quotes, as in 'cpufreq/* capped < 5%%'");
	rule->subject = tidy(pool, rule->text, figure - rule->text);
	rule->glob = escape_glob(pool, rule->subject);
	rule->operator_text = operators[i].text;
	rule->holds_if = operators[i].holds_if;
	sign += strlen(operators[i].text);
	rule->bound_text = tidy(pool, sign, strlen(sign));

	length = strlen(name);
	rule->is_change =
		length > strlen(CHANGE) && !strcmp(name + length - strlen(CHANGE), CHANGE);
	if (rule->is_change)
		name[length - strlen(CHANGE)] = '\0';
	rule->name = name;
	if (!find_unit(rule, pool))
		return fail(error,
			    "no figure is called '%s'; 'socstat show --format tsv' lists the names",
			    name);
	return parse_bound(rule, error);
}
