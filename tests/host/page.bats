#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# The page, in headless Chromium.

load ../lib/reader
load ../lib/recording

setup() {
	cd "$BATS_TEST_TMPDIR" || return
}

teardown() {
	server_stop
	growing_stop
}

# visit [VERB ARGUMENT]...: leaves the page's text in the file "text".
visit() { browse "$URL/${PLACE-}" "$@" save text; }

TITLES='[...document.querySelectorAll("h3")].map(node => node.textContent).join()'

@test "it draws devices, their holders, domains, wake-ups, governors, engines and the firmware" {
	MORE_RECORDS=$POWERED_RECORDS growing_start board
	server_start --source board
	visit wait 'camerad: 60.0%' click '#pause' wait 'Go live'
	says text 'isp: 60.0%' 'isp held by' 'camera: 70.0%' 'eth0: 30 /s' 'audiod: 25.0%' 'rtc0: ' \
		'schedutil: 90.0%' 'engine/fdab0000.npu' 'busy: 35.0%' 'detector in /apps: 30.0%' 'busy, sampled: 20.0%' \
		'load: 40.0%' 'under_voltage: 12.5%' 'arm: 600 MHz'
}

@test "it draws findings, residency, limits, activity, the GPU and IPC for the last reading" {
	MORE_RECORDS=$NEWER_RECORDS growing_start board
	server_start --source board
	visit wait 'mean 1.56 GHz' wait 'active: 75.0%' wait 'costliest first' click '#pause' wait 'Go live'
	says text 'Example Board v2' 'was capped for' 'clk dropped 3 events' \
		'cpufreq/policy0 (CPU 0-1) mean 1.56 GHz 0 to 100.0%' '600 MHz: 10.0% 1.2 GHz: 20.0% 1.8 GHz: 70.0%' \
		'mean 408 MHz, offline 25.0%' 'offline: 25.0%' \
		'clk/pll%20video (display) mean unknown' 'unknown: 100.0%' \
		'read: 2 GB/s write: 500 MB/s' 'read: 30.0% write: 2.0%' \
		'cortex-a55: 0.90 cortex-a76: 2.50' \
		'active: 80.0% capped: 0.0%' 'capped: 100.0% at the limit: 100.0%' \
		'limit 408 MHz by thermal and user' 'thermal: 75.0% user: 25.0%' 'throttled: 10.0%' 'big-thermal: 86.0' \
		'WFI: 20.0% cpu-sleep: 30.0%' 'modem: 20.0%' \
		'80.0% 1 G/s 1.429 GHz /system.slice/web%20app.service' \
		'active: 75.0% busy: 80.0%' 'game in /apps: 70.0%' \
		'policy0 while active' '1.2 GHz: 10.0% 1.8 GHz: 70.0%' \
		'rail: 2 W' 'Power of clocks, modelled, relative' 'cpufreq/policy0: 750 mW' \
		'runtime-suspended: 12.5%' 'estimated' 'Branch misses 0 to 100.0%' 'requested: 1.725 GHz delivered: 1.25 GHz'
}

@test "a recording shows a past cap, the values under the pointer, and a reboot as a gap" {
	server_start --source "$NIGHT"
	visit wait '2026-12-29 02:16:43 2.07 min cpufreq/policy0 600 MHz thermal 90.0' \
		wait '02:00:00 to 03:00:00' wait '02:15 02:30 02:45' \
		point cpufreq/policy0@0.295 wait 'limit 600 MHz by thermal 0 to 100.0%' \
		point cpufreq/policy0@0.6 wait 'no reading' \
		print 'document.querySelector(".gap").getAttribute("d")' \
		click '#episodes tr:last-child button' wait '02:15:15 to 02:20:15' wait '02:16:43 UTC, for 124 s' \
		click '#later' wait '02:17:45 to 02:22:45' print location.hash >out
	# From 2000 s to 2300 s of 3600.
	says out 'M555.6 0H638.9' '#span=300&until=1798510965'
}

@test "a saved snapshot is shown as totals, with its span" {
	server_start --source "$BOARD"
	visit wait 'A saved snapshot: totals over 102 s' wait '600 MHz: 75.0% 1.8 GHz: 25.0%'
}

@test "the filter ignores case, matches labels and CPUs, covers every card, and is in the address" {
	newer_board | sed '$i clock_info clk pll%20video label HDMI' >board
	server_start --source board
	PLACE='#filter=hdmi' visit wait 'totals over' print "$TITLES" >out
	[ "$(<out)" = 'clk/pll%20video (HDMI),clk/pll%20video,clk/pll%20video while active' ]
	visit wait 'totals over' click '#filter' type 'CPU 1' wait 'Nothing matches' \
		print "$TITLES" print location.hash >out
	says out 'cpufreq/policy0 (CPU 0-1),' 'cpu/cortex-a55 idle in' '#filter=CPU+1'
	run -1 grep 'policy2\|mali0\|Temperature' out
}

@test "every clock can be reached, and selected text stays selected" {
	sed '$d' "$BOARD" >many
	seq -f 'clock clk extra%g hz 1 0 5 0 5' 10 49 >>many
	echo end >>many
	server_start --source many
	visit wait 'Show all 45' click '#clocks-note button' wait clk/extra49 \
		print 'getSelection().selectAllChildren(document.querySelector("h3"))' \
		wait 'Paused while text is selected' print 'String(getSelection())' >out
	says out 'cpufreq/policy0 (CPU 0-1)'
}

@test "a change of the GPU's rate draws no false spike" {
	local seconds

	# The rate falls to a quarter, while the dump still has the cycles of the second before.
	for seconds in 0 1 2 3 4 5 6 7 8 9; do
		board_at "$seconds" | awk -v slow=$((seconds > 5 ? seconds - 5 : 0)) '
			$1 $2 == "residencydevfreq" { $5 = sprintf("%.0f", $5 + ($4 == 200000000 ? slow : -slow) * 1e9) }
			$1 $3 == "gpu_counteractive_cycles" && slow { $4 = sprintf("%.0f", $4 - (slow - 1) * 450e6) }
			{ print }' >"at$seconds"
	done
	growing_start board at{0,0,0,1,2,3,4,5,6,7,8} at9{,,,,,,,,,}{,,,,,,,,,}
	server_start --source board
	visit wait 'devfreq/fb000000.gpu mean 200 MHz' wait 'active: 75.0%' \
		print 'document.querySelector("svg[aria-label=\"mali0 load\"] [stroke]").getAttribute("d")' >out
	says out ' 0.2500H'
	run -1 grep ' 0.0000H' out
}

@test "markup in a snapshot stays text" {
	sed 's|domain@1|<u>clock</u>|; s|^board .*|board %3Cu%3Eboard%3C/u%3E|; s|2 policies|<u>why</u>|' \
		"$BOARD" >board
	server_start --source board
	visit wait 'totals over' print 'document.querySelectorAll("u").length' >out
	says text 'vendor/%3Cu%3Eclock%3C%2Fu%3E' '<u>board</u>' '<u>why</u>'
	[ "$(<out)" = 0 ]
}

@test "when the totals can't be read it says why, wherever one has scrolled" {
	cp "$BOARD" board
	server_start --source board
	visit wait 'totals over' click '#sources' run 'rm board' wait 'cannot read board: No such file' \
		print 'scrollY > 500 && document.querySelector("#problem").getBoundingClientRect().top > 0' >out
	[ "$(<out)" = True ]
}

@test "the past can be seen while the totals can't be read" {
	cp "$BOARD" board
	cp -r "$NIGHT" recording
	server_start --source board --record recording --interval 60m
	rm board
	PLACE='#span=900&until=1798511000' visit wait 'cannot read board' wait '2026-12-29 02:16:43'
}

@test "it says when the past has more series than it draws" {
	without_sanitizers
	BULK=3000 /usr/bin/python3 "$TOP/tests/lib/made_night.py" recording 20
	server_start --source recording
	visit wait 'The charts of the past leave out'
}

@test "it may ask nothing of another server" {
	server_start --source "$BOARD"
	curl -sS --noproxy '*' -D headers "$URL/" >page
	says headers "Content-Security-Policy: default-src 'none';" "connect-src 'self';"
	run -1 grep 'src=' page
}
