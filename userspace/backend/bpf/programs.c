// SPDX-License-Identifier: GPL-2.0-only
#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <bpf/bpf.h>
#include <bpf/btf.h>
#include <bpf/libbpf.h>

#include "backend/bpf/backend.h"
#include "backend/bpf/events.h"
#include "residency.skel.h"

#define LOG_SIZE ((size_t)1 << 20)

/* What ends a rate comes first, so that no rate is charged while its end could go unseen. */
const struct program_kind program_kinds[EVENT_KINDS] = {
	[EVENT_CLK_PARENT] = { "on_clk_parent", "clk_set_parent_complete", SOCSTAT_CLK },
	[EVENT_CPUFREQ_END] = { "on_cpufreq_limits", "cpu_frequency_limits", SOCSTAT_CPUFREQ },
	[EVENT_CLK_RATE] = { "on_clk_rate", "clk_set_rate_complete", SOCSTAT_CLK },
	[EVENT_CPUFREQ] = { "on_cpufreq", "cpu_frequency", SOCSTAT_CPUFREQ },
	[EVENT_DEVFREQ] = { "on_devfreq", "devfreq_frequency", SOCSTAT_DEVFREQ },
	[EVENT_VENDOR] = { "on_vendor", "clock_set_rate", SOCSTAT_VENDOR },
	[EVENT_SUSPEND] = { "on_suspend", "suspend_resume", SOURCE_SUSPEND },
};

/* libbpf's first warning, which tends to be the one that names the cause. */
static char complaint[256];

PRINTF(2, 0)
static int keep_complaint(enum libbpf_print_level level, const char *format, va_list arguments)
{
	if (level == LIBBPF_WARN && !*complaint) {
		vsnprintf(complaint, sizeof(complaint), format, arguments);
		complaint[strcspn(complaint, "\n")] = '\0';
	}
	return 0;
}

static struct source_verdict *verdict_of(struct programs *programs, int kind)
{
	return &programs->verdicts[program_kinds[kind].source];
}

static void mark_absent(struct programs *programs, int kind)
{
	struct source_verdict *verdict = verdict_of(programs, kind);

	verdict->state = "absent";
	fail(&verdict->why, "the kernel lacks the %s tracepoint%s", program_kinds[kind].tracepoint,
	     kind == EVENT_DEVFREQ ? ", which only the module can do without" : "");
}

/* These programs are typed by their tracepoint, and can't even load without it. */
static void find_typed_tracepoints(struct programs *programs, const struct btf *btf)
{
	static const int typed[] = { EVENT_CPUFREQ_END, EVENT_CLK_RATE, EVENT_DEVFREQ };
	char name[64];

	for (size_t i = 0; i < COUNT_OF(typed); i++) {
		snprintf(name, sizeof(name), "btf_trace_%s", program_kinds[typed[i]].tracepoint);
		if (btf__find_by_name_kind(btf, name, BTF_KIND_TYPEDEF) < 0)
			mark_absent(programs, typed[i]);
	}
}

/* Fails if no program may be loaded into this kernel. */
static bool inspect_kernel(struct programs *programs, struct error *error)
{
	struct btf *btf = btf__parse_raw(KERNEL_BTF);
	bool unsafe;

	if (!btf && errno == ENOENT)
		return fail(error, "the kernel has no BTF (no " KERNEL_BTF
				   "), which BPF needs; " BPF_BTF_FIX);
	if (!btf)
		return fail(error, "cannot read the kernel's BTF, " KERNEL_BTF ": %s",
			    strerror(errno));
	find_typed_tracepoints(programs, btf);
	unsafe = ring_lock_sleeps(btf);
	btf__free(btf);
	return !unsafe || fail(error, RING_LOCK_SLEEPS "; " RING_LOCK_FIX);
}

/* The reason follows the last numbered instruction; advice and counts follow it. */
static const char *refusal_in(char *log)
{
	const char *reason = NULL;
	char *rest;

	for (char *line = strtok_r(log, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest)) {
		if (isdigit((unsigned char)*line))
			reason = NULL;
		else if (!reason)
			reason = line;
	}
	return reason ? reason : "it gave no reason";
}

static bool explain_load(int cause, struct error *error)
{
	if (cause == EPERM || cause == EACCES)
		return fail(
			error,
			"no permission to load BPF programs, despite this user's capabilities; look for a user namespace, a seccomp or security policy, or a low ulimit -l");
	if (cause == ENOSYS)
		return fail(error, "the kernel has no BPF; build it with CONFIG_BPF_SYSCALL=y");
	return fail(error, "cannot load the BPF programs: %s (%s)", strerror(cause), complaint);
}

/*
 * Loads the sources that have no verdict yet. One that the verifier refuses
 * gets its verdict, and @again then says to try the others without it.
 */
static bool load(struct programs *programs, char *logs, bool *again, struct error *error)
{
	int cause;

	*again = false;
	*complaint = '\0';
	residency_bpf__destroy(programs->skeleton);
	programs->skeleton = residency_bpf__open();
	if (!programs->skeleton)
		return explain_load(errno, error);

	for (int kind = 0; kind < EVENT_KINDS; kind++) {
		struct bpf_program *program = bpf_object__find_program_by_name(
			programs->skeleton->obj, program_kinds[kind].name);

		programs->of[kind] = program;
		logs[kind * LOG_SIZE] = '\0';
		bpf_program__set_log_buf(program, logs + kind * LOG_SIZE, LOG_SIZE);
		bpf_program__set_autoload(program, !verdict_of(programs, kind)->state);
	}
	cause = -residency_bpf__load(programs->skeleton);

	for (int kind = 0; cause && kind < EVENT_KINDS; kind++) {
		struct source_verdict *verdict = verdict_of(programs, kind);

		if (!logs[kind * LOG_SIZE])
			continue;
		verdict->state = "failed";
		fail(&verdict->why, "the kernel's verifier refused the program for %s: %s",
		     program_kinds[kind].tracepoint, refusal_in(logs + kind * LOG_SIZE));
		*again = true;
	}
	return !cause || *again || explain_load(cause, error);
}

static void attach(struct programs *programs, int kind)
{
	struct source_verdict *verdict = verdict_of(programs, kind);

	if (verdict->state)
		return;
	programs->links[kind] = bpf_program__attach(programs->of[kind]);
	if (programs->links[kind])
		return;
	if (errno == ENOENT) {
		mark_absent(programs, kind);
		return;
	}
	verdict->state = "failed";
	fail(&verdict->why, "could not attach to %s: %s", program_kinds[kind].tracepoint,
	     strerror(errno));
}

static bool any_source_works(const struct programs *programs, struct error *error)
{
	const struct source_verdict *worst = &programs->verdicts[SOCSTAT_CPUFREQ];

	for (int source = 0; source < SOCSTAT_CLOCK_CLASSES; source++) {
		const struct source_verdict *verdict = &programs->verdicts[source];

		if (!verdict->state)
			return true;
		if (!strcmp(verdict->state, "failed"))
			worst = verdict;
	}
	return fail(error, "BPF can follow no clock: %s", worst->why.text);
}

bool programs_attach(struct programs *programs, struct error *error)
{
	bool done, again;
	char *logs;

	if (!privileges_allow_tracing())
		return fail(error, "no permission to load BPF programs; " BPF_PERMISSION_FIX);
	libbpf_set_print(keep_complaint);
	if (!inspect_kernel(programs, error))
		return false;

	logs = allocated(calloc(EVENT_KINDS, LOG_SIZE));
	do
		done = load(programs, logs, &again, error);
	while (again);
	free(logs);
	if (!done)
		return false;

	programs->state = &programs->skeleton->bss->state;
	programs->ring_fd = bpf_map__fd(programs->skeleton->maps.ring);
	for (int kind = 0; kind < EVENT_KINDS; kind++)
		attach(programs, kind);
	return any_source_works(programs, error);
}

void programs_close(struct programs *programs)
{
	for (int kind = 0; kind < EVENT_KINDS; kind++)
		bpf_link__destroy(programs->links[kind]);
	residency_bpf__destroy(programs->skeleton);
}

/* The kernels that would refuse us this, unprivileged, skip no such events. */
uint64_t programs_misses(const struct programs *programs, enum rate_event_kind kind)
{
	struct bpf_prog_info info = { 0 };
	__u32 size = sizeof(info);

	if (programs->links[kind])
		bpf_obj_get_info_by_fd(bpf_program__fd(programs->of[kind]), &info, &size);
	return info.recursion_misses;
}
