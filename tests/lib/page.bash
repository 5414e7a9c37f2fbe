# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# shellcheck disable=SC2034 # for the tests
# For tests of the page, in headless Chromium. Load reader.bash and recording.bash first.

setup() { cd "$BATS_TEST_TMPDIR" || return; }

teardown() {
	[[ -z ${PROXY-} ]] || kill "$PROXY"
	server_stop
	growing_stop
}

# visit PLACE [VERB ARGUMENT]...: leaves the page's text in the file "text".
visit() { browse "$URL/#$1" "${@:2}" save text; }

made_night() { /usr/bin/python3 "$TOP/tests/lib/made_night.py" "$@"; }

# Puts faulty_proxy.py before the server.
proxy_start() {
	/usr/bin/python3 "$TOP/tests/lib/faulty_proxy.py" "${URL##*:}" >proxy-port 2>/dev/null 3>&- &
	PROXY=$!
	eventually test -s proxy-port
	URL=http://127.0.0.1:$(<proxy-port)
}

EVERYTHING=open=log+clocks+reasons+users+context+powered+gpus+cpus+power+status
# What the "print" of a browser can ask.
TITLES='[...document.querySelectorAll(".card h3")].map(node => node.textContent).join()'
LEGENDS='[...document.querySelectorAll(".legend span")].map(node => node.textContent.replace(/: .*/, "")).join()'
FITS='document.documentElement.scrollWidth <= innerWidth'
