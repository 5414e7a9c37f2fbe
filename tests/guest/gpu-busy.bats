#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Busy time, under the unmodified panfrost and under a stand-in for panthor.

load ../lib/mali

setup_file() { mali_board_start; }
teardown_file() { board_stop; }
all_need arm64

with_words() {
	on_board <<-EOF
		. /etc/cgroups.sh
		about() { holds "\$1 >= \$2 * 990000 && \$1 <= \$2 * 1010000"; } # NS MS
		client() { awk -v key="\$1 \${2-/}" '\$1 == "gpu_client" && \$3 " " \$4 == key { print \$6 }' /dev/socstat; }
		stands_still() { before=\$(total busy_ns) && sleep 2 && same \$(total busy_ns) \$before busy_ns; }
		$(cat)
	EOF
}

# with_panfrost [PARAMETER...]: with no unstable ioctl, and no kprobe.
with_panfrost() {
	with_words <<-EOF
		modprobe socstat panfrost_hook=0 $*
		modprobe -a board_mali panfrost board_mali_jobs
		$(cat)
	EOF
}

with_panthor() {
	needs panthor
	with_words <<-EOF
		modprobe -a board_panthor socstat
		panthor() { printf '%s\n' "\$@" >/sys/kernel/debug/board_panthor; }
		$(cat)
	EOF
}

@test "overlapping jobs count once in the total, and in full for each program" {
	with_panfrost <<-'EOF'
		same "$(total busy_definition) $(total busy_ns) $(total model)" 'jobs 0 Mali-G52'
		mkdir -p $cgroups/apps/game/deep
		# From 0 to 400 ms and from 500 to 900; the other from 200 to 600.
		in_cgroup /apps/game/deep mali-jobs game fragment=400 wait sleep=100 fragment=400 wait &
		mali-jobs 'my ui' sleep=200 vertex=400 wait
		wait
		rmdir $cgroups/apps/game/deep $cgroups/apps/game $cgroups/apps
		about $(total busy_ns) 900
		about $(client game /apps/game) 800
		about $(client my%20ui) 400
		same "$(su user -c 'cat /dev/socstat' | grep -c '^gpu_client\|^gpu_busy ')" 1
		socstat metrics | grep '^socstat_gpu_client_busy_seconds_total{gpu="mali0",process="game",cgroup="/apps/game"} 0\.[78]'
		await power_is suspended
		stands_still
		power_is suspended
	EOF
}

@test "jobs that wait in one slot are busy time once, at the rate that they ran at" {
	with_panfrost activity=0 <<-'EOF'
		at() { awk -v rate=$1 '$1 == rate { print $2 }' $GPU/busy_residency_ns; }
		pin() { echo $1 | tee /sys/class/devfreq/$DEVICE/max_freq /sys/class/devfreq/$DEVICE/min_freq >/dev/null; }
		pin 200000000
		mali-jobs game fragment=100 fragment=100 fragment=100 wait
		pin 800000000
		mali-jobs game vertex=400 wait sleep=300
		about $(total busy_ns) 700
		about $(at 200000000) 300
		about $(at 800000000) 400
		about $(client game) 700
		same "$(grep -c '^clock_activity' /dev/socstat)" 0
	EOF
}

@test "a program's time agrees with panfrost's own fdinfo" {
	needs fdinfo
	with_panfrost <<-'EOF'
		echo 1 >/sys/bus/platform/devices/$DEVICE/profiling
		theirs=$(mali-jobs game fragment=300 wait vertex=200 wait sleep=100 fragment=100 wait fdinfo)
		about $theirs 600
		about $(client game) $((theirs / 1000000))
	EOF
}

@test "a job from before the load, a reset and a killed client leave the GPU idle" {
	with_panfrost <<-'EOF'
		rmmod socstat
		mali-jobs early fragment=400 sleep=300 fragment=300 wait &
		usleep 20000
		modprobe socstat panfrost_hook=0
		wait
		# The second job waits for the first, whose end must not end it. Before 5.15 it
		# waits in the scheduler, since panfrost takes one job at a time.
		case $(uname -r) in 5.10.*) busy=300 ;; *) busy=400 ;; esac
		about $(total busy_ns) $busy
		mali-jobs stuck hang wait
		stands_still
		mali-jobs killed share=2000 fragment=400 sleep=5000 &
		usleep 100000
		kill -9 $!
		sleep 3
		stands_still
		about $(client killed) 400
		mali-jobs later fragment=200 wait
		about $(client later) 200
	EOF
}

@test "the table of programs is bounded, has a switch, and frees a row once it is read, or after five minutes awake" {
	with_panfrost <<-'EOF'
		rows() { grep -c '^gpu_client ' /dev/socstat; }
		for number in $(seq 66); do mali-jobs program$number fragment=100 wait; done
		status_is 'gpu-jobs working .*overflow'
		rmmod board_mali_jobs board_mali
		suspend-for 310
		modprobe -a board_mali board_mali_jobs
		mali-jobs early fragment=100 wait
		rmmod board_mali_jobs board_mali
		sleep 301
		modprobe -a board_mali board_mali_jobs
		mali-jobs late fragment=100 wait
		same "$(rows) $(client program1) $(grep '^dropped gpu-jobs' /dev/socstat)" '65  dropped gpu-jobs 3'
		about $(client late) 100
		about $(client program2) 100
		about $(client other other) 300
		mali-jobs newcomer fragment=100 wait
		about $(client newcomer) 100
		same "$(rows) $(client program2)" '65 '
		echo 0 >/sys/module/socstat/parameters/gpu_clients
		mali-jobs newcomer fragment=100 wait
		about $(client newcomer) 100
		about $(total busy_ns) 7000
	EOF
}

@test "only a spell of two seconds at 90% or more is full load" {
	with_panfrost <<-'EOF'
		mali-jobs game $(yes 'fragment=80 wait sleep=20' | head -n 100)
		sleep 1
		mali-jobs game $(yes 'fragment=100 wait' | head -n 15)
		sleep 1
		same $(total full_load_ns) 0
		mali-jobs game $(yes 'fragment=95 wait sleep=5' | head -n 100)
		about $(total full_load_ns) 9500
	EOF
}

@test "a system suspend is not observed time" {
	with_panfrost <<-'EOF'
		before=$(total busy_observed_ns)
		suspend-for 60
		holds "$(total busy_observed_ns) - $before < 5000000000"
	EOF
}

@test "panthor's GPU has a name, and only its own queues make it busy" {
	with_panthor <<-'EOF'
		same "$(total model) $(total busy_definition) $(total device_name)" 'Mali-G610 queued csf-gpu'
		[ ! -e $GPU/samples ]
		panthor 'run vm-bind 1000' 'run foreign 1000'
		stands_still
		panthor 'run queue 1000' 'run queue 3000' 'run queue2 2000'
		sleep 5
		about $(total busy_ns) 3000
		about $(client sh) 3000
		socstat | grep 'busy, at most'
		socstat doctor | grep -c 'nothing has sampled' | grep -x 0
	EOF
}

@test "a scheduler that is destroyed with a job in flight, and an unbind, leave the GPU idle" {
	with_panthor <<-'EOF'
		panthor 'run queue 100000'
		sleep 10
		about $(total busy_ns) 10000
		panthor 'fini queue'
		sleep 5
		stands_still
		about $(total busy_ns) 10000
		panthor 'run queue2 100000'
		sleep 20
		rmmod board_panthor
		about $(total busy_ns) 30000
		stands_still
		modprobe board_panthor
		panthor 'run queue 10000'
		sleep 20
		about $(total busy_ns) 40000
	EOF
}

@test "the time that is dropped for a dead queue is not observed either" {
	with_panthor <<-'EOF'
		before=$(total busy_observed_ns)
		panthor 'run queue 100000'
		sleep 20
		panthor 'fini queue'
		same $(total busy_ns) 0
		holds "$(total busy_observed_ns) - $before < 100000000"
		sleep 10
		about $(($(total busy_observed_ns) - before)) 10000
	EOF
}
