/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * The names of code addresses. Looking one up takes thousands of instructions, so a hot probe asks
 * a cache, and a worker looks up what that lacks.
 */
#ifndef SOCSTAT_SYMBOL_H
#define SOCSTAT_SYMBOL_H

#include <linux/notifier.h>
#include <linux/stacktrace.h>
#include <linux/string.h>

#define SOCSTAT_SYMBOL_SIZE 64

/* Both are empty if the address has no name. */
struct socstat_symbol {
	char function[SOCSTAT_SYMBOL_SIZE];
	char module[SOCSTAT_SYMBOL_SIZE / 2]; /* empty for built-in code */
};

int socstat_symbols_init(void);
void socstat_symbols_exit(void);

/* Without the cache. It doesn't sleep, but call it with interrupts on. */
bool socstat_symbol_look_up(struct socstat_symbol *symbol, const void *address);

/* @functions ends with NULL. */
static inline bool socstat_symbol_is(const struct socstat_symbol *symbol,
				     const char *const *functions)
{
	return match_string(functions, -1, symbol->function) >= 0;
}

/* From the cache, in any context but NMI. If this fails, ask again after SOCSTAT_SYMBOLS_NAMED. */
bool socstat_symbol_get(struct socstat_symbol *symbol, unsigned long address);

enum {
	SOCSTAT_SYMBOLS_NAMED,
	SOCSTAT_SYMBOLS_GONE, /* a module is leaving, and another may get its addresses */
};

/* The notifiers may sleep. */
void socstat_symbols_register_notifier(struct notifier_block *notifier);
void socstat_symbols_unregister_notifier(struct notifier_block *notifier);

/* Returns how many frames it has saved. */
static __always_inline unsigned int socstat_save_frames(unsigned long *frames, unsigned int count)
{
#ifdef CONFIG_STACKTRACE
	return stack_trace_save(frames, count, 0);
#else
	return 0;
#endif
}

/* Enough to get from a probe to whoever called the function that has the tracepoint. */
struct socstat_stack {
	unsigned long frames[8];
};

static __always_inline void socstat_stack_save(struct socstat_stack *stack)
{
	*stack = (struct socstat_stack){};
	socstat_save_frames(stack->frames, ARRAY_SIZE(stack->frames));
}

/*
 * Who called into a kernel API, from the cache. That is the first function past the frame of
 * @innermost and those of @wrappers; and the first module from there on. Fails as
 * socstat_symbol_get() does.
 */
bool socstat_stack_caller(struct socstat_symbol *caller, const struct socstat_stack *stack,
			  const char *innermost, const char *const *wrappers);

#endif
