#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# What the reader makes of a clk that was left on, before the load or after it.

load ../lib/clocks

setup_file() { board_start --icount --dts "$TOP/tests/board/dts/leak.dts"; }
teardown_file() { board_stop; }
setup() {
	on_board <<-'EOF'
		without socstat board_island board_script board_clocks
		modprobe -a board_clocks board_script
		[ -d /sys/kernel/debug/clk ] || mount -t debugfs none /sys/kernel/debug
	EOF
}
all_need device-tree

blamed() {
	guest 'sleep 2; socstat why --format json' |
		jq -r '.findings[] | select(.kind == "left_enabled") | "\(.subject) \(.owner) \(.text)"'
}

# pll_b is outside the module's inventory, so only debugfs has it.
@test "a clk that was enabled before the load fails check, and is the first row of diff" {
	on_board <<-'EOF'
		run() {
			reload
			socstat stat --save /tmp/$1 -- sleep 2 2>/dev/null
		}
		run good
		for clk in quarter pll_b; do
			script "enable $clk"
			run bad
			script "disable $clk"
			socstat diff /tmp/good /tmp/bad | grep -A 1 ' change$' | tail -n 1 |
				grep "^clk/$clk active  *0.0%  *100.0% "
			if socstat check --baseline /tmp/good --source /tmp/bad 'clk/* active change < 10%' \
				>/tmp/out; then false; fi
			grep "^FAIL clk/$clk active is 100.0%, from 0.0%" /tmp/out
		done
		socstat check --baseline /tmp/good --source /tmp/good 'clk/* active change < 10%'
	EOF
}

@test "without debugfs a clk outside the inventory is unknown, and check and doctor say how to see it" {
	on_board <<-'EOF'
		reload
		script 'enable pll_b' 'sleep 1000000'
		socstat snapshot >/tmp/seen
		reload
		umount /sys/kernel/debug
		if socstat check --baseline /tmp/seen 'clk/pll_b active change < 10%' >/tmp/out; then false; fi
		grep '^FAIL clk/pll_b active has no value' /tmp/out
		grep '^NOTE .*unknown, not off.*mount debugfs' /tmp/out
		socstat doctor | tr -s '\n ' ' ' | grep '? clks .*mount debugfs'
		mount -t debugfs none /sys/kernel/debug
		su user -c 'socstat clocks' | tr -s '\n ' ' ' | grep 'To see them, run socstat as root'
		socstat clocks | grep '^pll_b  *1000 MHz  *on$'
		script 'disable pll_b'
	EOF
}

@test "a clk that is on while its device sleeps is one finding, which names the device" {
	on_board <<<"script 'enable quarter'; modprobe board_island asleep=1; reload"
	[[ $(blamed) == 'clk/quarter board-island '*'board-island, which uses it, is runtime-suspended. It keeps these on too: half, mux, pll_a.' ]]
	guest 'echo on >/sys/devices/platform/board-island/power/control'
	[[ -z $(blamed) ]]
	on_board <<<"script 'disable quarter'"
}

@test "a clk with no user is blamed if it was turned on after the load and never off, even if it was set" {
	on_board <<<"script 'enable dial'; reload; script 'rate gpu 5000' 'enable gpu' 'enable pll_b' 'disable pll_b' 'enable pll_b'"
	[[ $(blamed) == 'clk/gpu null '*'never off, and no driver is known to use it.' ]]
	on_board <<<"script 'disable dial' 'disable gpu' 'disable pll_b'"
}
