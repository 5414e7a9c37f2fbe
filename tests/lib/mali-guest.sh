# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash
# Words for the Mali tests, inside the guest.

GPU=/sys/kernel/socstat/gpu/mali0
MODEL=/sys/module/board_mali/parameters
DEVICE=70000000.gpu

fail() {
	echo "$*" >&2
	cat /sys/kernel/socstat/status /tmp/server.log >&2 || true
	exit 1
}

same() { [ "$1" = "$2" ] || fail "${3-}: got '$1', expected '$2'"; }
holds() { [ "$(($1))" = 1 ] || fail "not so: $1"; }

# await COMMAND...: for at most half a minute.
await() {
	local tries=150

	until "$@" 2>/dev/null; do
		tries=$((tries - 1))
		[ $tries -gt 0 ] || fail "never happened: $*"
		sleep 0.2
	done
}

# start_gpu [PARAMETER...]: the model, and panfrost on top of it.
start_gpu() {
	modprobe board_mali "$@"
	modprobe panfrost
	echo 1 >/sys/module/panfrost/parameters/unstable_ioctls
}

start_server() {
	socstat serve "$@" 2>/tmp/server.log &
	server=$!
}

stop_server() {
	kill "$server"
	wait "$server" || true
	server=
}

clean_up() {
	[ -z "${server-}" ] || stop_server
	for module in socstat board_mali_jobs panfrost board_mali board_panthor; do
		[ ! -e /sys/module/$module/refcnt ] || rmmod $module
	done
	rm -f /tmp/server.log
}

# Starting a program is slow under emulation, so this uses only the shell.
total() {
	local value

	read -r value <"$GPU/$1" && echo "$value"
}

# shellcheck disable=SC2002 # the message is cat's
has_no_total() { cat "$GPU/$1" 2>&1 | grep -q 'No data available'; }

reaches() { [ "$(total "$1")" -ge "$2" ]; }
grows() { await reaches "$1" $(($(total "$1") + ${2-1})); }
set_load() { echo "$1" >$MODEL/load; }
logged() { grep -q "$1" /tmp/server.log; }
power_is() { [ "$(cat /sys/bus/platform/devices/$DEVICE/power/runtime_status)" = "$1" ]; }
status_has() { grep -q "^$1" /sys/kernel/socstat/status; }
status_is() { status_has "$1" || fail "no status line like: $1"; }

# truth BLOCK INDEX, or truth dumps: what the model has dumped.
truth() { awk -v key="$* " 'index($0, key) == 1 { print $NF }' /sys/kernel/debug/board_mali; }

# A profiler's step that gives the next dump this many cycles.
work() { echo "run=echo $1 >$MODEL/burst"; }

# is_exact FILE BLOCK INDEX [FACTOR]
is_exact() {
	local expected

	expected=$(($(truth "$2" "$3") * ${4-1}))
	holds "$expected > 0"
	same "$(total "$1")" "$expected" "$1"
}

# Of a T620's six cores in two groups, panfrost powers all or the first four.
shows_powered_groups() {
	local cores

	cores=$(truth cores)
	same "$(total cores) $(total l2_slices)" "$cores $(((cores + 3) / 4))" 'cores and slices'
}

# Every dump that the model made was counted, once.
all_counted() {
	same "$(total samples)" "$(truth dumps)" samples
	same "$(total errors)" 0 errors
	is_exact active_cycles front 6
	is_exact raw/FRAG_ACTIVE shader 4
}

# exporter_is_exact BUS_BYTES INDEX...: an index for each of these, or - if absent.
exporter_is_exact() {
	local bytes=$1 counter factor

	for counter in front:active_cycles front:fragment_queue_active_cycles \
		front:non_fragment_queue_active_cycles tiler:tiler_active_cycles \
		memory:l2_read_lookups memory:l2_write_lookups \
		memory:external_reads memory:external_writes \
		memory:external_read_stall_cycles memory:external_write_stall_cycles \
		memory:external_read_bytes memory:external_write_bytes; do
		shift
		case $counter in
		*_bytes) factor=$bytes ;;
		*) factor=1 ;;
		esac
		if [ "$1" != - ]; then
			is_exact "${counter#*:}" "${counter%:*}" "$1" "$factor"
		elif [ -e "$GPU/${counter#*:}" ]; then
			fail "$counter should be absent"
		fi
	done
}
