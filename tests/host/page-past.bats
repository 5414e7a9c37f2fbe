#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# What the page shows of a recording. night.py and made_night.py have the true times.

load ../lib/reader
load ../lib/recording
load ../lib/page

@test "a cap is a band that zooms, a reboot is a gap with its times, and Back returns" {
	local width

	server_start --source "$NIGHT"
	for width in 1280 390; do
		WIDTH=$width visit open=log+reasons wait '2026-12-29 02:16:43 UTC 124 s cpufreq/policy0 capped by thermal 600 MHz 90.0' \
			wait '2026-12-29 02:00:00 to 03:00:00 UTC' wait '02:15 02:30 02:45' \
			wait 'No readings from 2026-12-29 02:33:20 to 02:38:20 UTC.' \
			point cpufreq/policy0@0.295 wait 'limit 600 MHz by thermal 0 to 100.0%' \
			point cpufreq/policy0@0.6 wait 'no reading' \
			print 'document.querySelector(".gap").getAttribute("d")' \
			click '.track [title*=thermal]' wait '02:15:15 to 02:20:15' wait '02:16:43 UTC, for 124 s' \
			click '#later' wait '02:17:45 to 02:22:45' print location.hash \
			go back wait '02:15:15 to 02:20:15' go back wait '02:00:00 to 03:00:00 UTC CPUs' >out
		# From 2000 s to 2300 s of 3600.
		says out 'M555.6 0H638.9' 'span=300&until=1798510965'
	done
}

@test "at 390 pixels nothing is cut off, a button has one line, and the header is low" {
	server_start --source "$NIGHT"
	WIDTH=390 visit "$EVERYTHING" wait '124 s cpufreq/policy0' print "$FITS" \
		print '[...document.querySelectorAll("#episodes td")].every(cell => cell.getBoundingClientRect().right <= innerWidth)' \
		print '(box => box.width > box.height)(document.querySelector("#episodes button").getBoundingClientRect())' \
		print 'document.querySelector("header").offsetHeight < 100' >out
	[ "$(xargs <out)" = 'True True True True' ]
}

@test "a cap that the window cuts has its true start, length and deepest limit" {
	made_night night 7200 cap:1003:1060:600 cap:1060:1127:1800 cap:1500:6003:1200
	server_start --source night
	visit 'open=log&span=60&until=1798600750' wait '2026-12-30 03:16:43 UTC 124 s cpufreq/policy4 capped by thermal as low as 600 MHz' \
		go "$URL/#open=log&span=60&until=1798600630" wait '03:16:43 UTC 124 s' \
		go "$URL/#open=log&span=60&until=1798604600" wait '03:25:00 UTC 1 h 15 min cpufreq/policy4 capped by thermal 1.2 GHz' \
		click '#later' wait '04:22:50 to 04:23:50 UTC CPUs' wait '03:25:00 UTC 1 h 15 min'
}

@test "a cap that began before the recording says so" {
	night_py samples 1050 1200
	record_files later samples/*
	server_start --source later
	visit open=log wait '2026-12-29 02:17:30 UTC or earlier 77 s or more' wait '02:17:30 UTC or earlier, for at least 77 s'
}

@test "another kind of episode that the window cuts says so, and Enter on a band keeps the focus" {
	made_night night 2000 busy:500:1500:100
	server_start --source night
	visit 'open=log&span=300&until=1798600600' wait '03:11:40 UTC or earlier 5 min or more' \
		wait '03:11:40 UTC or earlier, for at least 5 min' go "$URL/#span=21600" wait 'no idle time' click '#filter' key Tab key Enter \
		wait '02:33:20 to 03:33:20 UTC CPUs' print document.activeElement.title >out
	says out 'no idle time: 2026-12-30 03:08:20 UTC, for 16 min 40 s'
}

@test "a gap inside one point of a long window is no part of a mean" {
	server_start --source "$NIGHT"
	# 128 s of 3300.
	visit 'span=86400&until=1798590000' wait 'over 55 min of readings' wait 'for 3.9% of the time'
}

@test "what came while text was selected is drawn once it is not" {
	server_start --source "$NIGHT"
	proxy_start
	visit 'span=900&until=1798511400' wait 'recorded in this window' run 'touch slow-history.json' click '#earlier' \
		print 'getSelection().selectAllChildren(document.querySelector("h1"))' until state.history \
		print 'getSelection().removeAllRanges()' wait 'for 124 s'
}

@test "the table of cgroups covers the window" {
	made_night night 600 busy:400:500:25 busy:0:600:0
	server_start --source night
	# Four CPUs at 25% for 100 s of 300.
	visit 'open=users&span=300' wait 'cgroup 33.3%' wait 'The table has the means over 5 min, from 2026-12-30 03:05:00 to 03:10:00 UTC.'
}

@test "a service keeps its colour when its rank changes" {
	local colours='[...document.querySelectorAll("#users .legend span")].map(node => node.textContent.split(":")[0] + node.firstChild.style.background).sort().join()'

	BULK=3 made_night night 600 busy:0:300:0 busy:300:600:50
	server_start --source night
	visit 'open=users&span=300' wait 'camera.service: 200' print "$colours" \
		click '#earlier' click '#earlier' wait 'to 03:05:00 UTC.' print "$colours" >out
	[[ $(tail -n 1 out) == /g1*/g2* && $(head -n 1 out) == "$(tail -n 1 out)",*camera* ]]
}

@test "times have the server's zone, and a day has both of its dates" {
	TZ=Asia/Kolkata server_start --source "$NIGHT"
	visit 'open=log&span=86400' wait '2026-12-28 08:30:00 to 2026-12-29 08:30:00 IST' wait '2026-12-29 07:46:43 IST 124 s' \
		wait '07:46:43 IST, for 124 s'
}

@test "a list that the filter has emptied says so" {
	server_start --source "$NIGHT"
	visit filter=nosuch wait 'The filter hides 2 episodes.' wait 'The filter hides 2 findings.' wait 'Nothing matches the filter.'
	run -1 grep 'None in this\|Nothing that socstat' text
	visit 'filter=CPUs+0-3:+capped+by+thermal' wait 'The filter hides 1 episode.'
}

@test "after a failure the old findings go, and it tries again, ever later, until it works" {
	server_start --source "$NIGHT"
	proxy_start
	touch fail-figures.json
	visit 'span=900&until=1798511000' wait 'The server answered 502' run 'rm fail-figures.json' wait 'for 124 s' \
		run ': >requests; touch fail-history.json' click '#earlier' wait 'trying again in 4 s' save failed \
		run 'rm fail-history.json' wait 'held this board back'
	run -1 grep '124 s' failed
	says failed 'The recording could not be read.'
	run -1 grep 'trying again' text
	awk '{ print wait = $1 - last } NR > 1 && wait < 2 ^ (NR - 2) { exit 1 } { last = $1 } END { exit NR != 4 }' requests
}

@test "a link to a cap that has just ended shows the receiver what the sender saw" {
	local start=$((EPOCHSECONDS - 100)) main='document.querySelector("main").innerText'

	ORIGIN=$start made_night recording 100 cap:83:97:600 busy:80:100:90
	growing_start board
	server_start --source board --record recording --interval 60m
	visit "$EVERYTHING" until state.live.points.length wait 'for 14 s' click '.track button' wait 'On average over' \
		wait 'for 14 s' print "$main.split('Sources')[0]" print location.href >sender
	browse "$(tail -n 1 sender)" wait 'for 14 s' print "$main.split('Sources')[0]" >receiver
	diff <(sed '$d' sender) receiver
}

@test "the past can be seen while the totals can't be read" {
	cp "$BOARD" board
	cp -r "$NIGHT" recording
	server_start --source board --record recording --interval 60m
	rm board
	visit 'span=900&until=1798511000' wait 'cannot read board' wait '02:16:43 UTC, for 124 s'
}

@test "it says when the past has more series than it draws" {
	BULK=3000 made_night recording 20
	server_start --source recording
	visit '' wait 'The charts of the past leave out'
}
