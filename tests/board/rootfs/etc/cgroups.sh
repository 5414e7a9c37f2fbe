# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash
# Words for tests of cgroups, inside the guest.

cgroups=/sys/fs/cgroup
[ -e $cgroups/cgroup.procs ] || mount -t cgroup2 none $cgroups

# in_cgroup PATH COMMAND...
in_cgroup() {
	local procs="$cgroups$1/cgroup.procs"

	shift
	sh -c 'echo $$ >"$0" && exec "$@"' "$procs" "$@"
}

# cgroup_total PATH COLUMN [POLICY]: column 4 is the time, and 5 the cycles. * is every row.
cgroup_total() {
	awk -v path="$1" -v column="$2" -v policy="$3" '
		$1 == "cgroup_cpu" && (path == "*" || $2 == path) && (policy == "" || $3 == policy) {
			sum += $column
			found = 1
		}
		END { if (found) printf "%.0f\n", sum }' /dev/socstat
}

cgroup_rows() {
	awk '$1 == "cgroup" { print $2 }' /dev/socstat | sort | xargs
}

# The scheduler's own count, which includes descendants.
usage_ns() {
	awk '$1 == "usage_usec" { print $2 "000" }' "$cgroups$1/cpu.stat"
}
