#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Vendor events, and the limits that keep their names and values in bounds.

load ../lib/clocks

setup_file() {
	board_start --icount
	guest 'modprobe -a board_clocks board_script'
}
teardown_file() { board_stop; }
setup() { on_board <<<'without socstat board_vendor board_devfreq cpufreq_dt'; }

@test "the kernel's clock_set_rate is kept as sent, and a repeat is no transition" {
	on_board <<-'EOF'
		reload
		script 'vendor domain@1 400000' 'sleep 100000' 'vendor domain@1 400000' 'sleep 100000' \
			'vendor domain@1 4294967295'
		expect "$(growing vendor/domain@1)" 4294967295
		near "$(ns_at vendor/domain@1 400000)" 200000000 1%
		grep -q '^clock vendor domain@1 raw 4294967295 1 ' /dev/socstat
	EOF
}

@test "vendor_unit turns vendor values into hertz" {
	on_board <<-'EOF'
		reload vendor_unit=kHz
		script 'vendor cpu 4400000'
		grep -q '^clock vendor cpu hz 4400000000 ' /dev/socstat
	EOF
}

@test "a module's own clock_set_rate is heard, whichever loads or leaves first" {
	on_board <<-'EOF'
		modprobe board_vendor
		reload
		echo 'set before 5' >/sys/kernel/debug/board_vendor
		rmmod board_vendor
		modprobe board_vendor
		echo 'set after 6' >/sys/kernel/debug/board_vendor
		expect "$(growing vendor/before) $(growing vendor/after)" '5 6'
		rmmod socstat
		echo 'set after 7' >/sys/kernel/debug/board_vendor
	EOF
}

@test "any bytes in a name make one folder and one valid label" {
	on_board <<-'EOF'
		reload
		for name in 'a\x20b' a/b a!b a%20b . .. - '\x00' '*[?]' '\xff\x0a"\x5c' 'qcom,bw:0.1'; do
			script "vendor $name 1"
		done
		await vendor/qcom,bw:0.1
		expect "$(ls -A $clock/vendor | sort | xargs)" \
			'% %2A%5B%3F%5D %2D %2E %2E. %FF%0A%22%5C a%20b a%21b a%2520b a%2Fb qcom,bw:0.1'
	EOF
	guest 'socstat metrics --format prometheus' >"$BATS_TEST_TMPDIR/metrics"
	promtool check metrics <"$BATS_TEST_TMPDIR/metrics"
	[[ $(grep -c '^socstat_clock_residency_seconds_total{source="vendor"' "$BATS_TEST_TMPDIR/metrics") == 11 ]]
}

@test "a name of 79 bytes fits; a longer one is dropped, and never merged" {
	on_board <<-'EOF'
		reload
		name=$(printf '\\xff%.0s' $(seq 79))
		script "vendor $name 1" "vendor ${name}x 2"
		expect "$(growing "vendor/$(printf '%%FF%.0s' $(seq 79))")" 1
		grep -qx 'vendor 1' $socstat/dropped_events
	EOF
}

@test "time at a 65th rate goes to other_ns, and the first 64 carry on" {
	on_board <<-'EOF'
		reload
		script "$(seq 1064 -1 1000 | sed 's/^/vendor heat /')"
		expect "$(growing vendor/heat)" other
		expect "$(rates_of vendor/heat)" "$(seq 1001 1064 | xargs)"
		expect "$(cat $clock/vendor/heat/rate)" 1000
		script 'vendor heat 1064'
		expect "$(growing vendor/heat)" 1064
	EOF
}

@test "vendor names take half the table at most, and what is dropped is shown" {
	on_board <<-'EOF'
		reload
		script "$(seq 1000 | sed 's/.*/vendor uclamp_& 1/')" 'rate dial 7000'
		expect "$(grep -c '^clock vendor' /dev/socstat)" 256
		expect "$(growing clk/dial)" 7000
		grep -qx 'vendor 744' $socstat/dropped_events
		grep -qx 'dropped vendor 744' /dev/socstat
		grep -q '^vendor working .*events dropped: 744' $socstat/status
	EOF
}

@test "a table full of clk clocks still has room for late policies" {
	on_board <<-'EOF'
		reload max_clocks=128
		script "$(seq 130 | sed 's/.*/add many&\nrate many& 5/')"
		grep -qx 'clk 4' $socstat/dropped_events
		modprobe cpufreq-dt
		await cpufreq/policy0
		await cpufreq/policy1
		expect "$(grep -c '^clock ' /dev/socstat)" 128
	EOF
}

@test "globs apply before a clock takes a slot, and drop nothing" {
	on_board <<-'EOF'
		reload max_clocks=4 'include=vendor/*,d?al' 'exclude=uclamp_*,*%20*'
		script "$(seq 20 | sed 's/.*/vendor uclamp_& 1/')" 'vendor a\x20b 1' 'rate gpu 8000' \
			'rate dial 8000' 'vendor bus 1'
		expect "$(awk '$1 == "clock" { print $2 "/" $3 }' /dev/socstat | xargs)" 'clk/dial vendor/bus'
		expect "$(cut -d' ' -f2 $socstat/dropped_events | xargs)" '0 0 0 0'
	EOF
}

@test "a bad parameter is named, and refuses the load" {
	on_board <<-'EOF'
		for parameter in max_clocks=0 max_clocks=16385 vendor_unit=ghz gid=4294967295; do
			modprobe socstat $parameter 2>/dev/null || true
			[ ! -e $socstat ]
			dmesg | grep -q "socstat: $parameter is not"
		done
	EOF
}
