#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Vendor events, and the limits that keep their names and values in bounds.

load ../lib/clocks

setup_file() { board_start --icount; }
teardown_file() { board_stop; }
setup() {
	on_board <<-'EOF'
		without socstat board_vendor cpufreq_dt board_script board_clocks
		modprobe -a board_clocks board_script
	EOF
}

@test "the kernel's clock_set_rate is kept as sent, and a repeat is no transition" {
	on_both <<-'EOF'
		reload
		script 'vendor domain@1 400000' 'sleep 100000' 'vendor domain@1 400000' 'sleep 100000' \
			'vendor domain@1 4294967295'
		expect "$(growing vendor/domain@1)" 4294967295
		near "$(ns_at vendor/domain@1 400000)" 200000000 1%
		snapshot | grep -q '^clock vendor domain@1 raw 4294967295 1 '
	EOF
}

@test "vendor_unit turns vendor values into hertz" {
	on_both <<-'EOF'
		reload vendor_unit=kHz
		script 'vendor cpu 4400000'
		snapshot | grep -q '^clock vendor cpu hz 4400000000 '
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
	on_both <<-'EOF'
		reload
		for name in 'a\x20b' a/b a!b a%20b . .. - '\x00' '*[?]' '\xff\x0a"\x5c' 'qcom,bw:0.1'; do
			script "vendor $name 1"
		done
		await vendor/qcom,bw:0.1
		expect "$(clocks_of vendor)" \
			'% %2A%5B%3F%5D %2D %2E %2E. %FF%0A%22%5C a%20b a%21b a%2520b a%2Fb qcom,bw:0.1'
		snapshot | socstat metrics --format prometheus --source - >/tmp/$backend.prom
		expect "$(grep -c '^socstat_clock_residency_seconds_total{source="vendor"' /tmp/$backend.prom)" 11
	EOF
	for metrics in $(guest 'ls /tmp/*.prom'); do
		guest "cat $metrics" | promtool check metrics
	done
}

@test "a name of 79 bytes fits; a longer one is dropped, and never merged" {
	on_both <<-'EOF'
		reload
		name=$(printf '\\xff%.0s' $(seq 79))
		script "vendor $name 1" "vendor ${name}x 2"
		expect "$(growing "vendor/$(printf '%%FF%.0s' $(seq 79))")" 1
		dropped_events | grep -qx 'vendor 1'
	EOF
}

@test "time at a 65th rate goes to other_ns, and the first 64 carry on" {
	on_both <<-'EOF'
		reload
		script "$(seq 1064 -1 1000 | sed 's/^/vendor heat /')"
		expect "$(growing vendor/heat)" other
		expect "$(rates_of vendor/heat)" "$(seq 1001 1064 | xargs)"
		expect "$(attribute vendor/heat rate)" 1000
		script 'vendor heat 1064'
		expect "$(growing vendor/heat)" 1064
	EOF
}

@test "the mean counts the time past the 64th rate, at its true rates" {
	on_both <<-'EOF'
		reload
		script 'sweep heat 64' 'vendor heat 1000' 'sleep 1000000' 'vendor heat 4000' 'sleep 2000000' 'vendor heat 1'
		snapshot >/tmp/now
		near "$(socstat show --source /tmp/now --format tsv | awk '$1 == "vendor/heat" && $2 == "mean" { print $6 }')" 3000 1%
		near "$(awk '$1 == "clock_other" { print $4 }' /tmp/now)" 9000 1%
	EOF
}

@test "status names each glob that has matched no clock" {
	on_board <<-'EOF'
		reload 'include=dail,d?al' 'exclude=vendor/*'
		script 'rate dial 8000'
		statuses | grep -qx "filter working no clock so far matches 'dail' 'vendor/\*'"
		script 'vendor dail 1'
		statuses | grep -q '^filter working each glob'
	EOF
}

@test "vendor names take half the table at most, and what is dropped is shown" {
	on_both <<-'EOF'
		reload
		script "$(seq 1000 | sed 's/.*/vendor uclamp_& 1/')" 'rate dial 7000'
		expect "$(snapshot | grep -c '^clock vendor')" 256
		expect "$(growing clk/dial)" 7000
		dropped_events | grep -qx 'vendor 744'
		snapshot | grep -qx 'dropped vendor 744'
		statuses | grep -q '^vendor working .*events dropped: 744'
	EOF
}

@test "a table full of clk clocks still has room for late policies" {
	on_both <<-'EOF'
		reload max_clocks=128
		script "$(seq 130 | sed 's/.*/add many&\nrate many& 5/')"
		dropped_events | grep -qx 'clk 4'
		modprobe cpufreq-dt
		await cpufreq/policy0
		await cpufreq/policy1
		expect "$(snapshot | grep -c '^clock ')" 128
	EOF
}

@test "globs apply before a clock takes a slot, and drop nothing" {
	on_both <<-'EOF'
		reload max_clocks=4 'include=vendor/*,d?al' 'exclude=uclamp_*,*%20*'
		script "$(seq 20 | sed 's/.*/vendor uclamp_& 1/')" 'vendor a\x20b 1' 'rate gpu 8000' \
			'rate dial 8000' 'vendor bus 1'
		expect "$(snapshot | awk '$1 == "clock" { print $2 "/" $3 }' | xargs)" 'clk/dial vendor/bus'
		expect "$(dropped_events | cut -d' ' -f2 | xargs)" '0 0 0 0'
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
