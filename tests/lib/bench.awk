# SPDX-License-Identifier: GPL-2.0-only
# A bar is what we set out to reach, and is never moved. A guard is a little above what was
# reached, and only that fails a benchmark.

function bar(met, text) {
	print (met ? "met:    " : "missed: ") text
}

function guard(what, value, most) {
	if (value > 0 && value <= most)
		return
	print "WORSE:  " what " is " value + 0 "; the guard is " most
	worse = 1
}

# For a cost beside a peer's, where the bar is that part of it.
function part(what, ours, peer, divisor, of) {
	bar(ours > 0 && divisor * ours <= peer, sprintf("%s: 1/%.1f of %s; the bar is 1/%d", what, ours > 0 ? peer / ours : 0, of, divisor))
}
