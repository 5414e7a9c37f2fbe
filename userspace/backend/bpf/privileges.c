// SPDX-License-Identifier: GPL-2.0-only
#include <errno.h>
#include <linux/capability.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "backend/bpf/backend.h"

/* The headers of Linux before 5.8 lack these. */
#ifndef CAP_BPF
#define CAP_PERFMON 38
#define CAP_BPF 39
#endif

static struct __user_cap_header_struct self = { .version = _LINUX_CAPABILITY_VERSION_3 };

static bool has(int capability)
{
	struct __user_cap_data_struct sets[_LINUX_CAPABILITY_U32S_3] = { 0 };

	return !syscall(SYS_capget, &self, sets) &&
	       sets[capability / 32].effective & (1U << capability % 32);
}

bool privileges_allow_tracing(void)
{
	return has(CAP_SYS_ADMIN) || (has(CAP_BPF) && has(CAP_PERFMON));
}

bool privileges_drop(bool runs_command, struct error *error)
{
	struct __user_cap_data_struct sets[_LINUX_CAPABILITY_U32S_3] = { 0 };

	if (runs_command && has(CAP_DAC_OVERRIDE))
		sets[0].permitted = sets[0].effective = 1U << CAP_DAC_OVERRIDE;
	/* Without the prctl(), root would get them all back from an exec. */
	if (syscall(SYS_capset, &self, sets) ||
	    (!runs_command && prctl(PR_SET_NO_NEW_PRIVS, 1L, 0L, 0L, 0L)))
		return fail(error, "cannot drop capabilities: %s", strerror(errno));
	return true;
}
