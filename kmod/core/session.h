/* SPDX-License-Identifier: GPL-2.0-only */
/* A session is one load of the module. The snapshot's header identifies it. */
#ifndef SOCSTAT_SESSION_H
#define SOCSTAT_SESSION_H

#include <linux/types.h>

struct socstat_writer;

void socstat_session_init(void);

/* Returns 16 hex digits. */
const char *socstat_session_id(void);

/* CLOCK_BOOTTIME when the session began. */
u64 socstat_session_loaded_ns(void);

void socstat_session_snapshot(struct socstat_writer *writer);

#endif
