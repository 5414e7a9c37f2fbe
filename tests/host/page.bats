#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# What the page shows of a live board and of a snapshot.

load ../lib/reader
load ../lib/recording
load ../lib/page

@test "the first screen has each load, rate and cap, the heat and the power, however large the board" {
	local more=$NEWER_RECORDS$'\n'$POWERED_RECORDS

	more+=$'\n'$(seq -f 'clock clk extra%g hz 1 2 5 0 5' 1000)
	more+=$'\n'$(seq -f 'device d%g 5000000000 platform 50000000000 50000000000 1 1 0' 200)
	MORE_RECORDS=$more growing_start board
	server_start --source board
	visit '' wait 'Now 2026-12-29 14:' wait 'costliest first' wait 'CPU 2: capped by thermal' \
		print "$TITLES" print 'document.querySelector("#findings").getBoundingClientRect().bottom < innerHeight' >out
	[ "$(<out)" = $'\nTrue' ]
	says text 'CPUs 0-1 80.0% busy mean 1.56 GHz Firmware: under voltage for 12.5% of the time' \
		'Capped to 408 MHz by thermal and user' 'GPU Mali-G52 80.0% busy mean 800 MHz' \
		'Engine fdab0000.npu 35.0% busy' 'Engine rknpu 20.0% busy, sampled' \
		'Hottest zone 86.0 °C big-thermal' 'Power 2 W measured on rail'
	run -1 grep 'extra\|d200' text
}

@test "on a board with one policy, the firmware's rate takes the place of the one that was set" {
	{ sed '/policy2/d; $d' "$BOARD" && echo "$POWERED_RECORDS" && echo end; } >board
	server_start --source board
	visit '' wait 'busy 600 MHz, as measured'
}

@test "it draws devices, their holders, domains, wake-ups, governors, engines and the firmware" {
	MORE_RECORDS=$POWERED_RECORDS growing_start board
	server_start --source board
	visit "$EVERYTHING" wait 'camerad: 60.0%' click '#pause' wait 'Go live'
	says text 'isp: 60.0%' 'isp held by' 'camera: 70.0%' 'eth0: 30 /s' 'audiod: 25.0%' 'rtc0: ' \
		'schedutil: 90.0%' 'engine/fdab0000.npu' 'busy: 35.0%' 'detector in /apps: 30.0%' 'busy, sampled: 20.0%' \
		'load: 40.0%' 'under_voltage: 12.5%' 'arm: 600 MHz'
}

@test "it draws findings, residency, limits, activity, the GPU and IPC for the last reading" {
	MORE_RECORDS=$NEWER_RECORDS growing_start board
	server_start --source board
	visit "$EVERYTHING" wait 'active: 75.0%' wait 'since counting began, the costliest first' click '#pause' wait 'Go live'
	says text 'Example Board v2' 'was capped for' 'clk dropped 3 events' \
		'cpufreq/policy0 (CPUs 0-1) mean 1.56 GHz 0 to 100.0%' '600 MHz: 10.0% 1.2 GHz: 20.0% 1.8 GHz: 70.0%' \
		'mean 408 MHz, offline 25.0%' 'offline: 25.0%' \
		'clk/pll video (display) mean unknown' 'unknown: 100.0%' \
		'read: 2 GB/s write: 500 MB/s' 'read: 30.0% write: 2.0%' \
		'cortex-a55: 0.90 cortex-a76: 2.50' \
		'active: 80.0% capped: 0.0%' 'capped: 100.0% at the limit: 100.0%' \
		'limit 408 MHz by thermal and user' 'thermal: 75.0% user: 25.0%' 'throttled: 10.0%' 'big-thermal: 86.0' \
		'WFI: 20.0% cpu-sleep: 30.0%' 'modem: 20.0%' \
		'80.0% 1 G/s 1.429 GHz /system.slice/web app.service' \
		'active: 75.0% busy: 80.0%' 'game in /apps: 70.0%' \
		'policy0 while active' '1.2 GHz: 10.0% 1.8 GHz: 70.0%' \
		'rail: 2 W' 'Power of clocks, modelled, relative' 'cpufreq/policy0: 750 mW' \
		'runtime-suspended: 12.5%' 'estimated' 'Branch misses 0 to 100.0%' 'requested: 1.725 GHz delivered: 1.25 GHz'
}

@test "a saved snapshot is shown as totals, and is drawn again only for a reason" {
	server_start --source "$BOARD"
	proxy_start
	# shellcheck disable=SC2016 # another shell expands it
	visit open=clocks wait 'On average over 102 s' wait 'since counting began' wait '600 MHz: 75.0% 1.8 GHz: 25.0%' \
		print 'void (card = () => window.drawn = true)' \
		run ': >requests; until (($(wc -l <requests) >= 3)); do sleep 0.1; done' print 'window.drawn ?? false' >out
	says out False
}

@test "the filter ignores case, matches labels, CPUs and titles, and is in the address" {
	newer_board | sed '$i clock_info clk pll%20video label HDMI' >board
	server_start --source board
	visit filter=hdmi wait 'over 102 s' print "$TITLES" >out
	[ "$(<out)" = 'clk/pll video (HDMI),clk/pll video,clk/pll video while active' ]
	visit 'filter=cpufreq/policy0+(CPUs+0-1)' wait 'over 102 s' print "$TITLES" >out
	[ "$(<out)" = 'cpufreq/policy0 (CPUs 0-1)' ]
	visit '' wait 'over 102 s' click '#filter' type 'CPU 1' wait 'only what matches' \
		print "$TITLES" print "$LEGENDS" print location.hash >out
	says out 'cpufreq/policy0 (CPUs 0-1),' 'cpu/cortex-a55 idle in' '#filter=CPU+1'
	run -1 grep 'policy2\|mali0\|Temperature\|cortex-a76' out
}

@test "the filter leaves only its matches in a shared chart, and can ask for one exact name" {
	newer_board | sed -e '$i zone big-thermal2 50000' -e '$i zone gpu 50000' \
		-e '$i clock clk uart1 hz 1 2 5 0 5' -e '$i clock clk uart1_div hz 1 2 5 0 5' -e '$i clock clk uart12 hz 1 2 5 0 5' >board
	server_start --source board
	filters() { printf '%s\n' "go" "$URL/#filter=$1" wait 'only what matches' print "$2"; }
	mapfile -t steps < <(filters big-thermal "$LEGENDS"; filters '"big-thermal"' "$LEGENDS"; filters '"web+app.service"' "$LEGENDS"
		filters uart1 "$TITLES"; filters clk/uart1 "$TITLES")
	visit '' "${steps[@]}" >out
	diff out - <<-'EOF'
		big-thermal,big-thermal2
		big-thermal
		/system.slice/web app.service,/system.slice/web app.service
		clk/uart1,clk/uart1_div
		clk/uart1
	EOF
}

@test "every clock can be reached, and selected text stays selected" {
	sed '$d' "$BOARD" >many
	seq -f 'clock clk extra%g hz 1 2 5 0 5' 10 49 >>many
	echo end >>many
	server_start --source many
	visit open=clocks wait 'Show more' click '#clocks-rest button' wait clk/extra49
	server_stop
	growing_start board
	server_start --source board
	visit open=clocks wait '1.8 GHz: 70.0%' print 'getSelection().selectAllChildren(document.querySelector(".card h3"))' \
		wait 'Paused while text is selected' print 'String(getSelection())' >out
	says out 'cpufreq/policy0 (CPUs 0-1)'
}

@test "a GPU whose rate changes each second has an unbroken load, with no false spike" {
	local seconds

	# Every other second is at a quarter of the rate. The dump has the cycles of the second before.
	for seconds in 0 1 2 3 4 5 6 7; do
		MORE_RECORDS=$NEWER_RECORDS board_at "$seconds" | awk -v slow=$((seconds / 2)) -v dumped=$((seconds ? (seconds - 1) / 2 : 0)) '
			$1 $2 == "residencydevfreq" { $5 = sprintf("%.0f", $5 + ($4 == 200000000 ? slow : -slow) * 1e9) }
			$1 $3 == "gpu_counteractive_cycles" { $4 = sprintf("%.0f", $4 - dumped * 450e6) }
			{ print }' >"at$seconds"
	done
	record_files recording at?
	server_start --source recording
	visit open=gpus wait 'mali0 load' \
		print 'document.querySelector("svg[aria-label=\"mali0 load\"] [stroke]").getAttribute("d")' >out
	# It is 75% busy throughout, so the line is a quarter from the top. It may err on the low side.
	[ "$(grep -oE '[ML]' out | tr -d '\n')" = MLLLLLL ]
	grep -oE ' [0-9.]+H' out | awk '{ print } $1 + 0 < 0.249 || $1 + 0 > 0.45 { exit 1 }'
}

@test "markup in a snapshot stays text, and names lose their escapes" {
	sed 's|domain@1|<u>clock</u>|; s|^board .*|board %3Cu%3Eboard%3C/u%3E|; s|2 policies|<u>why</u>|
		$i clock clk caf%C3%A9%5Cx2d1%20%E2%80%AEx hz 1 2 5 0 5' "$BOARD" >board
	server_start --source board
	visit "$EVERYTHING" wait 'over 102 s' print 'document.querySelectorAll("u").length' >out
	says text 'vendor/<u>clock</u>' '<u>board</u>' '<u>why</u>' 'clk/café-1%20%E2%80%AEx'
	[ "$(<out)" = 0 ]
}

@test "when the totals can't be read it says why, wherever one has scrolled, and all stays legible" {
	local least='Math.min(...[...document.querySelectorAll("main *, header *")].filter(node => node.checkVisibility() &&
		[...node.childNodes].some(child => child.data?.trim())).map(node => {
			const light = css => css.match(/\d+/g).slice(0, 3).map(each => ((each / 255 + 0.055) / 1.055) ** 2.4)
				.reduce((sum, each, index) => sum + each * [0.2126, 0.7152, 0.0722][index], 0.05);
			return node.checkVisibility({opacityProperty: true}) * getComputedStyle(node.closest("main, header")).opacity *
				light(getComputedStyle(document.body).backgroundColor) / light(getComputedStyle(node).color);
		}))'

	cp "$BOARD" board
	server_start --source board
	visit "$EVERYTHING" wait 'over 102 s' click '#sources' run 'rm board' wait 'cannot read board: No such file' \
		print 'scrollY > 500 && document.querySelector("#problem").getBoundingClientRect().bottom <= innerHeight' \
		print "$least >= 4.5" >out
	[ "$(<out)" = $'True\nTrue' ]
}

@test "a slow reply is told, and then drawn as one long reading" {
	local seconds

	for seconds in 0 1 2 9 10 11 12; do board_at "$seconds" >"at$seconds"; done
	growing_start board at{0,0,0,0,1,2,9,10,11} at12{,,,,,,,,,}{,,}
	server_start --source board
	proxy_start
	visit '' until state.live.points.length run 'touch slow-figures.json' wait 'The server is slow to answer' \
		until 'state.live.points.some(({start, end}) => end - start === 7000) && !state.problem'
}

@test "the keyboard's focus stays on a band while the page is refreshed" {
	MORE_RECORDS=$NEWER_RECORDS growing_start board
	server_start --source board
	visit '' wait 'capped by thermal' click '#filter' key Tab \
		print '(window.first = document.activeElement).title' until 'state.live.points.length > 3' \
		print 'document.activeElement === first' >out
	says out 'CPU 2: capped by thermal: 2026-12-29 14:00:0' 'UTC or earlier' True
}

@test "it may ask nothing of another server" {
	server_start --source "$BOARD"
	curl -sS --noproxy '*' -D headers "$URL/" >page
	says headers "Content-Security-Policy: default-src 'none';" "connect-src 'self'"
	run -1 grep 'src=' page
}
