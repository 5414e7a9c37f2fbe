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
	local counts known

	board_start --board "$1"
	counts=$(compare_with_summary)
	echo "$counts" >>"$BATS_FILE_TMPDIR/counts"
	known=$(known_with_debugfs)
	# shellcheck disable=SC2086 # four numbers
	printf '# %s: %s clks, %s listed; %s enabled, %s of them known, and %s with debugfs\n' \
		"$1" $counts "$known" >&3
	why_is_quiet
}

@test "the clks are known, and none is blamed, on a Raspberry Pi 3" { compare_on raspi3b; }
@test "and on an i.MX6" { compare_on sabrelite; }
@test "and on an Allwinner H3" { compare_on orangepi-pc; }

@test "and on an Exynos 4210, whose devices and domains agree with the kernel too" {
	compare_on smdkc210
	on_board <<-'EOF'
		. /etc/power.sh
		device=$(dirname "$(grep -l suspended /sys/bus/platform/devices/*/power/runtime_status | head -n 1)")
		before=$(times_of "${device%/*}")
		echo on >"$device/control"
		sleep 15
		echo auto >"$device/control"
		sleep 15
		times_agree "$before" "$(times_of "${device%/*}")"

		domains=0
		for domain in /sys/kernel/debug/pm_genpd/*/; do
			read -r before _ <"$domain/active_time"
			socstat metrics >/tmp/scrape
			read -r after _ <"$domain/active_time"
			awk -v name="$(basename "$domain" | sed 's/ /%20/g')" -v before="$before" -v after="$after" '
				$1 == "socstat_domain_on_seconds_total{domain=\"" name "\"}" { ours = int(1000 * $2 + 0.5) }
				END { exit !ours || ours < before || ours > after }' /tmp/scrape
			domains=$((domains + 1))
		done
		[ $domains -gt 3 ]
	EOF
}

@test "and on an i.MX7, whose 433 clks make a small scrape and small samples" {
	compare_on mcimx7d-sabre
	on_board <<-'EOF'
		socstat record --output /tmp/past --interval 200ms 10
		set -- "$(grep -vc '^#' /tmp/scrape)" $(($(cat /tmp/past/* | wc -c) / 10))
		echo "$1 series, and $2 bytes a sample"
		[ "$1" -lt 1000 ] && [ "$2" -lt 1500 ]
	EOF
}

@test "over the five, the module alone knows 70% of the enabled clks" {
	awk '{ enabled += $3; known += $4 } END { exit NR != 5 || known < 0.7 * enabled }' \
		"$BATS_FILE_TMPDIR/counts"
}
