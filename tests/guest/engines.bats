#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Engines, as stand-ins over the real GPU scheduler; Rockchip's NPU; and devfreq's load.

load ../lib/clocks

setup_file() { board_start --icount=1; }
teardown_file() { board_stop; }
all_need arm64

# with_engine DRIVER. There, "submit PROGRAM USER RING JOBS" gives a ring that many jobs of 400 ms.
with_engine() {
	needs engines
	on_board <<-EOF
		without socstat board_engine
		modprobe socstat cpu_events=none
		modprobe board_engine driver=$1
		submit() { holder \$1 0 open /sys/kernel/debug/board_engine "\$(yes "run \$3 \$2 400" | head -n \$4)"; }
		busy() { cat \$socstat/engine/\$1/busy_ns; }
		client() { awk -v name=\$2 -v engine=\$1 '\$1 == "engine_client" && \$2 == engine && \$3 == name { print \$6 }' /dev/socstat; }
		$(cat)
	EOF
}

@test "rocket: each core is an engine from its first job on, and programs take turns" {
	with_engine rocket <<-'EOF'
		expect "$(grep -c '^engine ' /dev/socstat)" 0
		holder detector 0 open /sys/kernel/debug/board_engine "$(printf 'run %s 0 400\n' 0 1 2 0 0)"
		submit tracker 1 0 2
		sleep 3
		near "$(busy rocket.0)" 2e9 1%
		near "$(busy rocket.1)" 4e8 1%
		near "$(busy rocket.2)" 4e8 1%
		near "$(client rocket.0 detector)" 12e8 1%
		near "$(client rocket.0 tracker)" 8e8 1%
		socstat metrics >/tmp/scrape
		grep '^socstat_engine_busy_seconds_total{engine="rocket.0",driver="rocket"} [12]' /tmp/scrape
		grep '^socstat_engine_client_busy_seconds_total{engine="rocket.0",process="tracker",cgroup="/"} 0' /tmp/scrape
		expect "$(su user -c 'cat /dev/socstat' | grep -c '^engine_client') $(cat $socstat/engine/rocket.0/busy_definition)" '0 jobs'
	EOF
}

@test "ethosu: an engine that comes back keeps its totals" {
	with_engine ethosu <<-'EOF'
		submit first 0 0 2
		sleep 1
		rmmod board_engine
		modprobe board_engine driver=ethosu
		submit second 1 0 3
		sleep 2
		near "$(busy ethosu.0)" 2e9 1%
		near "$(client ethosu.0 second)" 12e8 1%
		expect "$(grep -c '^engine ' /dev/socstat)" 1
	EOF
}

@test "v3d: rings that overlap count once, and the CPU's ring not at all" {
	with_engine v3d <<-'EOF'
		submit game 0 2 10
		submit game 0 0 2
		submit desktop 1 1 5
		sleep 5
		near "$(busy v3d.0)" 2e9 1%
		near "$(client v3d.0 game)" 8e8 1%
		near "$(client v3d.0 desktop)" 2e9 1%
	EOF
}

@test "v3d: a job whose timeout is extended counts whole" {
	with_engine v3d <<-'EOF'
		holder game 0 open /sys/kernel/debug/board_engine 'run 1 0 5200'
		sleep 4
		near "$(busy v3d.0)" 4e9 3%
		sleep 2
		near "$(busy v3d.0)" 52e8 1%
	EOF
}

@test "lima: its two rings count once too" {
	with_engine lima <<-'EOF'
		submit game 0 0 5
		submit desktop 1 1 3
		sleep 3
		near "$(busy lima.0)" 2e9 1%
		near "$(client lima.0 desktop)" 12e8 1%
	EOF
}

@test "etnaviv: with four jobs at once, the time is an upper bound" {
	with_engine etnaviv <<-'EOF'
		submit game 0 0 12
		submit desktop 1 1 4
		sleep 2
		near "$(busy etnaviv.0)" 12e8 1%
		near "$(client etnaviv.1 desktop)" 4e8 1%
		expect "$(cat $socstat/engine/etnaviv.0/busy_definition)" queued
		socstat | grep 'busy, at most'
	EOF
}

@test "msm: a long job counts, though there is no timeout, and one that is cancelled does not" {
	with_engine msm <<-'EOF'
		holder game 0 open /sys/kernel/debug/board_engine "$(printf 'run 0 0 20000\nrun 2 0 30000')"
		holder desktop 0 open /sys/kernel/debug/board_engine 'run 1 1 5000'
		sleep 40
		near "$(busy msm.0)" 20e9 1%
		near "$(client msm.0 desktop)" 5e9 1%
		holder game 0 open /sys/kernel/debug/board_engine 'run 0 0 20000'
		sleep 10
		rmmod board_engine
		near "$(busy msm.0)" 20e9 1%
		near "$(cat $socstat/engine/msm.0/unknown_ns)" 10e9 1%
	EOF
}

# A read of freq would never return.
@test "Rockchip's NPU is sampled by a command that keeps watch, and says so" {
	on_board <<-'EOF'
		reload cpu_events=none
		mount -t tmpfs none /sys/kernel/debug
		trap 'umount /sys/kernel/debug' EXIT
		mkdir /sys/kernel/debug/rknpu
		cd /sys/kernel/debug/rknpu
		mkfifo freq
		busy() {
			echo "$1" >load
			(cd / && socstat stat --save /tmp/run --output /tmp/table -- sleep 5.5)
			socstat show --source /tmp/run --format tsv | awk '$1 ~ /^engine/ { printf "%s %.2f\n", $1, $4 }' | xargs
		}
		expect "$(busy 'NPU load:  Core0: 86%, Core1:  4%, Core2: 20000%,')" 'engine/rknpu:0 0.86 engine/rknpu:1 0.04'
		grep 'busy, sampled' /tmp/table
		expect "$(busy 'NPU load: 97%')" 'engine/rknpu 0.97'
		socstat why --source /tmp/run | tr -s ' \n' ' ' | grep 'had work for 97.0% of the time. That is by samples'
		expect "$(socstat metrics | grep -c '^socstat_engine')" 0
		cd /
	EOF
}

@test "a devfreq device's load is what its governor was told, and otherwise unknown" {
	needs devfreq-governors
	on_board <<-'EOF'
		modprobe -a board_clocks governor_userspace governor_simpleondemand board_devfreq
		reload cpu_events=none
		cd /sys/class/devfreq/board-memory
		knobs=/sys/module/board_devfreq/parameters
		load() {
			socstat stat --save /tmp/run --output /dev/null -- sh -c "${1:-sleep 4}"
			socstat show --source /tmp/run --format tsv | awk '$1 ~ /^devfreq/ && $2 == "load" { printf "%.2f", $4 }'
		}
		tells() {
			echo "$1" >$knobs/busy
			echo "$2" >$knobs/total
			sleep 0.2
		}
		expect "$(load 'sleep 2; echo 800000000 >userspace/set_freq; sleep 2; echo 400000000 >userspace/set_freq')" ''

		echo simple_ondemand >governor
		echo delayed >timer
		echo 20 >polling_interval
		tells 3000000000 4000000000
		expect "$(load)" 0.75
		tells 1 4
		near "$(load "sleep 3; echo 9 >$knobs/busy; sleep 1")" 0.4375 0.015
		tells 0 0
		expect "$(load)" ''
		# What Rockchip's NPU says.
		tells 1 1
		expect "$(load)" ''
		tells 1 2
		dmesg -n 2
		echo 1 >$knobs/fails
		expect "$(load)" ''
		echo 0 >$knobs/fails
		echo userspace >governor
		dmesg -n 5
		expect "$(load)" ''
	EOF
}

@test "bursts that end before a poll do not take the load of the next one" {
	needs devfreq-governors
	on_board <<-'EOF'
		modprobe -a board_clocks governor_userspace governor_simpleondemand board_devfreq
		reload cpu_events=none
		cd /sys/class/devfreq/board-memory
		observed() { awk '$1 == "clock_load" && $3 == "board-memory" { print $4 }' /dev/socstat; }
		echo simple_ondemand >governor
		echo delayed >timer
		echo 1000 >polling_interval
		echo 1 >/sys/module/board_devfreq/parameters/pauses
		sleep 3.5
		before=$(observed)
		for seconds in 0.5 0.5 0.5 0.5 1.5; do
			echo auto >device/power/control
			sleep 0.1
			echo on >device/power/control
			sleep $seconds
		done
		echo 0 >/sys/module/board_devfreq/parameters/pauses
		near $(($(observed) - before)) 1e9 1%
	EOF
}
