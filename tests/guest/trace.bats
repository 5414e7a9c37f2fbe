#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# The kernel's own ftrace text, replayed, against the module's count of the same run.

load ../lib/clocks

setup_file() {
	board_start --icount --cpus 4
	on_board <<-'EOF'
		modprobe -a board_clocks board_script cpufreq-dt cpufreq_userspace board_devfreq
		random-load park
		reload
		cd /sys/kernel/tracing
		for event in cpu_frequency clock_set_rate clk_set_rate clk_set_rate_complete \
			clk_set_parent clk_set_parent_complete devfreq_frequency; do
			! grep -q ":$event$" available_events || echo $event >>set_event
		done
		echo 1 >options/record-tgid
		random-load 1 400
		echo >set_event
	EOF
}
teardown_file() { board_stop; }

@test "a random run gives the same residency from ftrace as from the module, to 0.1%" {
	# Only the module sees a parent's rate, and so what a mux passes on.
	local options='--format tsv --residency.exclude mux'

	cd "$BATS_TEST_TMPDIR"
	[[ $BOARD_KERNEL != 5.10 ]] || options+=' --residency.exclude "devfreq/*"'
	guest "socstat residency $options" >module
	guest "socstat residency $options --trace /sys/kernel/tracing/trace" >trace
	awk -v rows=30 -f "$TOP/tests/lib/agree.awk" module trace
	grep -q '^clk.quarter.unknown' trace
}

@test "tracefs' options for the start of a line change nothing" {
	on_board <<-'EOF'
		cd /sys/kernel/tracing
		replay() { socstat residency --trace trace --format tsv 2>/dev/null | cut -f1-3; }
		replay >/tmp/expected
		grep -q '^cpufreq.policy2' /tmp/expected
		for option in norecord-tgid noirq-info latency-format; do
			echo $option >trace_options
			replay | diff /tmp/expected -
		done
		echo nolatency-format >trace_options
	EOF
}

@test "a buffer that overflowed is reported, from trace and from trace_pipe" {
	on_board <<-'EOF'
		cd /sys/kernel/tracing
		echo 8 >buffer_size_kb
		echo clock_set_rate >set_event
		script "$(seq 2000 | sed 's/^/vendor bus /')"
		socstat residency --trace trace 2>&1 | grep 'trace lost [0-9]* events'
		dd if=trace_pipe count=1 bs=4096 2>/dev/null | socstat residency --trace - 2>&1 |
			grep 'standard input lost [0-9]* events'
	EOF
}
