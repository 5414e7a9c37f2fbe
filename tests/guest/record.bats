#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# A recording of the board, through a killed recorder and a reload of the module.
# The board's time of day starts at 03:00:00. Heat caps CPU 0 from 03:00:25 to 03:00:55.

load ../lib/clocks
load ../lib/port
load ../lib/reader

setup_file() {
	PORT=$(free_port)
	export PORT
	board_start --kernel 6.12 --icount=3 --dts "$TOP/tests/board/dts/causes.dts" --port "$PORT"
	on_board <<-'EOF'
		. /etc/causes.sh
		modprobe -a board_clocks board_script cpufreq-dt board_devfreq board_thermal
		reload
		date -u -s '2026-03-01 03:00:00' >/dev/null
		socstat record --output /tmp/recording &
		sleep 25; heat 0; sleep 30; cool 0; sleep 20
		kill -9 $!
		rmmod socstat
		sleep 60
		reload
		socstat record --output /tmp/recording 4
	EOF
}
teardown_file() { board_stop; }
setup() { cd "$BATS_TEST_TMPDIR" || return; }

@test "why finds the cap" {
	guest 'socstat why --source /tmp/recording --since 03:00:20 --until 03:01:00' >out
	grep -E 'CPU 0 was capped for 7[45]\..% of the time by thermal, at 1200 MHz' out
	says out 'That cost little'
	guest 'socstat why --source /tmp/recording --since 03:01' >out
	grep 'A gap from 2026-03-01 03:01:10 to 2026-03-01 03:02:1[56] UTC is left out' out
	run -1 grep 'capped for' out
}

@test "episodes finds the cap" {
	guest 'socstat episodes --source /tmp/recording --format json' | tee out
	json_holds '.episodes | length == 1 and (.[0] | .start == "2026-03-01T03:00:25Z" and .owner == "thermal" and
		(.capped_seconds - 30 | fabs) < 0.3 and (.limit_hz | round) == 1.2e9 and .celsius == 86)' out
}

@test "on a small disk the oldest samples make way, and another program can't take them all" {
	on_board <<-'EOF'
		mkdir /tmp/small && mount -t tmpfs -o size=48k none /tmp/small
		socstat record --output /tmp/small/past 200 2>/tmp/notes
		expect "$(grep -c 'is full, so the oldest' /tmp/notes) $(grep -c 'cannot record' /tmp/notes)" '1 0'
		socstat check --source /tmp/small/past --since 5m 'cpufreq/* capped < 1%'
		socstat record --output /tmp/small/past 4 2>/dev/null &
		for _ in $(seq 30); do cat /dev/zero >>/tmp/small/hog 2>/dev/null || sleep 1; done
		wait
		[ "$(du -sk /tmp/small/past | cut -f 1)" -ge 16 ]
		umount /tmp/small && rmdir /tmp/small
	EOF
}

@test "the page finds the cap" {
	guest 'socstat serve --source /tmp/recording --web.listen-address :9998 --web.read-timeout 1440m </dev/null >/dev/null 2>&1 &'
	eventually curl -fsS --noproxy '*' -o /dev/null "127.0.0.1:$PORT/"
	browse "http://127.0.0.1:$PORT/#open=log" wait '2026-03-01 03:00:25 UTC 30' \
		wait 'cpufreq/policy0 capped by thermal 1.2 GHz 86.0' wait 'CPU 0 was capped for'
}

@test "a full disk loses no older sample, and recording goes on when there is room" {
	on_board <<-'EOF'
		mkdir /tmp/small && mount -t tmpfs -o size=256k none /tmp/small
		socstat record --output /tmp/small/recording --interval 1s 2>/tmp/errors &
		sleep 5
		cat /dev/zero >/tmp/small/filler 2>/dev/null || true
		sleep 100
		grep -q 'No space left on device; the older samples are kept' /tmp/errors
		rm /tmp/small/filler
		sleep 5
		kill $! && wait $!
		grep -q 'recording again' /tmp/errors
		socstat show --source /tmp/small/recording >/tmp/out 2>/tmp/errors
		grep '11[01]\.. s from' /tmp/out
		[ ! -s /tmp/errors ]
	EOF
}

@test "top shows a CPU's load with neither cpuidle nor activity" {
	on_board <<-'EOF'
		echo 0 >/sys/module/socstat/parameters/activity
		taskset 2 duty-cycle 30 12000 &
		near "$(socstat top 10 2 | sed -n 's/^CPU 1 .*] *\([0-9.]*\)%.*/\1/p' | tail -n 1)" 30 5%
		wait
	EOF
}
