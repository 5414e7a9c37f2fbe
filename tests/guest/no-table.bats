#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Policies with no table of rates, as under CPPC, on a board that could have 64 CPUs.

load ../lib/clocks

setup_file() {
	local cpu tree=$BATS_FILE_TMPDIR/cpus.dts options=()

	if ! board_lacks arm64; then
		for cpu in {2..63}; do
			echo "&{/cpus} { cpu@$cpu { device_type = \"cpu\"; compatible = \"arm,cortex-a53\";"
			echo "reg = <$cpu>; enable-method = \"psci\"; }; };"
		done >"$tree"
		options=(--dts "$tree" --append maxcpus=2)
	fi
	board_start --icount "${options[@]}"
	guest 'modprobe -a cpufreq_userspace board_cppc'
}
teardown_file() { board_stop; }
setup() { on_board <<<'without socstat; echo userspace >/sys/devices/system/cpu/cpufreq/policy0/scaling_governor'; }

@test "hundreds of rates go into even bins, and the mean is that of the driver's own record" {
	on_both <<-'EOF'
		speed() { echo "$1" >/sys/devices/system/cpu/cpufreq/policy0/scaling_setspeed; }
		truth() { cat /sys/module/board_cppc/parameters/truth_cycles /sys/module/board_cppc/parameters/truth_ns; }
		speed 1050000
		reload
		speed 1099000
		before=$(truth)
		snapshot >/tmp/now
		socstat delta --state /tmp/$backend.state --source /tmp/now >/dev/null
		for khz in $(seq 1100000 100 1129900); do
			speed $khz
			usleep 10000
		done
		# This is 0.7% below the centre of its bin.
		speed 2979000
		sleep 60
		speed 1000000
		set -- $before $(truth)
		snapshot | socstat delta --state /tmp/$backend.state --source - >/tmp/delta
		mean=$(awk '!/"policy0"/ { next }
			$5 == "socstat_clock_cycles_total" { cycles = $7 }
			$5 == "socstat_clock_known_seconds_total" { printf "%.0f", cycles / $7 }' /tmp/delta)
		near "$mean" $((($3 - $1) * 1000 / (($4 - $2) / 1000000))) 0.1%

		expect "$(attribute cpufreq/policy0 other_ns)" 0
		expect "$(rates_of cpufreq/policy0)" "$(for bin in $(seq 0 24); do
			echo $((1000 + bin * 2000 / 24))000000
		done | xargs)"
		near "$(ns_at cpufreq/policy0 3000000000)" 60000000000 1%
	EOF
}

@test "with activity, the means while active and while busy are exact too" {
	on_board <<-'EOF'
		echo 2979000 >/sys/devices/system/cpu/cpufreq/policy0/scaling_setspeed
		reload
		taskset 1 socstat show --format tsv | awk -F '\t' '$1 == "cpufreq/policy0" { print $2 "=" $4 }' >/tmp/figures
		for figure in mean 'mean while active' requested; do
			near "$(sed -n "s/^$figure=//p" /tmp/figures)" 2979000000 1
		done
		expect "$(cat $clock/cpufreq/policy0/bin_width)" 83333333
	EOF
}

@test "a list of CPUs that is longer than a name is whole" {
	needs arm64
	on_both <<-'EOF'
		reload
		expect "$(attribute cpufreq/policy0 cpus)" "$(seq 0 2 62 | xargs | tr ' ' ,)"
		snapshot | grep -qx "clock_info cpufreq policy1 cpus $(seq 1 2 63 | xargs | tr ' ' ,)"
	EOF
}
