#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# The example subject of docs/contributing.md, added to a copy of the reader as that page says.

load ../lib/reader

# No module is loaded here, so the copy reads a made-up board in its place. The interfaces are
# this machine's own.
setup_file() {
	cd "$BATS_FILE_TMPDIR" || return
	cp -r "$TOP"/{userspace,include} .
	# shellcheck disable=SC2016 # they are Markdown's backquotes
	sed -n '/^## Add a subject/,/^## /p' "$TOP/docs/contributing.md" |
		sed -n '/^```c/,/^```$/{/^```/!p}' >userspace/subjects/link.c
	# shellcheck disable=SC1003 # the line ends with a backslash
	sed -i '/^#define \(KINDS\|TYPES\)(X)/a X(link) \\' userspace/subjects/all.c
	sed -i "s|\"/dev/socstat\"|\"$PWD/board\"|" userspace/model/snapshot.h
	MAKEFLAGS='' make -s -j2 -f userspace/build.mk userspace BPF=0 WERROR=1 CFLAGS=-O0
}

setup() {
	PATH=$BATS_FILE_TMPDIR/build:$PATH
	rm -f "$BATS_FILE_TMPDIR/board"
	growing_start "$BATS_FILE_TMPDIR/board"
	cd "$BATS_TEST_TMPDIR" || return
}

teardown() {
	server_stop
	growing_stop
}

received() { cat /sys/class/net/lo/statistics/rx_packets; }

@test "its total is the kernel's, in the metrics and in a recording" {
	local before total

	server_start --record past --interval 50ms
	before=$(received)
	curl -fsS --noproxy '*' "$URL/metrics" >scrape
	total=$(sed -n 's/^socstat_link_packets_total{link="lo"} //p' scrape)
	((before < total && total < $(received)))
	server_stop
	socstat check --source past 'link/lo packets > 0/s' >out
	says out 'PASS link/lo packets is'
}

@test "its figure is in show, top, diff and check" {
	socstat show | grep -E '^link/lo +packets [0-9.]+ [kMG]?/s$'
	LINES=200 socstat top 1 1 | grep -E '^link/lo +packets [0-9.]+ [kMG]?/s$'
	newer_board | sed '$i link lo 0 1050' >a
	newer_board | sed '$i link lo 0 5250' >b
	socstat diff a b >out
	says out 'link/lo packets 10 /s 50 /s +400.0%'
	run -1 socstat check --source b 'link/* packets < 20/s'
	[[ $output = 'FAIL link/lo packets is 50 /s;'* ]]
}

@test "the page draws it" {
	newer_board | sed '$i link lo 0 5250' >board
	server_start --source board
	browse "$URL/#open=others" wait 'Other figures link packets' wait 'lo: 50 /s'
}
