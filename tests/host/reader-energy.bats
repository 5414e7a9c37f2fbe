#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Power models and calibrate. In the fixture, policy0 is set to 600 MHz for 75 s and busy for
# 15 s there, and set to 1800 MHz for 25 s and busy for 25 s there.

load ../lib/reader
load ../lib/recording

setup() {
	cd "$BATS_TEST_TMPDIR" || return
	newer_board | sed '/^power /d' >board
	printf 'cpufreq/policy0 %s\n' '600000000 0.1 0.2' '1200000000 0.2 0.5' '1800000000 0.3 1' >model
	# 0.1 W, and 0.2 W for each CPU; and 0.3 W and 1 W.
	printf '%s\n' rate_hz,seconds,watts,busy_seconds 600000000,10,0.1,0 600000000,10,0.3,10 600000000,10,0.5,20 \
		1800000000,10,0.3,0 1800000000,10,1.3,10 1800000000,20,2.3,40 >runs.csv
}

calibrate() { socstat calibrate --clock cpufreq/policy0 --output fitted --table "$@"; }

@test "a file gives base and busy energy, and what no cgroup used is nobody's" {
	# 7.5 + 3 + 7.5 + 25 J, of which the cgroup has 2 + 20.
	[ "$(figure cpufreq/policy0 energy --source board --power-model model)" = 43 ]
	socstat --source board --power-model model >out
	says out "cpufreq/policy0 43 J 430 mW the model's file" 'web%20app.service ~22 J 220 mW' "nobody's: CPU energy of no cgroup 21 J"
	run -1 grep -i relative out
	fits_a_terminal out
	socstat metrics --source board --power-model model >out
	has_line out 'socstat_clock_energy_joules_total{source="cpufreq",clock="policy0",model="file"} 43' \
		'socstat_cgroup_energy_joules_total{cgroup="/system.slice/web%20app.service",clock="policy0"} 22'
	socstat snapshot --source board --power-model model | socstat metrics --source - | diff out -
}

@test "the kernel's model is called relative wherever a person sees it" {
	newer_board >kernel
	MORE_RECORDS=$NEWER_RECORDS board_at 100 >later
	socstat --source kernel >out
	says out 'cpufreq/policy0 28 J 280 mW kernel, relative*' 'not calibrated' 'meter/rail 150 J 1.5 W sampled each 100 ms'
	socstat top --source kernel 1 1 >out
	says out 'cpufreq/policy0 280 mW*' 'meter/rail 1.5 W' 'not calibrated'
	socstat why --source kernel >out
	says out 'Costliest: CPUs 0-1 used 28 J (relative)' 'web app.service used 22 J (relative)'
	socstat diff kernel later >out
	says out 'cpufreq/policy0 energy (relative) 28 J 103 J'
	socstat show --source kernel --format json | json_holds '.figures | map(select(.unit == "joules" and .relative != true).subject) == ["meter/rail"]'
}

@test "time at a rate that the model lacks gives no energy, and a message" {
	sed -i /^cpufreq.policy0.600/d model
	echo 'cpufreq/policy9 1GHz 1 1' >>model
	socstat --source board --power-model model >out 2>errors
	says out 'cpufreq/policy0 unknown: it ran at a rate that its power table lacks'
	says errors 'leaves out rates of cpufreq/policy0' ' 600000000' 'cpufreq/policy9, but this board has no such clock'
}

@test "a model as a person types it is the same as a clean one, and mistakes are named" {
	local row

	printf '\xef\xbb\xbf# Mine\r\n\r\n cpufreq/policy0\t600 MHz 100mW 0.2 W # slow\r\ncpufreq/policy0 1.2GHz 0.2 0.5\r\ncpufreq/policy0 1800000kHz .3 1' >typed
	socstat snapshot --source board --power-model model >clean
	socstat snapshot --source board --power-model typed | diff clean -
	for row in 'policy0 1 1 1' 'a/b 1 1' 'a/b 1 -1 1' 'a/b 1 0,5 1' 'a/b 1 1 nan' 'a/b 1 1 1 1' \
		'cpufreq/policy0 600MHz 1 1' 'socstat-power-model 2'; do
		cat model - <<<"$row" >bad
		refuses 1 'bad, line 4: *' socstat --source board --power-model bad
	done
}

@test "a vendor's levels are not rounded as rates are" {
	printf 'vendor/domain@1 %s\n' '200000 2 0' '399999 1 0' '400000 2 0' >levels
	[ "$(figure vendor/domain@1 power --source board --power-model levels)" = 2 ]
}

@test "format 1 stays readable" {
	printf 'socstat-power-model 1\ncpufreq/policy0 600000000 0.100000 0.200000\ncpufreq/policy0 1800000000 0.300000 1.000000\n' >stored
	[ "$(figure cpufreq/policy0 energy --source board --power-model stored)" = 43 ]
}

@test "calibrate recovers a law, names a rate that is left out, and keeps other clocks" {
	echo 'devfreq/fb000000.gpu 200000000 0.5 1' >fitted
	calibrate runs.csv --source board >out 2>errors
	has_line fitted 'socstat-power-model 1' 'cpufreq/policy0 600000000 0.100000 0.200000' \
		'cpufreq/policy0 1800000000 0.300000 1.000000' 'devfreq/fb000000.gpu 200000000 0.5 1'
	says out 'mean 0.0%, worst 0.0%'
	says errors 'leaves out rates' 1200000000
}

@test "no term is negative, the error is of runs left out, and like runs get a warning" {
	printf '%s\n' rate_hz,seconds,watts,cycles 1000,1,1,1000 1000,1,3,2000 2000,1,2,0 2000,1,1,2000 3000,1,1,3000 3000,1,1.2,3000 >runs.csv
	calibrate runs.csv >out 2>errors
	has_line fitted 'cpufreq/policy0 1000 0.000000 1.400000' 'cpufreq/policy0 2000 1.500000 0.000000' \
		'cpufreq/policy0 3000 0.000000 1.100000'
	says errors "can't tell the base power from a busy CPU's" 'at 3 kHz'
	# Errors of 1/2, 1/3, 1, 1, 1/5 and 1/6.
	says out 'mean 53.3%, worst 100.0%'
}

@test "a table as a spreadsheet saves it reads the same as a clean one" {
	local table

	calibrate runs.csv
	mv fitted clean
	{ printf '\xef\xbb\xbf' && sed 's/[^,]*/"&"/g; s/^/"a, ""b""\n",/; s/$/,\r/; 1s/^"a[^\n]*\n"/name/' runs.csv && printf ',,,,,\r\n'; } >quoted
	{ printf 'sep=;\nMy board\n' && tr ',.' ';,' <runs.csv | sed 's/;20;2,3;40/;1.000;2,3;2.000/'; } >european
	sed 's/,/\t/g; s/rate_hz/ Rate_Hz /; s/1800000000/1.8E+09/g' runs.csv | tr '\n' '\r' >tabbed
	sed 's/^600000000/"600,000,000"/' runs.csv >grouped
	for table in quoted european tabbed grouped; do
		calibrate $table
		diff clean fitted
	done
}

@test "names with # or a quote, a second heading and a total are read as they are meant" {
	local head=name,rate_hz,seconds,busy_seconds,watts table

	printf '%s\n' $head a,1000,10,0,1 b,1000,10,10,2 c,2000,10,0,3 d,2000,10,10,5 >plain
	calibrate plain
	mv fitted clean
	sed 's/^a/#1/; s/^b/7" screen/; s/^c/"say ""hi"", twice"/; s/^d/5" screen/; 1s/^name/#/; $a # the end, at last' plain >names
	{ head -n 3 plain && printf '%s\n' 'watts;busy_seconds;seconds;rate_hz' '3;0;10;2000' '5;10;10;2000'; } >joined
	{ cat plain && echo 'Total,,40,20,11'; } >total
	{ cat plain && echo 'Summe,6000,40,20,11'; } >summe
	for table in names joined total summe; do
		calibrate $table 2>"$table.errors"
		diff clean fitted
	done
	says summe.errors 'line 6: this row is a total'
	for table in 'e,1000,10,5,1,5:more cells' '#e,1000,10,5,1:a run or a comment' '"e"f,1000,10,5,1:closing quote' \
		'"e,1000,10,5,1:not closed' 'Average,1500,10,5,2.75:summary'; do
		{ cat plain && echo "${table%:*}"; } >bad
		refuses 1 "bad, line 6: *${table#*:}*" calibrate bad
	done
}

@test "calibrate keeps the comments of its output" {
	printf '%s\n' '# Board 7, at 25 C' 'socstat-power-model 1' 'cpufreq/policy0 1GHz 1 1 # a guess' 'clk/a 1MHz 1mW 0 # measured' >fitted
	calibrate runs.csv
	has_line fitted '# Board 7, at 25 C' '# a guess' 'clk/a 1MHz 1mW 0 # measured' 'cpufreq/policy0 600000000 0.100000 0.200000'
	run -1 grep 1GHz fitted
}

@test "a bad table is explained, and the old model stays" {
	cp model fitted
	sed '3s/0.3/warm/' runs.csv >bad
	refuses 1 "bad, line 3: watts must be a positive number, not 'warm'" calibrate bad
	cut -d, -f1-3 runs.csv >bad
	refuses 1 '*no column busy_seconds or cycles' calibrate bad
	sed '3s/,10,/,"1,000",/' runs.csv >bad
	refuses 1 '*could mean two things*' calibrate bad
	iconv -t UTF-16 runs.csv >bad
	refuses 1 '*save it as text or CSV, in UTF-8' calibrate bad
	head -n 1 runs.csv >bad
	refuses 1 '*but no runs' calibrate bad
	diff model fitted
}
