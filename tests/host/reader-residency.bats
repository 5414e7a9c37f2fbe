#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# shellcheck disable=SC2154 # bats' run sets stderr
# socstat residency, from traces and from a snapshot.

load ../lib/reader
load ../lib/trace

# One run on the virtual board, as tracefs and trace-cmd wrote it.
RECORDED=$TOP/tests/fuzz/seeds/trace

setup() { cd "$BATS_TEST_TMPDIR" || return; }

@test "each of the four tracepoints is counted, to the last event of any kind" {
	socstat residency --trace "$RECORDED/tracefs.txt" --format tsv | cut -f1-4 | tr '\t' ' ' >out
	diff - out <<-'EOF'
		clk gpu 5000000000 10844000
		cpufreq policy0 816000000 10664000
		cpufreq policy0 1200000000 10630000
		devfreq board-memory 800000000 10666000
		devfreq board-memory 1600000000 10579000
		vendor a%20b 1000 20669000
		vendor a%20b 2000 10841000
	EOF
}

@test "every tool's form of one trace gives one result" {
	local trace=$RECORDED/tracefs.txt form

	cp "$RECORDED"/trace-cmd{,-latency,-raw}.txt .
	printf 'capturing trace... done\nTRACE:\n' | cat - "$trace" |
		sed -E 's/ \[0/ (-----) [0/; s/$/\r\r/' >atrace.txt
	{
		printf '<!DOCTYPE html>\n<script>%0100000d a: cpu_frequency: b</script>\n' 0
		echo '<script class="trace-data" type="application/text">'
		sed -E 's/ \[0/ (  150) [0/' "$trace"
		echo '  </script>'
	} >systrace.txt
	sed 's/$/\\n\\/' "$trace" >old-systrace.txt
	sed -E '1,/^ /{/^#/d}; s/^ *(dd|sh)/a-1 [2] b: c-/' "$trace" >odd-tasks.txt
	{ printf '\357\273\277' && head -c -1 "$trace"; } >notepad.txt

	socstat residency --trace "$trace" --format tsv >expected
	for form in *.txt; do
		echo "$form"
		socstat residency --trace "$form" --format tsv 2>&1 | diff expected -
	done
	socstat residency --trace "$RECORDED/trace-cmd-nanoseconds.txt" --format tsv >out
	has_line out $'clk\tgpu\t5000000000\t10843680\t100.000000'
}

@test "perfetto's format has its names, order and percentages, and no empty band" {
	stamp >trace <<-'EOF'
		0 clock_set_rate: z "bus" state=20 cpu_id=0
		1 clock_set_rate: z "bus" state=10 cpu_id=3
		2 cpu_frequency: state=3000000 cpu_id=4
		3 clock_set_rate: a state=5 cpu_id=0
		4 clock_set_rate: z "bus" state=30 cpu_id=0
		4 clock_set_rate: late state=1 cpu_id=0
	EOF
	# jq 1.7 keeps the spelling of a number, unless it does arithmetic on it.
	socstat residency --trace trace --format perfetto |
		jq -c '.android_dvfs.freq_residencies[] | .band_stat[].percentage += 0' >out
	diff - out <<-'EOF'
		{"freq_name":"a Frequency","band_stat":[{"freq_value":5,"percentage":100,"duration_ns":1000000}]}
		{"freq_name":"cpufreq/policy4 Frequency","band_stat":[{"freq_value":3000000000,"percentage":100,"duration_ns":2000000}]}
		{"freq_name":"z \"bus\" Frequency","band_stat":[{"freq_value":10,"percentage":75,"duration_ns":3000000},{"freq_value":20,"percentage":25,"duration_ns":1000000}]}
	EOF
}

@test "the table has duration and share, and fits a terminal" {
	socstat residency --trace "$RECORDED/tracefs.txt" >out
	says out 'cpufreq/policy0 (CPUs 0-1): 0.021294 s 816 MHz 0.010664 s 50.1%' \
		'vendor/a%20b (unit not known): 0.031510 s 1000 0.020669 s 65.6%'
	fits_a_terminal out
}

@test "without a trace it shows the module's totals" {
	socstat residency --source "$BOARD" --format tsv --residency.include 'cpufreq/*' |
		awk '$3 ~ /^[0-9]/ { print $2, $3, $4 }' >out
	[ -s out ]
	awk '$1 == "residency" && $2 == "cpufreq" && $5 > 0 { print $3, $4, $5 }' "$BOARD" | diff - out
}

@test "a trace's session id fits a signed 64-bit number, hours after boot" {
	stamp >trace <<-'EOF'
		9000000 cpu_frequency: state=408000 cpu_id=0
		9001000 cpu_frequency: state=816000 cpu_id=0
	EOF
	socstat residency --trace trace --format snapshot | grep -E '^session [0-7][0-9a-f]{15}$'
}

@test "a trace saved as a snapshot serves the other commands" {
	socstat residency --trace "$RECORDED/tracefs.txt" --format snapshot >saved
	socstat metrics --source saved >out
	has_line out 'socstat_clock_residency_seconds_total{source="clk",clock="gpu",rate="5000000000"} 0.010844000'
}

@test "CPUs are one policy only if they always changed together" {
	gives 'policy0 1000 10, policy0 2000 10, policy2 1000 20, policy5 1000 15' <<-'EOF'
		0 cpu_frequency: state=1 cpu_id=0
		0 cpu_frequency: state=1 cpu_id=1
		0 cpu_frequency: state=1 cpu_id=2
		0 cpu_frequency: state=1 cpu_id=3
		0 cpu_frequency: state=1 cpu_id=4
		5 cpu_frequency: state=1 cpu_id=5
		10 cpu_frequency: state=2 cpu_id=0
		10 cpu_frequency: state=2 cpu_id=1
		10 cpu_frequency: state=2 cpu_id=4
		20 cpu_idle: state=0 cpu_id=0
	EOF
}

@test "a new parent stops the mux and what was seen to follow it, and no other clock" {
	gives 'gpu 5 25, half 400 10, half 600 10, half unknown 10, mux 800 10, mux unknown 20, pll 800 30' <<-'EOF'
		0 clk_set_rate_complete: pll 800
		0 clk_set_rate_complete: mux 800
		0 clk_set_rate_complete: half 400
		5 clk_set_rate_complete: gpu 5
		10 clk_set_parent_complete: mux other_pll
		20 clk_set_rate_complete: half 600
		30 cpu_idle: state=0 cpu_id=0
	EOF
	says err 'changed parent (1 times)'
}

@test "a new parent that comes with a new rate needs no warning" {
	gives 'mux 800 10, mux unknown 1' <<-'EOF'
		0 clk_set_parent: mux pll
		0 clk_set_parent_complete: mux pll
		1 clk_set_rate_complete: mux 800
		11 cpu_idle: state=0 cpu_id=0
	EOF
	[ ! -s err ]
}

@test "clk_set_rate serves where clk_set_rate_complete was not recorded" {
	printf '%s\n' '0 clk_set_rate: gpu 1' '2 clk_set_rate: gpu 2' '7 print: end' | gives 'gpu 1 2, gpu 2 5'
	printf '%s\n' '0 clk_set_rate_complete: gpu 1' '2 clk_set_rate: gpu 2' \
		'3 clk_set_rate_complete: gpu 2' '7 print: end' | gives 'gpu 1 3, gpu 2 4'
}

@test "time suspended is charged to no clock" {
	gives 'bus 1 3, bus 2 4' <<-'EOF'
		0 clock_set_rate: bus state=1 cpu_id=0
		1 suspend_resume: dpm_suspend[2] begin
		3 suspend_resume: machine_suspend[1] begin
		50 clock_set_rate: bus state=2 cpu_id=0
		100 suspend_resume: machine_suspend[1] end
		104 suspend_resume: dpm_resume[16] end
	EOF
}

@test "text that another event quotes is no event" {
	gives 'bus 1 9' <<-'EOF'
		0 clock_set_rate: bus state=1 cpu_id=0
		1 tracing_mark_write: sh-7 [000] 100.001: clock_set_rate: bus state=2 cpu_id=0
		2 tracing_mark_write: CPU:0 [LOST 1 EVENTS]
		# sh-7 [000] 100.003: clock_set_rate: bus state=3 cpu_id=0
		9 cpu_frequency_limits: min=1 max=2 cpu_id=0
	EOF
}

@test "the module's limits hold, and its parameters have options" {
	{ seq 66 | sed 's/.*/& clock_set_rate: heat state=& cpu_id=0/' && echo '70 print: end'; } |
		gives "$(seq 64 | sed 's/.*/heat & 1, /' | tr -d '\n')heat other 5"

	{ seq 5 | sed 's/.*/0 clock_set_rate: pid& state=7 cpu_id=0/' &&
		echo "0 clk_set_rate: $(printf %080d 0) 1" && echo '1 print: end'; } >events
	gives 'pid1 7 1, pid2 7 1' --clock.max 4 <events
	says err '1 clk events were not counted' '3 vendor events were not counted'
	gives 'pid4 7000 1, pid5 7000 1' --clock.max 4 --clock.include 'vendor/*' \
		--clock.exclude 'pid[1-3]' --clock.exclude 'v*' --clock.vendor-unit kHz <events
	[ "$(<err)" = "socstat: no clock matches --clock.exclude 'v*'" ]
}

@test "after lost events a rate is unknown until it is heard again, and a message says so" {
	local mark

	for mark in 'CPU:1 [LOST 12 EVENTS]' 'CPU:1 [12 EVENTS DROPPED]' 'CPU:1 [EVENTS DROPPED]' \
		'CPU:1 [LOST EVENTS]' '##### CPU 1 buffer started ####'; do
		printf '%s\n' '0 clk_set_rate: gpu 1' '2 print: a' "$mark" '5 clk_set_rate: gpu 2' '9 print: b' |
			gives 'gpu 1 2, gpu 2 4, gpu unknown 3'
		if [[ $mark == *12* ]]; then says err 'lost 12 events'; else says err 'lost some events'; fi
	done
	sed 's|10/10|10/25|' "$RECORDED/tracefs.txt" | socstat residency --trace - 2>err
	says err 'standard input lost 15 events'
}

@test "a last line that is cut short is left out, and a message says so" {
	head -n -1 "$RECORDED/tracefs.txt" | head -c -60 | socstat residency --trace - >out 2>err
	says err 'is cut off'
	says out 'clk/gpu: 0.000215 s'
}

@test "a file that is no usable trace is refused, with the cause" {
	refused() { refuses 1 "$1" socstat residency --trace in; }

	refused 'cannot read in: No such file*'
	refuses 1 'cannot read .: Is a directory' socstat residency --trace .
	refuses 1 '/dev/zero is binary*' socstat residency --trace /dev/zero
	: >in && refused 'in has no ftrace events*'
	printf '\027\010Dtracing6\0' >in && refused "in is trace-cmd's binary*trace-cmd report*"
	printf '\n\022\010\001\0\0' >in && refused 'in is binary*Perfetto*'
	printf 'TRACE:\nx\234\001\0' >in && refused 'in is compressed*atrace*'
	iconv -t UTF-16 "$RECORDED/tracefs.txt" >in && refused 'in is UTF-16*iconv*'
	stamp <<<'0 cpu_idle: state=0 cpu_id=0' >in && refused 'in has no frequency events*'
	echo 'sh-7 [000] ..... 123456: clk_set_rate: gpu 1' >in && refused 'in, line 1: the timestamp is a count*'
	cat "$RECORDED"/tracefs.txt{,} >in && refused 'in, line 35: time runs backwards by 0.032 s*'
	for event in 'clk_set_rate: gpu 18446744073709551616' 'clock_set_rate: a state=-1 cpu_id=0' \
		'cpu_frequency: state=1 cpu_id=4096' 'devfreq_frequency: dev_name=a'; do
		printf '#\n0 %s\n' "$event" | stamp >in
		refused "in, line 2: cannot read this ${event%%:*} event*"
	done
	echo 'sh-7 [000] 1,5: clk_set_rate: gpu 1' >in && refused 'in, line 1: cannot read this*'
	refuses 2 '--trace takes the place*' socstat residency --trace in --source in
}

@test "a trace larger than the memory allowed is read whole" {
	without_sanitizers
	awk 'BEGIN { for (i = 0; i <= 500000; i++)
		printf "%40s-7 [000] %d.0: clock_set_rate: c%d state=1 cpu_id=0\n", "sh", i, i }' |
		(ulimit -v 32768 && socstat residency --trace - --format tsv) >out
	has_line out $'vendor\tc0\t1\t500000000000000\t100.000000'
}
