#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# The clocks that the device tree's node names.

load ../lib/clocks

setup_file() {
	board_start --icount --dts "$TOP/tests/board/dts/follow.dts"
	# After 10 s fw_devlink gives up on a clock's driver, and weakens its link.
	guest 'sleep 15'
}
teardown_file() { board_stop; }

# A fresh clock tree, and socstat unbound from the node until it is reloaded.
setup() {
	on_board <<-'EOF'
		without socstat board_script board_clocks
		modprobe -a board_clocks board_script
		reload
		echo socstat >/sys/bus/platform/drivers/socstat-clocks/unbind
	EOF
}
all_need device-tree

@test "the node's clocks count from load, under their own names, with its labels" {
	on_board <<-'EOF'
		reload
		expect "$(ls $clock/clk | xargs)" 'dial half stuck'
		expect "$(cat $clock/clk/dial/label $clock/clk/half/label | xargs)" 'knob video%20core'
		expect "$(growing clk/dial) $(growing clk/half)" '100000000 300000000'
		expect "$(state_of device-tree)" working
		grep -qx 'clock_info clk dial label knob' /dev/socstat
	EOF
}

# clk-provider.bats has the same without fw_devlink.
@test "under the default fw_devlink, the node returns each time that its clocks' driver does" {
	on_board <<-'EOF'
		provider() { echo board-clocks >/sys/bus/platform/drivers/board-clocks/$1; }
		without board_script
		reload
		for _ in 1 2; do
			provider unbind
			expect "$(growing clk/dial) $(state_of device-tree)" 'unknown off'
			provider bind
			until_true grep -q '^device-tree working' $socstat/status
			expect "$(growing clk/dial)" 100000000
		done

		# It can unload while it waits.
		provider unbind
		rmmod socstat
		provider bind
	EOF
}

@test "a node that the user unbinds stays unbound" {
	on_board <<-'EOF'
		sleep 1
		expect "$(state_of device-tree)" off
	EOF
}

@test "a followed clock is exact across a reparenting and a failed set" {
	on_board <<-'EOF'
		reload
		script 'parent mux pll_c' 'sleep 200000' 'parent mux pll_b' 'sleep 300000' \
			'parent mux pll_a' 'rate stuck 70000000'
		near "$(ns_at clk/half 150000000)" "$(truth_at half 150000000)" 0.1%
		near "$(ns_at clk/half 500000000)" "$(truth_at half 500000000)" 0.1%
		expect "$(cat $clock/clk/half/unknown_ns)" 0
		expect "$(rates_of clk/stuck) $(cat $clock/clk/stuck/transitions)" '50000000 0'
	EOF
}

@test "a followed clock's time and transitions are counted once" {
	on_board <<-'EOF'
		reload
		script 'rate dial 200000000' 'sleep 500000' 'rate dial 300000000' 'sleep 500000'
		near "$(cat $clock/clk/dial/total_ns)" 1000000000 5%
		expect "$(cat $clock/clk/dial/transitions)" 2
	EOF
}
