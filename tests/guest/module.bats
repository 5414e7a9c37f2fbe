#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# What every part of the module shares: the session, status, the snapshot and permissions.

load ../lib/clocks

setup_file() {
	board_start --icount
	guest 'modprobe -a board_clocks board_script board_devfreq cpufreq-dt'
}
teardown_file() { board_stop; }
setup() { on_board <<<"reload gid=900; script 'rate dial 1' 'rate dial 2'; await clk/dial"; }

@test "each load has a session of its own" {
	on_board <<-'EOF'
		first=$(cat $socstat/session)
		echo "$first" | grep -qx '[0-9a-f]\{16\}'
		grep -qx "session $first" /dev/socstat
		reload
		[ "$(cat $socstat/session)" != "$first" ]
	EOF
}

@test "each line of status is a source, a fixed word and a reason" {
	on_board <<-'EOF'
		expect "$(grep -cvE '^[a-z-]+ (working|off|absent|failed) [^ ]' $socstat/status)" 0
		expect "$(cut -d' ' -f1 $socstat/status | sort | uniq -d)" ''
		expect "$(state_of clk) $(state_of cpufreq) $(state_of devfreq)" 'working working working'
		expect "$(sed -n 's/^status //p' /dev/socstat)" "$(cat $socstat/status)"
	EOF
}

@test "the snapshot's header agrees with the kernel, in /dev and in debugfs" {
	on_board <<-'EOF'
		board=socstat%20virtual%20board%20%28simulated%29
		[ -d /proc/device-tree ] || board=Standard%20PC%20%28i440FX%20.*
		for file in /dev/socstat /sys/kernel/debug/socstat/snapshot; do
			cat $file >/tmp/snapshot
			expect "$(sed -n '1p; $p' /tmp/snapshot | xargs)" 'socstat 1 end'
			grep -qx "boot_id $(cat /proc/sys/kernel/random/boot_id)" /tmp/snapshot
			grep -qxF "kernel $(uname -r)" /tmp/snapshot
			grep -qx "board $board" /tmp/snapshot
			near "$(sed -n 's/^monotonic_ns //p' /tmp/snapshot)" "$(now_ns)" 100000000
		done
	EOF
}

@test "a snapshot that is read a byte at a time is still of one moment" {
	on_board <<-'EOF'
		dd if=/dev/socstat bs=1 status=none | awk '
			$1 == "clock" { clocks++; rest[$2, $3] = $7 - $8 - $9 }
			$1 == "residency" { rest[$2, $3] -= $5 }
			END { for (clock in rest) wrong += rest[clock] != 0; exit wrong || clocks < 4 }'
	EOF
}

@test "anyone reads residency; only root and the group read counters" {
	on_board <<-'EOF'
		as() { su "$1" -c "$2"; }
		as user "cat $socstat/session $socstat/status $clock/*/*/residency_ns" >/dev/null
		as user 'cat /dev/socstat' >/tmp/public
		grep -q '^residency clk dial 2 ' /tmp/public
		grep -qx 'withheld counters' /tmp/public
		expect "$(grep -c '^cpu_counter\|^gpu_' /tmp/public)" 0
		for reader in root watcher; do
			expect "$(as $reader 'cat /dev/socstat' | grep -c '^withheld')" 0
		done
	EOF
}

@test "an ordinary user can change nothing" {
	on_board <<-'EOF'
		expect "$(find $socstat /sys/module/socstat/parameters /dev/socstat* -perm /002 ! -type l)" ''
		expect "$(find $socstat /dev/socstat -perm /222 ! -type d)" ''
		expect "$(echo 0 | tee /dev/socstat 2>&1 | grep -c 'Invalid\|I/O error')" 1
	EOF
}

@test "an open snapshot pins the module, and an open sysfs file outlasts it safely" {
	on_board <<-'EOF'
		exec 5</dev/socstat
		rmmod socstat 2>/dev/null || true
		[ -e $socstat/status ]
		exec 5<&- 6<$clock/clk/dial/residency_ns 7<$socstat/status
		rmmod socstat
		for descriptor in 6 7; do
			cat <&$descriptor 2>&1 | grep -q 'No such device'
		done
	EOF
}
