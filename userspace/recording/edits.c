// SPDX-License-Identifier: GPL-2.0-only
#include <ctype.h>
#include <inttypes.h>

#include "recording/format.h"

#define LOOK_AHEAD 256 /* lines */
#define RECENT 4

/* Many totals grow by nearly the same time, so a step can refer to a recent one. */
struct recent {
	uint64_t steps[RECENT]; /* the newest first */
};

static void remember(struct recent *recent, uint64_t step)
{
	if (!step)
		return;
	memmove(recent->steps + 1, recent->steps, (RECENT - 1) * sizeof(step));
	recent->steps[0] = step;
}

static const char *next_line(const char *line)
{
	const char *end = strchrnul(line, '\n');

	return end + !!*end;
}

static size_t word_length(const char *word)
{
	size_t length = 0;

	while (word[length] && word[length] != ' ' && word[length] != '\n')
		length++;
	return length;
}

/* Only a number that would be spelled the same again counts as one. */
static bool is_number(const char *word, size_t length, uint64_t *value)
{
	if (!length || length >= DIGITS_SIZE - 1 || (*word == '0' && length > 1))
		return false;
	*value = 0;
	for (size_t i = 0; i < length; i++) {
		if (word[i] < '0' || word[i] > '9')
			return false;
		*value = *value * 10 + (word[i] - '0');
	}
	return true;
}

static void add_signed(struct text *out, uint64_t value)
{
	text_add(out, (int64_t)value < 0 ? "-" : "");
	text_add_u64(out, (int64_t)value < 0 ? -value : value);
}

static uint64_t size_of(uint64_t value)
{
	return (int64_t)value < 0 ? -value : value;
}

static void add_step(struct text *out, struct recent *recent, uint64_t step)
{
	/* A letter costs about as much as two digits. */
	uint64_t nearest = size_of(step) / 100;
	int chosen = -1;

	for (int i = 0; i < RECENT; i++) {
		if (size_of(step - recent->steps[i]) < nearest) {
			nearest = size_of(step - recent->steps[i]);
			chosen = i;
		}
	}
	if (chosen >= 0)
		text_add_bytes(out, &"ABCD"[chosen], 1);
	if (chosen < 0 || nearest)
		add_signed(out, step - (chosen < 0 ? 0 : recent->steps[chosen]));
	remember(recent, step);
}

/* Whether two lines differ only in their numbers. If so, and @out is given, writes the steps. */
static bool compare_lines(const char *old, const char *new, struct text *out, struct recent *recent)
{
	for (size_t zeros = 0;; old++, new ++) {
		const size_t old_length = word_length(old), new_length = word_length(new);
		uint64_t from, to;

		if (!is_number(old, old_length, &from) || !is_number(new, new_length, &to)) {
			if (old_length != new_length || memcmp(old, new, old_length) != 0)
				return false;
		} else if (from == to) {
			zeros++;
		} else if (out) {
			for (text_add(out, " "); zeros; zeros--)
				text_add(out, " ");
			add_step(out, recent, to - from);
		}
		old += old_length;
		new += new_length;
		if (*old != ' ' || *new != ' ')
			return *old == *new;
	}
}

/* The first line from @old on that is like @new, after @skipped others; or NULL. */
static const char *find_like(const char *old, const char *new, uint64_t *skipped)
{
	for (*skipped = 0; *old && *skipped < LOOK_AHEAD; old = next_line(old), ++*skipped)
		if (compare_lines(old, new, NULL, NULL))
			return old;
	return NULL;
}

static void add_count(struct text *out, const char *sign, uint64_t *count)
{
	if (*count)
		text_printf(out, "%s%" PRIu64 "\n", sign, *count);
	*count = 0;
}

void edits_write(struct text *out, const char *before, const char *now)
{
	struct recent recent = { 0 };
	uint64_t copied = 0, skipped;

	for (; *now; now = next_line(now)) {
		const size_t length = next_line(now) - now;
		const char *like = find_like(before, now, &skipped);

		if (!like || skipped)
			add_count(out, "=", &copied);
		if (!like) {
			text_add_bytes(out, now, length);
			continue;
		}
		add_count(out, "-", &skipped);
		before = next_line(like);
		if (!strncmp(like, now, length)) {
			copied++;
			continue;
		}
		add_count(out, "=", &copied);
		compare_lines(like, now, out, &recent);
		text_add(out, "\n");
	}
	add_count(out, "=", &copied);
}

/* Takes the word after the space at @edit. An empty word is a step of 0. */
static uint64_t take_step(const char **edit, struct recent *recent)
{
	const char *at = *edit + 1;
	uint64_t step = 0, size = 0;
	bool negative;

	if (*at >= 'A' && *at < 'A' + RECENT)
		step = recent->steps[*at++ - 'A'];
	negative = *at == '-';
	for (at += negative; *at >= '0' && *at <= '9'; at++)
		size = size * 10 + (*at - '0');
	step += negative ? -size : size;
	remember(recent, step);
	*edit = at;
	return step;
}

static bool apply_steps(struct text *out, const char *line, const char *edit, struct recent *recent)
{
	const char *end = next_line(line), *copied = line;

	for (const char *word = line; word < end && *edit == ' ';) {
		const size_t length = word_length(word);
		uint64_t value, step;

		step = is_number(word, length, &value) ? take_step(&edit, recent) : 0;
		if (step) {
			text_add_bytes(out, copied, word - copied);
			text_add_u64(out, value + step);
			copied = word + length;
		}
		word += length + 1;
	}
	text_add_bytes(out, copied, end - copied);
	return *edit == '\n';
}

bool edits_apply(struct text *out, const char *before, const char *edits, size_t limit)
{
	struct recent recent = { 0 };

	for (; *edits && out->length < limit; edits = next_line(edits)) {
		const char *from = before;
		uint64_t count = 1;

		if (islower((unsigned char)*edits)) {
			text_add_bytes(out, edits, next_line(edits) - edits);
			continue;
		}
		if (*edits != ' ' && (!strchr("=-", *edits) ||
				      !is_number(edits + 1, word_length(edits + 1), &count)))
			return false;
		for (; count && *before; count--)
			before = next_line(before);
		if (count || (*edits == ' ' && !apply_steps(out, from, edits, &recent)))
			return false;
		if (*edits == '=')
			text_add_bytes(out, from, before - from);
	}
	return out->length < limit;
}
