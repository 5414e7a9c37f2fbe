# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash
# Words for the kbase tests, inside the guest, on top of those for any Mali.

# shellcheck source=tests/lib/mali-guest.sh
. /mali-guest.sh

KBASE=/sys/module/board_kbase/parameters
# shellcheck disable=SC2034 # for the tests
G710='release=49 csf=1 gpu_id=0xa8020000'
# shellcheck disable=SC2034 # for the tests
G1='csf=1 gpu_id=0x0e080501f0000000 values=128'

unload_kbase() {
	local module

	for module in /sys/module/board_kbase_r* /sys/module/board_kbase; do
		[ ! -e "$module" ] || rmmod "${module##*/}"
	done
}

clean_up_kbase() {
	[ ! -e $KBASE ] || tell stalled 0
	clean_up
	unload_kbase
}

tell() { echo "$2" >"$KBASE/$1"; }
kbase() { cat "$KBASE/$1"; }
has_clients() { [ "$(kbase clients)" = "$1" ]; }
is_suspended() { grep -q suspended /sys/bus/platform/devices/fb000000.gpu/power/runtime_status; }
# shellcheck disable=SC2144 # there is one at most
is_offered() { [ -e /sys/bus/platform/devices/socstat-kbase.* ]; }

# Each dump sets the timer of the next. Other work sets a few too.
deferrable_timers_of_ten_dumps() {
	local tracing=/sys/kernel/tracing

	: >$tracing/trace
	echo 1 >$tracing/events/timer/timer_start/enable
	for _ in $(seq 10); do
		sleep 0.02
		total samples >/dev/null
	done
	sleep 0.02 # a read returns before its dump has set the next
	echo 0 >$tracing/events/timer/timer_start/enable
	grep -c 'delayed_work_timer_fn.*flags=D' $tracing/trace || true
}

# bridged RELEASE [PARAMETER...]: a kbase with the bridge, opened once.
bridged() {
	local release=$1
	shift

	modprobe board_kbase "release=$release" "$@"
	modprobe "board_kbase_r$release"
	: </dev/mali0
}

# Do some units of work, and wait for a dump that began after it.
do_work() {
	tell work "$1"
	grows samples 2
}

# has_counted UNITS FILE INDEX BLOCK...: board_kbase.c numbers the blocks.
has_counted() {
	local units=$1 file=$2 index=$3 expected=0 block
	shift 3

	for block; do
		expected=$((expected + units * (1000 * block + index)))
	done
	same "$(total "$file")" $expected "$file"
}

# each_block_has UNITS GPU_ACTIVE_INDEX 'SLICE...' 'CORE...', from Bifrost on.
# shellcheck disable=SC2086 # lists of blocks
each_block_has() {
	has_counted "$1" raw/GPU_ACTIVE "$2" 1
	has_counted "$1" raw/TILER_ACTIVE 4 2
	has_counted "$1" l2_read_lookups 26 $3
	has_counted $(($1 * 32)) external_read_bytes 32 $3
	has_counted "$1" raw/FRAG_ACTIVE 4 $4
	same "$(total errors)" 0 errors
}

# Over dumps with and without work, sampled_ns grows as the clock does, to 1%.
sampled_time_follows_clock() {
	local start sampled end clock

	read -r start _ </proc/uptime
	sampled=$(total sampled_ns)
	for _ in 1 2 3 4 5; do
		tell work 1
		sleep 2
	done
	read -r end _ </proc/uptime
	sampled=$(($(total sampled_ns) - sampled))
	clock=$(awk "BEGIN { printf \"%.0f\", ($end - $start) * 1e9 }")
	holds "$sampled > $clock / 100 * 99 && $sampled < $clock / 100 * 101"
}

# A failure is counted, and neither its time nor what was done in it is.
survives_failure() {
	local sampled

	do_work 1
	tell failing 1
	grows errors
	sampled=$(total sampled_ns)
	tell work 100
	sleep 10
	status_is "$1 failed"
	tell failing 0
	grows samples
	holds "$(total sampled_ns) - $sampled < 5000000000"
	do_work 2
	has_counted 3 active_cycles 6 1
	status_is "$1 working"
	has_clients 1
}
