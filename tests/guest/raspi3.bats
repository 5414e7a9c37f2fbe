#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# A Raspberry Pi 3, with its own device tree and drivers. tests/kernels/ has the other boards.

load ../lib/real

setup_file() { board_start --kernel 6.12 --board raspi3b; }
teardown_file() { board_stop; }

@test "the module alone knows 70% of the enabled clks, and has no rate or parent wrong" {
	counts=$(compare_with_summary)
	read -r _ _ enabled known <<<"$counts"
	echo "$counts"
	((enabled >= 10 && 100 * known >= 70 * enabled))
}

@test "with debugfs the reader knows 95% of them, and promtool accepts the server's scrape" {
	on_board <<<reload
	known_with_debugfs
	on_board <<<'ip link set lo up; serve; wget -qO- 127.0.0.1:9998/metrics; stop_serving' >"$BATS_TEST_TMPDIR/scrape"
	grep -F 'socstat_clock_active{source="clk",clock="tsens"} 1' "$BATS_TEST_TMPDIR/scrape"
	promtool check metrics <"$BATS_TEST_TMPDIR/scrape"
}

@test "why blames no clk, not even the temperature sensor's, and gives no false hint" {
	on_board <<<'rmmod bcm2835_thermal; reload; modprobe bcm2835_thermal'
	why_is_quiet
}

@test "a clk's users are those of clk_summary, and the reader takes the snapshot" {
	on_board <<-'EOF'
		reload
		grep -q ' tsens .* 3f212000.thermal ' /sys/kernel/debug/clk/clk_summary
		expect "$(record clk_user tsens)" 'platform 3f212000.thermal 1'
		grep -q ' uart .* 3f201000.serial ' /sys/kernel/debug/clk/clk_summary
		expect "$(record clk_user uart)" 'amba 3f201000.serial 1'
		socstat metrics | grep '^socstat_up 1'
	EOF
}

@test "the firmware answers through the real mailbox, and what QEMU's ignores is unknown" {
	on_board <<-'EOF'
		reload
		duty-cycle 100 3000
		grep -E "^firmware (working .*doesn't tell|absent .*neither its conditions nor) the rate" $socstat/status
		! cat $socstat/firmware/arm_cycles || false
		! socstat metrics | grep socstat_firmware_clock || false
	EOF
}

@test "an index that a provider lacks is logged once, however often socstat walks" {
	on_board <<-'EOF'
		reload
		logged=$(dmesg | grep -c 'invalid index')
		echo 3f212000.thermal >/sys/bus/platform/drivers/bcm2835_thermal/unbind
		expect "$(record clk_user tsens), $(listed tsens)" 'platform 3f212000.thermal 0, 1920000 0 osc'
		expect "$(dmesg | grep -c 'invalid index')" "$logged"
	EOF
}
