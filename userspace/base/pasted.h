/* SPDX-License-Identifier: GPL-2.0-only */
/* What terminals, chats and serial consoles add to the text that passes through them. */
#ifndef SOCSTAT_BASE_PASTED_H
#define SOCSTAT_BASE_PASTED_H

#include "base/util.h"

/* A quick test. If it is false, the functions below find nothing in these bytes. */
bool pasted_may_apply(const char *bytes, size_t length);

/* Removes colour codes and invisible characters, and makes each kind of space plain. */
void pasted_remove_formatting(char *line);

/* Where a message of the kernel's log starts in @line, or NULL. */
char *pasted_kernel_message(char *line);

#endif
