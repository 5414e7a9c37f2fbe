#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# shellcheck disable=SC2154 # bats' run sets stderr
# Traces as other tools write them.

load ../lib/reader
load ../lib/trace

setup() { cd "$BATS_TEST_TMPDIR" || return; }

# limits_are 'CAPPED AT_LIMIT FLOORED AT_FLOOR', in milliseconds, of the events on standard input.
limits_are() {
	stamp | socstat residency --trace - --format snapshot |
		awk '$1 == "clock_limits" { print $3, $6 / 1e6, $7 / 1e6, $8 / 1e6, $9 / 1e6 }' | diff - <(echo "$1")
}

@test "devlib's marker gives a CPU's first rate, in each tool's spelling" {
	local marker

	for marker in 'tracing_mark_write: ' 'bprint:   tracing_mark_write: ' 'print:   0xffff00000819ff24s: ' \
		'print: ip=tracing_mark_write buf=' 'ftrace:print: ' '0: ' ''; do
		# The markers are far apart, and the last is stale.
		sed "s/MARK /${marker}cpu_frequency_devlib: /" <<-'EOF' | gives 'policy0 1000 8, policy0 2000 2, policy2 3000 7'
			0 MARK state=1 cpu_id=0
			2 MARK state=1 cpu_id=1
			3 MARK state=3 cpu_id=2
			4 MARK state=3 cpu_id=3
			5 MARK state= cpu_id=4
			8 cpu_frequency: state=2 cpu_id=0
			8 cpu_frequency: state=2 cpu_id=1
			9 MARK state=1 cpu_id=0
			10 print: end
		EOF
	done
}

@test "suspend is understood with keys, and other actions are not sleep" {
	local edges

	for edges in '1 0' 'true false' '0x1_(1) 0x0_(0)'; do
		tr _ ' ' <<<"start=${edges% *}" >begin
		tr _ ' ' <<<"start=${edges#* }" >end
		gives 'bus 1 7' <<-EOF
			0 clock_set_rate: bus state=1 cpu_id=0
			1 suspend_resume: action=dpm_suspend val=2 $(<begin)
			3 suspend_resume: action=machine_suspend val=3 $(<begin)
			100 suspend_resume: action=machine_suspend val=3 $(<end)
			104 print: end
		EOF
	done
}

@test "flags may touch the time, even where they end in a digit" {
	gives 'gpu 1 500, gpu 2 1500' <<-'EOF'
		sh-7 [000] d..2.43200.000000: clk_set_rate: gpu 1
		sh-7 [000] d..2143200.500000: clk_set_rate: gpu 2
		sh-7 [000] .....43202.000000: print: end
	EOF
	gives 'gpu 1 1000, gpu 2 1000' <<-'EOF'
		sh-7 [000] d..2 9999.000000: clk_set_rate: gpu 1
		sh-7 [000] d..210000.000000: clk_set_rate: gpu 2
		sh-7 [000] ....10001.000000: print: end
	EOF
}

@test "tracefs's fields option and each layout of perf script read like the usual form" {
	local prefix

	gives 'gpu 16 2, policy0 255000 3, bus 17 1' <<-'EOF'
		0 cpu_frequency: state=0xff (255) cpu_id=0x0 (0)
		1 clk_set_rate_complete: name=gpu rate=0x10 (16)
		2 devfreq_frequency: dev_name=bus freq=0x11 (17) prev_freq=0x1 (1) busy_time=0x0 (0) total_time=0x0 (0)
		3 print: end
	EOF
	for prefix in 'Web Content 91 [001]' 'kworker/0:1-events 91/92 [001]' ':-1 -1 [001]' 'sh 91' '[001]'; do
		gives 'gpu 5 1000, policy0 1000 1500' <<-EOF
			version 1 2.0: a line of a header
			$prefix 410.000000000: power:cpu_frequency: state=1 cpu_id=0
			$prefix 410.500000000:          1 clk:clk_set_rate_complete: gpu 5
			$prefix 411.500000000: power:cpu_idle: state=1 cpu_id=0
		EOF
	done
}

@test "limits give capped and floored time, against the widest range that the trace shows" {
	# CPU 1 gets the events. The top rate is not seen until 6 ms, and 2 ms are asleep.
	limits_are 'policy0 4 3 3 1' <<-'EOF'
		0 cpu_frequency: state=20 cpu_id=0
		0 cpu_frequency: state=20 cpu_id=1
		0 cpu_frequency_limits: min=10 max=20 cpu_id=1
		1 suspend_resume: machine_suspend[1] begin
		3 suspend_resume: machine_suspend[1] end
		5 cpu_frequency: state=15 cpu_id=0
		5 cpu_frequency: state=15 cpu_id=1
		6 cpu_frequency_limits: min_freq=15 max_freq=30 cpu_id=1
		7 cpu_frequency: state=30 cpu_id=0
		7 cpu_frequency: state=30 cpu_id=1
		9 print: end
	EOF
	limits_are 'policy0 2 2 0 0' <<-'EOF'
		0 cpu_frequency: state=30 cpu_id=0
		1 cpu_frequency_limits: min=10 max=20 cpu_id=0
		3 print: a
		CPU:0 [LOST 1 EVENTS]
		9 print: end
	EOF
}

@test "a made-up clock-sync line at time 0 is no event, and one with a real time is" {
	gives 'gpu 1 2' <<-'EOF'
		0 clk_set_rate: gpu 1\n\
		2 tracing_mark_write: trace_event_clock_sync: parent_ts=1.5\n\
		dummy-0000 [000] 0.0: 0: trace_event_clock_sync: parent_ts=0.0\n";
	EOF
}

@test "kgsl's GPU is counted, and a frequency event that can't be used is named" {
	gives 'kgsl-3d0 257000000 1, kgsl-3d0 710000000 2' <<-'EOF'
		0 kgsl_pwrlevel: d_name=kgsl-3d0 pwrlevel=4 freq=257000000 prev_pwrlevel=2 prev_freq=414000000
		1 kgsl_pwrlevel: d_name=kgsl-3d0 pwrlevel=0 freq=710000000
		3 gpu_frequency: state=710000 gpu_id=0
	EOF
	says err 'has gpu_frequency events'
}

@test "gzip is read, and other containers get a command that unpacks them" {
	local form advice

	printf '%s\n' '0 clk_set_rate: gpu 1' '2 print: end' | stamp >plain
	socstat residency --trace plain >expected
	gzip <plain | socstat residency --trace - | diff expected -
	gzip <plain | head -c -4 | socstat residency --trace - 2>&1 | grep 'is cut off'
	{ gzip <plain | head -c -8 && echo 'no sum..'; } >damaged
	refuses 1 '*gzip data is damaged' socstat residency --trace damaged

	jq -Rs '{traceEvents: [], systemTraceEvents: .}' plain >pretty
	jq -c '{traceEvents: [range(2000)], systemTraceEvents}' pretty >long
	python3 -c 'import sys, zlib; sys.stdout.buffer.write(b"TRACE:\n" + zlib.compress(open("plain", "rb").read(), 2))' >atrace
	python3 -m zipfile -c zip plain
	xz -k plain && mv plain.xz xz
	tar -cf tar plain
	for form in pretty long atrace zip xz tar; do
		refuses 1 "$form is *use: *" socstat residency --trace "$form"
		advice=${stderr#*use: }
		# Busybox has the unzip that this machine may lack.
		advice=${advice/#unzip/busybox unzip}
		bash -c "${advice/FILE/$form}" | diff expected -
	done
}

@test "colour codes and odd spaces change nothing, and an event that the console split is named" {
	printf '%b\n' '0 \e[01;31m\e[Kclk_set_rate\e[m\e[K:\xc2\xa0gpu 1' '[  100.000500] usb 1-1: new device' \
		'1 console: [  100.001000] a message' '2 print: end' | gives 'gpu 1 2'
	printf '%s\n' '0 clk_set_rate: gpu 1' '1 clk_set_rate: gpu 50[  100.001000] usb: number 3' 00 | stamp >torn
	refuses 1 'torn, line 2: a kernel message on the console*' socstat residency --trace torn
}

@test "the mean of a clock with more than 64 rates counts them all, however short the trace" {
	seq 100 | sed 's/.*/& clock_set_rate: heat state=& cpu_id=0/; $a101 print: end' | stamp |
		socstat residency --trace - --format snapshot | socstat show --source - --format tsv >out
	has_line out $'vendor/heat\tmean (no unit)\traw\t50.5'
}

@test "a policy's list of CPUs may be longer than a name" {
	seq 0 2 2000 | sed 's/.*/0 cpu_frequency: state=1 cpu_id=&/; $a1 print: end' | stamp |
		socstat residency --trace - --format snapshot | socstat metrics --source - >out
	grep -qF "cpus=\"$(seq -s , 0 2 2000)\"" out
}
