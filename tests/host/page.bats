#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# The live page, in headless Chromium.

load ../lib/reader

setup() {
	cd "$BATS_TEST_TMPDIR" || return
}

teardown() {
	server_stop
	growing_stop
}

# Four seconds of the page's own time. Leaves its markup in dom, its text in text.
visit() {
	timeout 120 chromium --headless --no-sandbox --disable-gpu --user-data-dir=profile \
		--disable-background-networking --disable-component-update --no-proxy-server \
		--host-resolver-rules='MAP * ~NOTFOUND, EXCLUDE 127.0.0.1' \
		--enable-logging=stderr --virtual-time-budget=4000 --dump-dom "$URL/" 2>log |
		sed '/<script>/,$d' >dom
	sed 's/<[^>]*>/ /g' dom >text
	# A script's error, or a request that the page's policy refused.
	! grep CONSOLE log
}

@test "it draws residency, limits, activity, the GPU and IPC for the last interval" {
	MORE_RECORDS=$NEWER_RECORDS growing_start board
	server_start --source board
	visit
	says text 'Example Board v2' \
		'cpufreq/policy0 (CPU 0-1) mean 1.56 GHz' '600 MHz: 10.0% 1.2 GHz: 20.0% 1.8 GHz: 70.0%' \
		'mean 408 MHz, offline 25.0%' 'offline: 25.0%' \
		'clk/pll%20video mean unknown' 'unknown: 100.0%' \
		'active: 75.0%' 'read: 2 GB/s write: 500 MB/s' 'read: 30.0% write: 2.0%' \
		'cortex-a55: 0.90 cortex-a76: 2.50' \
		'active: 80.0% capped: 0.0%' 'limit 408 MHz' 'capped: 100.0% at the limit: 100.0% floored: 0.0%' \
		'limit 408 MHz by thermal' 'thermal: 75.0% user: 25.0%' 'throttled: 10.0%' 'big-thermal: 86.0' \
		'WFI: 20.0% cpu-sleep: 30.0%' 'modem: 20.0%' \
		'80.0% 1 G/s 1.429 GHz /system.slice/web%20app.service' \
		'active: 75.0% busy: 80.0%' 'game in /apps: 70.0%' \
		'policy0 while active' '1.2 GHz: 10.0% 1.8 GHz: 70.0%' \
		'runtime-suspended: 12.5%' 'estimated' 'cortex-a76: 10.0%' 'requested: 1.725 GHz delivered: 1.25 GHz'
	# In the third interval the band for 1.2 GHz stands on the one for 600 MHz.
	grep -qE 'M2 0\.(7|69999)[0-9]*h1v0\.(2|19999)' dom
}

@test "no GPU load where little was sampled and the clock changed rate" {
	sed 's/^gpu_samples mali0 200 100000000000/gpu_samples mali0 200 10000000000/' "$BOARD" >board
	server_start --source board
	visit
	says text 'last 60 readings active: unknown mali0 memory bandwidth'
}

@test "markup in a snapshot stays text" {
	sed 's|domain@1|<b>clock</b>|; s|^board .*|board %3Cb%3Eboard%3C/b%3E|; s|2 policies|<b>why</b>|' \
		"$BOARD" >board
	server_start --source board
	visit
	says text 'vendor/%3Cb%3Eclock%3C%2Fb%3E' '&lt;b&gt;board&lt;/b&gt;' '&lt;b&gt;why&lt;/b&gt;'
	run -1 grep '<b>' dom
}

@test "it says why when the totals can't be read" {
	cp "$BOARD" board
	server_start --source board
	rm board
	visit
	says text 'cannot read board: No such file'
}

@test "it is one file, and may ask nothing of another server" {
	server_start --source "$BOARD"
	curl -sS --noproxy '*' -D headers "$URL/" | cmp - "$TOP/userspace/http/page.html"
	says headers "Content-Security-Policy: default-src 'none';" "connect-src 'self';"
}
