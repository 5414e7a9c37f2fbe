#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# socstat doctor, on made-up root file systems.

load ../lib/reader

# put FILE [LINE...]
put() {
	mkdir -p "root/${1%/*}"
	printf '%s\n' "${@:2}" >"root/$1"
}

# A board on which everything works.
setup() {
	cd "$BATS_TEST_TMPDIR" || return
	put dev/socstat "$(grep -v 'dropped clk' "$BOARD")"
	put dev/dri/renderD128
	put proc/sys/kernel/osrelease 6.12.0-test
	put boot/config-6.12.0-test '#' \
		CONFIG_{MODULES,TRACEPOINTS,COMMON_CLK,CPU_FREQ,PM_DEVFREQ,KRETPROBES,PERF_EVENTS}=y
	put sys/kernel/tracing/events/power/cpu_frequency/id
	put sys/bus/platform/drivers/panfrost/fb000000.gpu/driver
	put sys/bus/platform/drivers/panfrost/fb000000.gpu/drm/renderD128
	put sys/module/panfrost/parameters/unstable_ioctls Y
	put sys/bus/event_source/devices/armv8_cortex_a55/events/cpu_cycles
}

# finds STATUS TEXT...
finds() {
	local status=0

	socstat doctor --path.rootfs root >out || status=$?
	says out "${@:2}" && fits_a_terminal out && [[ $status = "$1" ]]
}

@test "a healthy board passes, though it lacks a source or a tracepoint" {
	finds 0 'ok module release 0.1.0' 'ok cpufreq working: 2 policies' '- vendor absent:' \
		'ok CONFIG_KRETPROBES set' 'ok cpu_frequency present' \
		'- clk_set_rate_complete absent' 'ok panfrost drives fb000000.gpu' \
		'ok PMU armv8_cortex_a55' 'Failed checks: 0'
}

@test "with no module it still checks the rest, and says how to get one" {
	rm root/dev/socstat
	finds 1 'FAIL module not loaded, and not installed' 'make install' 'ok panfrost' 'ok PMU'
	put lib/modules/6.12.0-test/modules.dep updates/socstat.ko.xz:
	put sys/module/module/parameters/sig_enforce Y
	finds 1 'installed, but not loaded fix: modprobe socstat' 'FAIL module signing'
	put sys/kernel/socstat/session
	finds 1 'loaded, but /dev/socstat is missing fix: mount devtmpfs'
}

@test "a failed source, dropped events and withheld counters each get a fix" {
	put dev/socstat "$(sed 's/^status pmu .*/status pmu failed out of memory\nwithheld counters/' "$BOARD")"
	finds 1 'FAIL pmu failed: out of memory fix: ' '3 events found no room fix: load the module with a higher max_clocks' \
		'withheld from this user fix: run as root, or load the module with gid=' 'Failed checks: 3'
}

@test "kernel options come from /proc/config.gz, or are not known" {
	put proc/config '#' CONFIG_MODULES=y '# CONFIG_TRACEPOINTS is not set' CONFIG_CPU_FREQ_STAT=y
	gzip root/proc/config
	finds 1 'FAIL CONFIG_TRACEPOINTS not set' '- CONFIG_CPU_FREQ not set' 'with CONFIG_KRETPROBES=y'
	rm -r root/{proc/config.gz,boot,sys/kernel/tracing}
	finds 0 '? options' 'CONFIG_IKCONFIG_PROC' '? tracefs'
	put proc/sys/kernel/osrelease 5.4.210-vendor
	finds 1 'FAIL release 5.4.210-vendor is too old'
	put proc/sys/kernel/osrelease 5.10.0
	finds 0 'ok release 5.10.0'
}

@test "each GPU driver gets its own advice" {
	put sys/module/panfrost/parameters/unstable_ioctls N
	finds 0 '- unstable_ioctls off' 'echo 1 > /sys/module/panfrost/parameters/unstable_ioctls'
	mv root/sys/bus/platform/drivers/{panfrost,panthor}
	finds 0 'panthor drives fb000000.gpu, and offers no counters'
	mv root/sys/bus/platform/drivers/{panthor,mali}
	finds 1 'ok kbase' '/dev/mali0 is missing'
	rm -r root/sys/bus
	finds 0 'no Mali driver' 'only software events'
}

# with_dumps 'SAMPLES SAMPLED_NS LAST_SAMPLE_NS ERRORS' [SED_SCRIPT]
with_dumps() {
	put dev/socstat "$(sed -E "/^dropped clk/d; s/^gpu mali0 .*/& fb000000.gpu/
		s/^(gpu_samples mali0) .*/\1 $1 0/; ${2-}" "$BOARD")"
}

@test "an idle GPU, one that nothing samples and a broken sampler are told apart" {
	local power=sys/bus/platform/devices/fb000000.gpu/power/runtime_status

	with_dumps '200 100000000000 104750000000 0' 's/(mali0 active_cycles) .*/\1 0/'
	finds 0 'ok mali0 dumps arrive, and show that the GPU is idle'
	with_dumps '0 0 - 40'
	finds 1 'FAIL mali0 the sampler is broken: 40 dumps failed, and 0 arrived'
	with_dumps '20 10000000000 45000000000 0'
	put $power suspended
	finds 0 '- mali0 nothing samples it now: its last dump was 60.000 s ago; the GPU is idle and powered down'
	with_dumps '0 0 - 0'
	put $power active
	finds 0 '- mali0 nothing has sampled it; the GPU is awake' 'serve --gpu.sample'
}

@test "a snapshot that is too large calls for fewer clocks, and another format for one release" {
	truncate -s 3G root/dev/socstat
	finds 1 'FAIL module dev/socstat is larger than' 'fix: count fewer clocks'
	put dev/socstat 'socstat 2'
	finds 1 'fix: install the module and the reader from one release'
}

@test "a saved snapshot is judged alone" {
	run -1 socstat doctor --source "$BOARD"
	[[ $output = *'3 events found no room'* && $output != *Tracepoints* ]]
}
