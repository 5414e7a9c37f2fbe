# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash
# Words for tests of the CPU counters, inside the guest.

# shellcheck source=tests/board/rootfs/etc/clocks.sh
. /etc/clocks.sh

cpu=$socstat/cpu
events=/sys/module/socstat/parameters/cpu_events

select_events() {
	echo "$1" >$events
}

# online CPU 0|1
online() {
	echo "$2" >"/sys/devices/system/cpu/cpu$1/online"
}

# A CPU's software counters follow it online by a moment.
await_counting() {
	for _ in $(seq 500); do
		! grep -q "^$2 working" "$cpu/cpu$1/status" || return 0
		usleep 10000
	done
	echo "CPU $1 does not count $2" >&2
	return 1
}

# record CPU EVENT: COUNT ENABLED_NS RUNNING_NS ESTIMATE, from a new refresh.
record() {
	usleep 100000
	grep "^cpu_counter $1 $2 " /dev/socstat | cut -d' ' -f4-
}

count() {
	record "$@" | cut -d' ' -f1
}

pmu_status() {
	sed -n 's/^pmu //p' $socstat/status
}

# Fails if any total falls in the snapshots on standard input, or there is none.
never_falls() {
	awk '$1 == "cpu_counter" {
		for (i = 4; i <= 7; i++) {
			if ($i + 0 < last[$2, $3, i]) { print "fell: " $0; bad = 1 }
			last[$2, $3, i] = $i + 0
		}
		seen = 1
	} END { exit bad || !seen }'
}

# refused COMMAND...
refused() {
	"$@" 2>/dev/null || return 0
	echo "not refused: $*" >&2
	return 1
}

# Prints how often the interrupts whose line matches have come, on all CPUs.
interrupts() {
	awk -v name="$1" '$0 ~ name { sum += $2 + $3; seen = 1 } END { if (seen) print sum }' \
		/proc/interrupts
}
