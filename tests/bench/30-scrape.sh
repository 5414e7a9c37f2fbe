#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only
# What a scrape costs the server, beside Debian's node_exporter on this machine.
set -euo pipefail
# shellcheck source=scripts/lib/common.sh
. "$(dirname "$0")/../../scripts/lib/common.sh"
cd "$TOP"

work=$(mktemp -d)
server=
trap '[[ -z $server ]] || kill "$server"; rm -r "$work"' EXIT

# A clock with 8 rates has 16 series.
write_snapshot() {
	awk -v clocks="$1" 'BEGIN {
		print "socstat 1\nsession 0123456789abcdef\nboottime_ns 691200987654312\nloaded_ns 0"
		for (clock = 0; clock < clocks; clock++) {
			name = sprintf("clk aclk_bench%04d", clock)
			print "clock", name, "hz 200000000 123456 691200987654312 0 0"
			for (rate = 2; rate < 10; rate++)
				print "residency", name, rate "00000000 86400123456789"
		}
		print "end"
	}' >"$work/snapshot"
}

cpu_ns() {
	cat "/proc/$server"/task/*/schedstat | awk '{ ns += $1 } END { printf "%.0f", ns }'
}

# measure NAME SCRAPES COMMAND...: prints NAME, series, ns a scrape, and peak KiB.
measure() {
	local name=$1 scrapes=$2 address='' series start ns best=''
	shift 2

	"$@" --web.listen-address=127.0.0.1:0 >"$work/log" 2>&1 &
	server=$!
	until [[ $address ]]; do
		sleep 0.1
		kill -0 "$server" || die "$name did not start: $(<"$work/log")"
		address=$(grep -om 1 '127\.0\.0\.1:[1-9][0-9]*' "$work/log" || true)
	done
	series=$(curl -fsS --noproxy '*' "$address/metrics" | grep -vc '^#')
	# The best round is the one that other programs disturbed least.
	for _ in 1 2 3; do
		start=$(cpu_ns)
		curl -fsS --noproxy '*' -H "Accept-Encoding: ${ENCODING:-identity}" "$address/metrics?[1-$scrapes]" >/dev/null
		ns=$((($(cpu_ns) - start) / scrapes))
		[[ $best && $best -le $ns ]] || best=$ns
	done
	echo "$name $series $best $(awk '$1 == "VmHWM:" { print $2 }' "/proc/$server/status")"
	kill "$server"
	wait "$server" || true
	server=
}

make -s userspace OUT=build/bench BPF=0
make -s userspace OUT=build/tiny TINY=1
strip -o "$work/stripped" build/bench/socstat
strip -o "$work/tiny" build/tiny/socstat
{
	echo "binary $(stat -c %s "$work/stripped") $(stat -c %s "$work/tiny")"
	write_snapshot 94
	measure socstat 200 build/bench/socstat serve --source "$work/snapshot"
	ENCODING=gzip measure socstat,gzip 200 build/bench/socstat serve --source "$work/snapshot"
	measure socstat,tiny 200 build/tiny/socstat serve --source "$work/snapshot"
	build/bench/socstat metrics --source "$work/snapshot" --output "$work/same.prom"
	measure node_exporter 30 prometheus-node-exporter --collector.textfile.directory=
	ENCODING=gzip measure node_exporter,gzip 30 prometheus-node-exporter --collector.textfile.directory=
	measure node_exporter,textfile 30 prometheus-node-exporter \
		--collector.disable-defaults --web.disable-exporter-metrics \
		--collector.textfile --collector.textfile.directory="$work"
	write_snapshot 938
	measure socstat,large 30 build/bench/socstat serve --source "$work/snapshot"
} >"$work/results"

awk '
	BEGIN { printf "%-23s %7s %13s %13s %9s\n", "Server", "Series", "CPU ms/scrape", "CPU ns/series", "Peak KiB" }
	$1 == "binary" { bytes = $2; tiny = $3; next }
	{
		each[$1] = $3 / $2
		peak[$1] = $4
		printf "%-23s %7d %13.2f %13.0f %9d\n", $1, $2, $3 / 1e6, each[$1], $4
	}
	function bar(met, text) {
		print (met ? "met:    " : "MISSED: ") text
		missed += !met
	}
	END {
		time = each["node_exporter"] / each["socstat"]
		memory = peak["node_exporter"] / peak["socstat"]
		printf "node_exporter runs its default collectors. Passing on only our series from a text file, it takes %.0f times our CPU time.\n",
			each["node_exporter,textfile"] / each["socstat"]
		bar(time >= 20, sprintf("1/%.0f of the CPU time of node_exporter for each series; at most 1/20", time))
		bar(memory >= 6, sprintf("1/%.1f of its peak memory; at most 1/6", memory))
		bar(each["socstat,large"] <= 1.5 * each["socstat"],
			sprintf("with ten times the series, each costs %.2f times as much; at most 1.5", each["socstat,large"] / each["socstat"]))
		bar(bytes < 320000, "the stripped binary without libbpf, " bytes " bytes, is under 320 KB")
		print "The tiny build is " tiny " bytes."
		exit missed
	}' "$work/results"
