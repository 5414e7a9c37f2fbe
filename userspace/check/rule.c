// SPDX-License-Identifier: GPL-2.0-only
#include <ctype.h>

#include "check/check.h"
#include "socstat/escape.h"

#define RULE_LENGTH_MAX 1000
#define CHANGE " change"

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

/* Subjects' names are escaped, but a user may paste one as systemd prints it: vm\x2d1.scope. */
static const char *escape_glob(struct pool *pool, const char *glob)
{
	char *escaped = pool_take(pool, SOCSTAT_ESCAPED_SIZE(strlen(glob))), *end = escaped;

	for (; *glob; glob++) {
		if (*glob == '\\' && glob[1] && glob[1] != 'x')
			glob++;
		if (strchr("/%*?[]!^.-", *glob))
			*end++ = *glob;
		else
			end += strlen(socstat_escape(end, SOCSTAT_ESCAPED_SIZE(1),
						     (const char[]){ *glob, '\0' }));
	}
	return escaped;
}

static bool parse_bound(struct rule *rule, struct error *error)
{
	/* A share's change is in points, since a part of a share near 0 means nothing. */
	rule->is_proportion =
		rule->is_change && rule->unit != UNIT_SHARE && strchr(rule->bound_text, '%');
	return quantity_parse(rule->bound_text, rule->is_proportion ? UNIT_SHARE : rule->unit,
			      &rule->bound, error);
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
