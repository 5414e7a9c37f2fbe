/* SPDX-License-Identifier: GPL-2.0-only */
/* What tells this load, on this boot of this board, from any other. */
#ifndef SOCSTAT_SESSION_H
#define SOCSTAT_SESSION_H

#include <linux/types.h>

struct seq_file;

void socstat_session_init(void);
u64 socstat_session_id(void);
void socstat_session_snapshot(struct seq_file *m);

#endif
