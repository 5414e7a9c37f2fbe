#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# The clks that send no event, and the rates that no event tells.

load ../lib/clocks

setup_file() {
	board_start --icount --append fw_devlink=off --dts "$TOP/tests/board/dts/island.dts"
}
teardown_file() { board_stop; }
setup() {
	on_board <<-'EOF'
		without socstat board_island board_devfreq board_script board_clocks
		modprobe -a board_clocks board_script
	EOF
}
all_need device-tree

@test "a clock that was left on before the load is known, with no folder and no slot" {
	on_board <<-'EOF'
		script 'enable half'
		reload max_clocks=1
		expect "$(record clk quarter)" '150000000 0 half 0 0 0'
		expect "$(record clk half)" '300000000 1 mux 0 0 0'
		expect "$(record clk pll_a)" '600000000 1 - 0 0 0'
		expect "$(listed half)" '300000000 1 mux'
		expect "$(record clk gpu)$(record clk pll_b)$(clocks_of clk)" ''
		expect "$(state_of inventory)" working
		grep ^clk /dev/socstat >/tmp/earlier
		sleep 40
		grep ^clk /dev/socstat | diff /tmp/earlier -
		script 'rate gpu 5000'
		expect "$(growing clk/gpu)" 5000
		script 'disable half'
	EOF
}

@test "a clock's users are the devices that name it, on any bus, and they come and go" {
	on_board <<-'EOF'
		reload
		expect "$(record clk_user memory)" 'platform board-memory 0'
		modprobe board_devfreq
		expect "$(record clk_user memory)" 'platform board-memory 1'
		rmmod board_devfreq
		expect "$(record clk_user memory)" 'platform board-memory 0'
		record clk_user clk24mhz | grep 'amba 9000000.pl011 1'
		awk '$1 == "clk_user" { print "/sys/bus/" $3 "/devices/" $4 "/power/runtime_status" }' \
			/dev/socstat | xargs cat >/dev/null
		# Only a CPU's node names it.
		expect "$(record clk cluster0 | cut -d' ' -f6) $(record clk_user cluster0)" '1 '
	EOF
}

@test "at its first event a steady clock keeps its time so far, less the time suspended" {
	on_board <<-'EOF'
		script 'enable dial'
		reload
		sleep 20
		suspend-for 3 || suspend-for 3
		awake=$(awake_ns)
		script 'rate dial 7000' 'sleep 1000000' 'disable dial'
		await clk/dial
		[ "$(ns_at clk/dial 100000000)" -ge "$awake" ]
		near "$(ns_at clk/dial 100000000)" "$awake" 1%
		near "$(attribute clk/dial active_ns)" $((awake + 1000000000)) 1%
		expect "$(attribute clk/dial transitions unknown_ns | xargs)" '1 0'
		expect "$(record clk dial)" '7000 0 - - - 0'
		expect "$(record 'clock_gate clk' dial)" '0 0 -'

		script 'enable stuck'
		sleep 2
		set -- $(record 'clock_gate clk' stuck)
		near "$1" 2000000000 5%
		expect "$2 $(growing clk/stuck)" '1 50000000'
		near "$(attribute clk/stuck observed_ns)" "$(awake_ns)" 1%
		script 'disable stuck'
	EOF
}

@test "without activity no clock is known to be on or off, and with it they count from then" {
	on_board <<-'EOF'
		script 'enable dial'
		read -r before _ </proc/uptime
		reload activity=0
		expect "$(record clk dial)" '100000000 - - 0 - 0'
		sleep 10
		echo 1 >/sys/module/socstat/parameters/activity
		set -- $(record clk dial)
		expect "$1 $2 $4" '100000000 1 0'
		# On 32-bit Arm, attaching the probes takes seconds of QEMU's time.
		awk -v before="$before" -v ns="$5" '{ exit ns < 1e10 || ns > ($1 - before + 0.01) * 1e9 }' /proc/uptime
		echo 0 >/sys/module/socstat/parameters/activity
		expect "$(record clk dial)" '100000000 - - 0 - 0'
		script 'disable dial'
		echo 1 >/sys/module/socstat/parameters/activity
		expect "$(listed dial)" '100000000 0 -'
	EOF
}

@test "a steady clock whose event finds no slot becomes unknown" {
	on_board <<-'EOF'
		reload max_clocks=1
		script 'rate gpu 5000' 'enable gpu' 'enable pll_b' 'enable dial' 'sleep 1' 'rate stuck 1'
		sleep 40
		expect "$(listed dial), $(listed stuck)" '- - -, - - -'
		script 'disable gpu' 'disable pll_b' 'disable dial'
	EOF
}

@test "include and exclude apply, and a mux that is left out still moves those below it" {
	on_board <<-'EOF'
		reload include=quarter,half exclude=half
		expect "$(xargs <$socstat/clks)" 'quarter 150000000 0 half'
		expect "$(awk '/^clk/ { print $2 }' /dev/socstat | uniq)" quarter
		script 'parent mux pll_b'
		expect "$(growing clk/quarter) $(clocks_of clk)" '250000000 quarter'
	EOF
}

@test "after a mux switches, the clocks below it agree with the board's truth" {
	on_board <<-'EOF'
		reload
		script 'parent mux pll_c' 'sleep 200000' 'parent mux pll_b' 'sleep 300000' 'parent mux pll_a'
		await clk/quarter
		for at in 'mux 300000000' 'quarter 75000000' 'quarter 250000000'; do
			near "$(ns_at clk/$at)" "$(truth_at $at)" 0.1%
		done
		expect "$(attribute clk/quarter unknown_ns transitions | xargs)" '0 3'
		expect "$(listed mux), $(listed pll_c)" '600000000 0 pll_a, 900000000 0 -'
	EOF
}

@test "a mux that never rests gets few walks, and its time is unknown but never wrong" {
	on_board <<-'EOF'
		modprobe board_island
		reload
		echo 1 >/sys/kernel/tracing/events/clk/clk_prepare/enable
		: >/sys/kernel/tracing/trace
		script "$(seq 200 | sed 's/.*/parent mux pll_b\nsleep 10000\nparent mux pll_c\nsleep 10000/')"
		echo 0 >/sys/kernel/tracing/events/clk/clk_prepare/enable
		# A walk takes the prepare lock six times here. Eight are a burst, then one a second.
		near "$(grep -c 'clk_prepare: socstat' /sys/kernel/tracing/trace)" 72 24
		[ "$(ns_at clk/quarter 250000000)" -le "$(truth_at quarter 250000000)" ]
		sleep 2
		expect "$(growing clk/quarter)" 75000000
	EOF
}

@test "a rate or a parent that the driver failed to set gets no time" {
	on_board <<-'EOF'
		reload
		script 'rate stuck 70000000' 'sleep 2000000'
		expect "$(growing clk/stuck) $(ns_at clk/stuck 70000000)" '50000000 0'

		# It is seen to pass on the rates of both, so the event alone would be believed.
		script 'parent mux pll_b' 'parent mux pll_a' 'parent mux pll_b' 'sleep 100000'
		echo 1 >/sys/module/board_clocks/parameters/jam_mux
		if script 'parent mux pll_a' 2>/dev/null; then false; fi
		expect "$(growing clk/mux) $(growing clk/quarter)" '1000000000 250000000'
		expect "$(listed mux)" '1000000000 0 pll_b'
	EOF
}

@test "a provider's clocks are found when it binds, and stop when it leaves" {
	on_board <<-'EOF'
		script 'enable dial'
		reload
		sleep 10
		modprobe board_island
		sleep 0.1
		bound=$(awk '$1 == "boottime_ns" { now = $2 } $1 == "loaded_ns" { printf "%.0f", now - $2 }' /dev/socstat)
		sleep 10
		set -- $(record clk island%20lit)
		expect "$1 $2 $3" '100000000 1 island_root'
		expect $(($4 >= 10000000000 && $4 <= bound)) 1
		expect "$(listed island_dark), $(listed ferry)" '100000000 0 island_root, 25000000 0 island_tap'
		script 'rate dial 8000' 'sleep 1000000'
		echo board-island >/sys/bus/platform/drivers/board-island/unbind
		sleep 10
		expect "$(growing clk/island_root) $(grep -c ^island $socstat/clks)" 'unknown 0'
		near "$(attribute clk/island_root active_ns)" 11000000000 5%
		echo board-island >/sys/bus/platform/drivers/board-island/bind
		expect "$(growing clk/island_root) $(attribute clk/island_root active)" '8000 1'
		# A real provider logs each refusal. There is one for each time that it bound.
		expect "$(cat /sys/module/board_island/parameters/refusals)" 2
		# socstat holds no handle.
		script 'disable dial'
		rmmod board_island board_script board_clocks
		expect "$(growing clk/dial)" unknown
	EOF
}

@test "a clock that is unregistered while its driver stays is found to be gone" {
	on_board <<-'EOF'
		reload
		script 'rate dial 8000' 'remove dial' 'sleep 2000000'
		expect "$(growing clk/dial) $(listed dial)" 'unknown '
	EOF
}

@test "a provider that is off is neither asked nor woken, even as an ancestor's" {
	on_board <<-'EOF'
		script 'enable dial'
		modprobe board_island asleep=1
		reload
		power=/sys/devices/platform/board-island/power
		expect "$(listed island%20lit), $(listed island_root)" '100000000 - island_root, 100000000 - dial'
		expect "$(cat /sys/module/board_island/parameters/resumes)" 0
		echo on >$power/control
		sleep 40
		expect "$(listed island%20lit)" '100000000 1 island_root'
		echo auto >$power/control
		until_true grep -qx suspended $power/runtime_status
		script 'disable dial'
	EOF
}

@test "a gate that is open below a parent that is off is not known to be enabled" {
	on_board <<-'EOF'
		modprobe board_island
		reload
		expect "$(listed island_root)" '100000000 - dial'
		script 'enable dial'
		sleep 40
		expect "$(listed island_root)" '100000000 1 dial'
		script 'disable dial'
		sleep 40
		expect "$(listed island_root)" '100000000 - dial'
	EOF
}

@test "a list of more than a page is whole, however it is read" {
	on_board <<-'EOF'
		script 'enable dial'
		modprobe board_island chain=90
		reload
		awk '$1 == "clk" { print $2, $3, $4, $5 }' /dev/socstat >/tmp/records
		expect "$(grep -c '^island_link.* 100000000 1 island_' /tmp/records)" 90
		for size in 65536 4096 100 37; do
			dd if=$socstat/clks bs=$size status=none | tr -s ' ' | diff /tmp/records -
		done
		script 'disable dial'
	EOF
}
