#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# The clocks of the device tree's node come and go, with no help from fw_devlink.

load ../lib/clocks

setup_file() { board_start --icount --append fw_devlink=off --dts "$TOP/tests/board/dts/follow.dts"; }
teardown_file() { board_stop; }
setup() { on_board <<<'without socstat board_script board_clocks'; }
all_need device-tree

@test "the node waits for its clocks' driver, leaves before it, and returns with it" {
	on_board <<-'EOF'
		reload
		expect "$(state_of device-tree)" off
		modprobe board_clocks
		expect "$(growing clk/dial)" 100000000
		echo board-clocks >/sys/bus/platform/drivers/board-clocks/unbind
		expect "$(growing clk/dial) $(state_of device-tree)" 'unknown off'
		echo board-clocks >/sys/bus/platform/drivers/board-clocks/bind
		until_true grep -q '^device-tree working' $socstat/status
		expect "$(growing clk/dial)" 100000000
	EOF
}

@test "socstat unloads safely after a followed clock was unregistered under it" {
	on_board <<-'EOF'
		modprobe -a board_clocks board_script socstat
		script 'remove stuck'
		rmmod socstat
	EOF
}

@test "a new clock under a followed one's name is charged its own rate" {
	on_board <<-'EOF'
		modprobe -a board_clocks board_script socstat
		script 'remove dial' 'add dial' 'rate dial 7000'
		expect "$(growing clk/dial)" 7000
		echo socstat >/sys/bus/platform/drivers/socstat-clocks/unbind
		expect "$(growing clk/dial)" 7000
	EOF
}
