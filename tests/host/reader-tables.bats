#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# socstat show, stat and diff. The figures are worked out from the fixture.

load ../lib/reader

setup() {
	cd "$BATS_TEST_TMPDIR" || return
	cp "$BOARD" board
	board_at 10 >later
}

teardown() {
	growing_stop
}

on_a_terminal() {
	/usr/bin/python3 -c 'import pty, sys; pty.spawn(sys.argv[1:])' "$@" </dev/null
}

@test "show: bars and means, GPU load and bandwidth, IPC for each core type" {
	socstat --source board >out
	fits_a_terminal out
	says out 'Example Board v2: 102.0 s since counting began, 2.000 s of it suspended' \
		'cpufreq/policy0 (CPU 0-1) mean 900 MHz 40 changes' \
		'600 MHz |############################## | 75.0% 15% active 1800 MHz |########## | 25.0%' \
		'5940.000001 MHz |' 'other rates |######### | 22.2%' 'unknown |#### | 11.1%' \
		'vendor/domain@1 (no unit) mean 360000 2 changes' '(display) mean ~5940 MHz' \
		'load |################ | 40.0%' \
		'memory reads 480 MB/s stalled 10.0%' 'memory writes 160 MB/s stalled 5.0%' \
		'cortex-a55 400 M/s 200 M/s 0.50 - -' 'cortex-a76 500 M/s 900 M/s 1.80 ~5.0% 2.0%' \
		'clk dropped 3 events'
}

@test "show and residency put offline time beside a policy's rates" {
	sed -i '/^end/i clock_offline cpufreq policy2 25000000000' board
	socstat --source board >out
	says out 'offline |########## | 25.0% 25.000 s'
	socstat residency --source board >out
	says out '2400 MHz 50.000000 s 50.0% ############### of that, offline 25.000000 s 25.0%'
	socstat residency --source board --format tsv 2>out >/dev/null
	says out 'cpufreq/policy2 was offline for 25.000 s'
}

@test "a glob that matches no clock is named, by every command that takes one" {
	local command

	for command in show metrics residency 'delta --state state' stat; do
		# shellcheck disable=SC2046,SC2086 # they are several words
		socstat $command --source board --residency.include 'policy*' --residency.include 'cpufrq/*' \
			--residency.exclude npu $([[ $command != stat ]] || echo true) 2>err >/dev/null
		grep 'no clock matches' err | diff - <(printf "socstat: no clock matches --residency.%s\n" \
			"include 'cpufrq/*'" "exclude 'npu'")
	done
}

@test "options may come before the command, and help takes a command" {
	socstat --source board --gpu.raw --format=json metrics | diff - <(socstat metrics --source board --gpu.raw --format json)
	cp board diff
	socstat --source diff | diff - <(socstat show --source board)
	socstat help diff | diff - <(socstat diff --help)
	refuses 2 "unknown command 'dif'*" socstat help dif
}

@test "show: no GPU load where little was sampled and the clock changed rate" {
	sed 's/^gpu_samples mali0 200 100000000000/gpu_samples mali0 200 10000000000/' board >sparse
	socstat --source sparse >out
	says out 'sampled 10.0% of the time' 'memory reads 4'
	run -1 grep ' load .*%' out
}

@test "show: active, capped, powered off, and delivered against requested" {
	socstat --source board >out
	says out 'active |############## | 35.0% 35.000 s delivered 1000 MHz, 74.1% of the 1350 MHz requested' \
		'active |########## | 25.0% 20.000 s' 'capped |################ | 40.0%' \
		'at the limit |############ | 30.0%' 'floored |#### | 10.0%' 'at the floor |## | 5.0%' \
		'allowed now 408 MHz to 408 MHz; the top rate is 2400 MHz' \
		'runtime-suspended |################## | 45.0%'
}

# with_cycles COUNT ENABLED RUNNING ESTIMATE: the line for delivered, with those
# billions on each CPU.
with_cycles() {
	sed -E "s/^(cpu_counter . cycles) .*/\1 $(printf '%s000000000 ' "$@")/" board |
		socstat show --source - >shown || echo "status $?"
	sed -n 's/^ *delivered *//p' shown
}

@test "show: delivered needs cycles over the same window as busy time, and a possible result" {
	[ "$(with_cycles 27 100 100 27)" = '1350 MHz, 100.0% of the 1350 MHz requested' ]
	[ "$(with_cycles 5 100 50 10)" = '~500 MHz, 37.0% of the 1350 MHz requested' ]
	[ -z "$(with_cycles 27 99 99 27)" ]
	[ -z "$(with_cycles 27 101 101 27)" ]
	[ -z "$(with_cycles 0 100 0 0)" ]
	[ -z "$(with_cycles 40 100 100 40)" ]
}

@test "show: what is not known is not shown as zero" {
	sed -E 's/^(gpu_samples mali0) .*/\1 0 0 - 0 0/; s/^(cpu_counter 2 instructions) .*/\1 0 5 0 0/' board |
		socstat show --source - >out
	says out 'no counter dumps; --gpu.sample' 'cortex-a76 500 M/s - - '
	sed '/^c.* devfreq/d; /^residency devfreq/d' board | socstat show --source - >out
	says out 'load | | - '
}

@test "show: an event that began later than its partner gives an estimate" {
	sed -E 's/^(cpu_counter 2 instructions) .*/\1 9000000000 10000000000 10000000000 9000000000/' board |
		socstat show --source - >out
	says out 'cortex-a76 500 M/s 900 M/s ~1.80'
}

@test "show and diff: long names and huge numbers stay whole, in 80 columns" {
	local name
	name=$(printf '%%1B%.0s' {1..79})
	sed -E "s/domain@1|cortex-a76|Mali-G52/$name/; s/ 400000 / 18446744073709551615 /
		s/^status mali working/status mali failed \x1b[2J $name/" board >edited
	socstat show --source edited >out
	fits_a_terminal out
	[[ $(tr -d ' \n' <out) = *"vendor/$name"* ]]
	socstat diff board edited >out
	fits_a_terminal out
}

@test "show: colour only on a terminal, and not with NO_COLOR" {
	export TERM=xterm
	NO_COLOR='' on_a_terminal socstat --source board >out
	grep -q $'\e\\[' out
	NO_COLOR=1 on_a_terminal socstat --source board | tr -d '\r' >out
	fits_a_terminal out
}

@test "show: with an interval, each later report covers that interval" {
	growing_start growing
	socstat --source growing 10ms 3 >out
	[ "$(grep -c 'policy0.*mean 900 MHz' out)" = 1 ]
	[ "$(grep -c 'policy0.*mean 1560 MHz' out)" = 2 ]
	says out '1.000 s since the last report' '| 75.0% memory reads 2 GB/s stalled 30.0%' \
		'cortex-a76 400 M/s 1 G/s 2.50 ~10.0% 1.0%'
	refuses 2 "INTERVAL must be *'soon'" socstat show soon
	refuses 2 "COUNT must be *'0'" socstat show 1 0
}

@test "stat: reports the run on standard error, and leaves the command its streams" {
	echo input | socstat stat --source board -- sh -c 'cp later board; cat' >out 2>report
	[ "$(cat out)" = input ]
	says report '10.000 s while the command ran' 'policy0 (CPU 0-1) mean 1560 MHz' '| 70.0% 70% active' '| 80.0% 8.000 s'
}

@test "stat: CPU counters that the module had not refreshed are read again" {
	sed '/^cpu/d; /^end/d' later >stale
	grep -E '^(cpu|end)' board >>stale
	board_at 11 >fresh
	growing_start readings board stale fresh
	socstat stat --source readings --format tsv --output out -- true
	says out 'socstat_elapsed_seconds_total - 10 ' \
		'socstat_cpu_cycles_total cpu="0",core_type="cortex-a55" 11000000000 '
}

@test "stat: gives delta's formats" {
	socstat delta --state state --source board >first
	socstat stat --source board --format json --output - cp later board >out
	socstat delta --state state --source board --format json | jq '.sequence = 1' | diff - <(jq . out)
}

@test "stat: where standard error has the report, the messages are inside it" {
	local glob="no clock matches --residency.include 'x'"

	socstat stat --source board --format json --residency.include x -- true 2>report
	[ "$(jq -r '.warnings[]' report)" = "$glob" ]
	socstat stat --source board --format tsv --residency.include x -- true 2>report
	[ "$(tail -n 1 report | cut -f 5-)" = "socstat_warning_info	text=\"$glob\"	1" ]
}

@test "a GPU with no dump has no counters, in a run or in an old snapshot, and --gpu.sample fails" {
	run -1 socstat stat --source board --gpu.sample --format json --output report -- true
	[[ $output = *'--gpu.sample failed'* ]]
	grep -q socstat_gpu_samples_total report
	run -1 grep gpu_active_c report
	sed -E 's/^(gpu_samples mali0) .*/\1 0 0 - 0 0/; s/^(gpu_(counter|raw) .*) .*/\1 0/' board |
		socstat metrics --gpu.raw --source - >out
	has_line out 'socstat_gpu_samples_total{gpu="mali0"} 0'
	run -1 grep -E 'gpu_(active_c|raw|mali)' out
}

@test "stat: passes on the exit status, as a shell would" {
	run -7 socstat stat --source board -- sh -c 'exit 7'
	run -137 socstat stat --source board -- sh -c 'kill -KILL $$'
	run -127 socstat stat --source board -- ./no-such-command
	run -126 socstat stat --source board -- ./later
	mkdir gone
	run -1 socstat stat --source board --save gone/run -- rmdir gone
	[[ $output = *'while the command ran'*'cannot write gone/run'* ]]
	refuses 2 'stat needs a command*' socstat stat --source board
	refuses 1 'cannot read gone*' socstat stat --source gone -- touch ran
	refuses 1 'cannot write gone/run: No such*' socstat stat --source board --save gone/run -- touch ran
	refuses 1 'cannot write .: Is a directory' socstat stat --source board --output . -- touch ran
	[ ! -e ran ]
	run -3 socstat stat --source board -- sh -c 'rm board; exit 3'
}

@test "stat: a signal ends the command, and the run is still reported" {
	# shellcheck disable=SC2016 # the command's parent
	run -143 socstat stat --source board -- sh -c 'cp later board; kill $PPID; exec sleep 60'
	[[ $output = *'10.000 s while the command ran'* ]]
}

@test "stat --save, then diff: the biggest change comes first" {
	socstat stat --source board --save run -- cp later board
	accepted_everywhere run
	socstat diff "$BOARD" run >out
	fits_a_terminal out
	says out 'B: run, 10.000 s' 'cpufreq/policy0 mean 900 MHz 1560 MHz +73.3%' \
		'cpufreq/policy0 at 1800 MHz 25.0% 70.0% +45.0 pts' \
		'gpu/mali0 load 40.0% 75.0% +35.0 pts' 'cpu/cortex-a76 IPC 1.80 2.50 +38.9%' \
		'cpu/cortex-a76 cache misses 5.0% 10.0% +5.0 pts' 'r11 7.77 /s - only in A'
	socstat diff --format json "$BOARD" run >changes
	[ "$(jq -c '[.changes[] | select(.subject == "cpufreq/policy0").figure][:3]' changes)" = \
		'["active","at 600 MHz","floored"]' ]
}

@test "diff: one clock that changed stands above noise, whatever the runs' lengths" {
	# Twice as long, the GPU's clock stuck at the top, and a few more tiles.
	awk '$1 == "session" { $2 = "00000000000000aa" }
		$1 == "residency" && $2 == "cpufreq" { $5 = sprintf("%.0f", 2 * $5) }
		$1 == "clock" && $2 == "cpufreq" { $6 *= 2; $7 = sprintf("%.0f", 2 * $7) }
		$1 == "residency" && $2 == "devfreq" { $5 = $4 == 800000000 ? "100000000000" : 0 }
		$1 == "clock_limits" { for (i = 6; i <= 9; i++) $i = sprintf("%.0f", 2 * $i) }
		$3 == "tiles" { $4 *= 9 } 1' board >next
	socstat diff --format json board next | jq -r '.changes[].subject' | uniq >out
	[ "$(xargs <out)" = 'devfreq/fb000000.gpu gpu/mali0' ]
}

@test "diff: a clock that was left enabled comes first" {
	local first='.changes[0] | [.subject, .figure, .a, .b] | @json'

	# Beside it, a policy that moved all the way to its top rate.
	sed -E 's/^(clock_activity clk \S+) .*/\1 1 80000000000 80000000000 80000000000/
		s/(policy0 600000000) 75000000000$/\1 0/; s/(policy0 1800000000) 25000000000$/\1 100000000000/
		s/^(gpu_counter mali0 tiles) .*/\1 999999999999/' board >next
	[ "$(socstat diff --format json board next | jq -r "$first")" = '["clk/pll%20video","active",0.25,1]' ]
	# Where the old build never touched it, the module never saw it.
	grep -v pll board >untouched
	[ "$(socstat diff --format json untouched next | jq -r "$first")" = '["clk/pll%20video","active",null,1]' ]
	# Runs with and without the parameter say nothing of the kind.
	grep -v activ board >blind
	[[ $(socstat diff --format json blind next | jq -r "$first") != *active* ]]
}

@test "diff: limits and runtime suspend are compared" {
	socstat stat --source board --save run -- cp later board
	socstat diff "$BOARD" run >out
	says out 'policy2 capped 40.0% 100.0% +60.0 pts' 'policy2 at the floor 5.0% 0.0% -5.0 pts' \
		'gpu runtime-suspended 45.0% 12.5% -32.5 pts' 'policy0 delivered 1000 MHz 1250 MHz +25.0%'
}

# another SED_SCRIPT: the board, as another session, with those edits.
another() {
	sed -E "s/^session .*/session 00000000000000aa/; $1" board
}

@test "diff: a run that never slept is on for longer, though for less of its time awake" {
	# A sleeps for 900 s of 1000. B never does, and its policy is active for 20% of the time.
	sed -E 's/^(boottime_ns) .*/\1 1005000000000/; s/^(suspended_ns) .*/\1 900000000000/' board >sleepy
	another 's/^(suspended_ns) .*/\1 0/; s/^(clock_activity cpufreq policy0 1 \S+) 35/\1 20/' >sleepless
	socstat diff sleepy sleepless >out
	says out '900.0 s of it suspended' 'include the time suspended' 'change system suspended 90.0% 0.0%' \
		'policy0 active 3.5% 20.0% +16.5 pts' 'gpu runtime-suspended 94.5% 45.0%' 'cortex-a76 cycles 50 M/s 500 M/s'
}

@test "diff: says that a run took twice as long" {
	another 's/^(boottime_ns) .*/\1 209000000000/; s/^(suspended_ns) .*/\1 4000000000/' >slow
	socstat diff board slow >out
	says out 'B took 2.0 times as long as A.' 'system elapsed 102.0 s 204.0 s +100.0%'
}

@test "diff: the clk under a policy is not a second change, but a clock of its own is" {
	# with_clks FILE SLOW_NS FAST_NS: the second is divided by two, and the third changed less often.
	with_clks() {
		sed -E "s/^(residency cpufreq policy2 408000000) .*/\1 $2/; s/^(residency cpufreq policy2 2400000000) .*/\1 $3/
			/^end/i clock clk same hz 408000000 6 100000000000 0 0\nresidency clk same 407999999 $2\nresidency clk same 2400000000 $3
			/^end/i clock clk half hz 204000000 7 100000000000 0 0\nresidency clk half 204000000 $2\nresidency clk half 1200000000 $3
			/^end/i clock clk own hz 408000000 2 100000000000 0 0\nresidency clk own 408000000 $2\nresidency clk own 2400000000 $3" \
			board >"$1"
	}
	with_clks a 50000000000 50000000000
	with_clks b 10000000000 90000000000
	socstat diff --format json a b >changes
	[ "$(jq -c '[.changes[].subject] | unique' changes)" = '["clk/own","cpufreq/policy2"]' ]
	[ "$(jq -r '.followers[] | .subject + ">" + .follows' changes | xargs)" = \
		'clk/half>cpufreq/policy2 clk/same>cpufreq/policy2' ]
}

@test "diff: no row shows a change of 0.0" {
	another 's/ 75000000000/ 75010000000/; s/(policy0 1800000000) 25000000000$/\1 24990000000/' >next
	socstat diff board next >out
	says out 'No change.'
}

@test "diff: says when nothing changed, and when a file is missing" {
	socstat diff board board >out
	says out 'of one session' 'No change.'
	refuses 2 'diff needs two snapshots*' socstat diff board
	refuses 1 'cannot read gone*' socstat diff board gone
}

@test "each command has help with examples, and is in the manual page with its options" {
	local command option

	[[ $(socstat --version) =~ ^socstat\ [0-9]+\.[0-9]+\.[0-9]+$ ]]
	socstat --help >commands
	fits_a_terminal commands
	sed 's/\\-/-/g' "$TOP/docs/socstat.1" >manual
	sed -n '/^Commands:/,/^$/s/^  \([a-z]*\) .*/\1/p' commands | while read -r command; do
		socstat "$command" --help | tee -a all >out
		says out "Usage: socstat $command" 'Examples: '
		grep -qx ".SS $command" manual
	done
	fits_a_terminal all
	grep -oE '^  --[a-z.-]+' all | sort -u | while read -r option; do
		grep -qF -- "$option" manual || echo "$option"
	done | diff /dev/null -
	mandoc -T lint -W warning "$TOP/docs/socstat.1"
}
