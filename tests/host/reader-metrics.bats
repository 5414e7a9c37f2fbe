#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# socstat metrics. The expected values are worked out from the fixture.

load ../lib/reader

setup() {
	cd "$BATS_TEST_TMPDIR" || return
}

@test "promtool and the Python parsers accept each format, and no series repeats" {
	accepted_everywhere "$BOARD" --gpu.raw
	[ "$(tail -n 1 scrape.openmetrics)" = '# EOF' ]
}

@test "clocks: residency, the pair for the mean, and what each clock is" {
	socstat metrics --source "$BOARD" >out
	has_line out \
		'socstat_clock_residency_seconds_total{source="cpufreq",clock="policy0",rate="600000000"} 75' \
		'socstat_clock_residency_seconds_total{source="cpufreq",clock="policy0",rate="1200000000"} 0' \
		'socstat_clock_residency_seconds_total{source="clk",clock="pll%20video",rate="5940000001"} 60.000000001' \
		'socstat_clock_cycles_total{source="cpufreq",clock="policy0"} 90000000000' \
		'socstat_clock_cycles_total{source="clk",clock="pll%20video"} 356400000065.940000001' \
		'socstat_clock_known_seconds_total{source="clk",clock="pll%20video"} 60.000000001' \
		'socstat_clock_other_seconds_total{source="clk",clock="pll%20video"} 20' \
		'socstat_clock_unknown_seconds_total{source="clk",clock="pll%20video"} 10' \
		'socstat_clock_tracked_seconds_total{source="clk",clock="pll%20video"} 90.000000001' \
		'socstat_clock_transitions_total{source="cpufreq",clock="policy0"} 40' \
		'socstat_clock_info{source="cpufreq",clock="policy0",unit="hz",cpus="0-1"} 1' \
		'socstat_clock_info{source="clk",clock="pll%20video",unit="hz",label="display"} 1' \
		'socstat_clock_top_rate_hertz{source="cpufreq",clock="policy2"} 2400000000' \
		'socstat_clock_raw_rate{source="vendor",clock="domain@1"} 400000' \
		'# UNIT socstat_clock_residency_seconds seconds'
}

@test "a blind source is visible" {
	socstat metrics --source "$BOARD" >out
	has_line out 'socstat_up 1' \
		'socstat_source_up{source="clk"} 1' \
		'socstat_source_up{source="vendor"} 0' \
		'socstat_source_info{source="vendor",state="absent"} 1' \
		'socstat_dropped_events_total{source="clk"} 3' \
		'socstat_elapsed_seconds_total 102' \
		'socstat_suspended_seconds_total 2' \
		'socstat_board_info{board="Example Board v2",kernel="6.12.0-test"} 1' \
		'socstat_gpu_sample_errors_total{gpu="mali0"} 1' \
		'socstat_gpu_last_sample_age_seconds{gpu="mali0"} 0.250000000'
}

@test "what is not known has no series" {
	sed -E '/^(gpu_|cpu_)/d; s/^dropped clk.*/withheld counters/; s/ 16 panfrost/ - -/' "$BOARD" |
		socstat metrics --source - >out
	has_line out 'socstat_counters_withheld 1' \
		'socstat_gpu_info{gpu="mali0",model="Mali-G52",clock="fb000000.gpu"} 1'
	run -1 grep -E 'hwcpipe|socstat_[gc]pu_.*_total|bus_width|rate_hertz.*(pll|domain)' out
}

@test "the HWCPipe exporter's twelve GPU metrics sum over the GPUs" {
	sed '/^end/i gpu mali1 Mali-G31 1 1 16 feed\ngpu_counter mali1 active_cycles 5' "$BOARD" |
		socstat metrics --source - | sed -n 's/^hwcpipe_gpu_mali_//p' | sort >out
	diff - out <<-EOF
		ext_bus_rd_by_total 48000000000
		ext_bus_rd_stall_cy_total 4000000000
		ext_bus_rd_total 700000000
		ext_bus_wr_by_total 16000000000
		ext_bus_wr_stall_cy_total 2000000000
		ext_bus_wr_total 600000000
		frag_queue_active_cy_total 15000000000
		gpu_active_cy_total 20000000005
		l2cache_rd_lookup_total 900000000
		l2cache_wr_lookup_total 800000000
		non_frag_queue_active_cy_total 4000000000
		tiler_active_cy_total 3000000000
	EOF
}

@test "raw GPU counters are served on request" {
	socstat metrics --source "$BOARD" >out
	run -1 grep gpu_raw out
	socstat metrics --source "$BOARD" --gpu.raw >out
	has_line out 'socstat_gpu_raw_total{gpu="mali0",counter="FRAG_ACTIVE"} 30000000000'
}

@test "the HWCPipe exporter's six CPU metrics sum over the CPUs" {
	socstat metrics --source "$BOARD" | sed -n 's/^hwcpipe_cpu_//p' | sort >out
	diff - out <<-EOF
		branch_instructions_total 8000000000
		branch_misses_total 160000000
		cache_misses_total 25000000
		cache_references_total 1000000000
		cycles_total 90000000000
		instructions_total 110000000000
	EOF
}

@test "limits, activity, and the counters for delivered against requested" {
	local policy0='{source="cpufreq",clock="policy0"}' policy2='{source="cpufreq",clock="policy2"}'

	socstat metrics --source "$BOARD" | sed -n 's/^socstat_clock_//p' >out
	has_line out "limit_hertz$policy0 1800000000" "floor_hertz$policy0 600000000" \
		"capped_seconds_total$policy2 40" "at_limit_seconds_total$policy2 30" \
		"floored_seconds_total$policy2 10" "at_floor_seconds_total$policy2 5" \
		'runtime_suspended_seconds_total{source="devfreq",clock="fb000000.gpu"} 45' \
		"active$policy0 1" "observed_seconds_total$policy0 100" \
		"active_seconds_total$policy0 35" "busy_seconds_total$policy0 40" \
		'active_residency_seconds_total{source="cpufreq",clock="policy0",rate="1800000000"} 20'
	diff - <(grep -E '^(known_busy|requested|delivered)' out) <<-EOF
		known_busy_seconds_total$policy0 40
		requested_cycles_total$policy0 54000000000
		delivered_cycles_total$policy0 40000000000
		delivered_cycles_total$policy2 50000000000
	EOF
	run -1 grep -E '^(active|observed|busy).*policy2' out
}

@test "a policy's delivered cycles are those of its own CPUs, and of them all" {
	local cpus expected

	for cpus in 0,2=80 1-2=60 2,10-12=50 0-1,2=90 3=; do
		expected=${cpus#*=}
		sed "s/cpus 0-1/cpus ${cpus%=*}/" "$BOARD" | socstat metrics --source - >out
		[ "$(sed -n 's/^socstat_clock_delivered.*policy0.* //p' out)" = "${expected:+${expected}000000000}" ]
	done
	grep -v 'cpu_counter 0 cycles' "$BOARD" | socstat metrics --source - >out
	run -1 grep 'socstat_clock_delivered.*policy0' out
}

@test "a CPU's count is raw, and the estimate is beside it under its own name" {
	sed -E 's/^(cpu_counter 2 branch_misses) .*/\1 0 100 0 -/' "$BOARD" |
		socstat metrics --source - >out
	run -1 grep 'estimate.*branch_misses' out
	has_line out \
		'socstat_cpu_instructions_total{cpu="0",core_type="cortex-a55"} 12000000000' \
		'socstat_cpu_cache_misses_total{cpu="2",core_type="cortex-a76"} 25000000' \
		'socstat_cpu_event_estimate_total{cpu="2",core_type="cortex-a76",event="cache_misses"} 100000000' \
		'socstat_cpu_event_enabled_seconds_total{cpu="2",core_type="cortex-a76",event="cache_misses"} 100' \
		'socstat_cpu_event_running_seconds_total{cpu="2",core_type="cortex-a76",event="cache_misses"} 25' \
		'socstat_cpu_raw_events_total{cpu="2",core_type="cortex-a76",event="r11"} 777' \
		'socstat_cpu_online{cpu="1",core_type="cortex-a55"} 0'
}

@test "totals are exact to 64 bits, and a product past them is left out" {
	local most=18446744073709551615

	sed -E "s/tiles .*/tiles $most/; s/(policy2 2400000000) .*/\1 $most/" "$BOARD" |
		socstat metrics --source - >out
	has_line out "socstat_gpu_tiles_total{gpu=\"mali0\"} $most" \
		'socstat_clock_residency_seconds_total{source="cpufreq",clock="policy2",rate="2400000000"} 18446744073.709551615'
	run -1 grep 'clock_cycles.*policy2' out
}

@test "the filter drops a clock's series for each rate, and keeps its mean" {
	socstat metrics --source "$BOARD" --residency.include 'cpufreq/*' \
		--residency.include '*.gpu' --residency.exclude policy2 >out
	[ "$(grep ^socstat_clock_residency out | cut -d '"' -f 4 | uniq | xargs)" = 'policy0 fb000000.gpu' ]
	has_line out 'socstat_clock_cycles_total{source="cpufreq",clock="policy2"} 140400000000'
}

@test "--output renames a new, readable text file into place" {
	umask 022
	mkdir textfiles
	socstat metrics --source "$BOARD" --output textfiles/socstat.prom
	[ "$(stat -c %a textfiles/socstat.prom)" = 644 ]
	promtool check metrics <textfiles/socstat.prom
	ln textfiles/socstat.prom first
	socstat metrics --source "$BOARD" --output textfiles/socstat.prom --gpu.raw
	run -1 grep gpu_raw first
	grep -q gpu_raw textfiles/socstat.prom
	[ "$(ls textfiles)" = socstat.prom ]
}

@test "--output /dev/stdout adds to a redirected file, and doesn't replace it" {
	echo earlier >log
	socstat metrics --source "$BOARD" --output /dev/stdout >>log
	has_line log earlier 'socstat_up 1'
}

@test "--output keeps the old file when it fails" {
	echo old >kept.prom
	refuses 1 'cannot read gone: No such file*' socstat metrics --source gone --output kept.prom
	refuses 1 'cannot write kept.prom: File too large' bash -c \
		"trap '' XFSZ; ulimit -f 1; socstat metrics --source '$BOARD' --output kept.prom"
	[ "$(cat kept.prom*)" = old ]
}

@test "a full standard output is an error" {
	refuses 1 '*No space left*' bash -c "socstat metrics --source '$BOARD' >/dev/full"
}

@test "a typo gets the valid choices" {
	refuses 2 "unknown command 'metric'; *serve, metrics*" socstat metric
	refuses 2 "unknown format 'yaml'; *openmetrics, prometheus, json" socstat metrics --format yaml
	refuses 2 "unknown option '--fromat'; *--format, *" socstat metrics --fromat json
	refuses 2 "unknown backend 'ebpf'; *module*" socstat metrics --backend ebpf
	refuses 2 '--source needs a value' socstat metrics --source
	refuses 2 "unexpected 'now'*" socstat metrics now
}

@test "docs/reference.md lists each metric" {
	local name

	NEWER_RECORDS+=$'\n'$POWERED_RECORDS
	newer_board | socstat metrics --source - --gpu.raw --cgroup.rates --format json >out
	for name in $(jq -r '.metrics[].name' out | grep ^socstat_ | sort -u); do
		[[ $name =~ ^socstat_[gc]pu_(.*)_total$ ]] &&
			grep -qE "^[gc]pu_counter \S+ ${BASH_REMATCH[1]} " "$BOARD" && continue
		grep -qF "| \`$name\` |" "$TOP/docs/reference.md" || echo "$name"
	done >undocumented
	diff /dev/null undocumented
}
