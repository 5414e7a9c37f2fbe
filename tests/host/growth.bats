#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# How the work grows with the board. The counts are of lines run, and not of time.

load ../lib/reader

setup() { cd "$BATS_TEST_TMPDIR" || return; }

@test "diff and metrics do about twice the work for twice the CPUs" {
	local cpus command blocks=()

	make -s -C "$TOP" -f userspace/build.mk userspace OUT=build/counted BPF=0 CFLAGS='-O0 --coverage' >/dev/null
	ln -s "$TOP/build/counted" counted
	for cpus in 256 512; do
		awk -v cpus=$cpus 'NR <= 10 { print } END {
			for (i = 0; i < cpus; i++) {
				print "clock cpufreq policy" i " hz 1 0 100 0 0\nclock_info cpufreq policy" i " cpus " i
				print "clock_activity cpufreq policy" i " 1 100 50 50"
				print "cpu " i " core 1\ncpu_counter " i " cycles 9 100 100 9"
			}
			print "end" }' "$BOARD" >many
		find counted/ -name '*.gcda' -delete
		for command in 'diff many many' 'metrics --source many'; do
			# shellcheck disable=SC2086 # it is several words
			counted/socstat $command >/dev/null
		done
		blocks+=("$(cd "$TOP" && find "$OLDPWD/counted/" -name '*.gcda' -exec gcov --stdout {} + 2>/dev/null |
			awk -F: '{ n += $1 } END { printf "%.0f", n }')")
	done
	echo "lines run: ${blocks[*]}"
	((blocks[0] > 0 && blocks[1] * 10 < blocks[0] * 23))
}
