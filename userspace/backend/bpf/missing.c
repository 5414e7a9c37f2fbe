// SPDX-License-Identifier: GPL-2.0-only
/* In place of the back end, for a build without its tools. */
#include "backend/bpf/backend.h"

static bool refuse(struct input *input, struct error *error)
{
	(void)input;
	return fail(error, "the BPF back end is missing from this socstat; " BPF_MISSING_FIX);
}

const struct backend bpf_backend = { .name = "bpf", .open = refuse };
const bool bpf_is_built_in = false;

bool ring_lock_sleeps_by_file(const char *btf_path)
{
	(void)btf_path;
	return false;
}
