# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# For every benchmark. Under --icount a nanosecond is an instruction.

# shellcheck source=scripts/lib/common.sh
. "${BASH_SOURCE[0]%/*}/../../scripts/lib/common.sh"
# shellcheck source=scripts/lib/debian.sh
. "$TOP/scripts/lib/debian.sh"
cd "$TOP" || exit

# judge PROGRAM: awk, with the functions of bench.awk.
judge() { awk "$(<"$TOP/tests/lib/bench.awk") $1 END { exit worse }"; }

# The guest has no libc.
fetch_node_exporter() {
	debian_unpack "$1/deb" bookworm arm64 prometheus-node-exporter libc6
	mkdir "$1/bin" "$1/lib"
	cp "$1/deb/usr/bin/prometheus-node-exporter" "$1/bin"
	cp "$1"/deb/lib/aarch64-linux-gnu/{ld-linux-aarch64.so.1,libc.so.6} "$1/lib"
	rm -r "$1/deb"
}

# on_ordinary_board SCRIPT OPTION...: it has a GPU, zones, 40 clks that change, and node_exporter.
on_ordinary_board() {
	local peer=$CACHE/node-exporter-arm64

	cached "$peer" fetch_node_exporter
	# shellcheck disable=SC2016 # the guest expands it
	tests/board/board --icount --dts tests/board/dts/mali.dts --dts tests/board/dts/causes.dts \
		--add "$peer/bin" --add "$peer/lib" "${@:2}" -c '
		. /etc/cgroups.sh
		modprobe -a board_clocks board_bench cpufreq-dt governor_simpleondemand board_devfreq
		modprobe -a board_mali board_thermal board_wakeup panfrost
		load_socstat() {
			modprobe socstat
			echo "rate 40 7" >/sys/kernel/debug/board_bench
		}
		scrape() { wget -q -O /tmp/scrape 127.0.0.1:9998/metrics; }
		# serve NAME COMMAND...: in a cgroup, whose CPU time includes its children and its system calls.
		serve() {
			name=$1
			shift
			mkdir $cgroups/$name
			in_cgroup /$name "$@" --web.listen-address=127.0.0.1:9998 >/tmp/log 2>&1 &
			until scrape 2>/dev/null; do
				kill -0 $! || { cat /tmp/log >&2 && false; }
				sleep 1
			done
			server=$(sort -n $cgroups/$name/cgroup.procs | head -n 1)
		}
		'"$1"
}
