#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# why over a recording: findings with their times. The nights are made up, and start at 03:00 UTC.

load ../lib/reader
load ../lib/recording
load ../lib/made-up

setup() { cd "$BATS_TEST_TMPDIR" || return; }
teardown() { server_stop; }

# night SECONDS SPELL...
night() {
	rm -rf night
	/usr/bin/python3 "$TOP/tests/lib/made_night.py" night "$@"
}

kinds() { socstat why --source night --format json | jq -r '[.findings[].kind] | join(" ")'; }

@test "an idle night and a half loaded one have no finding" {
	night 1200
	[ -z "$(kinds)" ]
	night 1200 busy:0:1200:55 gpu:0:1200:50 heat:0:1200:70
	[ -z "$(kinds)" ]
}

@test "six bad seconds are one finding, which absorbs the heat and the saturation" {
	night 3600 cap:9:15:600 busy:9:15:95 heat:8:14:93
	socstat why --source night >out
	fits_a_terminal out
	says out '1. 03:00:09 UTC, for 6 s: CPUs 4-7 were capped to 600 MHz by thermal, at 93 C, while camera.service kept them 95% busy.'
	[ "$(kinds)" = capped ]
	night 3600 cap:1812:1814:600 busy:1800:1830 heat:1805:1825:93
	socstat why --source night --format json |
		json_holds '.findings[0] | .owner == "thermal" and .episodes == [{start: "2026-12-30T03:30:10Z", end: "2026-12-30T03:30:20Z"}]'
	[ "$(kinds)" = capped ]
}

@test "a cap that tightens from step to step is not said to have been at its worst throughout" {
	night 600 cap:10:20:1200 cap:20:30:600 busy:10:30:95
	socstat why --source night >out
	says out 'for 20 s: CPUs 4-7 were capped to as little as 600 MHz by thermal'
}

@test "an episode's sentence has no time or count of just one of its steps" {
	RATES=1 night 3600 busy:100:160:80 leak:300:900 refuse:1000:1030
	socstat episodes --source night --kind all --format json | jq -r '.episodes[].text' >out
	diff - out <<-EOF
		CPUs 4-7 were at the top rate, 2400 MHz, for 100.0% of the time. camera.service did the most work at that rate: 100.0% of it.
		clk/isp was left enabled: it was turned on and never off, and no driver is known to use it.
		The system failed to suspend. The last step to fail was freeze.
	EOF
	socstat why --source night >out
	says out '03:05:00 UTC, for 10 min: clk/isp was left enabled' 'failed to suspend 30 times.'
}

@test "without the load during a cap, it is not said to have cost little" {
	OLD=1 night 3600 cap:9:15:600 busy:9:15:95 heat:8:14:93
	socstat why --source night >out
	says out '03:00:09 UTC, for 6 s: CPUs 4-7 were capped to 600 MHz by thermal, at 93 C, while camera.service ran.'
	socstat snapshot --source night --until 03:01:20 | socstat why --source - >out
	run -1 grep 'cost little' out
}

@test "the cost of a cap is that of the load during it, with no recording too" {
	night 100 cap:0:10:600 busy:10:100:90
	socstat snapshot --source night | socstat why --source - >out
	says out 'That cost little: there was work for only 2.0% of the capped time.'
	night 100 cap:0:6:600 busy:0:6:95
	socstat snapshot --source night | socstat why --source - >out
	says out 'at 600 MHz, while they were 95% busy.'
}

@test "a cap all night on idle CPUs ranks below two seconds on busy ones" {
	night 3600 cap:0:3000:1800 gpu:3100:3110
	[ "$(kinds)" = 'gpu_bound capped' ]
}

@test "ten seconds of a saturated GPU are found, also across a sample" {
	local start

	for start in 1800 1805; do
		night 3600 "gpu:$start:$((start + 10))"
		socstat why --source night >out
		says out '1. 03:30:00 UTC, for 10 s: GPU mali0 had ' 'game, in /apps, had the most'
	done
	night 3600 gpu:1800:1820:50 gpu:1900:1903
	[ -z "$(kinds)" ]
}

@test "a zone past its trip is found though nothing cools it, and between two samples" {
	night 3600 case:1802:1807:91
	socstat why --source night >out
	says out '1. 03:30:00 UTC, for up to 10 s: case reached 91.0 C; its passive trip is 85.0 C.'
	run -1 socstat check --source night 'thermal/case temperature < 85C'
	night 3600 case:1800:1830:91 cap:1810:1816:600 busy:1810:1816
	[ "$(kinds | tr ' ' '\n' | sort | xargs)" = 'capped hot' ]
}

@test "CPUs with no idle time are found, with the service that ran" {
	night 3600 busy:600:660
	socstat why --source night --format json | json_holds '.findings | length == 1 and
		(.[0] | [.kind, .subject, .owner] == ["cpu_bound", "cpufreq/policy4", "/system.slice/camera.service"])'
	socstat check --source night --since 03:10 --until 03:11 'cpufreq/* load > 99%' 'cpufreq/* at the top == 100%'
	socstat check --source night --until 03:10 'cpufreq/* load == 2%' 'cpufreq/* at the top == 0'
}

@test "like episodes are one finding, with their count and the worst hundred" {
	local spells=() n

	for n in {1..120}; do spells+=("cap:$((30 * n + 8)):$((30 * n + 11)):$((n == 77 ? 600 : 1800))"); done
	night 3700 "${spells[@]}" busy:0:3700:80
	socstat why --source night --format json | json_holds '.findings[0] | .episode_count == 120 and
		(.episodes | length) == 100 and .episodes[0] == {start: "2026-12-30T03:38:38Z", end: "2026-12-30T03:38:41Z"} and
		(.text | endswith("That was the worst of 120 episodes, of 6 min in all."))'
}

@test "episodes lists any kind, with its worst value" {
	night 900 cap:100:120:1800 cap:120:125:600 busy:100:125:80 gpu:300:330 case:500:520:90
	socstat episodes --source night | grep '25.000 s  *600 MHz'
	socstat episodes --source night --kind all --format tsv | cut -f 1,3,5,6,10 | tr '\t' ' ' >out
	diff - out <<-EOF
		start subject seconds worst kind
		2026-12-30T03:01:40Z cpufreq/policy4 25 600000000 capped
		2026-12-30T03:05:00Z gpu/mali0 30 1 gpu_bound
		2026-12-30T03:08:10Z thermal/case 30 90 hot
	EOF
	socstat episodes --source night --kind hot | grep 'case reached 90.0 C'
	refuses 2 '*gpu_bound*' socstat episodes --source night --kind heat
}

@test "memory does not grow with the episodes" {
	local spells=() n

	without_sanitizers
	night 600 cap:8:11:600
	/usr/bin/time -f %M -o few socstat why --source night >/dev/null
	for n in {0..250}; do spells+=("cap:$((30 * n + 8)):$((30 * n + 11)):600"); done
	night 7600 "${spells[@]}"
	/usr/bin/time -f %M -o many socstat why --source night >/dev/null
	(($(<many) < $(<few) + 1024))
}

@test "times are in the reader's zone, which is named, and so is the board's if it differs" {
	night 60 cap:9:15:600 busy:9:15
	TZ=EST5 socstat why --source night --since 22:00 >out
	says out 'to 2026-12-29 22:01:00 EST' "The board's time zone differs: it is JST (UTC+09:00)" '22:00:09 EST, for 6 s'
	TZ=JST-9 socstat why --source night >out
	run -1 grep differs out
}

@test "a server that records is read as its folder is" {
	local command

	night 4000 cap:3595:3605:600 busy:3595:3605
	server_start --source night
	for command in 'why --since 03:30 --until 04:05' 'episodes --kind all' 'export --step 5m' 'show --since 03:59'; do
		# shellcheck disable=SC2086 # it is several words
		diff <(socstat $command --source night) <(socstat $command --source "${URL#http://}")
	done
	socstat episodes --source "$URL" | grep '03:59:55 UTC 10.000 s'
	server_stop
	server_start --source night --web.public-only
	socstat why --source "$URL" --since 03:30 >out
	says out 'while they were 100% busy'
	socstat export --source "$URL" --step 5m >>out
	curl -fsS --noproxy '*' "$URL/recording/00000001-1798599600.gz" | zcat >>out
	run -1 grep 'camera\|game' out
	server_stop
	server_start --source "$BOARD"
	refuses 1 '*has no recording; start it with --record*' socstat episodes --source "$URL"
}

@test "a floor on a device that is powered off costs nothing" {
	threshold 'devfreq/npu floored user' 95 95.1 'clock devfreq npu hz 600 0 100s 0 0' \
		'clock_limits devfreq npu 900 600 0 0 100s 100s' 'clock_causes devfreq npu none user 0 - -' \
		'owner devfreq npu user 0 100s 0 0' 'clock_runtime_suspended devfreq npu VALUEs'
}

@test "deep idle that is disabled on one CPU of several is found" {
	threshold 'cpu/a55 no_deep_idle' 1 0 'cpu 0 a55 1' 'cpu_idle 0 WFI 0 0 0 5s 9' 'cpu_idle 0 off 0 1 0 90s 9' \
		'cpu 1 a55 1' 'cpu_idle 1 WFI 0 0 0 95s 9' 'cpu_idle 1 off 0 1 VALUE 0 0'
}

@test "diff opens with its verdict, and has no row for noise" {
	run_of() {
		AGE=$1 board "$(policy 0 0-3 | sed "s/100s/${1}s/")" "$(capped 0 thermal "$2")" \
			"clock_activity cpufreq policy0 1 ${1}s ${3}s ${3}s" "meter rail 1 $(($1 * 2))000000 ${1}s -" "zone soc $4" |
			sed "s/^session .*/session 0$4/"
	}
	run_of 100 0 2 40000 >a
	run_of 100 0 2.5 41000 >b
	socstat diff a b >out
	says out 'B took about as long as A, and used about as much energy' 'No change.'
	run_of 150 120 2.5 42000 >c
	socstat diff a c >out
	says <(head -n 3 out) 'B took 1.50 times as long as A, and used 50% more energy: 300 J against 200 J, by the meter. The likeliest cause: cpufreq/policy0 capped by thermal went from 0.0% to 80.0%.'
	run -1 grep 'at the limit\|capped at' out
}
