#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# socstat report, opened as a file with no server.

load ../lib/reader
load ../lib/recording
load ../lib/page

@test "a recording's report has the first screen, and a close-up of six bad seconds" {
	local width

	made_night night 7200 cap:6002:6008:600 busy:6000:6010:95 gpu:3000:3030:100
	socstat report --source night --output report.html
	for width in 1280 390; do
		WIDTH=$width browse "file://$PWD/report.html#open=reasons" wait '2026-12-30 03:00:00 to 05:00:00 UTC' \
			wait 'Capped to 600 MHz by thermal for 0.1% of the time' wait 'gpu/mali0: saturated' print "$FITS" \
			click '.track [title*=thermal]' wait '04:37:27 to 04:42:42 UTC' \
			point cpufreq/policy4@0.5 wait '10 s to 04:40:10 UTC' wait 'capped: 60.0%' \
			click '#pause' wait 'in the 2 h recorded in this window' \
			click '#earlier' wait 'from 2026-12-30 03:00:00 to 05:00:00 UTC, which is not quite this window' >out
		[ "$(<out)" = True ]
	done
}

@test "a snapshot's report and a run's have totals and findings" {
	newer_board >saved
	socstat report --source saved --output saved.html
	browse "file://$PWD/saved.html#open=clocks" wait 'On average over 102 s, to 2026-12-29 14:00:00 UTC' \
		wait 'big-thermal, at the end' wait 'since counting began' wait 'was capped for' wait '600 MHz: 75.0% 1.8 GHz: 25.0%'
	growing_start board
	run -3 socstat report --source board --output run.html -- sh -c 'exit 3'
	browse "file://$PWD/run.html" wait 'while the command ran' wait 'CPUs 0-1 80.0% busy mean 1.56 GHz'
}

@test "text from the board stays text, and the report may ask nothing of any server" {
	sed 's|^board .*|board %3C/script%3E%3Cu%3Eboard%3C!--|; s|2 policies|</script><u>why</u>|' "$BOARD" >board
	socstat report --source board --output report.html
	browse "file://$PWD/report.html#open=status" wait '</script><u>board<!--' wait '</script><u>why</u>' \
		print 'document.querySelectorAll("u").length' \
		print 'document.head.querySelector("[http-equiv=Content-Security-Policy]").content' >out
	says out "0 default-src 'none';"
	run -1 grep connect-src out
}

@test "a window with no samples, or no --output, is refused, and an older report stays" {
	echo older >report.html
	refuses 1 '*has no two samples in that window*' \
		socstat report --source "$NIGHT" --since 2026-12-01T00:00 --until 2026-12-02T00:00 --output report.html
	refuses 2 'give --output*' socstat report --source "$NIGHT"
	[ "$(<report.html)" = older ]
}

# make bench measures a larger board.
@test "a day with an episode in each hour is under 2 MB" {
	# shellcheck disable=SC2046 # each is a spell
	BULK=10 made_night day 86400 $(for at in {1000..86000..3600}; do echo "cap:$at:$((at + 9)):600"; done) busy:0:86400:60
	socstat report --source day --output report.html
	ls -l report.html
	(($(stat -c %s report.html) < 2000000))
	browse "file://$PWD/report.html" wait 'in the 24 h recorded' until 'state.saved.length > 1'
}
