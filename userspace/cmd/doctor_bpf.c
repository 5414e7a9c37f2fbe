// SPDX-License-Identifier: GPL-2.0-only
/* The doctor's checks of what the BPF back end needs. They load nothing. */
#include <unistd.h>

#include "backend/bpf/backend.h"
#include "cmd/doctor.h"

static bool check(struct doctor *doctor, bool met, const char *subject, const char *fix,
		  const char *if_met, const char *if_not)
{
	/* The module does without, so none of these is a failure. */
	doctor_say(doctor, met ? VERDICT_OK : VERDICT_NONE, subject, fix, "%s",
		   met ? if_met : if_not);
	return met;
}

void doctor_check_bpf(struct doctor *doctor)
{
	bool ready = true;

	doctor_section(doctor, "BPF, for residency without the module");
	ready &= check(doctor, bpf_is_built_in, "back end", BPF_MISSING_FIX, "built in",
		       "missing from this socstat");
	ready &= check(doctor, !access(&KERNEL_BTF[1], F_OK), "BTF", BPF_BTF_FIX, "present",
		       "the kernel has none");
	if (ring_lock_sleeps_by_file(&KERNEL_BTF[1])) {
		doctor_say(doctor, VERDICT_NONE, "real time", RING_LOCK_FIX, RING_LOCK_SLEEPS);
		ready = false;
	}
	ready &= check(doctor, privileges_allow_tracing(), "capabilities", BPF_PERMISSION_FIX,
		       "this user may load BPF programs", "this user may not load BPF programs");
	if (ready)
		doctor_say(
			doctor, VERDICT_OK, "use", NULL,
			"serve, stat and a repeating show fall back to it, with no GPU or CPU counters; to try it: socstat doctor --backend bpf");
}
