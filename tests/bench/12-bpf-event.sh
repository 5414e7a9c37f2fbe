#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only
# Instructions that the BPF back end adds to one clk_set_rate(), in the kernel
# and in the reader, beside ftrace and the module in one boot.
# shellcheck disable=SC2016 # the guest and awk expand their scripts
set -euo pipefail
# shellcheck source=tests/lib/bench.bash
. "$(dirname "$0")/../lib/bench.bash"

tests/board/board --icount --cpus 1 -c '
	backend=bpf
	. /etc/clocks.sh
	modprobe board_clocks keep_truth=0
	modprobe board_bench
	cost() {
		echo rate 1 2 >/sys/kernel/debug/board_bench
		echo "$1 $(cat /sys/module/board_bench/parameters/ns)"
	}
	ran() { awk "{ ns += \$1 } END { print ns }" /proc/$1/task/*/schedstat; }
	changes() { attribute clk/aclk_bench000 transitions; }

	cost nothing
	modprobe socstat
	cost module

	reload
	cost bpf
	events=$(changes)
	ns=$(ran $!)
	cost bpf
	sleep 1
	echo "bpf-reader $(($(ran $!) - ns)) $(($(changes) - events))"
	dropped_events | sed -n "s/^clk/lost/p"
	stop_serving

	echo 1 >/sys/kernel/tracing/events/clk/clk_set_rate_complete/enable
	cost ftrace
' | judge '
	$1 == "bpf-reader" { reader = $2 / $3; next }
	{ cost[$1] = $2 }
	END {
		bpf = cost["bpf"] - cost["nothing"]
		ftrace = cost["ftrace"] - cost["nothing"]
		row = "%-10s %14s %14s\n"
		printf row, "Attached", "At the event", "In its reader"
		printf row, "module", "+" cost["module"] - cost["nothing"], "none"
		printf row, "BPF", "+" bpf, "+" int(reader)
		printf row, "ftrace", "+" ftrace, "not counted"
		print "Instructions for each event. Cache misses and barriers are not counted."
		bar(bpf > 0 && reader > 0 && bpf + reader < ftrace && cost["lost"] == "0", "fewer than ftrace, its reader included, with none lost")
		guard("BPF with its reader", cost["lost"] == "0" ? bpf + reader : 0, 850)
	}'
