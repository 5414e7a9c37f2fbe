# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# Made-up snapshots of 100 seconds, and their findings.

# board RECORD...: a snapshot of $AGE seconds, or 100. A number that ends in s is in seconds.
board() {
	printf '%s\n' 'socstat 1' 'session 0123456789abcdef' "monotonic_ns ${AGE:-100}s" \
		"boottime_ns ${AGE:-100}s" 'loaded_ns 0' 'suspended_ns 0' "$@" end |
		awk '{ for (i = 2; i <= NF; i++) if ($i ~ /^[0-9.]+s$/) $i = sprintf("%.0f", $i * 1e9) } 1'
}

# policy NUMBER CPUS: between 1 and 2 GHz, and always at 1 GHz.
policy() {
	printf '%s\n' "clock cpufreq policy$1 hz 1000000000 0 100s 0 0" "clock_info cpufreq policy$1 cpus $2" \
		"clock_info cpufreq policy$1 top_rate 2000000000" "residency cpufreq policy$1 1000000000 100s"
}

# capped NUMBER OWNER SECONDS: at 1 GHz.
capped() {
	printf '%s\n' "clock_limits cpufreq policy$1 1000000000 1000000000 ${3}s ${3}s 0 0" \
		"clock_causes cpufreq policy$1 $2 none 1 - -" "owner cpufreq policy$1 $2 ${3}s 0 ${3}s 0" \
		"limit cpufreq policy$1 1000000000 ${3}s"
}

findings() {
	{ board "$@" | socstat why --source - --format json || echo '{"findings":[{"kind":"FAILED"}]}'; } |
		jq -r '.findings[] | [.subject, .kind, .owner // empty] | join(" ")'
}

# threshold FINDING ENOUGH TOO_LITTLE RECORD...: VALUE in the records is each of the two.
threshold() {
	local records=("${@:4}")

	diff <(echo "$1") <(findings "${records[@]//VALUE/$2}")
	diff /dev/null <(findings "${records[@]//VALUE/$3}")
}
