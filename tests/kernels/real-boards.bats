#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# The inventory on five real boards, against the kernel's own clk_summary.

load ../lib/real

setup_file() {
	# tests/run.sh may have built for other kernels only.
	for kernel in 6.12 armhf; do
		BOARD_PREBUILT='' "$TOP/tests/board/board" --build --kernel $kernel
	done
}
teardown() { board_stop; }

compare_on() {
	local counts

	board_start --board "$1"
	counts=$(compare_with_summary)
	echo "$counts" >>"$BATS_FILE_TMPDIR/counts"
	# shellcheck disable=SC2086 # four numbers
	printf '# %s: %s clks, %s listed; %s enabled, %s of them known\n' "$1" $counts >&3
}

@test "no rate or parent is wrong on a Raspberry Pi 3" { compare_on raspi3b; }
@test "nor on an i.MX6" { compare_on sabrelite; }
@test "nor on an i.MX7" { compare_on mcimx7d-sabre; }
@test "nor on an Allwinner H3" { compare_on orangepi-pc; }
@test "nor on an Exynos 4210" { compare_on smdkc210; }

@test "over the five, the module alone knows 70% of the enabled clks" {
	awk '{ enabled += $3; known += $4 } END { exit NR != 5 || known < 0.7 * enabled }' \
		"$BATS_FILE_TMPDIR/counts"
}
