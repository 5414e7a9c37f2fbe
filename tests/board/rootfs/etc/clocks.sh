# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash
# Words for tests of residency, inside the guest. With backend=bpf they ask a
# server that counts through BPF, in place of the module's files.

socstat=/sys/kernel/socstat
clock=$socstat/clock
backend=${backend:-module}

# Each argument is a command of board_script.c.
script() {
	printf '%s\n' "$@" >/tmp/script
	dd if=/tmp/script of=/sys/kernel/debug/board_script bs=1M status=none
}

# until_true COMMAND...: for five seconds. Each try costs the emulator a process or two.
until_true() {
	tries=0
	while [ $((tries += 1)) -le 55 ]; do
		! "$@" || return 0
		usleep $((tries < 10 ? tries * 10000 : 100000))
	done
	echo "gave up waiting for: $*" >&2
	return 1
}

# serve OPTION...: start the server, whose PID goes in /tmp/server.
serve() {
	: >/tmp/server.log
	socstat serve "$@" >/tmp/server.log 2>&1 &
	echo $! >/tmp/server
	until_true grep -q serving /tmp/server.log || { cat /tmp/server.log >&2 && false; }
}

# A process's files vanish from /proc before they are released, and a BPF link
# takes long to release. Its port is free only once every thread is a zombie.
has_exited() {
	! grep -qs '^State:.[^Z]' "/proc/$1"/task/*/status
}

stop_serving() {
	[ -e /tmp/server ] || return 0
	read -r server </tmp/server
	rm /tmp/server
	kill -KILL "$server"
	until_true has_exited "$server"
}

# Start counting afresh, with these parameters of the module.
reload() {
	without socstat
	if [ "$backend" = module ]; then
		modprobe socstat "$@"
		return
	fi
	set -f
	# shellcheck disable=SC2046 # an option for each item of each list
	serve --backend bpf $(printf '%s\n' "$@" | awk -F '[=,]' '{
		sub(/_clocks/, "")
		sub(/vendor_/, "vendor-")
		for (i = 2; i <= NF; i++)
			print "--clock." $1 "=" $i
	}')
	set +f
}

# Unload those of these modules that are loaded. The server goes with socstat.
without() {
	for module; do
		[ "$module" != socstat ] || stop_serving
		[ ! -d "/sys/module/$module" ] || rmmod "$module"
	done
}

snapshot() {
	if [ "$backend" = module ]; then
		cat /dev/socstat
	else
		wget -qO- 127.0.0.1:9998/snapshot
	fi
}

# attribute SOURCE/NAME FILE...: those files of the clock's folder.
attribute() {
	if [ "$backend" = module ]; then
		(cd "$clock/$1" && shift && cat "$@")
		return
	fi
	snapshot | awk -v clock="$1" -v files="$*" '
		$2 "/" $3 != clock { next }
		$1 == "clock" {
			for (i = split("rate transitions total_ns other_ns unknown_ns", names); i; i--)
				text[names[i]] = $(4 + i) "\n"
		}
		$1 == "clock_info" { text[$4] = $5 "\n" }
		$1 == "residency" { text["residency_ns"] = text["residency_ns"] $4 " " $5 "\n" }
		END {
			count = split(files, names)
			for (i = 2; i <= count; i++)
				printf "%s", text[names[i]]
		}'
}

clocks_of() {
	if [ "$backend" = module ]; then
		ls -A "$clock/$1"
	else
		snapshot | awk -v source="$1" '$1 == "clock" && $2 == source { print $3 }'
	fi | sort | xargs
}

# "SOURCE COUNT" lines.
dropped_events() {
	if [ "$backend" = module ]; then
		cat $socstat/dropped_events
	else
		snapshot | sed -n 's/^dropped //p'
	fi
}

statuses() {
	if [ "$backend" = module ]; then
		cat $socstat/status
	else
		snapshot | sed -n 's/^status //p'
	fi
}

exists() {
	[ -n "$(attribute "$1" total_ns 2>/dev/null)" ]
}

# A folder follows its clock's first event by a moment.
await() {
	until_true exists "$1"
}

buckets() {
	attribute "$1" unknown_ns other_ns residency_ns | sed '1s/^/unknown /; 2s/^/other /'
}

# Before Linux 5.11 devfreq has no tracepoint, and BPF must say so.
end_unless_devfreq_is_followed() {
	[ "$backend" = bpf ] && [ ! -d /sys/kernel/tracing/events/devfreq/devfreq_frequency ] || return 0
	reload
	statuses | grep '^devfreq absent the kernel lacks'
	exit
}

# What SOURCE/NAME is being charged to: a rate, "other" or "unknown".
growing() {
	await "$1"
	buckets "$1" >/tmp/before
	usleep 10000
	buckets "$1" | grep -vxFf /tmp/before | cut -d' ' -f1 | xargs
}

# The word that status has for a source.
state_of() {
	statuses | awk -v source="$1" '$1 == source { print $2 }'
}

# expect ACTUAL EXPECTED
expect() {
	[ "$1" = "$2" ] && return
	printf 'expected: %s\n  actual: %s\n' "$2" "$1" >&2
	return 1
}

# near ACTUAL EXPECTED TOLERANCE, which may be a percentage of EXPECTED.
near() {
	awk -v a="$1" -v b="$2" -v slack="$3" 'BEGIN {
		if (slack ~ /%/)
			slack = b * slack / 100
		exit !(a != "" && b != "" && a - b <= slack + 0 && b - a <= slack + 0)
	}' && return
	echo "'$1' is not within $3 of '$2'" >&2
	return 1
}

# ns_at SOURCE/NAME RATE
ns_at() {
	attribute "$1" residency_ns | awk -v rate="$2" '$1 == rate { print $2 }'
}

# truth_at NAME RATE [COLUMN], by the board's own record.
truth_at() {
	awk -v name="$1" -v rate="$2" -v column="${3:-3}" \
		'$1 == name && $2 == rate { print $column }' /sys/kernel/debug/board_truth
}

rates_of() {
	attribute "$1" residency_ns | cut -d' ' -f1 | xargs
}

# Past 32 bits, where a clock's rate can be.
fastest_rate() {
	case $(uname -m) in
	*64) echo 5000000000 ;;
	*) echo 4000000000 ;;
	esac
}

now_ns() {
	awk '/^now at/ { print $3; exit }' /proc/timer_list
}

# record TYPE NAME: the other fields of each such record of the snapshot.
record() {
	sed -n "s/^$1 $2 //p" /dev/socstat
}

# A clk's rate, state and parent, from the inventory's file.
listed() {
	awk -v name="$1" '$1 == name { print $2, $3, $4 }' $socstat/clks
}

# The session's time awake, as the reader works it out.
awake_ns() {
	awk '$1 == "boottime_ns" { ns += $2 } $1 ~ /^(loaded|suspended)_ns$/ { ns -= $2 }
		END { printf "%.0f\n", ns }' /dev/socstat
}
