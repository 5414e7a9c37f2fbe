#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# The module's table and counter maps against Arm's specifications: random dumps of
# every product go in by the feed device, and the snapshot must be as Arm says.

load ../lib/board

setup_file() {
	cd "$BATS_FILE_TMPDIR" || return
	mkdir cases
	python3 "$BATS_TEST_DIRNAME/mali_cases.py" "$SHARED/data/mali" cases >expected
	board_start --add cases
	guest "$(cat <<-'EOF'
		while read -r id shape; do
			[ ! -e /sys/kernel/socstat/gpu/mali7 ] || { cat /dev/socstat && rmmod socstat; }
			[ -e /dev/socstat ] || modprobe socstat
			for dump in /cases/$id.*; do
				mali-feed device=$id product=$id $shape payload=$dump
			done
		done </cases/products
		cat /dev/socstat
	EOF
	)" >snapshots
	awk '$1 == "gpu" { id = $8; print id, $1, $3, $4, $5, $6 }
		$1 == "gpu_raw" || $1 == "gpu_counter" { print id, $1, $3, $4 }' snapshots >actual
}

teardown_file() { board_stop; }

# The records that match must be the same on both sides, and be this many or more.
agree() {
	cd "$BATS_FILE_TMPDIR" || return
	diff <(grep -E "$1" expected | sort) <(grep -E "$1" actual | sort)
	(($(grep -cE "$1" expected) >= $2))
}

@test "every product that Arm lists is known, and the table has no other" {
	agree ' gpu ' 33
	[[ $(grep -c ', "Mali-' "$TOP/kmod/mali/table.c") == $(wc -l <cases/products) ]]
}

@test "every counter that Arm names is totalled, from its place and with its shift" {
	agree ' gpu_raw ' 5000
}

@test "from Bifrost on, every portable counter follows Arm's equation" {
	agree '^0x[6-9a-e]0.. gpu_counter ' 950
}
