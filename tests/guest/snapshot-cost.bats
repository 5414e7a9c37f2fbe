#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# What reading the snapshot may cost, and its largest sizes.

load ../lib/clocks

setup_file() {
	board_start --icount
	guest 'modprobe -a board_clocks board_script'
}
teardown_file() { board_stop; }

@test "700 opens by an ordinary user pin at most 16 MiB, and shut nobody out" {
	on_board <<-'EOF'
		reload gid=900
		script "$(seq 70 | sed 's/.*/sweep bus& 64/')"
		[ "$(wc -c </dev/socstat)" -gt 100000 ]
		kib="awk '/^(SUnreclaim|VmallocUsed)/ { n += \$2 } END { print n }' /proc/meminfo"
		sleep 1
		before=$(sh -c "$kib")
		hold-open "$(id -u user)" 700 "$kib >/tmp/held
			for reader in root watcher user; do su \$reader -c 'tail -n 1 /dev/socstat'; done >/tmp/ends" >/tmp/counts
		echo "pinned: $(($(cat /tmp/held) - before)) KiB"
		[ $(($(cat /tmp/held) - before)) -le 16384 ]
		expect "$(xargs </tmp/ends)" 'end end end'
		# The newest are whole, and the others say that they are not.
		read -r whole stale </tmp/counts
		[ "$whole" -gt 20 ]
		expect $((whole + stale)) 700
	EOF
}

@test "the opens of root and of the group are outside that budget" {
	on_board <<-'EOF'
		reload gid=900
		script "$(seq 70 | sed 's/.*/sweep bus& 64/')"
		for id in 0 900; do
			expect "$(hold-open $id 100 "hold-open $(id -u user) 100 true >/dev/null")" '100 0'
		done
	EOF
}

@test "the reader takes a snapshot of over 16 MiB, and tells an ordinary user who may" {
	on_board <<-'EOF'
		reload max_clocks=2048
		script "$(seq 1000 2023 | sed "s/.*/sweep $(printf '!%.0s' $(seq 75))& 64/")"
		[ "$(wc -c </dev/socstat)" -gt 16777216 ]
		expect "$(socstat residency --format tsv --residency.include '*2023' | wc -l)" 64
		su user -c 'socstat metrics' 2>&1 | grep -q 'too large for a user without privileges; run as root'
	EOF
}

@test "a read doesn't search the device tree" {
	needs device-tree
	guest '[ -e /sys/kernel/tracing/kprobe_events ]' || skip 'this kernel has no kprobe events'
	on_board <<-'EOF'
		cd /sys/kernel/tracing
		searches() { awk '{ n += $2 } END { print n }' kprobe_profile; }
		printf 'p %s\n' of_find_compatible_node of_device_is_compatible >kprobe_events
		echo 1 >events/kprobes/enable
		reload
		at_load=$(searches)
		[ "$at_load" -gt 0 ]
		cat /dev/socstat $socstat/status | grep -q '^device-tree absent'
		expect "$(searches)" "$at_load"
		echo 0 >events/kprobes/enable
	EOF
}
