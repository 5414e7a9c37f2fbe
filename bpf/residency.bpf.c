// SPDX-License-Identifier: GPL-2.0-only
/*
 * Forwards each change of rate to the reader, which keeps the totals: a tracing
 * program may take no lock, and so can't keep them right itself.
 */
#include <linux/bpf.h>

#include <bpf/bpf_helpers.h>

#include "rate_event.h"

#define WAKE_AT_BYTES (RATE_RING_BYTES / 4)
#define SHORT_NAME_WORDS 3
#define CPUFREQ_POLICY_PERFORMANCE 2
#define EACH_BYTE 0x0101010101010101ULL

/* Just the members that we read. libbpf finds them in the kernel's BTF. */
#pragma clang attribute push(__attribute__((preserve_access_index)), apply_to = record)
struct clk_core {
	const char *name;
	struct clk_core *parent;
	unsigned long rate;
};

struct cpufreq_policy {
	unsigned int cpu, policy;
	struct cpufreq_governor *governor;
	struct cpufreq_frequency_table *freq_table;
	_Bool fast_switch_possible, fast_switch_enabled;
};

struct kobject {
	const char *name;
};

struct device {
	struct kobject kobj;
};

struct devfreq {
	struct device dev;
};
#pragma clang attribute pop

char licence[] SEC("license") = "GPL";

struct {
	__uint(type, BPF_MAP_TYPE_RINGBUF);
	__uint(max_entries, RATE_RING_BYTES);
} ring SEC(".maps");

struct ring_state state;

static __always_inline void *begin(enum rate_event_kind kind, __u64 size, __u64 value)
{
	struct rate_event *event;

	if (!state.full_since_ns) {
		event = bpf_ringbuf_reserve(&ring, size, 0);
		if (event) {
			event->ns = bpf_ktime_get_ns();
			event->value = value;
			event->kind = kind;
			return event;
		}
		state.full_since_ns = bpf_ktime_get_ns();
	}
	__sync_fetch_and_add(&state.lost[kind], 1);
	return NULL;
}

/* The reader sleeps until it is asked for totals, or the ring begins to fill. */
static __always_inline int send(void *event)
{
	__u64 flags = BPF_RB_NO_WAKEUP;

	if (!state.reader_woken && bpf_ringbuf_query(&ring, BPF_RB_AVAIL_DATA) >= WAKE_AT_BYTES) {
		state.reader_woken = 1;
		flags = BPF_RB_FORCE_WAKEUP;
	}
	bpf_ringbuf_submit(event, flags);
	return 0;
}

/*
 * Reading a fixed size takes half as long as reading a string. No byte past the
 * terminator is passed on. Returns 0 if the name is longer, or the read failed.
 */
static __always_inline int copy_short_name(__u64 *to, const char *name)
{
	__u64 words[SHORT_NAME_WORDS];

	if (__BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__ ||
	    bpf_probe_read_kernel(words, sizeof(words), name))
		return 0;
#pragma unroll
	for (int i = 0; i < SHORT_NAME_WORDS; i++) {
		/* Its lowest bit that is set is in the first byte that is 0. */
		const __u64 zeros = (words[i] - EACH_BYTE) & ~words[i] & EACH_BYTE << 7;

		if (zeros) {
			to[i] = words[i] & (zeros ^ (zeros - 1));
			return 1;
		}
		to[i] = words[i];
	}
	return 0;
}

/* A name that can't be read is made too long, and so is counted as dropped. */
static __always_inline void copy_name(struct named_event *event, const char *name)
{
	if (!copy_short_name((__u64 *)event->name, name) &&
	    bpf_probe_read_kernel_str(event->name, RATE_NAME_SIZE, name) < 0)
		__builtin_memset(event->name, '?', RATE_NAME_SIZE - 1);
}

static __always_inline int send_named(enum rate_event_kind kind, const char *name, __u64 value)
{
	struct named_event *event = begin(kind, sizeof(*event), value);

	if (!event)
		return 0;
	copy_name(event, name);
	return send(event);
}

/* Returns NULL if the ring is full. The event's depth may be past @room. */
static __always_inline struct clk_event *
begin_clk(enum rate_event_kind kind, const struct clk_core *core, __u64 rate, __u32 room)
{
	struct clk_event *event =
		begin(kind, sizeof(*event) + room * sizeof(*event->ancestors), rate);
	const struct clk_core *above = core->parent;
	__u32 depth = 0;

	if (!event)
		return NULL;
	copy_name(&event->named, core->name);
	event->core = (unsigned long)core;
	event->parent = (unsigned long)above;
	event->parent_rate = above ? above->rate : 0;
	for (; above && depth < room; above = above->parent)
		event->ancestors[depth++] = (unsigned long)above;
	event->depth = above ? room + 1 : depth;
	return event;
}

/* The framework holds its prepare lock, so the tree stands still. */
static __always_inline int send_clk(enum rate_event_kind kind, const struct clk_core *core,
				    __u64 rate)
{
	struct clk_event *event = begin_clk(kind, core, rate, RATE_ANCESTORS_USUAL);

	if (event && event->depth > RATE_ANCESTORS_USUAL) {
		bpf_ringbuf_discard(event, BPF_RB_NO_WAKEUP);
		event = begin_clk(kind, core, rate, RATE_ANCESTORS_MAX);
	}
	return event ? send(event) : 0;
}

/* Its value is the rate that the clock had from its old parent. */
SEC("tp_btf/clk_set_parent_complete")
int on_clk_parent(const __u64 *args)
{
	const struct clk_core *core = (void *)args[0];

	return send_clk(EVENT_CLK_PARENT, core, core->rate);
}

SEC("tp_btf/clk_set_rate_complete")
int on_clk_rate(const __u64 *args)
{
	return send_clk(EVENT_CLK_RATE, (void *)args[0], args[1]);
}

/*
 * A P-state driver's rate may end here, at a change of governor; kmod/clock/sources/cpufreq.c
 * says why. The value is 1 if the policy has a governor.
 */
SEC("tp_btf/cpu_frequency_limits")
int on_cpufreq_limits(const __u64 *args)
{
	const struct cpufreq_policy *policy = (void *)args[0];
	const int has_governor = !!policy->governor;
	struct rate_event *event;

	if (has_governor ? policy->freq_table || !policy->fast_switch_possible ||
				   policy->fast_switch_enabled :
			   policy->policy != CPUFREQ_POLICY_PERFORMANCE)
		return 0;
	event = begin(EVENT_CPUFREQ_END, sizeof(*event), has_governor);
	if (!event)
		return 0;
	event->cpu = policy->cpu;
	return send(event);
}

SEC("raw_tp/cpu_frequency")
int on_cpufreq(const __u64 *args)
{
	struct rate_event *event = begin(EVENT_CPUFREQ, sizeof(*event), (__u32)args[0]);

	if (!event)
		return 0;
	event->cpu = args[1];
	return send(event);
}

SEC("tp_btf/devfreq_frequency")
int on_devfreq(const __u64 *args)
{
	const struct devfreq *devfreq = (void *)args[0];

	return send_named(EVENT_DEVFREQ, devfreq->dev.kobj.name, args[1]);
}

/* Found by name and not by BTF, since a module may define it. */
SEC("raw_tp/clock_set_rate")
int on_vendor(const __u64 *args)
{
	return send_named(EVENT_VENDOR, (void *)args[0], (__u32)args[1]);
}

SEC("raw_tp/suspend_resume")
int on_suspend(const __u64 *args)
{
	return send_named(EVENT_SUSPEND, (void *)args[0], (__u8)args[2]);
}
