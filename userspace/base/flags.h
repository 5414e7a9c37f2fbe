/* SPDX-License-Identifier: GPL-2.0-only */
/* One table for each command drives getopt_long(), --help and the errors. */
#ifndef SOCSTAT_FLAGS_H
#define SOCSTAT_FLAGS_H

#include "base/util.h"

#define WORDS_MAX 64

/* The values of a flag that may be given several times. */
struct words {
	const char *items[WORDS_MAX];
	size_t count;
};

/* Exactly one of @given, @text, @words and @choice is set. */
struct flag {
	const char *name;
	const char *value; /* what --help calls the value, as in FILE */
	const char *help;
	bool *given;
	const char **text;
	struct words *words;
	int *choice; /* becomes an index into @choices */
	const char *const *choices; /* ends with NULL */
	bool optional; /* a bare flag means the first choice */
};

struct usage {
	const char *synopsis; /* what follows "socstat " */
	const char *summary;
	const char *examples;
	const struct flag *flags; /* ends with a zeroed one */
	int most_operands; /* negative: a command line, with its own flags */
};

/*
 * Returns the index in @argv of the first operand. Ends the program after
 * --help, or a mistake.
 */
int flags_parse(int argc, char **argv, const struct usage *usage);

/*
 * The next flags_parse() calls @otherwise, which must not return, unless @option is one of
 * its flags that take no value from the next word.
 */
void flags_require_bare(const char *option, void (*otherwise)(void));

/* Each ends the program, naming @what, unless @word is fit. */
int flags_choose(const char *what, const char *word, const char *const *choices);
uint64_t flags_count(const char *what, const char *word, uint64_t most);
uint64_t flags_duration_ns(const char *what, const char *word);
uint64_t flags_bytes(const char *what, const char *word, uint64_t least);

#endif
