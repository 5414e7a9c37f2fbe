/* SPDX-License-Identifier: GPL-2.0-only */
/* The capabilities that attaching takes, and nothing afterwards does. */
#ifndef SOCSTAT_BPF_PRIVILEGES_H
#define SOCSTAT_BPF_PRIVILEGES_H

#include "base/util.h"

bool privileges_allow_tracing(void);

/*
 * Call it before any thread starts. With @runs_command, root's command is still
 * root, and root's report can still be saved in a user's folder.
 */
bool privileges_drop(bool runs_command, struct error *error);

#endif
